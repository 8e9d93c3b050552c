//! From the names in an answer back to positions.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Check, require};
use qipan_model::{HallSet, Hand, Name, Phrase, Solution, Vertex, phrase};

pub struct Names<'a> {
    sizes: [usize; 2],
    names: [&'a [Arc<str>]; 2],
    positions: [FxHashMap<&'a str, u32>; 2],
    /// What a vertex of each side is called in a message.
    words: [&'static str; 2],
}

impl<'a> Names<'a> {
    pub fn new(sizes: [usize; 2], names: [&'a [Arc<str>]; 2], words: [&'static str; 2]) -> Self {
        Self { sizes, names, positions: names.map(|names| names.iter().map(|name| &**name).zip(0..).collect()), words }
    }

    pub fn size(&self, side: Hand) -> usize {
        self.sizes[side as usize]
    }

    fn kind(&self, side: Hand) -> Phrase {
        Phrase::noun(self.words[side as usize])
    }

    pub fn describe(&self, side: Hand, index: u32) -> Phrase {
        self.kind(side) + Phrase::text(format!(" {}", Name::among(self.names[side as usize], index)))
    }

    pub fn find(&self, side: Hand, name: &Name) -> Check<u32> {
        let positions = &self.positions[side as usize];
        match name {
            Name::Text(text) => positions.get(&**text).copied(),
            Name::Index(index) if positions.is_empty() => {
                Some(*index).filter(|&index| (index as usize) < self.size(side))
            }
            // A name that is a number may have been written without quotes.
            Name::Index(number) => positions.get(number.to_string().as_str()).copied(),
        }
        .ok_or_else(|| phrase!("there is no {kind} {name}", kind = self.kind(side), name))
    }

    /// A solution with each name spelt as the question spells it. `is_sided` says whether vertices have sides.
    pub fn respelt(&self, solution: &Solution, is_sided: bool) -> Check<Solution> {
        let own = |side: Hand, name: &Name| {
            let side = if is_sided { side } else { Hand::Left };
            self.find(side, name).map(|index| Name::among(self.names[side as usize], index))
        };
        let pair = |(left, right): &(Name, Name)| Ok((own(Hand::Left, left)?, own(Hand::Right, right)?));
        let path = |path: &[Name]| path.iter().map(|name| own(Hand::Left, name)).collect::<Check<Vec<Name>>>();
        let vertex = |vertex: &Vertex| match vertex {
            Vertex::Sided { side, name } if is_sided => Ok(Vertex::Sided { side: *side, name: own(*side, name)? }),
            Vertex::Plain(_) if is_sided => Err(phrase!("each vertex needs its side")),
            Vertex::Sided { name, .. } | Vertex::Plain(name) => own(Hand::Left, name).map(Vertex::Plain),
        };
        Ok(match solution {
            Solution::Pairs(pairs) => Solution::Pairs(pairs.iter().map(pair).collect::<Check<_>>()?),
            Solution::Paths(paths) => Solution::Paths(paths.iter().map(path).collect::<Check<_>>()?),
            Solution::Vertices(vertices) => Solution::Vertices(vertices.iter().map(vertex).collect::<Check<_>>()?),
            other => other.clone(),
        })
    }

    /// Marks vertices of one side, which must be different.
    pub fn mark<'n>(&self, side: Hand, names: impl IntoIterator<Item = &'n Name>) -> Check<Vec<bool>> {
        let mut marks = vec![false; self.size(side)];
        for name in names {
            let index = self.find(side, name)?;
            require!(
                !std::mem::replace(&mut marks[index as usize], true),
                phrase!("{vertex} is used twice", vertex = self.describe(side, index))
            );
        }
        Ok(marks)
    }

    pub fn pairs(&self, pairs: &[(Name, Name)]) -> Check<Vec<(u32, u32)>> {
        pairs.iter().map(|(left, right)| Ok((self.find(Hand::Left, left)?, self.find(Hand::Right, right)?))).collect()
    }

    /// As `pairs`, where no vertex may be used twice.
    pub fn matching(&self, pairs: &[(Name, Name)]) -> Check<Vec<(u32, u32)>> {
        self.mark(Hand::Left, pairs.iter().map(|pair| &pair.0))?;
        self.mark(Hand::Right, pairs.iter().map(|pair| &pair.1))?;
        self.pairs(pairs)
    }

    /// Checks a Hall set against all the edges.
    pub fn hall(&self, hall: &HallSet, edges: impl Iterator<Item = (u32, u32)>) -> Check {
        let side = hall.side;
        let other = hall.side.other();
        let inside = self.mark(side, &hall.vertices)?;
        let listed = self.mark(other, &hall.neighbours)?;
        for (left, right) in edges {
            let (near, far) = if side == Hand::Left { (left, right) } else { (right, left) };
            let missed = inside[near as usize] && !listed[far as usize];
            require!(
                !missed,
                phrase!(
                    "the Hall set misses {neighbour}, a neighbour of {member}",
                    neighbour = self.describe(other, far),
                    member = self.describe(side, near)
                )
            );
        }
        require!(
            hall.neighbours.len() < hall.vertices.len(),
            phrase!("the Hall set has as many neighbours as members")
        );
        Ok(())
    }
}
