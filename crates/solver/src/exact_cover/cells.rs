//! Knuth's Algorithm C on sparse sets, the successor of dancing links ("dancing cells").
//!
//! Each item keeps its live options at the front of an array. Removing one is a swap, and undoing is
//! restoring a length. Departures: an explicit stack, a trail of changed items in place of saved
//! sizes, and a bounded look for the best item. Checked against exhaustive search.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Problem;
use super::endgame::{self, Endgame};
use crate::job::Monitor;
use crate::random::Random;
use qipan_core::{Groups, Result};

/// How many uncovered items are compared for the fewest options. It keeps a step cheap on large boards.
const WINDOW: usize = 512;
const WORK_PER_CHECK: u64 = 1 << 20;
/// An endgame too short to look at the control handle itself counts for this much.
const WORK_PER_HANDOVER: u64 = 1 << 16;
/// Added to a covered item's size, so that one comparison tests both.
const COVERED: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exhausted,
    /// The caller said to stop.
    Stopped,
    OverBudget,
}

/// One item of one option.
#[derive(Clone, Copy)]
struct Node {
    item: u32,
    /// Its index in `sets`.
    place: u32,
}

/// A node in its item's set, with its option's range of nodes.
#[derive(Clone, Copy, Default)]
struct Member {
    node: u32,
    first: u32,
    end: u32,
    option: u32,
}

#[derive(Clone, Copy)]
struct Set {
    start: u32,
    size: u32,
}

struct Level {
    /// The untried places in `sets`.
    untried: std::ops::Range<usize>,
    /// The trail's length once this level's item was covered.
    trail: usize,
    /// All primary items before this one are covered.
    first_open: usize,
    gaps: usize,
}

#[derive(Clone)]
pub struct DancingCells {
    problem: Arc<Problem>,
    nodes: Vec<Node>,
    sets: Vec<Member>,
    items: Vec<Set>,
    /// Each item whose size changed, with the old size.
    trail: Vec<(u32, u32)>,
    chosen: Vec<u32>,
    /// Options from this one on are gaps, of which a solution may have only so many.
    gaps: (u32, usize),
    work: u64,
}

impl DancingCells {
    pub fn new(problem: Arc<Problem>) -> Self {
        let options = &problem.options;
        let members = (0..options.len()).flat_map(|option| {
            let first = options.span(option).start as u32;
            let end = options.span(option).end as u32;
            (first..end)
                .map(move |node| (options.items()[node as usize].0, Member { node, first, end, option: option as u32 }))
        });
        let sets = Groups::gather(problem.items, members);
        let mut nodes: Vec<Node> = options.items().iter().map(|&(item, _)| Node { item, place: 0 }).collect();
        for (member, place) in sets.items().iter().zip(0..) {
            nodes[member.node as usize].place = place;
        }
        let items = (0..problem.items)
            .map(|item| Set { start: sets.span(item).start as u32, size: sets[item].len() as u32 })
            .collect();
        Self {
            sets: sets.items().to_vec(),
            problem,
            nodes,
            items,
            trail: Vec::new(),
            chosen: Vec::new(),
            gaps: (u32::MAX, 0),
            work: 0,
        }
    }

