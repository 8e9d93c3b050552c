//! Counts the covers of a problem with few options, held as bits.
//!
//! Nearly all of a search's nodes lie deep, where few options are left. There, choosing one is a mask,
//! counting an item's is a population count, and nothing needs undoing. Checked against exhaustive search.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::Problem;
use crate::job::Monitor;
use qipan_core::{Groups, Result};

/// The most words in the open items' sets together, which is the most that one node reads.
const MAX_WORDS: usize = 4096;
/// Each secondary item and colour has a set too, so this bounds the memory at 512 bytes for each use of one.
const MAX_OPTIONS: usize = 4096;
const NODES_PER_CHECK: u64 = 1 << 14;

/// A part of a set of options: the number of a word, and its bits.
type Word = (usize, u64);

/// Whether this many open items and live options are few enough.
pub fn holds(open: usize, options: usize) -> bool {
    options <= MAX_OPTIONS && open * options.div_ceil(64) <= MAX_WORDS
}

pub struct Endgame {
    words: usize,
    /// Sets of options, end to end: each open item's, and then the rivals for each use of a secondary item.
    sets: Vec<u64>,
    /// For each option, where the sets of its rivals start.
    rivals: Groups<usize>,
    open: usize,
}

/// A node of the search.
#[derive(Clone)]
struct Position {
    /// Where each open item's set starts.
    open: Vec<usize>,
    /// The nonzero words of the live options.
    live: Vec<Word>,
    /// The set of the item to branch on, the next of `live` to look at, and what is left of the last.
    branch: usize,
    next: usize,
    untried: Word,
}

impl Endgame {
    /// `options` have no primary items but the `open` ones.
    pub fn new(problem: &Problem, open: &[u32], options: &[u32]) -> Self {
        let words = options.len().div_ceil(64).max(1);
        let mut starts: FxHashMap<(u32, u32), usize> =
            open.iter().enumerate().map(|(place, &item)| ((item, 0), place * words)).collect();
        let mut sets = vec![0; open.len() * words];
        let mut rivals = Groups::default();
        for (bit, &option) in options.iter().enumerate() {
            let mut join = |item, colour| {
                let start = *starts.entry((item, colour)).or_insert(sets.len());
                sets.resize(sets.len().max(start + words), 0);
                sets[start + bit / 64] |= 1 << (bit % 64);
                start
            };
            rivals.push(problem.options[option as usize].iter().map(|&(item, colour)| {
                let all = join(item, 0);
                if colour == 0 { all } else { join(item, colour) }
            }));
        }
        // A colour's rivals are the item's other users.
        for (&(item, _), &start) in starts.iter().filter(|((_, colour), _)| *colour != 0) {
            for word in 0..words {
                sets[start + word] ^= sets[starts[&(item, 0)] + word];
            }
        }
        Self { words, sets, rivals, open: open.len() }
    }

    /// The ways to cover the open items, of which there is at least one.
    pub fn count(&self, monitor: &Monitor) -> Result<u64> {
        dispatch!(Level::new(), _ => self.search(monitor))
    }

    #[inline(always)]
    fn search(&self, monitor: &Monitor) -> Result<u64> {
        let open = (0..self.open).map(|item| item * self.words).collect();
        let live = (0..self.words).map(|word| (word, u64::MAX)).collect();
        let mut path = vec![Position { open, live, branch: 0, next: 0, untried: (0, 0) }];
        let mut count = 0;
        let mut visited = 0u64;
        let mut pruned = 0;
        let mut depth = usize::from(self.pick_branch(&mut path[0]));
        while depth > 0 {
            let Some(option) = self.next_option(&mut path[depth - 1]) else {
                depth -= 1;
                continue;
            };
            visited += 1;
            if visited.is_multiple_of(NODES_PER_CHECK) {
                monitor.control.check()?;
            }
            if path.len() == depth {
                path.push(path[depth - 1].clone());
            }
            let (above, below) = path.split_at_mut(depth);
            self.choose(option, &above[depth - 1], &mut below[0]);
            if below[0].open.is_empty() {
                count += 1;
            } else if self.pick_branch(&mut below[0]) {
                depth += 1;
            } else {
                pruned += 1;
            }
        }
        monitor.count_search(visited, pruned);
        Ok(count)
    }

    #[inline(always)]
    fn next_option(&self, here: &mut Position) -> Option<usize> {
        while here.untried.1 == 0 {
            let &(word, bits) = here.live.get(here.next)?;
            here.untried = (word, bits & self.sets[here.branch + word]);
            here.next += 1;
        }
        let (word, bits) = here.untried;
        here.untried.1 &= bits - 1;
        Some(64 * word + bits.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn choose(&self, option: usize, here: &Position, next: &mut Position) {
        let sets = &self.sets[..];
        let rivals = &self.rivals[option];
        let survivors = |(word, bits): Word| (word, rivals.iter().fold(bits, |bits, set| bits & !sets[set + word]));
        keep(&here.live, &mut next.live, survivors, |(_, bits)| bits != 0);
        keep(&here.open, &mut next.open, |set| set, |set| sets[set + option / 64] >> (option % 64) & 1 == 0);
    }

    /// Picks the open item with the fewest live options, unless one has none.
    #[inline(always)]
    fn pick_branch(&self, here: &mut Position) -> bool {
        // Deep in the search few words are left, and a loop of known length has no end to mispredict.
        let best = match here.live[..] {
            [a] => self.scarcest(&here.open, &[a]),
            [a, b] => self.scarcest(&here.open, &[a, b]),
            [a, b, c] => self.scarcest(&here.open, &[a, b, c]),
            [a, b, c, d] => self.scarcest(&here.open, &[a, b, c, d]),
            _ => self.scarcest(&here.open, &here.live),
        };
        here.branch = best.unwrap_or(0);
        here.next = 0;
        here.untried = (0, 0);
        best.is_some()
    }

    #[inline(always)]
    fn scarcest(&self, open: &[usize], live: &[Word]) -> Option<usize> {
        let mut best = u64::MAX;
        for &set in open {
            let options: u32 = live.iter().map(|&(word, bits)| (self.sets[set + word] & bits).count_ones()).sum();
            if options == 0 {
                return None;
            }
            best = best.min(u64::from(options) << 32 | set as u64);
        }
        Some(best as u32 as usize)
    }
}

/// Maps and filters with no branch: an entry that fails the test is overwritten.
#[inline(always)]
fn keep<T: Copy + Default>(from: &[T], to: &mut Vec<T>, map: impl Fn(T) -> T, test: impl Fn(T) -> bool) {
    to.resize(from.len(), T::default());
    let mut kept = 0;
    for &entry in from {
        let entry = map(entry);
        to[kept] = entry;
        kept += usize::from(test(entry));
    }
    to.truncate(kept);
}
