//! The placements of rooks on a full rectangle that one turn or mirroring keeps, by their number.
//!
//! A rook and its images take whole sets of lines, so each count is a product of binomials. Takes time linear in the
//! shorter side, in long numbers. Checked against the sweep.

use num_bigint::BigUint;
use qipan_core::Tally;

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    None,
    HalfTurn,
    /// These two need a square.
    QuarterTurn,
    Transposition,
    /// Top and bottom change places.
    Mirror,
}

/// Up to `most` rooks.
pub fn kept_by(motion: Motion, [rows, columns]: [u64; 2], most: u64) -> Tally {
    let most = most.min(rows).min(columns);
    let has_centre = rows % 2 == 1 && columns % 2 == 1;
    let [row_pairs, column_pairs] = [rows / 2, columns / 2];
    let mut counts = match motion {
        Motion::None => by_orbits(1, most, false, |placed| (rows - placed) as u128 * (columns - placed) as u128),
        // Two rooks take a pair of rows and a pair of columns, in two ways.
        Motion::HalfTurn => {
            by_orbits(2, most, has_centre, |placed| 2 * (row_pairs - placed) as u128 * (column_pairs - placed) as u128)
        }
        // Four rooks take two pairs of rows, and the same columns, in two ways.
        Motion::QuarterTurn => {
            by_orbits(4, most, has_centre, |placed| ((row_pairs - 2 * placed) * (row_pairs - 2 * placed - 1)).into())
        }
        Motion::Transposition => involutions(rows, most),
        // A rook off the middle row would attack its image.
        Motion::Mirror => [1, columns * (rows % 2)].map(BigUint::from).to_vec(),
    };
    counts.truncate(most as usize + 1);
    while counts.last() == Some(&BigUint::ZERO) {
        counts.pop();
    }
    counts
}

/// `ways` says how many places the next orbit has once so many stand. One more rook may stand on the centre.
fn by_orbits(orbit: u64, most: u64, has_centre: bool, ways: impl Fn(u64) -> u128) -> Tally {
    let mut counts = vec![BigUint::ZERO; most as usize + 2];
    let mut count = BigUint::from(1u8);
    for placed in 0..=most / orbit {
        if placed > 0 {
            count = count * ways(placed - 1) / placed;
        }
        counts[(placed * orbit) as usize..][..1 + usize::from(has_centre)].fill(count.clone());
    }
    counts
}

/// The rooks take the same rows as columns, and pair those off or stand on the diagonal.
fn involutions(side: u64, most: u64) -> Tally {
    let mut counts = Vec::new();
    let [mut choices, mut earlier, mut involutions] = [1u8, 0, 1].map(BigUint::from);
    for rooks in 0..=most {
        counts.push(&choices * &involutions);
        choices = choices * (side - rooks) / (rooks + 1);
        let next = &involutions + earlier * rooks;
        earlier = std::mem::replace(&mut involutions, next);
    }
    counts
}
