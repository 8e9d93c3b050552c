//! Meeting in the middle: the second half of a sweep is the mirror image of the first.
//!
//! The count is the sum, over the states of the shared variables, of the entry for the state times
//! the entry for its mirror image. Constraints among the shared variables hold in both, harmlessly.

use rayon::prelude::*;

use super::word::Word;

/// Index bits that make up a run of nearby entries. Both sides are read in such runs.
const RUN_BITS: u32 = 5;

/// `mirror` pairs each slot in use with the slot of its mirror image.
pub fn join<W: Word>(table: &[W], mirror: &[(usize, usize)], halved: bool, modulus: u64) -> u64 {
    // Setting a slot flips these bits of the index. In a halved table slot 0 flips them all.
    let flips =
        |slot: usize| if halved { if slot == 0 { table.len() - 1 } else { 1 << (slot - 1) } } else { 1 << slot };
    let varied =
        mirror.iter().filter(|pair| !(halved && pair.0 == 0)).map(|&(slot, image)| (flips(slot), flips(image)));
    let (near, far): (Vec<_>, Vec<_>) = varied.partition(|&(own, image)| own.min(image) < 1 << RUN_BITS);
    let combined = |moves: &[(usize, usize)], choice: usize| {
        moves
            .iter()
            .zip(0..)
            .filter(|(_, place)| choice >> place & 1 == 1)
            .fold((0, 0), |sum, (flip, _)| (sum.0 ^ flip.0, sum.1 ^ flip.1))
    };
    let mut offsets: Vec<(usize, usize)> = (0..1 << near.len()).map(|choice| combined(&near, choice)).collect();
    offsets.sort_unstable();
    let wide = u128::from(modulus);
    let tile = |choice: usize| {
        let (own, image) = combined(&far, choice);
        let pairs = offsets.iter().map(|offset| (table[own ^ offset.0].into(), table[image ^ offset.1].into()));
        // A tile has at most 2^10 products, each below 2^64 when narrow and reduced when wide.
        let product = |(a, b): (u64, u64)| {
            if size_of::<W>() == 4 { u128::from(a * b) } else { u128::from(a) * u128::from(b) % wide }
        };
        pairs.map(product).sum::<u128>() % wide
    };
    let sum: u128 = (0..1usize << far.len()).into_par_iter().with_min_len(64).map(tile).sum();
    let copies = (mirror.len() + 1 - near.len() - far.len()) as u128;
    (sum % wide * copies % wide) as u64
}
