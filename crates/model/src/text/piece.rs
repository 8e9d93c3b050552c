//! The spelling of pieces.

use std::str::FromStr;

use super::words::spells;
use crate::{Error, Lattice, Piece, Point, Result, Step, phrase};

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Lattice::Square.piece(text)
    }
}

impl Lattice {
    /// Reads a piece that moves on these cells, such as `rook+knight` or `leaper:1,3`.
    ///
    /// # Errors
    /// If the lattice has no such piece.
    pub fn piece(self, text: &str) -> Result<Piece> {
        let lower = text.trim().to_lowercase();
        let mut leaps = Vec::new();
        let mut rides = Vec::new();
        // A plus straight after a colon, comma or slash is a sign, not a union.
        let signless = [":+", ",+", "/+"].iter().fold(lower.clone(), |text, sign| text.replace(sign, &sign[..1]));
        for part in signless.split('+').map(str::trim) {
            let (is_ridden, steps) = self.moves(part)?;
            if is_ridden { &mut rides } else { &mut leaps }.extend(steps);
        }
        let named = self.geometry().pieces.iter().find(|piece| lower.starts_with(piece.0) && !lower.contains('+'));
        Piece::on(self, named.map_or("piece", |piece| piece.0), &leaps, &rides)
    }

    /// Whether one part of a piece rides, and its steps.
    fn moves(self, part: &str) -> Result<(bool, Vec<Step>)> {
        let pieces = self.geometry().pieces;
        if let Some(&(_, is_ridden, steps)) = pieces.iter().find(|piece| spells(part, piece.0)) {
            return Ok((is_ridden, self.all_ways(steps)));
        }
        let names = pieces.iter().map(|piece| piece.0).collect::<Vec<_>>().join(", ");
        match part.split_once(':') {
            _ if !self.geometry().is_uniform => {
                Err(Error::input(phrase!("{part:?} is not a piece on this grid; choose from: {names}", part, names)))
            }
            Some(("leaper", step)) => Ok((false, self.all_ways(&[self.step(step)?]))),
            Some(("rider", step)) => Ok((true, self.all_ways(&[self.step(step)?]))),
            Some(("offsets", steps)) => {
                Ok((false, steps.split('/').map(|step| self.step(step).map(Step::of_parts)).collect::<Result<_>>()?))
            }
            _ => Err(Error::input(phrase!(
                "{part:?} is not a piece; choose from: {names}, leaper:1,3, rider:1,2, offsets:0,1/1,1, or rook+knight",
                part,
                names
            ))),
        }
    }

    /// Among cubes, a third number is the layers.
    fn step(self, pair: &str) -> Result<Point> {
        let is_solid = self.geometry().is_solid;
        let numbers: Option<Vec<i32>> = pair.split(',').map(|number| number.trim().parse().ok()).collect();
        let step = match numbers.as_deref() {
            Some(&[down, right]) => [down, right, 0].map(i64::from),
            Some(&[down, right, layers]) if is_solid => [down, right, layers].map(i64::from),
            _ => return Err(Error::input(phrase!("{pair:?} is not a step; write rows,columns as in 1,-2", pair))),
        };
        let max_step = if is_solid { Step::MAX_LAYERS } else { Piece::MAX_STEP.into() };
        if step.iter().any(|part| part.abs() > max_step) {
            let [down, right, _] = step;
            return Err(Error::input(phrase!(
                "the step {down},{right} must move 1 to {max_step} cells",
                down,
                right,
                max_step
            )));
        }
        Ok(step)
    }
}
