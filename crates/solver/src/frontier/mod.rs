//! Counting the assignments of variables under local constraints, by sweeping a frontier over them.
//!
//! A [`System`] is simplified and split into components. Each is put in its narrowest order, and
//! swept with a dense table, by whole lines, or with the reachable states alone, as `choice` decides.
//! Invariant: the count is the product over the components. Exponential in the widest frontier. Checked against plain
//! enumeration.

mod alike;
mod bound;
mod choice;
mod dense;
mod estimate;
mod labels;
mod lines;
mod optima;
mod order;
mod profile;
mod search;
mod simplify;
pub mod sparse;
mod weave;

pub use choice::plan_by_lines;
pub use dense::{BlockSize, DenseTable, MAX_BLOCKS, Split, plugs};
pub use optima::{Reach, optima};
pub use order::{ByComponents, by_components, by_lines, by_lines_in_components, in_components, is_too_wide};
pub use profile::Profile;
pub use search::backtrack;

use super::job::Job;
use super::system::System;
use order::narrowest;
use qipan_core::{Algorithm, Control, Phrase, Recipe, Result, counted, phrase};
use search::Backtracking;

/// For a sweep whose time cannot be foreseen. This only makes it run alone, with its progress shown.
const NOMINAL_SECONDS: f64 = 1.0;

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
    /// Whether a sweep may go by whole lines.
    pub by_lines: bool,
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
/// With the recipe comes the note on the hardest component, if it has any.
pub fn plan(
    system: System,
    request: SweepRequest,
    job: &mut Job,
    notes: &mut Vec<Phrase>,
    control: &Control,
) -> Result<(Recipe, Option<Phrase>)> {
    system.require_tabulated()?;
    if let Algorithm::Enumerate | Algorithm::Backtrack | Algorithm::BacktrackAntidiagonal = request.algorithm {
        let search = Backtracking::new(system, request)?;
        notes.push(search.describe());
        return Ok((Recipe::Part(job.add(search)), None));
    }
    let Some(simple) = simplify::simplify(system, request.measure == Measure::Total, control)? else {
        notes.push(phrase!("the constraints contradict each other"));
        return Ok((Recipe::Sum(Vec::new()), None));
    };
    if simple.merged > 0 {
        notes.push(phrase!(
            "merged away, as forced by others: {variables}",
            variables = counted(simple.merged, "variable")
        ));
    }
    let power =
        |recipe, times: usize| if times == 1 { recipe } else { Recipe::Power(Box::new(recipe), times.to_string()) };
    let mut factors: Vec<Recipe> =
        simple.loose.iter().map(|(values, &times)| power(Recipe::Constant(values.to_string()), times)).collect();
    let first_of_components = notes.len();
    for Kind { system: component, profile, copies } in kinds(simple.components, request, control)? {
        let alike = if copies == 1 {
            phrase!("a component")
        } else {
            phrase!("{copies} alike components, counted once,", copies)
        };
        let variables = component.len();
        let (recipe, method) = choice::plan_component(component, profile, request, job, control)?;
        notes.push(phrase!("{alike} of {variables} variables: {method}", alike, variables, method));
        factors.push(power(recipe, copies));
    }
    Ok((Recipe::Product(factors), notes.get(first_of_components).cloned()))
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
