//! Which sweep counts one component.
//!
//! Invariant: the choice depends on the system and the request alone, so that shards agree. Each candidate is planned in
//! time near linear in the constraints. Checked through the counts, against backtracking.

use std::sync::Arc;

use qipan_core::{Algorithm, Control, Error, Phrase, Recipe, Result, phrase};

use super::alike::AlikeLines;
use super::dense::{Circuit, LayeredResidue, LayeredTable, Residue};
use super::estimate::Frontier;
use super::weave::Weave;
use super::{Measure, Narrowing, Profile, SweepRequest, bound, lines, sparse};
use crate::job::{Job, Part};
use crate::recipe;
use crate::system::System;

/// A dense binary table wins above this share of live states: its steps are that much cheaper.
const LIVE_FOR_BINARY: f64 = 1.0 / 48.0;
/// Past `CACHED_BITS` of state it wins sooner: there the reachable states miss the cache, and their arcs
/// are too many to keep.
const LIVE_FOR_LARGE_BINARY: f64 = 1.0 / 128.0;
const CACHED_BITS: f64 = 26.0;
/// The same for more colours, whose kernel is slower.
const LIVE_FOR_RADIX: f64 = 1.0 / 8.0;
/// Below this many bits of state, one exact sweep beats a dense sweep for each prime.
const MIN_DENSE_BITS: f64 = 10.0;

/// The memory spent on the bound of a count whose table does not fit.
const EXPLAINING_BYTES: u64 = 4 << 20;

/// Counting alike lines together must save this many bits of state, as its steps are dearer.
const LEAST_GAIN_OF_ALIKE: f64 = 6.0;
/// The bits that one prime of a dense table recovers.
const PRIME_BITS: u32 = 31;

/// The recipe for a component, and its method in words.
type Planned = (Recipe, Phrase);

pub fn plan_component(
    system: System,
    profile: Profile,
    request: SweepRequest,
    job: &mut Job,
    control: &Control,
) -> Result<Planned> {
    control.check_after(system.len())?;
    let is_worth_a_look = request.algorithm == Algorithm::Dense
        || (request.algorithm == Algorithm::Auto && profile.bits >= MIN_DENSE_BITS);
    let may_weave = request.by_lines && request.measure == Measure::Total && is_worth_a_look;
    let weaves = if may_weave { Weave::all(&system, control)? } else { Vec::new() };
    let space_bits = bound::plain_bits(&system);
    let merged = if request.narrowing == Narrowing::Lines { lines::merged(&system, &profile, control)? } else { None };
    let carried = phrase!("; each line carries the least automaton for its rules").when(merged.is_some());
    let (system, profile) = merged.unwrap_or((system, profile));
    let by_lines = |by_cells: CellSweep, job: &mut Job| by_whole_lines(&weaves, by_cells, space_bits, request, job);

    let frontier = Frontier::widest(&system, &profile);
    if let Some(circuit) = circuit(&system, &profile, &frontier, request) {
        let by_cells =
            CellSweep { bits: profile.bits, seconds: Some(circuit.seconds() * sweeps(space_bits, request.modulus)) };
        return by_lines(by_cells, job)?
            .map_or_else(|| by_circuit(circuit, &system, &profile, request.modulus, job, control), Ok);
    } else if request.algorithm == Algorithm::Dense {
        let refusal =
            || Error::input(phrase!("a dense table needs a plain count whose constraints each read few cells"));
        return by_lines(CellSweep { bits: profile.bits, seconds: Some(f64::INFINITY) }, job)?.ok_or_else(refusal);
    }
    let states = frontier.states();
    let sweep = sparse::Count::new(system, &profile, states, request, control);
    if let Some(planned) =
        by_lines(CellSweep { bits: profile.bits, seconds: sweep.is_foreseen().then(|| sweep.seconds()) }, job)?
    {
        return Ok(planned);
    }
    let method = sweep.describe() + carried;
    Ok((Recipe::Part(job.add(sweep)), method))
}

/// A plain count of a system with any kinds of constraint, if whole lines beat a sweep of residuals so many bits wide.
pub fn plan_by_lines(
    system: &System,
    bits: u32,
    request: SweepRequest,
    job: &mut Job,
    control: &Control,
) -> Result<Option<Planned>> {
    if !request.by_lines || f64::from(bits) < MIN_DENSE_BITS {
        return Ok(None);
    }
    let by_cells = CellSweep { bits: bits.into(), seconds: None };
    by_whole_lines(&Weave::all(system, control)?, by_cells, bound::plain_bits(system), request, job)
}

/// The sweep cell by cell.
struct CellSweep {
    /// Of its widest state.
    bits: f64,
    /// Where they can be foreseen.
    seconds: Option<f64>,
}

