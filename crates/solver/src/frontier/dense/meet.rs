//! Meeting in the middle: the second half of a sweep is the mirror image of the first.
//!
//! The count is the sum, over the states of the shared variables, of the entry for the state times
//! the entry for its mirror image. Constraints among the shared variables hold in both, harmlessly.
//! Takes one pass over the table. Checked against backtracking.

use rayon::prelude::*;

use super::word::Word;

/// Index bits that make up a run of nearby entries. Both sides are read in such runs.
const RUN_BITS: u32 = 5;

/// What setting one slot flips in an entry's index, and in the index of its mirror image.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flip {
    pub own: usize,
    pub image: usize,
}

/// `mirror` pairs each slot in use with the slot of its mirror image.
pub fn join<W: Word>(table: &[W], mirror: &[(usize, usize)], halved: bool, modulus: u64) -> u64 {
    // In a halved table slot 0 has no bit, and setting it flips them all.
    let bits_of = |slot: usize| slot.checked_sub(usize::from(halved)).map_or(table.len() - 1, |bit| 1 << bit);
    let varied = mirror.iter().filter(|&&(slot, _)| !(halved && slot == 0));
    let flips: Vec<Flip> = varied.map(|&(slot, image)| Flip { own: bits_of(slot), image: bits_of(image) }).collect();
    let sum = sum_of_products(table, table, &flips, modulus);
    // The states with 1 in slot 0 add as much again.
    if flips.len() < mirror.len() { sum.add_modulo(sum, modulus) } else { sum }
}

/// Over every subset of the flips: the entry of `own` that it leads to, times that of `images`.
pub fn sum_of_products<W: Word>(own: &[W], images: &[W], flips: &[Flip], modulus: u64) -> u64 {
    let (near, far): (Vec<Flip>, Vec<Flip>) = flips.iter().partition(|flip| flip.own.min(flip.image) < 1 << RUN_BITS);
    let mut offsets: Vec<Flip> = (0..1 << near.len()).map(|subset| combined(&near, subset)).collect();
    offsets.sort_unstable();
    let modulus = u128::from(modulus);
    let tile = |subset: usize| {
        let start = combined(&far, subset);
        // A tile has at most 2^10 products, each below 2^64 when narrow and reduced when wide.
        let mut sum = 0;
        for offset in &offsets {
            let a: u64 = own[start.own ^ offset.own].into();
            let b: u64 = images[start.image ^ offset.image].into();
            sum += if size_of::<W>() == 4 { u128::from(a * b) } else { u128::from(a) * u128::from(b) % modulus };
        }
        sum % modulus
    };
    let sum: u128 = (0..1usize << far.len()).into_par_iter().with_min_len(64).map(tile).sum();
    (sum % modulus) as u64
}

fn combined(flips: &[Flip], subset: usize) -> Flip {
    let mut all = Flip::default();
    for (place, flip) in flips.iter().enumerate() {
        if subset >> place & 1 == 1 {
            all.own ^= flip.own;
            all.image ^= flip.image;
        }
    }
    all
}
