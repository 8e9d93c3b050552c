//! Exact cover on at most 128 items, always covering the first free one.
//!
//! The options that start at an item are tested all at once: each byte of the occupied set looks up
//! the options that avoid it. The recursion is at most 128 deep. Checked against exhaustive search.

use super::Problem;
use crate::job::Monitor;
use qipan_core::{Groups, Result};

const NODES_PER_CHECK: u64 = 1 << 18;

/// Up to 64 options that start at one item.
struct Batch {
    masks: [u128; 64],
    all: u64,
    /// For each byte of the occupied set that matters: the options that each value of it allows.
    allowed: Vec<(usize, [u64; 256])>,
}

pub struct Bitboard {
    masks: Vec<u128>,
    starting: Groups<u32>,
    batches: Groups<Batch>,
    primary: usize,
}

struct Tally<'a> {
    solutions: u64,
    nodes: u64,
    monitor: &'a Monitor<'a>,
}

impl Batch {
    fn new(masks: &[u128]) -> Self {
        let all = u64::MAX >> (64 - masks.len());
        let table = |byte: usize| {
            let using = |bit: usize| {
                masks.iter().zip(0..).map(|(mask, option)| ((mask >> (8 * byte + bit)) as u64 & 1) << option).sum()
            };
            let using: [u64; 8] = std::array::from_fn(using);
            let mut allowed = [all; 256];
            for value in 1..256usize {
                allowed[value] = allowed[value & (value - 1)] & !using[value.trailing_zeros() as usize];
            }
            (byte, allowed)
        };
        let allowed =
            (0..16).filter(|byte| masks.iter().any(|mask| (mask >> (8 * byte)) as u8 != 0)).map(table).collect();
        Self { masks: std::array::from_fn(|option| masks.get(option).copied().unwrap_or(0)), all, allowed }
    }

    #[inline]
    fn fitting(&self, occupied: u128) -> u64 {
        let bytes = occupied.to_le_bytes();
        self.allowed.iter().fold(self.all, |fits, (byte, allowed)| fits & allowed[usize::from(bytes[byte % 16])])
    }
}

impl Bitboard {
    pub fn new(problem: &Problem) -> Self {
        let masks: Vec<u128> =
            problem.options.iter().map(|option| option.iter().map(|entry| 1 << entry.0).sum()).collect();
        let starting = Groups::gather(
            problem.primary,
            masks.iter().zip(0..).map(|(mask, option)| (mask.trailing_zeros(), option)),
        );
        let batch =
            |options: &[u32]| Batch::new(&options.iter().map(|&option| masks[option as usize]).collect::<Vec<_>>());
        let batches = starting.iter().map(|options| options.chunks(64).map(batch)).collect();
        Self { masks, starting, batches, primary: problem.primary }
    }

    fn occupied(&self, prefix: &[u32]) -> u128 {
        prefix.iter().map(|&option| self.masks[option as usize]).sum()
    }

    /// The options that fit on the first free item, or `None` at a solution.
    pub fn branches(&self, prefix: &[u32]) -> Option<Vec<u32>> {
        let occupied = self.occupied(prefix);
        let item = Some(occupied.trailing_ones() as usize).filter(|&item| item < self.primary)?;
        Some(
            self.starting[item].iter().copied().filter(|&option| self.masks[option as usize] & occupied == 0).collect(),
        )
    }

    pub fn count(&self, prefix: &[u32], monitor: &Monitor) -> Result<u64> {
        let mut tally = Tally { solutions: 0, nodes: 0, monitor };
        self.descend(self.occupied(prefix), &mut tally);
        monitor.count_search(tally.nodes, 0);
        monitor.control.check().map(|()| tally.solutions)
    }

    /// Returns false once the caller has asked to stop.
    fn descend(&self, occupied: u128, tally: &mut Tally) -> bool {
        let item = occupied.trailing_ones() as usize;
        tally.nodes += 1;
        if item >= self.primary {
            tally.solutions += 1;
            return true;
        } else if tally.nodes.is_multiple_of(NODES_PER_CHECK) && tally.monitor.control.should_stop() {
            return false;
        }
        for batch in &self.batches[item] {
            // Children with nothing to lay next are sifted out first, without a branch.
            let mut fits = batch.fitting(occupied);
            let mut alive = 0u64;
            while fits != 0 {
                let option = fits.trailing_zeros() as usize % 64;
                alive |= u64::from(self.may_go_on(occupied | batch.masks[option])) << option;
                fits &= fits - 1;
            }
            while alive != 0 {
                if !self.descend(occupied | batch.masks[alive.trailing_zeros() as usize % 64], tally) {
                    return false;
                }
                alive &= alive - 1;
            }
        }
        true
    }

    #[inline]
    fn may_go_on(&self, occupied: u128) -> bool {
        let item = occupied.trailing_ones() as usize;
        item >= self.primary || self.batches[item].iter().fold(0, |fits, batch| fits | batch.fitting(occupied)) != 0
    }
}
