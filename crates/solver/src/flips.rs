//! Exactly uniform domino tilings of a region with no holes, by coupling from the past (Propp and Wilson).
//!
//! A *flip* turns two dominoes that fill a 2x2 block. Flips connect all the tilings and keep the order of their
//! height functions, so once the highest and the lowest tiling meet under the same coins, all have. A sweep takes
//! 64 blocks a word, and an n by n region about n²·log n sweeps. Checked by the frequencies of all tilings.

use fearless_simd::{Level, dispatch};

use super::random::Random;
use qipan_core::{Control, Result};

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
const SWEEPS_PER_CHECK: u64 = 64;

/// A domino's first cell, as row and column, and whether the second is below it.
pub type Domino = ((u32, u32), bool);

/// A bit for each cell where a domino starts. Rows take `stride` words, with a blank row before and after.
#[derive(Clone, PartialEq, Eq)]
struct Tiling {
    across: Vec<u64>,
    down: Vec<u64>,
}

pub struct Flips {
    stride: usize,
    /// The blocks of each chessboard colour, by their top left cells. Those of one colour share no domino.
    colours: [Vec<u64>; 2],
    lowest: Tiling,
    highest: Tiling,
    /// The most flips of one block on the way from the lowest tiling to the highest.
    pub depth: u32,
}

impl Flips {
    /// From any one tiling of the region.
    pub fn new(rows: usize, columns: usize, dominoes: impl Iterator<Item = Domino>, control: &Control) -> Result<Self> {
        let stride = columns.div_ceil(64);
        let words = (rows + 2) * stride;
        let mut lowest = Tiling { across: vec![0; words], down: vec![0; words] };
        for ((row, column), is_down) in dominoes {
            let plane = if is_down { &mut lowest.down } else { &mut lowest.across };
            plane[(row as usize + 1) * stride + column as usize / 64] |= 1 << (column % 64);
        }
        // A block in the last column of a row would run on into the next row.
        let inside = |word: usize| if word % stride == stride - 1 { u64::MAX >> 1 } else { u64::MAX };
        let colour =
            |colour: usize| (0..words).map(|word| EVEN_BITS << ((word / stride + colour) % 2) & inside(word)).collect();
        let mut flips = Self { stride, colours: [colour(0), colour(1)], highest: lowest.clone(), lowest, depth: 0 };
        (flips.lowest, _) = flips.extreme(false, control)?;
        (flips.highest, flips.depth) = flips.extreme(true, control)?;
        Ok(flips)
    }

    /// Flips `lowest` one way for as long as it can. Also the most flips of one block.
    fn extreme(&self, is_up: bool, control: &Control) -> Result<(Tiling, u32)> {
        let mut tiling = self.lowest.clone();
        let mut flipped = vec![0; tiling.across.len()];
        let mut times = vec![0u32; 64 * flipped.len()];
        let coins = [is_up, !is_up].map(|is_across| vec![if is_across { u64::MAX } else { 0 }; flipped.len()]);
        loop {
            control.check()?;
            let mut has_moved = false;
            for (colour, coins) in coins.iter().enumerate() {
                self.flip(&mut tiling, colour, coins, &mut flipped);
                for (word, mut bits) in flipped.iter().copied().enumerate() {
                    has_moved |= bits != 0;
                    while bits != 0 {
                        times[64 * word + bits.trailing_zeros() as usize] += 1;
                        bits &= bits - 1;
                    }
                }
            }
            if !has_moved {
                return Ok((tiling, times.into_iter().max().unwrap_or(0)));
            }
        }
    }

    /// Lays each filled block of one colour across where its coin is 1, and down where it is 0.
    #[inline(always)]
    fn flip(&self, tiling: &mut Tiling, colour: usize, coins: &[u64], flipped: &mut [u64]) {
        let stride = self.stride;
        let len = flipped.len() - stride;
        let across = &tiling.across[..len];
        let below = &tiling.across[stride..][..len];
        let down = &tiling.down[..len];
        let further = &tiling.down[1..][..len];
        let blocks = &self.colours[colour][..len];
        let coins = &coins[..len];
        for (word, flipped) in flipped[..len].iter_mut().enumerate() {
            let is_across = across[word] & below[word];
            let is_down = down[word] & (down[word] >> 1 | further[word] << 63);
            *flipped = blocks[word] & (is_across & !coins[word] | is_down & coins[word]);
        }
        for ((across, own), above) in tiling.across[stride..].iter_mut().zip(&flipped[stride..]).zip(&*flipped) {
            *across ^= own ^ above;
        }
        for ((down, own), before) in tiling.down[1..].iter_mut().zip(&flipped[1..]).zip(&*flipped) {
            *down ^= own ^ (own << 1 | before >> 63);
        }
    }

