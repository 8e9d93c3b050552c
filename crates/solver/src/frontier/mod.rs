//! Counting the assignments of variables under local constraints, by sweeping a frontier over them.
//!
//! A [`System`] is simplified and split into components. Each is put in its narrowest order, and
//! swept with a dense table where most states are live, or with the reachable states alone.
//! Invariant: the count is the product over the components. Exponential in the widest frontier. Checked against plain
//! enumeration.

mod bound;
mod dense;
mod estimate;
mod lines;
mod optima;
mod order;
mod profile;
mod search;
mod simplify;
pub mod sparse;

use std::sync::Arc;

pub use dense::{BlockSize, Residue, SplitTable};
pub use optima::{Reach, optima};
pub use order::{ByComponents, by_components, by_lines, by_lines_in_components, in_components, is_too_wide, narrowest};
pub use profile::Profile;
pub use search::{Backtracking, backtrack};

use super::job::Job;
use super::recipe;
use super::system::System;
use qipan_core::{Algorithm, Control, Error, Phrase, Recipe, Result, phrase};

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

/// What a sweep adds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Measure {
    /// All solutions.
    Total,
    /// Solutions by total size, up to this one.
    BySize(usize),
    /// Solutions of the largest total size.
    Largest,
}

impl Measure {
    /// Every size.
    pub const ALL_SIZES: Self = Self::BySize(u32::MAX as usize);

    /// Whether solutions past some size are of no interest.
    fn is_capped(self) -> bool {
        matches!(self, Self::BySize(_)) && self != Self::ALL_SIZES
    }
}

#[derive(Clone, Copy)]
pub struct SweepRequest {
    pub measure: Measure,
    pub modulus: Option<u64>,
    pub algorithm: Algorithm,
    pub symmetry: bool,
    pub narrowing: Narrowing,
    /// How many of the first variables decide all the others.
    pub free_variables: usize,
}

/// What is done to a component, beyond sweeping it in the order that is narrowest on paper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Narrowing {
    None,
    /// Long constraints along a line become an automaton.
    Lines,
    /// Its values lay tiles, and its own order is preferred.
    Skyline,
}

/// Adds the parts that count `system` to the job, and says in `notes` what they are.
pub fn plan(
    system: System,
    request: SweepRequest,
    job: &mut Job,
    notes: &mut Vec<Phrase>,
    control: &Control,
) -> Result<Recipe> {
    system.require_tabulated()?;
    if let Algorithm::Enumerate | Algorithm::Backtrack | Algorithm::BacktrackAntidiagonal = request.algorithm {
        let search = Backtracking::new(system, request)?;
        notes.push(search.describe());
        return Ok(Recipe::Part(job.add(search)));
    }
    let Some(simple) = simplify::simplify(system, request.measure == Measure::Total, control)? else {
        notes.push(phrase!("the constraints contradict each other"));
        return Ok(Recipe::Sum(Vec::new()));
    };
    if simple.merged > 0 {
        notes.push(phrase!("{merged} variables are forced by others, and merged away", merged = simple.merged));
    }
    let power =
        |recipe, times: usize| if times == 1 { recipe } else { Recipe::Power(Box::new(recipe), times.to_string()) };
    let mut factors: Vec<Recipe> =
        simple.loose.iter().map(|(values, &times)| power(Recipe::Constant(values.to_string()), times)).collect();
    for Kind { system: component, profile, copies } in kinds(simple.components, request, control)? {
        let alike = if copies == 1 {
            phrase!("a component")
        } else {
            phrase!("{copies} alike components, counted once,", copies)
        };
        let variables = component.len();
        let merged = match request.narrowing {
            Narrowing::Lines => lines::merged(&component, &profile, control)?,
            _ => None,
        };
        let lines = if merged.is_some() {
            phrase!("; each line carries the least automaton for its rules")
        } else {
            Phrase::EMPTY
        };
        let (component, profile) = merged.unwrap_or((component, profile));
        let (recipe, method) = plan_component(component, &profile, request, job, control)?;
        notes.push(phrase!("{alike} of {variables} variables: {method}{lines}", alike, variables, method, lines));
        factors.push(power(recipe, copies));
    }
    Ok(Recipe::Product(factors))
}

/// Components that are alike once each is in its best order.
struct Kind {
    system: System,
    profile: Profile,
    copies: usize,
}

/// The hardest first. Without symmetry, each component is a kind of its own.
fn kinds(components: Vec<System>, request: SweepRequest, control: &Control) -> Result<Vec<Kind>> {
    let mut kinds = Vec::new();
    for (number, component) in components.into_iter().enumerate() {
        control.check_at(number)?;
        let (system, profile) = match request.narrowing {
            Narrowing::Skyline => order::as_skyline(&component, control)?,
            _ => narrowest(&component, request.symmetry, control).map(|(ordered, _, profile)| (ordered, profile))?,
        };
        kinds.push(Kind { system, profile, copies: 1 });
    }
    kinds.sort_by(|a, b| a.system.cmp(&b.system));
    kinds.dedup_by(|later, first| {
        let is_copy = request.symmetry && later.system == first.system;
        first.copies += usize::from(is_copy);
        is_copy
    });
    kinds.sort_by(|a, b| b.profile.work.total_cmp(&a.profile.work));
    Ok(kinds)
}

fn plan_component(
    system: System,
    profile: &Profile,
    request: SweepRequest,
    job: &mut Job,
    control: &Control,
) -> Result<(Recipe, Phrase)> {
    control.check_after(system.len())?;
    let frontier = estimate::Frontier::widest(&system, profile);
    let threshold = match system.common_domain() {
        Some(2) if profile.bits > CACHED_BITS => LIVE_FOR_LARGE_BINARY,
        Some(2) => LIVE_FOR_BINARY,
        _ => LIVE_FOR_RADIX,
    };
    let wanted = match request.algorithm {
        Algorithm::Auto => profile.bits >= MIN_DENSE_BITS && frontier.rough_share >= threshold,
        algorithm => algorithm == Algorithm::Dense,
    };
    let circuit =
        (wanted && request.measure == Measure::Total).then(|| dense::Circuit::new(&system, request.symmetry)).flatten();
    let Some(circuit) = circuit.map(Arc::new) else {
        if request.algorithm == Algorithm::Dense {
            return Err(Error::input(phrase!(
                "a dense table needs a plain count whose constraints each read few cells"
            )));
        }
        let states = frontier.states();
        let sweep = sparse::Count::new(system, profile, states, request, control);
        let method = sweep.describe();
        return Ok((Recipe::Part(job.add(sweep)), method));
    };
    let mut method = circuit.describe();
    let fits = circuit.least_bytes() <= control.memory() as f64;
    let mut part = |modulus| job.add(dense::Residue { circuit: circuit.clone(), modulus });
    let recipe = match request.modulus {
        Some(modulus) => Recipe::Part(part(modulus)),
        None => {
            let bits = match fits {
                true => bound::bits(&system, profile, control)?,
                // This plan can only be explained, so its bound is not worth much work.
                false => bound::bits(&system, profile, &control.allowance(EXPLAINING_BYTES))
                    .or_else(|_| control.check().map(|()| bound::plain_bits(&system)))?,
            };
            recipe::check_bits(bits)?;
            let primes = recipe::primes(1 << 31, bits);
            method += phrase!(
                "; the count is below 2^{bits}, so {primes} primes give it exactly",
                bits = format!("{bits:.0}"),
                primes = primes.len()
            );
            Recipe::Residues(primes.into_iter().map(|prime| (prime, part(prime))).collect())
        }
    };
    Ok((recipe, method))
}
