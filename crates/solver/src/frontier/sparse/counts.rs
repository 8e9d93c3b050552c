//! The numbers that ride on a layer's states.
//!
//! An exact count is a run of 64-bit limbs, the same length for all states. A limb is added before
//! the largest count, times the most arcs into one state, could overflow.
//! A stage takes time linear in the arcs times the limbs. Checked against backtracking and the dense sweep.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::layer::{Arcs, Predecessor, TASK, selected};
use super::stage::Stage;
use super::walker::Walker;
use crate::frontier::Measure;
use qipan_core::{Result, Tally};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Exact,
    Modulo(u64),
    /// Any larger count is 2, which is enough to find a solution and a second.
    UpToTwo,
}

impl From<Option<u64>> for Arithmetic {
    fn from(modulus: Option<u64>) -> Self {
        modulus.map_or(Self::Exact, Self::Modulo)
    }
}

#[derive(Clone)]
pub struct Counts {
    measure: Measure,
    arithmetic: Arithmetic,
    /// Counts for each state: one for each size, or just one.
    sizes: usize,
    limbs: usize,
    /// No count's top limb has more bits than this.
    top_bits: u32,
    numbers: Vec<u64>,
    /// Each state's largest size, unless the measure is the plain total.
    largest: Vec<i64>,
}

impl Counts {
    pub fn start(measure: Measure, arithmetic: Arithmetic) -> Self {
        let largest = if measure == Measure::Total { Vec::new() } else { vec![0] };
        Self {
            measure,
            arithmetic,
            sizes: 1,
            limbs: 1,
            top_bits: 1,
            numbers: vec![u64::from(arithmetic != Arithmetic::Modulo(1))],
            largest,
        }
    }

    pub fn bytes(&self) -> usize {
        8 * (self.numbers.capacity() + self.largest.capacity())
    }

    pub fn into_buffer(self) -> Vec<u64> {
        self.numbers
    }

    /// The limbs of a state's count for one size, or `None` if it counts no solution of that size.
    #[inline]
    pub fn get(&self, state: usize, size: i64) -> Option<&[u64]> {
        let place = match self.measure {
            Measure::Total => 0,
            Measure::BySize(_) => usize::try_from(size).ok().filter(|&size| size < self.sizes)?,
            Measure::Largest => (self.largest[state] == size).then_some(0)?,
        };
        self.numbers.get((state * self.sizes + place) * self.limbs..)?.get(..self.limbs)
    }

    /// The size of the largest solution, at the end of a sweep.
    pub fn largest(&self) -> Option<i64> {
        self.largest.first().copied()
    }

    /// The result, at the end of a sweep, when at most one state is left.
    pub fn tally(&self) -> Tally {
        let sizes = match self.measure {
            _ if self.numbers.is_empty() => 0,
            Measure::Total => 1,
            Measure::BySize(_) => (self.largest[0] + 1).min(self.sizes as i64),
            Measure::Largest => self.largest[0] + 1,
        };
        (0..sizes).map(|size| self.get(0, size).map(number).unwrap_or_default()).collect()
    }

    /// Drops the states whose counts are all 0, and says which are kept, unless that is all of them.
    pub fn drop_empty(&mut self) -> Option<Vec<bool>> {
        let width = self.sizes * self.limbs;
        let kept: Vec<bool> = self.numbers.chunks_exact(width).map(|own| own.iter().any(|&limb| limb != 0)).collect();
        kept.contains(&false).then(|| {
            self.numbers = selected(self.numbers.chunks_exact(width), &kept).flatten().copied().collect();
            self.largest = selected(&self.largest, &kept).copied().collect();
            kept
        })
    }

