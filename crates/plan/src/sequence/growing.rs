//! Which way a sequence's boards grow, in the rows and columns that they are stored in.

use qipan_model::{Error, Phrase, Result, Sequence, Side, phrase};

pub const NO_STRIP: Phrase = phrase!("the boards are not a strip of fixed width");

pub struct Growing {
    pub length: Side,
    pub width: u64,
    /// Whether it is the columns that grow.
    pub sideways: bool,
    pub layer_rows: Option<u64>,
}

impl Growing {
    /// A limit error says why the boards are no strip.
    pub fn of(sequence: &Sequence) -> Result<Self> {
        let Sequence { rows, columns, layers, lattice, .. } = *sequence;
        let kinds = lattice.geometry().kinds as u64;
        let grows = [Some(rows), Some(columns), layers].map(|side| side.is_some_and(|side| side.times > 0));
        let by_last_side = || Error::limit(phrase!("on this grid a strip grows by its last side, as in 3xn or 3x3xn"));
        match (grows, layers) {
            ([false, false, true], Some(layers)) => {
                let layer_rows = rows.at(0)?;
                let length = scaled(layers, layer_rows, 0);
                Ok(Self { length, width: columns.at(0)?, sideways: false, layer_rows: Some(layer_rows) })
            }
            ([true, false, false] | [false, true, false], _) if lattice.geometry().is_solid => Err(by_last_side()),
            ([true, false, false], _) if kinds > 1 => Err(by_last_side()),
            ([true, false, false], _) => {
                Ok(Self { length: rows, width: columns.at(0)?, sideways: false, layer_rows: None })
            }
            ([false, true, false], _) => {
                let width = rows.at(0)?;
                let slant = lattice.slant(width)?;
                Ok(Self { length: scaled(columns, kinds, slant as i64), width, sideways: true, layer_rows: None })
            }
            _ => Err(Error::limit(NO_STRIP)),
        }
    }
}

fn scaled(side: Side, factor: u64, added: i64) -> Side {
    let plus = side.plus.saturating_mul(factor.try_into().unwrap_or(i64::MAX)).saturating_add(added);
    Side { times: side.times.saturating_mul(factor), plus }
}
