//! Solving a puzzle, and what is then known of it.

use qipan_model::{Cell, Control, Count, Options, Phrase, Question, Result, Subject, phrase};
use qipan_plan::{Figures, Filling, Fillings, solve_with};
use serde::Serialize;

use crate::rules::Rules;
use crate::tiles::Laid;
use crate::{Puzzle, Solved};

/// Up to this many solutions are counted one at a time, before the methods of `count` are asked.
const FEW_SOLUTIONS: u64 = 500;

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// One.
    Unique,
    /// More than one.
    Several,
    /// None.
    Infeasible,
}

/// What a complete search has found.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// A solution, if there is one.
    pub solution: Option<Solved>,
    /// Another, if there is one.
    pub second: Option<Solved>,
    /// What all solutions share, if that was asked and there is one.
    pub forced: Option<Solved>,
}

/// The solutions of one puzzle under some rules.
pub(crate) struct Search<'a> {
    pub fillings: Fillings,
    pub key: Key<'a>,
}

/// What a search's fillings stand for.
pub(crate) struct Key<'a> {
    puzzle: &'a Puzzle,
    first_colour: u8,
    pub laid: Laid,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Puzzle, rules: &Rules, seed: Option<u64>, control: &Control) -> Result<Self> {
        let colour = rules.colour(puzzle)?;
        let laid = rules.tiles.as_ref().map(|tiles| tiles.lay(&colour.board, control)).transpose()?;
        let others = if rules.has_paths { Figures::Paths } else { Figures::Anything };
        let figures = laid.as_ref().map_or(others, |laid| Figures::Tiles(&laid.tiles));
        let fillings = Fillings::new(&colour, figures, seed, control)?;
        Ok(Self { fillings, key: Key { puzzle, first_colour: rules.first_colour(), laid: laid.unwrap_or_default() } })
    }
}

impl Key<'_> {
    /// The same marks, as far as they apply to this puzzle. A cell that was closed has the first colour.
    pub fn filling(&self, solved: &Solved) -> Filling {
        let is_laid = |cells: &[Cell]| solved.tiles.iter().any(|(_, own)| own == cells);
        let tiles = self.laid.tiles.places.iter().zip(0..).filter(|(cells, _)| is_laid(cells));
        Filling {
            colours: solved.places.iter().map(|place| Some(place.unwrap_or(0) + self.first_colour)).collect(),
            tiles: tiles.map(|(_, tile)| tile).collect(),
        }
    }

    pub fn solved(&self, filling: &Filling) -> Solved {
        let tile =
            |&tile: &u32| (self.laid.names[tile as usize].clone(), self.laid.tiles.places[tile as usize].to_vec());
        Solved {
            puzzle: self.puzzle.clone(),
            places: filling.colours.iter().map(|colour| colour.map(|colour| colour - self.first_colour)).collect(),
            tiles: filling.tiles.iter().map(tile).collect(),
        }
    }
}

impl Puzzle {
    /// Finds a solution, and a second or that there is none.
    ///
    /// # Errors
    /// If its clues do not suit the rules, or `control` ends the search.
    pub fn solve(&self, control: &Control) -> Result<Outcome> {
        self.search(false, control)
    }

    /// As [`Puzzle::solve`], and finds what all solutions share too.
    ///
    /// # Errors
    /// As for that.
    pub fn solve_forced(&self, control: &Control) -> Result<Outcome> {
        self.search(true, control)
    }

    fn search(&self, is_forced: bool, control: &Control) -> Result<Outcome> {
        let control = &control.patient();
        control.begin(phrase!("searching for a solution"));
        let mut search = Search::new(self, &self.rules()?, None, control)?;
        let first = search.fillings.another(control)?;
        control.begin(phrase!("searching for a second solution, having found one"));
        let second = search.fillings.another(control)?;
        let mut shared = first.clone().filter(|_| is_forced);
        if let Some((shared, second)) = shared.as_mut().zip(second.as_ref()) {
            shared.keep_shared(second);
            search.fillings.narrow(shared, control)?;
        }
        let [solution, second, forced] =
            [first, second, shared].map(|filling| filling.map(|own| search.key.solved(&own)));
        Ok(Outcome { solution, second, forced })
    }

    /// The number of its solutions.
    ///
    /// # Errors
    /// If its clues do not suit the rules, the count is past a limit, or `control` ends it.
    pub fn count(&self, control: &Control) -> Result<num_bigint::BigUint> {
        let control = &control.patient();
        let rules = self.rules()?;
        let mut search = Search::new(self, &rules, None, control)?;
        let mut found = 0u64;
        while search.fillings.another(control)?.is_some() {
            control.check()?;
            found += 1;
            if found > FEW_SOLUTIONS && rules.is_colouring() {
                let colour = rules.colour(self)?;
                let count =
                    Count { each: colour.each, ..Count::new(Subject::Colourings(colour.colourings), colour.board) };
                return Ok(solve_with(&Question::Count(count), &Options::default(), control)?
                    .count
                    .unwrap_or_default());
            }
        }
        Ok(found.into())
    }
}

impl Verdict {
    /// `unique`, `several` or `infeasible`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Several => "several",
            Self::Infeasible => "infeasible",
        }
    }

    /// In a sentence.
    pub fn phrase(self) -> Phrase {
        match self {
            Self::Unique => phrase!("This solution is unique."),
            Self::Several => phrase!("This solution is not unique."),
            Self::Infeasible => phrase!("This puzzle has no solution."),
        }
    }
}

impl Outcome {
    /// How many solutions there are.
    pub fn verdict(&self) -> Verdict {
        match (&self.solution, &self.second) {
            (None, _) => Verdict::Infeasible,
            (_, None) => Verdict::Unique,
            _ => Verdict::Several,
        }
    }

    /// What a picture shows: what all solutions share if that was asked, and otherwise the first.
    pub fn shown(&self) -> Option<&Solved> {
        self.forced.as_ref().or(self.solution.as_ref())
    }

    /// One line of JSON.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Fields {
            format: u8,
            value: Verdict,
            #[serde(skip_serializing_if = "Option::is_none")]
            unique: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            grid: Option<Vec<Vec<String>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            second: Option<Vec<Vec<String>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            forced: Option<Vec<Vec<String>>>,
        }
        let [grid, second, forced] =
            [&self.solution, &self.second, &self.forced].map(|own| own.as_ref().map(Solved::grid));
        let unique = grid.as_ref().map(|_| second.is_none());
        let fields = Fields { format: 1, value: self.verdict(), unique, grid, second, forced };
        serde_json::to_string(&fields).expect("words and lists are always JSON")
    }
}
