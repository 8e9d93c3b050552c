//! Sorting pairs into groups when they are too many for the cache and come in no order.
//!
//! Written straight to its place, each pair would miss the cache twice. So the pairs go first into a few buckets of
//! neighbouring groups, and each bucket is then sorted where it lies. That takes 2 more bytes a pair while it runs.

use rayon::prelude::*;

use crate::Groups;

/// With fewer groups than this, their places stay in the cache.
const LEAST_GROUPS: usize = 1 << 17;
/// The base-2 logarithm of the buckets, where their groups fit 16 bits. Each bucket keeps two cache lines busy.
const BUCKET_BITS: u32 = 7;
/// Pairs are in order enough if fewer than one in so many is far from the last.
const JUMP_SHARE: usize = 4;

impl Groups<u32> {
    /// As `gather`, and quicker for pairs that jump about among many groups.
    #[doc(hidden)]
    pub fn gather_scattered(len: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        if len < LEAST_GROUPS {
            return Self::gather(len, pairs);
        }
        let shift = (len.next_power_of_two().ilog2() - BUCKET_BITS).min(u16::BITS);
        let mut sizes = vec![0; (len >> shift) + 1];
        let mut jumps = 0;
        let mut last = 0;
        pairs.clone().for_each(|(group, _)| {
            sizes[(group >> shift) as usize] += 1;
            jumps += usize::from(group.abs_diff(last) > u16::MAX.into());
            last = group;
        });
        let total: usize = sizes.iter().sum();
        if jumps < total / JUMP_SHARE {
            return Self::gather(len, pairs);
        }

        let starts: Vec<usize> = sizes.iter().scan(0, |end, size| Some(std::mem::replace(end, *end + size))).collect();
        let mut items = vec![0; total];
        let mut groups_within = vec![0u16; total];
        let mut next = starts.clone();
        pairs.for_each(|(group, item)| {
            let place = &mut next[(group >> shift) as usize];
            items[*place] = item;
            groups_within[*place] = (group & ((1 << shift) - 1)) as u16;
            *place += 1;
        });

        let mut bounds = vec![0; len + 1];
        let mut rest = &mut items[..];
        let buckets: Vec<&mut [u32]> = sizes.iter().filter_map(|&size| rest.split_off_mut(..size)).collect();
        bounds[1..].par_chunks_mut(1 << shift).zip(buckets).zip(starts).for_each(|((ends, items), start)| {
            let groups = groups_within[start..][..items.len()].iter().map(|&group| u32::from(group));
            let sorted = Self::gather(ends.len(), groups.zip(items.iter().copied()));
            items.copy_from_slice(sorted.items());
            for (end, &within) in ends.iter_mut().zip(&sorted.bounds()[1..]) {
                *end = start as u32 + within;
            }
        });
        Self::from_parts(items, bounds)
    }
}
