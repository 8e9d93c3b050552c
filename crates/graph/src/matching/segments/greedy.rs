//! A greedy matching of segments, 64 cells at a step.
//!
//! It goes down the rows, and gives each row segment the free column segment that ends soonest, whose other chances
//! run out first. Invariant: no segment gets two cells. Takes time linear in the words. Checked through `SegmentMatching`.

use super::bits::{Bits, Fill};

/// Column segments are ranked by whether they end within so many rows. Finer ranks leave fewer segments free, and
/// each takes a pass over the row.
const HORIZONS: [usize; 6] = [1, 2, 3, 5, 8, 14];

/// The chosen cells, and the first open cell of each row segment that has none.
#[inline(always)]
pub fn greedy(open: &Bits, clear: &Bits) -> [Bits; 2] {
    let mut chosen = Bits::zeros(open.rows, open.columns);
    let mut unserved = open.clone();
    let blank = vec![0; open.row(0).len()];
    // The columns whose segment in this row is taken, and those whose segment lasts past the horizon.
    let mut taken = blank.clone();
    let mut lasting = blank.clone();
    let mut choices = blank.clone();
    for row in 0..open.rows {
        let here = clear.row(row);
        let waiting = unserved.row_mut(row);
        intersect(&mut taken, here);
        lasting.copy_from_slice(here);
        let mut looked = 0;
        for horizon in HORIZONS.map(Some).into_iter().chain([None]) {
            match horizon.filter(|horizon| row + horizon < open.rows) {
                Some(horizon) => {
                    for below in looked + 1..=horizon {
                        intersect(&mut lasting, clear.row(row + below));
                    }
                    looked = horizon;
                }
                None => lasting.fill(0),
            }
            for ((choice, &waiting), (&taken, &lasting)) in
                choices.iter_mut().zip(&*waiting).zip(taken.iter().zip(&lasting))
            {
                *choice = waiting & !taken & !lasting;
            }
            serve(&mut choices, here, waiting);
            unite(chosen.row_mut(row), &choices);
        }
        unite(&mut taken, chosen.row(row));
        let mut fill = Fill::default();
        for (word, &clear) in waiting.iter_mut().zip(here) {
            *word &= !fill.after(*word, clear);
        }
    }
    [chosen, unserved]
}

/// Keeps the first of the choices in each segment, and takes the whole of those segments out of `waiting`.
#[inline(always)]
fn serve(choices: &mut [u64], clear: &[u64], waiting: &mut [u64]) {
    let mut forward = Fill::default();
    for ((choices, &clear), waiting) in choices.iter_mut().zip(clear).zip(&mut *waiting) {
        let after = forward.after(*choices, clear);
        *choices &= !after;
        *waiting &= !(*choices | after);
    }
    let mut backward = Fill::default();
    for ((choices, clear), waiting) in choices.iter().zip(clear).zip(waiting).rev() {
        *waiting &= !backward.after(choices.reverse_bits(), clear.reverse_bits()).reverse_bits();
    }
}

#[inline(always)]
fn intersect(words: &mut [u64], others: &[u64]) {
    for (word, other) in words.iter_mut().zip(others) {
        *word &= other;
    }
}

#[inline(always)]
fn unite(words: &mut [u64], others: &[u64]) {
    for (word, other) in words.iter_mut().zip(others) {
        *word |= other;
    }
}