    /// The counts on the next layer, stored in `buffer`.
    pub fn advanced(&self, arcs: &Arcs, stage: &Stage, mut buffer: Vec<u64>, walker: &mut Walker) -> Result<Self> {
        let size = |from: Predecessor| stage.size(from.label);
        let mut next = Self { numbers: Vec::new(), largest: Vec::new(), ..*self };
        if self.measure != Measure::Total {
            let reach = |from: Predecessor| self.largest[from.state as usize] + size(from);
            next.largest = arcs.first.iter().map(|&from| reach(from)).collect();
            for &(state, from) in &arcs.more {
                next.largest[state as usize] = reach(from).max(next.largest[state as usize])
            }
        }
        if let Measure::BySize(most) = self.measure {
            next.sizes = next.largest.iter().map(|&size| (size as usize).min(most)).max().unwrap_or(0) + 1;
        }
        if self.arithmetic == Arithmetic::Exact {
            let growth = arcs.most.next_power_of_two().ilog2();
            if self.top_bits + growth > u64::BITS {
                let tops = self.numbers.iter().skip(self.limbs - 1).step_by(self.limbs);
                next.top_bits = u64::BITS - tops.fold(0, |all, top| all | top).leading_zeros();
            }
            next.top_bits += growth;
            // Widening a little early spares a search for the true top at every stage.
            if next.top_bits > u64::BITS - 4 && self.top_bits + growth > u64::BITS {
                next.limbs = self.limbs + 1;
                next.top_bits = next.top_bits.saturating_sub(u64::BITS);
            }
        }

        let width = next.sizes * next.limbs;
        let words = (arcs.first.len() as f64 * width as f64).max(buffer.capacity() as f64);
        walker.make_room(self.bytes() as f64 + 8.0 * (words + next.largest.len() as f64))?;
        if buffer.capacity() < arcs.first.len() * width {
            drop(buffer);
            buffer = vec![0; arcs.first.len() * width];
        }
        buffer.resize(arcs.first.len() * width, 0);
        let fill = |(task, numbers): (usize, &mut [u64])| {
            let start = task * TASK;
            let first = &arcs.first[start..][..numbers.len() / width];
            let more = arcs.more_into(start..start + TASK);
            let is_plain = self.measure == Measure::Total && self.limbs == next.limbs;
            match self.limbs {
                1 if is_plain => self.fill_plain::<1>(numbers, first, more, start),
                2 if is_plain => self.fill_plain::<2>(numbers, first, more, start),
                3 if is_plain => self.fill_plain::<3>(numbers, first, more, start),
                4 if is_plain => self.fill_plain::<4>(numbers, first, more, start),
                _ => {
                    numbers.fill(0);
                    for (state, from) in (start as u32..).zip(first.iter().copied()).chain(more.iter().copied()) {
                        let own = &mut numbers[(state as usize - start) * width..][..width];
                        self.add_arc(&next, own, state as usize, from.state as usize, size(from));
                    }
                }
            }
        };
        match arcs.first.len() > TASK {
            true => buffer.par_chunks_mut(TASK * width).enumerate().for_each(fill),
            false => fill((0, &mut buffer)),
        }
        Ok(Self { numbers: buffer, ..next })
    }

    /// The hot path: plain totals of a known width. `add_arc` is the general form.
    fn fill_plain<const LIMBS: usize>(
        &self,
        numbers: &mut [u64],
        first: &[Predecessor],
        more: &[(u32, Predecessor)],
        start: usize,
    ) {
        let old = self.numbers.as_chunks::<LIMBS>().0;
        let new = numbers.as_chunks_mut::<LIMBS>().0;
        for (new, from) in new.iter_mut().zip(first) {
            *new = old[from.state as usize];
        }
        for &(state, from) in more {
            self.add(&mut new[state as usize - start], &old[from.state as usize]);
        }
    }

    fn add_arc(&self, next: &Self, own: &mut [u64], state: usize, from: usize, size: i64) {
        let skipped = match self.measure {
            Measure::Total => 0,
            Measure::BySize(_) => size as usize,
            Measure::Largest => usize::from(self.largest[from] + size != next.largest[state]),
        };
        let old = &self.numbers[from * self.sizes * self.limbs..][..self.sizes * self.limbs];
        for (sum, term) in own.chunks_exact_mut(next.limbs).skip(skipped).zip(old.chunks_exact(self.limbs)) {
            self.add(sum, term);
        }
    }

    /// `sum` may have one limb more than `term`.
    #[inline(always)]
    fn add(&self, sum: &mut [u64], term: &[u64]) {
        match self.arithmetic {
            Arithmetic::Exact => {}
            Arithmetic::Modulo(modulus) => {
                let total = sum[0] + term[0];
                return sum[0] = total.min(total.wrapping_sub(modulus));
            }
            Arithmetic::UpToTwo => return sum[0] = (sum[0] + term[0]).min(2),
        }
        let mut carry = false;
        for (sum, &term) in sum.iter_mut().zip(term) {
            (*sum, carry) = sum.carrying_add(term, carry);
        }
        if let Some(top) = sum.get_mut(term.len()) {
            *top += u64::from(carry);
        }
    }

    /// The sizes, limbs and top bits, then the numbers, then the largest sizes.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        let head = [self.sizes as u64, self.limbs as u64, self.top_bits.into()];
        head.into_iter().chain(self.numbers.iter().copied()).chain(self.largest.iter().map(|&size| size as u64))
    }

    /// Reads counts of the same kind as these.
    pub fn read(&self, states: usize, words: &mut impl Iterator<Item = u64>) -> Option<Self> {
        let sizes = words.next()?.max(1) as usize;
        let limbs = words.next()?.max(1) as usize;
        let top_bits = words.next()?.min(64) as u32;
        let numbers =
            (0..states.checked_mul(sizes)?.checked_mul(limbs)?).map(|_| words.next()).collect::<Option<_>>()?;
        let largest: Vec<i64> = words.map(|size| size as i64).collect();
        (largest.len() == if self.measure == Measure::Total { 0 } else { states }).then_some(Self {
            sizes,
            limbs,
            top_bits,
            numbers,
            largest,
            ..*self
        })
    }
}

pub fn number(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}
