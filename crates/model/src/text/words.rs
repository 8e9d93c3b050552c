//! The short spellings: sizes, and the names of choices.

use std::str::FromStr;

use super::algebra::Quotient;
use crate::{Board, Error, GraphGoal, Lattice, Moves, Outline, Phrase, Result, Side, Wrap, choose, phrase};

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// Whether `word` is `name` or its plural.
pub(super) fn spells(word: &str, name: &str) -> bool {
    matches!(word.strip_prefix(name), Some("" | "s" | "es"))
}

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        choose(
            word,
            phrase!("a way to wrap"),
            &[("cylinder", Self::Cylinder), ("torus", Self::Torus), ("flat", Self::Flat)],
        )
    }
}

impl FromStr for Lattice {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        choose(word, phrase!("a grid"), &Self::GRIDS.map(|lattice| (lattice.name(), lattice)))
    }
}

impl FromStr for Moves {
    type Err = Error;

    /// Reads `shifts,turns,mirrors`, or some of those.
    fn from_str(text: &str) -> Result<Self> {
        let mut is_given = [false; 3];
        for word in text.split(',') {
            is_given[choose(word.trim(), phrase!("a move"), &[("shifts", 0), ("turns", 1), ("mirrors", 2)])?] = true;
        }
        let [shifts, turns, mirrors] = is_given;
        Ok(Self { shifts, turns, mirrors })
    }
}

impl FromStr for GraphGoal {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let goals = [
            ("match", Self::Match),
            ("cover", Self::Cover),
            ("independent", Self::Independent),
            ("edge-cover", Self::EdgeCover),
            ("paths", Self::Paths),
            ("chains", Self::Chains),
            ("antichain", Self::Antichain),
        ];
        choose(word, phrase!("a graph question"), &goals)
    }
}

/// The rows and columns of a size such as `8x12`, or `None` if the text is not of that form.
///
/// # Errors
/// If a side is past 2^64.
pub fn board_size(text: &str) -> Result<Option<(u64, u64)>> {
    let is_number = |side: &str| !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
    let Some((rows, columns)) =
        text.split_once(TIMES).filter(|(rows, columns)| is_number(rows.trim()) && is_number(columns.trim()))
    else {
        return Ok(None);
    };
    let side = |digits: &str| {
        digits.trim().parse().map_err(|_| Error::limit(phrase!("the side {digits} is past the limit of 2^64", digits)))
    };
    Ok(Some((side(rows)?, side(columns)?)))
}

/// The rows and columns of a size with n in it, such as `nx5`, `2nx2n` or `(n+2)x3`.
///
/// # Errors
/// If the text is not of that form.
pub fn sequence_size(text: &str) -> Result<(Side, Side)> {
    let (rows, columns) = sides(text)?;
    Ok((rows.parse()?, columns.parse()?))
}

pub fn sides(text: &str) -> Result<(&str, &str)> {
    text.split_once(&TIMES[..3]).ok_or_else(|| Error::input(phrase!("{text:?} is not a size such as nxn or nx5", text)))
}

/// The board of `8x12`, `3x4x5`, `triangle:7` or `hexagon:4`, or `None` if the text is of no such form.
pub fn spelt_board(text: &str, lattice: Lattice) -> Result<Option<Board>> {
    if let Some((outline, side)) = outline_side(text) {
        let misspelt =
            |_| Error::input(phrase!("{text:?} has no side as triangle:7 has; n is only for a sequence", text));
        return Board::outlined(lattice, outline, [side.trim().parse().map_err(misspelt)?; 2]).map(Some);
    } else if let Some([rows, columns, layers]) = box_size(text) {
        return Board::cuboid(rows, columns, layers).map(Some);
    }
    board_size(text)?.map(|sides| Board::outlined(lattice, Outline::Parallelogram, sides.into())).transpose()
}

