//! The shapes of a tile set, with those that are congruent pooled as copies of one kind.

use std::sync::Arc;

use qipan_model::{Range, Shape, TileSet};

pub struct Kind {
    /// The ways that it may lie.
    pub ways: Vec<Shape>,
    /// The places of its shapes in the tile set.
    pub members: Vec<usize>,
    /// Each counted shape's name and copies, and the name of the first that has no limit.
    counted: Vec<(Arc<str>, u32)>,
    unlimited: Option<Arc<str>>,
}

impl Kind {
    /// Without `pooled`, each shape is a kind of its own.
    pub fn all(tiles: &TileSet, pooled: bool) -> Vec<Self> {
        let mut kinds: Vec<Self> = Vec::new();
        for (member, shape) in tiles.shapes.iter().enumerate() {
            let ways = tiles.orientations(shape);
            let twin = kinds.iter().position(|kind| pooled && kind.ways[0].cells() == ways[0].cells());
            let place = twin.unwrap_or_else(|| {
                kinds.push(Self { ways, members: Vec::new(), counted: Vec::new(), unlimited: None });
                kinds.len() - 1
            });
            let kind = &mut kinds[place];
            kind.members.push(member);
            match tiles.limit(shape) {
                Some(copies) => kind.counted.push((shape.label(), copies)),
                None => drop(kind.unlimited.get_or_insert_with(|| shape.label())),
            }
        }
        kinds
    }

    /// How many may be laid on so many cells. `None` if it is any number.
    pub fn range(&self, use_all: bool, open: usize) -> Option<Range> {
        let copies = self.counted.iter().map(|&(_, copies)| copies).fold(0, u32::saturating_add);
        // One more than fit is as good as any more, and keeps a counter small.
        let too_many = (open / self.ways[0].len() + 1) as u32;
        let least = if use_all { copies.min(too_many) } else { 0 };
        match self.unlimited {
            Some(_) if least == 0 => None,
            Some(_) => Some(Range { least, most: too_many }),
            None => Some(Range { least, most: copies.min(too_many) }),
        }
    }

    /// The name of its tile with this number, from 0. The counted copies go first.
    pub fn name(&self, mut number: u32) -> Arc<str> {
        for (name, copies) in &self.counted {
            match number.checked_sub(*copies) {
                Some(later) => number = later,
                None => return name.clone(),
            }
        }
        self.unlimited.clone().unwrap_or_default()
    }
}
