//! A count as a job of independent parts, with the recipe that joins them.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::planner::{Planner, Shrinking};
use crate::Plan;
use qipan_model::{Algorithm, Answer, Control, Explanation, Phrase, Recipe, Result, Status, bytes_in_words, phrase};
use qipan_solver::frontier::{self, BlockSize, MAX_BLOCKS, Measure, Narrowing, SweepRequest};
use qipan_solver::job::Job;
use qipan_solver::recipe;
use qipan_solver::system::System;

/// A full board with a side longer than this is first tried at this size, to refuse it quickly.
pub const PROBE_SIDE: u64 = 200;
/// Components listed by `explain`.
const NOTES_SHOWN: usize = 6;

pub const NO_SYMMETRY: Phrase = phrase!(
    "this count uses no symmetry, so --no-symmetry repeats it; for an independent check, give another --algorithm"
);

/// A count's plan.
pub struct Counting {
    pub model: Phrase,
    pub notes: Vec<Phrase>,
    /// The note on the hardest component of the sweep with the largest table.
    hardest: Option<Phrase>,
    pub warnings: Vec<Phrase>,
    pub job: Job,
    pub recipe: Recipe,
    /// The base-2 logarithm of the number of assignments, where they are the model.
    space_bits: Option<f64>,
    /// Whether the time cannot be foreseen.
    is_search: bool,
    /// Whether this is the plan of a smaller board, which is already too much.
    pub is_probe: bool,
    pub narrowing: Narrowing,
    /// Whether other methods may take turns with it.
    pub has_rivals: bool,
    /// How many of a system's first variables decide the others, if not all.
    pub free_variables: Option<usize>,
}

/// The modulus for parts whose total will be divided by `divisor`: none, if that would be too large.
pub fn widened(modulus: Option<u64>, divisor: &BigUint) -> Option<u64> {
    (divisor * modulus?).to_u64().filter(|&wide| wide <= 1 << 63)
}

/// Burnside's lemma: the number of classes is the average, over the group, of the things kept.
pub fn average(mut terms: Vec<Recipe>, order: &BigUint) -> Recipe {
    if terms.len() == 1 && *order == 1u8.into() {
        terms.remove(0)
    } else {
        Recipe::Quotient(Box::new(Recipe::Sum(terms)), order.to_string())
    }
}

impl Counting {
    pub fn new(model: Phrase) -> Self {
        let recipe = Recipe::Sum(Vec::new());
        Self {
            model,
            notes: Vec::new(),
            hardest: None,
            warnings: Vec::new(),
            job: Job::default(),
            recipe,
            space_bits: None,
            is_search: false,
            is_probe: false,
            narrowing: Narrowing::Lines,
            has_rivals: true,
            free_variables: None,
        }
    }

    pub fn with_recipe(self, recipe: Recipe, modulus: Option<u64>) -> Self {
        Self {
            recipe: modulus.into_iter().fold(recipe, |recipe, modulus| Recipe::Modulo(Box::new(recipe), modulus)),
            ..self
        }
    }

    /// Says that a part is a search, whose time cannot be foreseen.
    pub fn note_search(&mut self, note: Phrase) {
        self.notes.push(note);
        self.is_search = true;
    }

    /// The note on its largest table, or else its first.
    fn main_method(&self) -> Phrase {
        self.hardest.as_ref().or(self.notes.first()).unwrap_or(&self.model).clone()
    }

    /// Whether its time can be told before the run.
    pub fn is_foreseen(&self) -> bool {
        !self.is_search && self.job.is_foreseen()
    }

    /// Names the count and the way that it is done.
    pub fn digest(&self) -> String {
        self.job.digest(&self.recipe)
    }

    pub fn request(&self, system: &System, measure: Measure, modulus: Option<u64>, planner: Planner) -> SweepRequest {
        SweepRequest {
            measure,
            modulus,
            algorithm: planner.options.algorithm,
            symmetry: planner.options.symmetry,
            narrowing: if planner.narrows_frontier() { self.narrowing } else { Narrowing::None },
            by_lines: planner.shrinking >= Shrinking::WholeLines,
            free_variables: self.free_variables.unwrap_or(system.len()),
        }
    }