/// The rows, columns and layers of a size such as `3x4x5`.
pub fn box_size(text: &str) -> Option<[u64; 3]> {
    let sides: Option<Vec<u64>> = text.splitn(4, &TIMES[..3]).map(|side| side.trim().parse().ok()).collect();
    sides?.try_into().ok()
}

/// A box's size less its layers, and those. Its sides may have n or k in them.
pub fn split_layers(text: &str) -> Option<(&str, &str)> {
    let is_side = |side: &str| side.replace('k', "n").parse::<Side>().is_ok();
    let sides: Vec<&str> = text.splitn(4, &TIMES[..3]).collect();
    text.rsplit_once(&TIMES[..3]).filter(|_| sides.len() == 3 && sides.into_iter().all(is_side))
}

/// What follows `triangle:` or `hexagon:`, if the text starts so.
pub fn outline_side(text: &str) -> Option<(Outline, &str)> {
    let outlines = [("triangle:", Outline::Triangle), ("hexagon:", Outline::Hexagon)];
    outlines.into_iter().find_map(|(word, outline)| Some((outline, text.trim().strip_prefix(word)?)))
}

impl FromStr for Side {
    type Err = Error;

    /// Reads `5`, `n`, `2n`, `n+2`, `(1+1)` or `2(n-1)`.
    fn from_str(text: &str) -> Result<Self> {
        match divided_side(text)? {
            (side, 1) => Ok(side),
            _ => Err(Error::input(phrase!("{text:?} has a fraction, which only --total and --pieces may have", text))),
        }
    }
}

/// Only a `floor` round the whole text is the rounding that is done anyway.
fn without_floor(text: &str) -> &str {
    let inner = text.trim().strip_prefix("floor(").and_then(|rest| rest.strip_suffix(')'));
    // In `floor(n/2)*(2)` this leaves brackets that do not match, which the reader refuses.
    inner.unwrap_or(text)
}

/// A side and what it is divided by, from a form such as `5n/2` or `floor((n+1)/2)`.
pub fn divided_side(text: &str) -> Result<(Side, u64)> {
    let fault = |why: Phrase| {
        Error::input(phrase!("{text:?} {why}; write a number, or a form such as n, 2n or n+2", text, why))
    };
    let Quotient { times_by_offset, top, bottom } = Quotient::read(without_floor(text), 'n').map_err(|rest| {
        fault(if rest.is_empty() { phrase!("ends too soon") } else { phrase!("cannot be read at {rest:?}", rest) })
    })?;
    if top.len() > 2 || bottom.len() > 1 || !times_by_offset.is_empty() {
        return Err(fault(phrase!("is not linear in n")));
    }
    let numbers = (top.coefficient(1).try_into(), top.coefficient(0).try_into(), u32::try_from(bottom.coefficient(0)));
    match numbers {
        (Ok(times), Ok(plus), Ok(divisor)) if times > 0 || plus >= 0 => Ok((Side { times, plus }, divisor.into())),
        _ => Err(fault(phrase!("is negative, shrinks as n grows, or is too large"))),
    }
}

/// A modulus in full, or as contests write it: `1e9+7`, `10^9+7` or `2^61-1`.
///
/// # Errors
/// If it is none of those, or past 64 bits.
pub fn modulus(text: &str) -> Result<u64> {
    let read = || {
        let (power, offset) = text.find(['+', '-']).map_or((text, "0"), |sign| text.split_at(sign));
        let power = match (power.split_once(['e', 'E']), power.split_once('^')) {
            (Some((factor, zeros)), _) => 10i128.checked_pow(zeros.parse().ok()?)?.checked_mul(factor.parse().ok()?)?,
            (_, Some((base, exponent))) => base.parse::<i128>().ok()?.checked_pow(exponent.parse().ok()?)?,
            _ => power.parse().ok()?,
        };
        u64::try_from(power.checked_add(offset.parse().ok()?)?).ok()
    };
    read().ok_or_else(|| Error::input(phrase!("expected a number from 1 to 2^63, such as 1000000007 or 1e9+7")))
}