    /// Lets a solution use at most `most` of the options from `first` on.
    pub fn with_gaps(self, first: u32, most: usize) -> Self {
        Self { gaps: (first, most), ..self }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// A fresh search with these options chosen, unless that is already a dead end.
    pub fn after(&self, prefix: &[u32]) -> Option<Self> {
        let mut search = Self { chosen: prefix.to_vec(), ..self.clone() };
        prefix.iter().all(|&option| search.choose(self.problem.options.span(option as usize))).then_some(search)
    }

    /// The options of the item to branch on, or `None` at a solution.
    pub fn branches(mut self) -> Option<Vec<u32>> {
        let (item, _) = self.best_item(0)?;
        let Set { start, size } = self.items[item];
        Some(self.sets[start as usize..][..size as usize].iter().map(|member| member.option).collect())
    }

    /// The steps of a whole search, by Knuth's estimate: along random paths, multiply the choices.
    pub fn likely_work(&self) -> f64 {
        const PROBES: usize = 16;
        let mut random = Random::new(0);
        let mut work = 0.0;
        for _ in 0..PROBES {
            let mut search = self.clone();
            let mut nodes = 1.0;
            let mut from = 0;
            while let Some((item, first_open)) = search.best_item(from) {
                let Set { start, size } = search.items[item];
                if size == 0 {
                    break;
                }
                let member = search.sets[start as usize + random.index(size as usize)];
                let goes_on = search.choose(member.first as usize..member.end as usize);
                nodes *= f64::from(size);
                work += nodes * std::mem::take(&mut search.work) as f64;
                from = first_open;
                if !goes_on {
                    break;
                }
            }
        }
        work / PROBES as f64
    }

    /// Shows each solution to `found`, spending at most `budget` steps.
    pub fn run(&mut self, budget: u64, monitor: &Monitor, found: impl FnMut(&[u32]) -> ControlFlow<()>) -> Result<End> {
        self.walk(budget, monitor, found, |_, _| Ok(false))
    }

    /// The number of solutions. It cannot reach 2^64, as they are found one at a time.
    pub fn count(&mut self, monitor: &Monitor) -> Result<u64> {
        let mut open = Vec::new();
        let mut options = Vec::new();
        let mut whole = 0;
        let mut handed_over = 0;
        let found = |_: &[u32]| {
            whole += 1;
            ControlFlow::Continue(())
        };
        self.walk(u64::MAX, monitor, found, |search, first_open| {
            let is_small = search.list_the_rest(first_open, &mut open, &mut options);
            if is_small {
                handed_over += Endgame::new(&search.problem, &open, &options).count(monitor)?;
            }
            Ok(is_small)
        })?;
        Ok(whole + handed_over)
    }

    /// Lists the uncovered primary items and the live options, if an [`Endgame`] can hold them.
    fn list_the_rest(&self, first_open: usize, open: &mut Vec<u32>, options: &mut Vec<u32>) -> bool {
        open.clear();
        options.clear();
        let primary = self.items[..self.problem.primary].iter().zip(0..).skip(first_open);
        self.problem.primary - first_open <= WINDOW
            && primary.filter(|(set, _)| set.size < COVERED).all(|(set, item)| {
                let members = self.sets[set.start as usize..][..set.size as usize].iter();
                options.extend(members.filter(|member| member.node == member.first).map(|member| member.option));
                open.push(item);
                endgame::holds(open.len(), options.len())
            })
    }

    /// Before each branching, `takes_over` may deal with all that lies below, and say so.
    fn walk(
        &mut self,
        budget: u64,
        monitor: &Monitor,
        mut found: impl FnMut(&[u32]) -> ControlFlow<()>,
        mut takes_over: impl FnMut(&Self, usize) -> Result<bool>,
    ) -> Result<End> {
        let mut levels = Vec::<Level>::new();
        let base = self.chosen.len();
        let mut descend = Some((0, 0));
        let mut next_check = WORK_PER_CHECK;
        let mut visited = 0;
        let mut pruned = 0;
        let end = loop {
            if let Some((from, gaps)) = descend.take() {
                if let Some((item, first_open)) = self.best_item(from) {
                    if takes_over(self, first_open)? {
                        self.work += WORK_PER_HANDOVER;
                        continue;
                    }
                    let Set { start, size } = self.items[item];
                    self.cover(item as u32, 0, None);
                    levels.push(Level {
                        untried: start as usize..(start + size) as usize,
                        trail: self.trail.len(),
                        first_open,
                        gaps,
                    });
                } else if found(&self.chosen).is_break() {
                    break End::Stopped;
                }
            }
            if self.work > next_check {
                monitor.control.check()?;
                next_check = self.work + WORK_PER_CHECK;
                if self.work > budget {
                    break End::OverBudget;
                }
            }
            self.chosen.truncate(base + levels.len().saturating_sub(1));
            let Some(level) = levels.last_mut() else { break End::Exhausted };
            for (item, size) in self.trail.drain(level.trail..).rev() {
                self.items[item as usize].size = size;
            }
            let Some(member) = level.untried.next().map(|place| self.sets[place]) else {
                levels.pop();
                continue;
            };
            let gaps = level.gaps + usize::from(member.option >= self.gaps.0);
            visited += 1;
            if gaps <= self.gaps.1 && self.choose(member.first as usize..member.end as usize) {
                self.chosen.push(member.option);
                descend = Some((level.first_open, gaps));
            } else {
                pruned += 1;
            }
        };
        monitor.count_search(visited, pruned);
        Ok(end)
    }

    /// The uncovered primary item with the fewest options, and the first uncovered one.
    fn best_item(&mut self, from: usize) -> Option<(usize, usize)> {
        let primary = &self.items[..self.problem.primary];
        let first = from + primary[from..].iter().position(|set| set.size < COVERED)?;
        let window = &primary[first..primary.len().min(first + WINDOW)];
        self.work += window.len() as u64 / 4;
        let best = window.iter().zip(0u64..).map(|(set, offset)| u64::from(set.size) << 32 | offset).min()?;
        Some((first + best as u32 as usize, first))
    }

    /// Covers an option's items. False as soon as some other primary item is left with no option.
    fn choose(&mut self, nodes: std::ops::Range<usize>) -> bool {
        nodes.clone().all(|node| {
            let (item, colour) = self.problem.options.items()[node];
            self.items[item as usize].size >= COVERED || self.cover(item, colour, Some(&nodes))
        })
    }

    /// Covers an item, and removes from the uncovered ones each option that does not agree on its colour.
    #[inline]
    fn cover(&mut self, item: u32, colour: u32, chosen: Option<&std::ops::Range<usize>>) -> bool {
        let Set { start, size } = self.items[item as usize];
        self.trail.push((item, size));
        self.items[item as usize].size += COVERED;
        for place in start..start + size {
            let member = self.sets[place as usize];
            if colour != 0 && self.problem.options.items()[member.node as usize].1 == colour {
                continue;
            }
            self.work += u64::from(member.end - member.first);
            for node in member.first..member.end {
                let Node { item: other, place } = self.nodes[node as usize];
                let set = &mut self.items[other as usize];
                if set.size >= COVERED {
                    continue;
                }
                let is_stranded =
                    |chosen: &std::ops::Range<usize>| self.nodes[chosen.clone()].iter().all(|own| own.item != other);
                if set.size == 1 && (other as usize) < self.problem.primary && chosen.is_some_and(is_stranded) {
                    return false;
                }
                self.trail.push((other, set.size));
                set.size -= 1;
                let last = set.start + set.size;
                self.nodes[self.sets[last as usize].node as usize].place = place;
                self.nodes[node as usize].place = last;
                self.sets.swap(place as usize, last as usize);
            }
        }
        true
    }
}
