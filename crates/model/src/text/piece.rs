//! The spelling of pieces.

use std::str::FromStr;

use crate::{Error, Piece, Result, Step, Symmetry, phrase};

/// Each piece's name, whether it rides, and one step of each kind.
const NAMED: [(&str, bool, &[Step]); 11] = [
    ("rook", true, &[Step(0, 1)]),
    ("bishop", true, &[Step(1, 1)]),
    ("queen", true, &[Step(0, 1), Step(1, 1)]),
    ("king", false, &[Step(0, 1), Step(1, 1)]),
    ("knight", false, &[Step(1, 2)]),
    ("wazir", false, &[Step(0, 1)]),
    ("ferz", false, &[Step(1, 1)]),
    ("camel", false, &[Step(1, 3)]),
    ("zebra", false, &[Step(2, 3)]),
    ("giraffe", false, &[Step(1, 4)]),
    ("nightrider", true, &[Step(1, 2)]),
];

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let mut leaps = Vec::new();
        let mut rides = Vec::new();
        // A plus straight after a colon, comma or slash is a sign, not a union.
        let signless = [":+", ",+", "/+"].iter().fold(lower.clone(), |text, sign| text.replace(sign, &sign[..1]));
        for part in signless.split('+').map(str::trim) {
            let all_ways = |steps: &[Step]| {
                steps.iter().flat_map(|&step| Symmetry::all().map(move |symmetry| symmetry.turn(step))).collect()
            };
            let (ridden, steps): (bool, Vec<Step>) = match part.split_once(':') {
                Some(("leaper", pair)) => (false, all_ways(&[step(pair)?])),
                Some(("rider", pair)) => (true, all_ways(&[step(pair)?])),
                Some(("offsets", pairs)) => (false, pairs.split('/').map(step).collect::<Result<_>>()?),
                _ => {
                    let is_named =
                        |name: &str| part.strip_prefix(name).is_some_and(|rest| matches!(rest, "" | "s" | "es"));
                    let (_, ridden, steps) = NAMED.iter().find(|piece| is_named(piece.0)).ok_or_else(|| {
                        let names = NAMED.map(|piece| piece.0).join(", ");
                        Error::input(phrase!("{part:?} is not a piece; choose from: {names}, leaper:1,3, rider:1,2, offsets:0,1/1,1, or rook+knight", part, names))
                    })?;
                    (*ridden, all_ways(steps))
                }
            };
            if ridden { &mut rides } else { &mut leaps }.extend(steps);
        }
        let named = NAMED.iter().find(|piece| lower.starts_with(piece.0) && !lower.contains('+'));
        Self::new(named.map_or("piece", |piece| piece.0), &leaps, &rides)
    }
}

fn step(pair: &str) -> Result<Step> {
    let number = |text: &str| text.trim().parse::<i32>().ok().filter(|&number| number != i32::MIN);
    let step = pair.split_once(',').and_then(|(down, right)| Some(Step(number(down)?, number(right)?)));
    step.ok_or_else(|| Error::input(phrase!("{pair:?} is not a step; write rows,columns as in 1,-2", pair)))
}
