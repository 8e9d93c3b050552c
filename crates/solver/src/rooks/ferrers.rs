//! Rook polynomials of Ferrers boards, whose columns all start on one row.
//!
//! Taken from the shortest, a column of height h has h - k free cells beside k earlier rooks.
//! Takes O(columns²) operations on long integers. Checked against backtracking.

use num_bigint::BigUint;

use qipan_core::{Control, Result, Tally};

/// The placements of 0 to `most` rooks. `heights` ascend.
pub fn rook_polynomial(heights: &[u64], most: usize, modulus: Option<u64>, control: &Control) -> Result<Tally> {
    let mut counts = vec![BigUint::from(1u8)];
    for &height in heights {
        control.check()?;
        if counts.len() <= most && counts.len() as u64 <= height {
            counts.push(BigUint::ZERO);
        }
        for rooks in (1..counts.len()).rev() {
            let added = &counts[rooks - 1] * (height + 1 - rooks as u64);
            counts[rooks] += added;
            if let Some(modulus) = modulus {
                counts[rooks] %= modulus;
            }
        }
    }
    Ok(counts)
}
