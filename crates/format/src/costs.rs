//! Cost and weight matrices: which format a file is in, and how it is to be read.

use std::io::{Read as Input, Seek, SeekFrom};

use crate::table::{self, CostFormat};
use crate::{Decoding, Read, dimacs, matrix_market, npy};
use qipan_model::text::foreign;
use qipan_model::{Costs, Error, Phrase, Result, phrase};

/// Reads a table of costs with optional labels, a list of pairs, `.npy`, Matrix Market or DIMACS `asn`.
///
/// # Errors
/// If reading fails, or with the place and the cause if anything is malformed or ambiguous.
pub fn read_costs(input: impl Input + Seek, format: CostFormat) -> Result<Read<Costs>> {
    Decoding::default().read_costs(input, format)
}

impl Decoding {
    /// As [`read_costs`], in this encoding or from this sheet.
    ///
    /// # Errors
    /// As [`read_costs`].
    pub fn read_costs(&self, mut input: impl Input + Seek, format: CostFormat) -> Result<Read<Costs>> {
        format.validate()?;
        let failed = |error: std::io::Error| Error::input(Phrase::text(error));
        let len = input.seek(SeekFrom::End(0)).and_then(|len| input.rewind().map(|()| len)).map_err(failed)?;
        let mut bytes = Vec::new();
        input.by_ref().take(npy::PREAMBLE).read_to_end(&mut bytes).map_err(failed)?;
        if bytes.starts_with(npy::MAGIC) {
            format.refuse_layout(phrase!("an .npy file"), format.pairs)?;
            let costs = npy::read(&bytes, input, len, format.forbidding())
                .map_err(|error| Error::input(phrase!("the .npy file cannot be read: {error}", error)))?;
            return costs.map(Read::plain);
        }
        bytes.reserve_exact((len as usize).saturating_sub(bytes.len()));
        input.read_to_end(&mut bytes).map_err(failed)?;
        let costs = read_text(&self.decode(&bytes)?, format)?;
        let warning = costs.warning();
        Ok(Read::new(costs, warning))
    }
}

fn read_text(text: &str, format: CostFormat) -> Result<Costs> {
    if matrix_market::has_banner(text) {
        format.refuse_layout(Phrase::text("Matrix Market"), format.matrix)?;
        matrix_market::read(text, format.forbidding())?.into_costs()
    } else if dimacs::has_problem_line(text) {
        format.refuse_layout(Phrase::text("DIMACS"), format.matrix)?;
        dimacs::read_costs(text, format.forbidding())
    } else {
        foreign::refuse(text)?;
        table::read(text, format)
    }
}