/// Alike lines or a layered table, if either beats the sweep by cells. The count is below 2^`count_bits`.
fn by_whole_lines(
    weaves: &[Weave],
    by_cells: CellSweep,
    count_bits: f64,
    request: SweepRequest,
    job: &mut Job,
) -> Result<Option<Planned>> {
    let may_be_alike = request.symmetry && request.algorithm == Algorithm::Auto;
    let alike =
        weaves.iter().filter(|_| may_be_alike).filter_map(AlikeLines::new).min_by(|a, b| a.bits().total_cmp(&b.bits()));
    if let Some(mut alike) = alike.filter(|alike| alike.bits() + LEAST_GAIN_OF_ALIKE <= by_cells.bits) {
        alike.modulus = request.modulus;
        let method = alike.describe();
        return Ok(Some((Recipe::Part(job.add(alike)), method)));
    }
    let to_beat = by_cells
        .seconds
        .unwrap_or_else(|| weaves.iter().map(likely_seconds_cell_by_cell).fold(f64::INFINITY, f64::min));
    let tables = weaves.iter().map(|weave| LayeredTable::new(weave, request.symmetry));
    let quickest = tables.min_by(|a, b| a.seconds().total_cmp(&b.seconds()));
    let Some(table) = quickest.filter(|own| own.seconds() * sweeps(count_bits, request.modulus) < to_beat) else {
        return Ok(None);
    };
    let table = Arc::new(table);
    let part = |modulus| job.add(LayeredResidue { table: table.clone(), modulus });
    by_residues(part, table.describe(), request.modulus, || Ok(count_bits)).map(Some)
}

/// For the reachable states. Where a layer allows few patterns, far fewer states are reached than the threads have.
fn likely_seconds_cell_by_cell(weave: &Weave) -> f64 {
    /// The reached share of the states is guessed to be the allowed share of the patterns to this power.
    const THINNING: i32 = 3;
    let mut read = vec![0; weave.threads.len()];
    let mut bits = 0.0;
    let mut steps = 0.0;
    for layer in &weave.layers {
        for &thread in layer.threads.iter().flatten() {
            let (own, read) = (&weave.threads[thread as usize].automaton, &mut read[thread as usize]);
            bits += (own.states(*read + 1) as f64 / own.states(*read) as f64).log2();
            *read += 1;
        }
        let own_states: usize = layer.automaton.layers.iter().map(|targets| targets.len() / weave.radix).sum();
        steps += (bits + f64::from(THINNING) * layer.automaton.allowed_share().log2()).exp2() * own_states as f64;
    }
    sparse::SECONDS_PER_STATE * steps
}

/// How many sweeps of a dense table give a count below 2^`bits`.
fn sweeps(bits: f64, modulus: Option<u64>) -> f64 {
    if modulus.is_some() { 1.0 } else { (bits / f64::from(PRIME_BITS)).ceil() }
}

/// The dense table of the cells' values, if that is asked for or most of its states are live.
fn circuit(system: &System, profile: &Profile, frontier: &Frontier, request: SweepRequest) -> Option<Circuit> {
    let threshold = match system.common_domain() {
        Some(2) if profile.bits > CACHED_BITS => LIVE_FOR_LARGE_BINARY,
        Some(2) => LIVE_FOR_BINARY,
        _ => LIVE_FOR_RADIX,
    };
    let is_wanted = match request.algorithm {
        Algorithm::Auto => profile.bits >= MIN_DENSE_BITS && frontier.rough_share >= threshold,
        algorithm => algorithm == Algorithm::Dense,
    };
    (is_wanted && request.measure == Measure::Total).then(|| Circuit::new(system, request.symmetry)).flatten()
}

fn by_circuit(
    circuit: Circuit,
    system: &System,
    profile: &Profile,
    modulus: Option<u64>,
    job: &mut Job,
    control: &Control,
) -> Result<Planned> {
    let circuit = Arc::new(circuit);
    let bits = || match circuit.least_bytes() <= control.memory() as f64 {
        true => bound::bits(system, profile, control),
        // This plan can only be explained, so its bound is not worth much work.
        false => bound::bits(system, profile, &control.allowance(EXPLAINING_BYTES))
            .or_else(|_| control.check().map(|()| bound::plain_bits(system))),
    };
    by_residues(|modulus| job.add(Residue { circuit: circuit.clone(), modulus }), circuit.describe(), modulus, bits)
}

/// One part for the modulus or, for an exact count below 2^`bits`, one for each prime.
fn by_residues(
    mut part: impl FnMut(u64) -> usize,
    method: Phrase,
    modulus: Option<u64>,
    bits: impl FnOnce() -> Result<f64>,
) -> Result<Planned> {
    if let Some(modulus) = modulus {
        return Ok((Recipe::Part(part(modulus)), method));
    }
    let bits = bits()?;
    recipe::check_bits(bits)?;
    let primes = recipe::primes(1 << PRIME_BITS, bits);
    let exactly = phrase!(
        "; the count is below 2^{bits}, so {primes} primes give it exactly",
        bits = format!("{bits:.0}"),
        primes = primes.len()
    );
    Ok((Recipe::Residues(primes.into_iter().map(|prime| (prime, part(prime))).collect()), method + exactly))
}