    pub fn sample(&self, random: &mut Random, control: &Control) -> Result<Vec<Domino>> {
        /// Fewer sweeps than this many times the squared depth seldom do.
        const FIRST_SWEEPS: u64 = 16;
        self.sample_from(FIRST_SWEEPS * u64::from(self.depth).pow(2) + 1, random, control)
    }

    /// Starts `first` sweeps back, and twice as far each time that the tilings do not meet.
    fn sample_from(&self, first: u64, random: &mut Random, control: &Control) -> Result<Vec<Domino>> {
        // Each stretch of time has its own seed. The last one lies furthest back, and is as long as all the others.
        let mut seeds = Vec::new();
        loop {
            seeds.push(random.word());
            let mut tilings = vec![self.lowest.clone(), self.highest.clone()];
            for (age, &seed) in seeds.iter().enumerate().rev() {
                dispatch!(Level::new(), _ => self.run(&mut tilings, seed, first << age.saturating_sub(1), control))?;
            }
            tilings.dedup();
            if let [tiling] = &tilings[..] {
                return Ok(self.dominoes(tiling));
            }
        }
    }

    #[inline(always)]
    fn run(&self, tilings: &mut Vec<Tiling>, seed: u64, sweeps: u64, control: &Control) -> Result<()> {
        let mut random = Random::new(seed);
        let mut coins = vec![0; self.lowest.across.len()];
        let mut flipped = coins.clone();
        for sweep in 0..sweeps {
            if sweep % SWEEPS_PER_CHECK == 0 {
                control.check()?;
                tilings.dedup();
            }
            random.fill(&mut coins);
            for tiling in tilings.iter_mut() {
                self.flip(tiling, 0, &coins, &mut flipped);
                self.flip(tiling, 1, &coins, &mut flipped);
            }
        }
        Ok(())
    }

    fn dominoes(&self, tiling: &Tiling) -> Vec<Domino> {
        let mut dominoes = Vec::new();
        for bit in 0..64 * tiling.across.len() {
            for (plane, is_down) in [(&tiling.across, false), (&tiling.down, true)] {
                if plane[bit / 64] >> (bit % 64) & 1 == 1 {
                    let row = bit / (64 * self.stride) - 1;
                    let column = bit % (64 * self.stride);
                    dominoes.push(((row as u32, column as u32), is_down));
                }
            }
        }
        dominoes
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// Only boards with too many tilings to list reach this engine from outside.
    #[test]
    fn every_tiling_is_equally_likely() {
        let across = |rows: std::ops::Range<u32>, columns: &'static [u32]| {
            rows.flat_map(move |row| columns.iter().map(move |&column| ((row, column), false))).collect::<Vec<Domino>>()
        };
        let aztec = [
            across(0..1, &[2]),
            across(1..2, &[1, 3]),
            across(2..4, &[0, 2, 4]),
            across(4..5, &[1, 3]),
            across(5..6, &[2]),
        ];
        let regions = [(across(0..4, &[0, 2]), 36), (across(0..3, &[61, 63, 65]), 41), (aztec.concat(), 64)];
        for (tiling, tilings) in regions {
            let control = Control::default();
            let flips = Flips::new(6, 67, tiling.into_iter(), &control).unwrap();
            let mut random = Random::new(tilings as u64);
            let mut times: BTreeMap<Vec<Domino>, f64> = BTreeMap::new();
            for _ in 0..200 * tilings {
                *times.entry(flips.sample_from(1, &mut random, &control).unwrap()).or_default() += 1.0;
            }
            assert_eq!(times.len(), tilings);
            let pearson: f64 = times.values().map(|times| (times - 200.0).powi(2) / 200.0).sum();
            assert!(pearson < 2.0 * tilings as f64, "{pearson} for {tilings} tilings");
        }
    }
}
