//! Exact cover with secondary items and colours: find, list and count.

mod bitboard;
mod cells;
mod endgame;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use cells::{End, Search};

use super::frontier::{Choice, System};
use super::job::{Job, Pace, Task, identity};
use crate::model::{Groups, Recipe};

/// A count is cut into at least this many subtrees, if the tree has them, for threads and shards to share.
const SUBTREES: usize = 256;
/// No search is split deeper than this.
const MAX_SPLIT_DEPTH: usize = 24;
/// A search has no useful estimate; this only weighs its subtrees alike in the progress.
const NOMINAL_SECONDS: f64 = 1e-3;

#[derive(Clone, serde::Serialize)]
pub struct Problem {
    /// Items below this are covered exactly once, and the others at most once.
    pub primary: usize,
    pub items: usize,
    /// Each option's items, ascending, with a primary one first. Secondary items may be shared by
    /// options that give them the same nonzero colour.
    pub options: Groups<(u32, u32)>,
}

/// Says which solutions count.
pub type Filter = Arc<dyn Fn(&[u32]) -> bool + Send + Sync>;

impl Problem {
    pub fn fits_bitboard(&self) -> bool {
        self.items <= 128 && self.options.items().iter().all(|&(_, colour)| colour == 0)
    }

    /// Adds parts that count by branching on the item with the fewest options.
    pub fn plan_count(self, filter: Option<Filter>, job: &mut Job) -> Recipe {
        let (digest, root) = (identity(&self), Arc::new(Search::new(Arc::new(self))));
        let wanted = if root.len() > 1 << 16 { 1 } else { SUBTREES };
        let parts =
            split(vec![Vec::new()], wanted, |prefix| root.after(prefix).map_or(Some(Vec::new()), Search::branches));
        let add = |prefix: Vec<u32>| {
            let (root, filter, identity) = (root.clone(), filter.clone(), format!("cells {digest} {prefix:?}"));
            let run = move |pace: &Pace| {
                let mut count = 0;
                match (root.after(&prefix), &filter) {
                    (None, _) => {}
                    (Some(mut search), None) => count = search.count(pace)?,
                    (Some(mut search), Some(filter)) => {
                        search.run(u64::MAX, pace, |solution| {
                            count += u64::from(filter(solution));
                            ControlFlow::Continue(())
                        })?;
                    }
                }
                Ok(vec![count.into()])
            };
            Recipe::Part(job.add(Task { identity, seconds: NOMINAL_SECONDS, run }))
        };
        Recipe::Sum(parts.into_iter().map(add).collect())
    }

    /// Adds parts that count by always covering the first free item. Each start is some options
    /// already chosen, and how many times its solutions count.
    pub fn plan_bitboard(self, starts: Vec<(Vec<u32>, usize)>, job: &mut Job) -> Recipe {
        let (digest, board) = (identity(&self), Arc::new(bitboard::Bitboard::new(&self)));
        let wanted = SUBTREES.div_ceil(starts.len().max(1));
        let mut plan_start = |(start, weight): (Vec<u32>, usize)| {
            let add = |prefix: Vec<u32>| {
                let (board, identity) = (board.clone(), format!("bitboard {digest} {prefix:?}"));
                let run = move |pace: &Pace| Ok(vec![board.count(&prefix, pace)?.into()]);
                Recipe::Part(job.add(Task { identity, seconds: NOMINAL_SECONDS, run }))
            };
            let parts = split(vec![start], wanted, |prefix| board.branches(prefix)).into_iter().map(add).collect();
            Recipe::Product(vec![Recipe::Constant(weight.to_string()), Recipe::Sum(parts)])
        };
        Recipe::Sum(starts.into_iter().map(&mut plan_start).collect())
    }

    /// The same problem, which must have no colours, for the frontier engine: each primary item
    /// chooses nothing, or one of the options that start with it. Also each item's options.
    /// With `sizes` for the options, items may stay uncovered.
    pub fn to_system(&self, site: impl Fn(usize) -> (u32, u32), sizes: Option<&[i64]>) -> (System, Groups<u32>) {
        let starting =
            Groups::gather(self.primary, self.options.iter().zip(0..).map(|(option, number)| (option[0].0, number)));
        let mut system = System {
            items: (0..self.items).map(|item| item < self.primary && sizes.is_none()).collect(),
            ..System::default()
        };
        for (item, options) in starting.iter().enumerate() {
            let choice = |&option: &u32| Choice {
                size: sizes.map_or(0, |sizes| sizes[option as usize]),
                claims: self.options[option as usize].iter().map(|entry| entry.0).collect(),
            };
            system.add_choices(site(item), [Choice::default()].into_iter().chain(options.iter().map(choice)).collect());
        }
        (system, starting)
    }
}

/// Extends the prefixes level by level. `branches` gives `None` for a prefix that is a solution.
fn split(mut prefixes: Vec<Vec<u32>>, wanted: usize, branches: impl Fn(&[u32]) -> Option<Vec<u32>>) -> Vec<Vec<u32>> {
    for _ in 0..MAX_SPLIT_DEPTH {
        let mut deeper = Vec::new();
        for (done, prefix) in prefixes.iter().enumerate() {
            match (deeper.len() + prefixes.len() - done < wanted).then(|| branches(prefix)).flatten() {
                Some(options) => deeper.extend(options.into_iter().map(|option| [&prefix[..], &[option]].concat())),
                None => deeper.push(prefix.clone()),
            }
        }
        if std::mem::replace(&mut prefixes, deeper) == prefixes {
            break;
        }
    }
    prefixes
}
