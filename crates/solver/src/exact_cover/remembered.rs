//! Counts exact covers by always covering the first open item, and merging partial covers that leave the same problem.
//!
//! Invariant: a subproblem waits under its first open item, with a bit for each later item that it has used. An item
//! has a bit only while options can touch it, so that a long problem needs few. Takes time linear in the
//! subproblems times their options. Checked against dancing cells.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{CheckedAdd, One, Zero};
use rustc_hash::FxHashMap;

use super::Problem;
use crate::job::Monitor;
use qipan_core::{Error, Groups, Result, Tally, phrase};

const MAX_WORDS: usize = 8;
const SMALL_BITS: usize = 20;
/// A hash table may be under half full, and holds its old entries while it grows.
const TABLE_OVERHEAD: f64 = 3.0;
const SUBPROBLEMS_PER_CHECK: usize = 1 << 14;

type Bits = [u64; MAX_WORDS];

/// An option: the bits that must be clear, and those that it sets.
struct Move {
    needs_clear: Bits,
    sets: Bits,
    size: u32,
}

/// A primary item.
struct PrimaryItem {
    bit: usize,
    /// The options that start with it.
    moves: Vec<Move>,
    /// The bits that no later option reads.
    expiring: Bits,
}

pub struct Remembered {
    steps: Vec<PrimaryItem>,
    bits: usize,
}

fn bits_of(bits: impl IntoIterator<Item = usize>) -> Bits {
    let mut set = Bits::default();
    for bit in bits {
        set[bit / 64] |= 1 << (bit % 64);
    }
    set
}

impl Remembered {
    /// `None` if the problem has ranges, or too many items under way at once. Solutions are told apart by the
    /// sum of `size` over their options.
    pub fn new(problem: &Problem, size: impl Fn(u32) -> u32) -> Option<Self> {
        if !problem.ranges.is_empty() {
            return None;
        }
        let Problem { primary, options, .. } = problem;
        // An option with no primary item is never chosen.
        let first_primary = |option: &[(u32, u32)]| Some(option.first()?.0).filter(|&item| (item as usize) < *primary);
        let numbered = options.iter().zip(0u32..);
        let starting =
            Groups::gather(*primary, numbered.filter_map(|(option, number)| Some((first_primary(option)?, number))));
        let mut last_step: Vec<u32> =
            (0..problem.items).map(|item| if item < *primary { item as u32 } else { 0 }).collect();
        for option in options.iter() {
            let Some(step) = first_primary(option) else { continue };
            for &(item, _) in option {
                last_step[item as usize] = last_step[item as usize].max(step);
            }
        }
        let expiring = Groups::gather(problem.items, last_step.into_iter().zip(0u32..));

        // For each item, a bit for each colour that it has been given so far. No colour is colour 0.
        let mut bit_of: Vec<BTreeMap<u32, usize>> = vec![BTreeMap::new(); problem.items];
        let mut spare = Vec::new();
        let mut remembered = Self { steps: Vec::new(), bits: 0 };
        for (item, own) in starting.iter().enumerate() {
            let entries = own.iter().flat_map(|&option| &options[option as usize]).copied();
            for (item, colour) in entries.chain([(item as u32, 0)]) {
                let bit =
                    *bit_of[item as usize].entry(colour).or_insert_with(|| spare.pop().unwrap_or(remembered.bits));
                remembered.bits = remembered.bits.max(bit + 1);
            }
            if remembered.bits > 64 * MAX_WORDS {
                return None;
            }
            let clashing = |&(item, colour): &(u32, u32)| {
                let others = bit_of[item as usize].iter().filter(move |(other, _)| colour == 0 || **other != colour);
                others.map(|(_, &bit)| bit)
            };
            let as_move = |&option: &u32| Move {
                needs_clear: bits_of(options[option as usize].iter().flat_map(clashing)),
                sets: bits_of(options[option as usize].iter().map(|(item, colour)| bit_of[*item as usize][colour])),
                size: size(option),
            };
            let freed: Vec<usize> =
                expiring[item].iter().flat_map(|&item| bit_of[item as usize].values()).copied().collect();
            let moves = own.iter().map(as_move).collect();
            remembered.steps.push(PrimaryItem {
                bit: bit_of[item][&0],
                moves,
                expiring: bits_of(freed.iter().copied()),
            });
            spare.extend(freed);
        }
        Some(remembered)
    }

