//! The renamings of the colours, by their cycles, as Burnside's lemma needs them.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::model::{Error, Result, Subject, phrase};

/// With more colours, too many kinds of renaming go with a quarter turn.
const MAX_RENAMED_AND_TURNED: u8 = 16;

/// Renamings that move the first colours in the same cycles. Their other colours cannot be used.
pub struct Renaming {
    pub images: Vec<u8>,
    /// How many renamings are of this kind.
    pub times: BigUint,
}

/// The kinds of renaming to pair with a symmetry of period 1, 2 or 4. A colour can be used only if its
/// cycle's length divides the period.
pub fn renamings(subject: &Subject, period: usize) -> Result<Vec<Renaming>> {
    let all = match subject {
        Subject::Colourings(colourings) if colourings.up_to_renaming => usize::from(colourings.colours),
        Subject::Colourings(colourings) => return Ok(vec![unchanged(colourings.range().end as u8)]),
        _ => return Ok(vec![unchanged(2)]),
    };
    if period > 1 && all > MAX_RENAMED_AND_TURNED.into() {
        return Err(Error::limit(phrase!(
            "--distinct with --up-to-renaming takes at most {most} colours",
            most = MAX_RENAMED_AND_TURNED
        )));
    }
    let mut factorials = vec![BigUint::one()];
    // The permutations of so many colours in which no colour can be used.
    let mut unusable = vec![BigUint::one()];
    for colours in 1..=all {
        factorials.push(&factorials[colours - 1] * colours);
        let lengths = (1..=colours).filter(|&length| !period.is_multiple_of(length));
        let with_last_cycle =
            |length| &factorials[colours - 1] / &factorials[colours - length] * &unusable[colours - length];
        unusable.push(lengths.map(with_last_cycle).sum());
    }
    let most_cycles = |length: usize, colours: usize| if length <= period { colours / length } else { 0 };
    let mut found = Vec::new();
    for fixed in (0..=all).rev() {
        for pairs in 0..=most_cycles(2, all - fixed) {
            for fours in 0..=most_cycles(4, all - fixed - 2 * pairs) {
                let rest = all - fixed - 2 * pairs - 4 * fours;
                let alike =
                    [fixed, pairs, fours, rest].map(|number| &factorials[number]).into_iter().product::<BigUint>();
                let times = &factorials[all] / (alike << (pairs + 2 * fours)) * &unusable[rest];
                if !times.is_zero() {
                    found.push(Renaming { images: cycles([(1, fixed), (2, pairs), (4, fours)]), times });
                }
            }
        }
    }
    Ok(found)
}

fn unchanged(colours: u8) -> Renaming {
    Renaming { images: (0..colours).collect(), times: BigUint::one() }
}

/// A permutation with so many cycles of each length.
fn cycles(numbers: [(u8, usize); 3]) -> Vec<u8> {
    let mut images = Vec::new();
    for length in numbers.into_iter().flat_map(|(length, number)| std::iter::repeat_n(length, number)) {
        let first = images.len() as u8;
        images.extend((1..=length).map(|next| first + next % length));
    }
    images
}
