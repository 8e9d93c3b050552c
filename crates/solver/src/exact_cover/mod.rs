//! Exact cover with secondary items and colours: find, list and count.
//!
//! Invariant: the parts of a count split its search tree, so they add up. Exponential at worst. Checked against
//! exhaustive search.

mod bitboard;
mod cells;
mod convert;
mod endgame;
mod ranges;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use cells::{DancingCells, End};
pub use ranges::RangeSearch;

use super::job::{Job, Monitor, Task, identity};
use qipan_core::{Control, Groups, Range, Recipe, Result};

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
    /// Empty, or how often each primary item is covered, in place of once.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranges: Vec<Range>,
}

/// Which item a search covers next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branching {
    /// The first that is free. A step takes a tenth of the time, but a dead end is seen only when it is reached.
    First,
    /// The one with the fewest options left.
    Scarcest,
}

/// Says which solutions count.
pub type Filter = Arc<dyn Fn(&[u32]) -> bool + Send + Sync>;

impl Problem {
    pub fn range(&self, item: usize) -> Range {
        let usual = if item < self.primary { Range::EXACTLY_ONE } else { Range::AT_MOST_ONE };
        self.ranges.get(item).copied().unwrap_or(usual)
    }

    /// Takes each of these options in turn that still fits. No option may have a colour.
    pub fn greedy(&self, options: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut room: Vec<u32> = (0..self.items).map(|item| self.range(item).most).collect();
        let mut chosen = Vec::new();
        for option in options {
            let items = &self.options[option as usize];
            if items.iter().all(|&(item, _)| room[item as usize] > 0) {
                chosen.push(option);
                for &(item, _) in items {
                    room[item as usize] -= 1;
                }
            }
        }
        chosen
    }

    /// Whether these options cover each item as often as they should. No option may have a colour.
    pub fn is_solved_by(&self, options: &[u32]) -> bool {
        let mut uses = vec![0; self.items];
        for &(item, _) in options.iter().flat_map(|&option| &self.options[option as usize]) {
            uses[item as usize] += 1;
        }
        uses.into_iter().enumerate().all(|(item, uses)| self.range(item).contains(uses))
    }

    /// Shows each solution to `found`, spending at most `budget` steps.
    pub fn search(
        self: &Arc<Self>,
        budget: u64,
        control: &Control,
        found: impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<End> {
        match self.ranges.is_empty() {
            true => DancingCells::new(self.clone()).run(budget, &Monitor::alone(control), found),
            false => RangeSearch::new(self).run(budget, None, control, found),
        }
    }

    pub fn fits_bitboard(&self) -> bool {
        self.items <= 128 && self.ranges.is_empty() && self.options.items().iter().all(|&(_, colour)| colour == 0)
    }

    /// Adds parts that count by branching on the item with the fewest options. With ranges, there must be no filter.
    pub fn plan_count(self, filter: Option<Filter>, job: &mut Job) -> Recipe {
        if !self.ranges.is_empty() {
            return self.plan_range_count(job);
        }
        let digest = identity(&self);
        let root = Arc::new(DancingCells::new(Arc::new(self)));
        let wanted = if root.len() > 1 << 16 { 1 } else { SUBTREES };
        let parts = split(vec![Vec::new()], wanted, |prefix| {
            root.after(prefix).map_or(Some(Vec::new()), DancingCells::branches)
        });
        let add = |prefix: Vec<u32>| {
            let root = root.clone();
            let filter = filter.clone();
            let identity = format!("cells {digest} {prefix:?}");
            let run = move |monitor: &Monitor| {
                let mut count = 0;
                match (root.after(&prefix), &filter) {
                    (None, _) => {}
                    (Some(mut search), None) => count = search.count(monitor)?,
                    (Some(mut search), Some(filter)) => {
                        search.run(u64::MAX, monitor, |solution| {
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

    fn plan_range_count(self, job: &mut Job) -> Recipe {
        let identity = format!("ranges {}", identity(&self));
        let run = move |monitor: &Monitor| {
            // It cannot reach 2^64, as solutions are found one at a time.
            let mut count = 0u64;
            RangeSearch::new(&self).run(u64::MAX, None, monitor.control, |_| {
                count += 1;
                ControlFlow::Continue(())
            })?;
            Ok(vec![count.into()])
        };
        Recipe::Part(job.add(Task { identity, seconds: NOMINAL_SECONDS, run }))
    }

    /// Adds parts that each start by covering the first free items, and then go on as `branching` says.
    /// Each start is some options already chosen, and how many times its solutions count.
    pub fn plan_bitboard(self, starts: Vec<(Vec<u32>, usize)>, branching: Branching, job: &mut Job) -> Recipe {
        let digest = identity(&self);
        let board = Arc::new(bitboard::Bitboard::new(&self));
        let scarcest = (branching == Branching::Scarcest).then(|| Arc::new(DancingCells::new(Arc::new(self))));
        let wanted = SUBTREES.div_ceil(starts.len().max(1));
        let plan_start = |(start, weight): (Vec<u32>, usize)| {
            let add = |prefix: Vec<u32>| {
                let board = board.clone();
                let identity = format!("bitboard {digest} {prefix:?}");
                let scarcest = scarcest.clone();
                let run = move |monitor: &Monitor| {
                    let count = match &scarcest {
                        Some(root) => root.after(&prefix).map_or(Ok(0), |mut search| search.count(monitor))?,
                        None => board.count(&prefix, monitor)?,
                    };
                    Ok(vec![count.into()])
                };
                Recipe::Part(job.add(Task { identity, seconds: NOMINAL_SECONDS, run }))
            };
            let parts = split(vec![start], wanted, |prefix| board.branches(prefix)).into_iter().map(add).collect();
            Recipe::Product(vec![Recipe::Constant(weight.to_string()), Recipe::Sum(parts)])
        };
        Recipe::Sum(starts.into_iter().map(plan_start).collect())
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
