//! Letters for tiles. Where there are several shapes, a letter stands for the same one in every drawing.

use std::collections::BTreeMap;

use crate::scene::Scene;
use qipan_model::{Phrase, phrase};

/// Without those of the terrain and of dominoes.
const LETTERS: &str = "ABCDEFHIJKLMNPQRSTUVWYZabcdefhijklmnpqrstuwyz";

/// The letters that each shape has been given, in the order of the question's shapes.
pub struct Letters {
    shapes: Vec<(String, Vec<String>)>,
    place_of: BTreeMap<String, usize>,
    /// How many of the spare letters have been looked at.
    spares_used: usize,
}

impl Letters {
    /// A shape starts with its initial, unless an earlier one has that.
    pub fn new(names: &[&str]) -> Self {
        let mut letters = Self { shapes: Vec::new(), place_of: BTreeMap::new(), spares_used: 0 };
        for &name in names {
            if !letters.place_of.contains_key(name) {
                let initial = name
                    .chars()
                    .next()
                    .filter(char::is_ascii_alphabetic)
                    .map(|first| first.to_ascii_uppercase().into());
                let initial = initial.filter(|initial: &String| !letters.is_taken(initial));
                letters.place_of.insert(name.into(), letters.shapes.len());
                letters.shapes.push((name.into(), initial.into_iter().collect()));
            }
        }
        letters
    }

    fn is_taken(&self, letter: &str) -> bool {
        self.shapes.iter().any(|(_, own)| own.iter().any(|own| own == letter))
    }

    /// A letter for each of a scene's tiles, unlike those of the tiles that it touches.
    pub fn of_tiles(&mut self, scene: &Scene) -> Vec<String> {
        let shape_of = |tile: usize| scene.tiles.label(tile).and_then(|name| self.place_of.get(name)).copied();
        let shapes: Option<Vec<usize>> = (0..scene.tiles.len()).map(shape_of).collect();
        let Some(shapes) = shapes.filter(|_| self.shapes.len() > 1) else {
            return scene.tile_shades(LETTERS.len()).into_iter().map(|shade| LETTERS[shade..=shade].into()).collect();
        };
        let ranks = scene.tile_ranks(&shapes);
        shapes.into_iter().zip(ranks).map(|(shape, rank)| self.letter(shape, rank)).collect()
    }

    fn letter(&mut self, shape: usize, rank: usize) -> String {
        while self.shapes[shape].1.len() <= rank {
            let lower = self.shapes[shape].1.first().map(|first| first.to_lowercase());
            let letter = lower.filter(|lower| LETTERS.contains(lower.as_str()) && !self.is_taken(lower));
            let letter = letter.unwrap_or_else(|| self.spare());
            self.shapes[shape].1.push(letter);
        }
        self.shapes[shape].1[rank].clone()
    }

    /// After the single letters come A2, B2 and so on.
    fn spare(&mut self) -> String {
        loop {
            let round = self.spares_used / LETTERS.len();
            let place = self.spares_used % LETTERS.len();
            self.spares_used += 1;
            let letter = format!(
                "{}{}",
                &LETTERS[place..=place],
                if round > 0 { (round + 1).to_string() } else { String::new() }
            );
            if round > 0 || !self.is_taken(&letter) {
                return letter;
            }
        }
    }

    /// Each shape that a tile in `scenes` has, with its letters. Empty if the letters only tell tiles apart.
    pub fn key(&self, scenes: &[&Scene]) -> Vec<(String, String)> {
        let used: std::collections::BTreeSet<&str> =
            scenes.iter().flat_map(|scene| (0..scene.tiles.len()).filter_map(|tile| scene.tiles.label(tile))).collect();
        let shown = self.shapes.iter().filter(|(name, _)| self.shapes.len() > 1 && used.contains(name.as_str()));
        shown.map(|(name, letters)| (letters.join(" "), name.clone())).collect()
    }

    /// The key as a line of text, if there is one.
    pub fn key_line(&self, scenes: &[&Scene]) -> Phrase {
        let entries: Vec<String> =
            self.key(scenes).into_iter().map(|(letters, name)| format!("{letters} = {name}")).collect();
        phrase!("Letters: {entries}.", entries = entries.join(", ")).when(!entries.is_empty())
    }
}