    /// Whether all its subproblems fit in a small table, whatever the options are.
    pub fn is_small(&self) -> bool {
        self.bits <= SMALL_BITS
    }

    /// The solutions by size, or a limit error after trying `budget` options.
    pub fn count(&self, budget: u64, monitor: &Monitor) -> Result<Tally> {
        match self.bits.div_ceil(64) {
            0 | 1 => self.in_words::<1>(budget, monitor),
            2 | 3 => self.in_words::<3>(budget, monitor),
            _ => self.in_words::<MAX_WORDS>(budget, monitor),
        }
    }

    fn in_words<const WORDS: usize>(&self, budget: u64, monitor: &Monitor) -> Result<Tally> {
        match self.sweep::<WORDS, u64>(budget, monitor)? {
            Some(tally) => Ok(tally),
            None => Ok(self.sweep::<WORDS, BigUint>(budget, monitor)?.unwrap_or_default()),
        }
    }

    /// `None` if a count overflows.
    fn sweep<const WORDS: usize, N>(&self, budget: u64, monitor: &Monitor) -> Result<Option<Tally>>
    where
        N: CheckedAdd + One + Zero + Into<BigUint>,
    {
        let entry_bytes = TABLE_OVERHEAD * size_of::<(([u64; WORDS], u32), N)>() as f64;
        let outside = monitor.control.in_use() as f64;
        let mut waiting: Vec<FxHashMap<([u64; WORDS], u32), N>> = Vec::new();
        waiting.resize_with(self.steps.len() + 1, FxHashMap::default);
        let mut start = [0; WORDS];
        waiting[self.first_open(0, &mut start)].insert((start, 0), N::one());
        let mut held = 1;
        let mut tried = 0;
        for (item, step) in self.steps.iter().enumerate() {
            let subproblems = std::mem::take(&mut waiting[item]);
            for (number, ((used, size), count)) in subproblems.iter().enumerate() {
                if number % SUBPROBLEMS_PER_CHECK == 0 {
                    monitor.report(item as f64 / self.steps.len() as f64)?;
                    monitor.control.reserve_in_all(
                        outside + entry_bytes * held as f64,
                        phrase!("the table of subproblems, still growing,"),
                    )?;
                }
                tried += step.moves.len() as u64;
                if tried > budget {
                    return Err(Error::limit(phrase!("there are too many subproblems to remember")));
                }
                for option in &step.moves {
                    if used.iter().zip(option.needs_clear).any(|(used, needed)| used & needed != 0) {
                        continue;
                    }
                    let mut next = std::array::from_fn(|word| used[word] | option.sets[word]);
                    let table = &mut waiting[self.first_open(item, &mut next)];
                    let sum = table.entry((next, size + option.size)).or_insert_with(|| {
                        held += 1;
                        N::zero()
                    });
                    let Some(more) = sum.checked_add(count) else { return Ok(None) };
                    *sum = more;
                }
            }
            monitor.count_states(held);
            held -= subproblems.len();
        }
        let mut tally = Tally::new();
        for ((_, size), count) in waiting.swap_remove(self.steps.len()) {
            tally.resize(tally.len().max(size as usize + 1), BigUint::ZERO);
            tally[size as usize] = count.into();
        }
        Ok(Some(tally))
    }

    /// Passes the covered items from `item` on, and clears the bits that expire with them.
    #[inline]
    fn first_open<const WORDS: usize>(&self, mut item: usize, used: &mut [u64; WORDS]) -> usize {
        while let Some(step) = self.steps.get(item).filter(|step| used[step.bit / 64] >> (step.bit % 64) & 1 == 1) {
            for (used, expiring) in used.iter_mut().zip(step.expiring) {
                *used &= !expiring;
            }
            item += 1;
        }
        item
    }
}
