//! Cost and weight matrices: which format a file is in, and how it is to be read.

use std::io::{Read as Input, Seek, SeekFrom};

use super::table::{self, CostFormat};
use super::{Read, decode, dimacs, matrix_market, npy};
use crate::model::{Costs, Error, Phrase, Result, phrase};

/// Reads CSV, TSV or spaced numbers with optional labels, a list of pairs, `.npy`, Matrix Market or DIMACS `asn`.
///
/// # Errors
/// If reading fails, or with the place and the cause if anything is malformed or ambiguous.
pub fn read_costs(mut input: impl Input + Seek, format: CostFormat) -> Result<Read<Costs>> {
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
    let text = decode(&bytes)?;
    if matrix_market::has_banner(&text) {
        format.refuse_layout(Phrase::text("Matrix Market"), format.matrix)?;
        matrix_market::read(&text, format.forbidding())?.into_costs()
    } else if dimacs::has_problem_line(&text) {
        format.refuse_layout(Phrase::text("DIMACS"), format.matrix)?;
        dimacs::read(&text, format.forbidding()).map(Read::plain)
    } else {
        table::read(&text, format)
    }
}