    /// Adds the parts that count a system.
    pub fn sweep(
        &mut self,
        system: System,
        measure: Measure,
        modulus: Option<u64>,
        planner: Planner,
    ) -> Result<Recipe> {
        let Planner { options, control, .. } = planner;
        self.space_bits = Some(self.space_bits.unwrap_or(0.0).max(system.space_bits()));
        self.is_search |= match options.algorithm {
            Algorithm::Enumerate => !system.is_local(),
            algorithm => matches!(algorithm, Algorithm::Backtrack | Algorithm::BacktrackAntidiagonal),
        };
        let request = self.request(&system, measure, modulus, planner);
        let bytes_before = self.job.least_memory();
        let (recipe, hardest) = frontier::plan(system, request, &mut self.job, &mut self.notes, control)?;
        if self.hardest.is_none() || self.job.least_memory() > bytes_before {
            self.hardest = hardest;
        }
        Ok(recipe)
    }

    /// The model, the methods and the cost, whatever the budget.
    pub fn describe(&self) -> Explanation {
        let seconds = self.is_foreseen().then(|| self.job.seconds());
        let mut explanation =
            Explanation { memory: self.job.memory(), seconds, parts: Some(self.job.len()), ..Explanation::default() };
        explanation = explanation.fact(phrase!("Model"), self.model.clone());
        for warning in &self.warnings {
            explanation = explanation.fact(phrase!("Warning"), warning.clone());
        }
        if self.is_probe {
            explanation = explanation.fact(
                phrase!("Note"),
                phrase!(
                    "these figures are for the board cut down to {probe_side} a side; the whole needs more",
                    probe_side = PROBE_SIDE
                ),
            );
        }
        if let Some(bits) = self.space_bits {
            explanation = explanation.fact(
                phrase!("Search space"),
                phrase!(
                    "2^{bits} assignments, about 10^{digits}",
                    bits = format!("{bits:.0}"),
                    digits = format!("{:.0}", bits * std::f64::consts::LOG10_2)
                ),
            );
        }
        explanation = self
            .notes
            .iter()
            .take(NOTES_SHOWN)
            .fold(explanation, |explanation, note| explanation.fact(phrase!("Method"), note.clone()));
        if self.notes.len() > NOTES_SHOWN {
            explanation =
                explanation.fact(phrase!("Method"), phrase!("and {more} more", more = self.notes.len() - NOTES_SHOWN));
        }
        if !self.is_foreseen() {
            explanation = explanation.fact(
                phrase!("Time"),
                phrase!("it depends on how many states are reachable, which only the run shows"),
            );
        }
        explanation
    }
}

impl Plan for Counting {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let budget = control.memory() as f64;
        let mut explanation = self.describe();
        if self.job.memory().is_some_and(|bytes| bytes > budget) {
            let verdict = phrase!("past the memory budget of {memory}", memory = bytes_in_words(budget));
            explanation = explanation.fact(phrase!("Verdict"), verdict);
        }
        let largest = self.job.dense_tables().flatten().max_by(|a, b| a.bytes().total_cmp(&b.bytes()));
        if let Some(residue) = largest.filter(|residue| residue.bytes() > budget && !self.is_probe) {
            let table = residue.split(BlockSize::within(control.memory(), 1));
            if table.blocks() <= MAX_BLOCKS {
                let split =
                    phrase!("on a Dask cluster with that budget for each thread, {table}", table = table.describe());
                explanation = explanation.fact(phrase!("Split"), split);
            }
        }
        Ok(explanation)
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        control.reserve_in_all(self.job.least_memory(), phrase!("the table")).map_err(|error| {
            let part = phrase!("for even a part of the board, {probe_side} a side, ", probe_side = PROBE_SIDE)
                .when(self.is_probe);
            error.reworded(|error| phrase!("{part}{error}. The method: {note}", part, error, note = self.main_method()))
        })?;
        control.begin(phrase!("counting ({method})", method = self.main_method()));
        let answer = match self.job.run(&self.recipe, control)? {
            Some(parts) => recipe::answer(&self.recipe, &parts)?,
            None => Answer::new(Status::Partial),
        };
        Ok(Answer { stats: self.job.stats(), ..answer }.with_warnings(self.warnings.clone()))
    }
}
