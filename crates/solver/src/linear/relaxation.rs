//! The linear relaxation, solved by `microlp` in slices between which the control handle is asked.
//!
//! Nothing that comes from here is trusted: solutions and prices are rechecked in integers. A row may
//! fall short of its least at a penalty, so that the solver never has to be believed that there is no solution.
//! Takes the time of the simplex method. Checked through branch and bound, against exhaustive search.

use std::sync::Arc;
use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, ResumeOptions, SolveOutcome, Variable};

use super::{Program, SCALE};
use qipan_core::Control;

/// The solver hands back control at its first look at the clock after this long.
const SLICE: Duration = Duration::from_millis(100);
/// Weights are brought down to this size, which suits the solver's tolerances.
const LARGEST_WEIGHT: f64 = 1e6;
/// Safely above a half, so that no two variables of one row round up by error.
const MOSTLY: f64 = 0.51;

/// What a row that falls short by 1 costs, in largest weights. More gives a better bound, and worse rounding.
const PENALTY: i128 = 64;

/// How a program was handed to the solver.
struct Layout {
    variables: Vec<Variable>,
    /// The program's row for each of the solver's, and the sign of its price.
    rows: Vec<(usize, i128)>,
    /// Weights are divided by this.
    unit: f64,
    /// No price is taken to be larger, which keeps sums of them within range.
    ceiling: i128,
}

/// A relaxation at its optimum. `None` in its place means that the solver failed or was stopped.
#[derive(Clone)]
pub struct Relaxation {
    solution: microlp::Solution,
    layout: Arc<Layout>,
}

impl Relaxation {
    pub fn solve(program: &Program, control: &Control) -> Option<Self> {
        let largest = program.weights.iter().map(|weight| weight.abs()).max().unwrap_or(0).max(1);
        let unit = (largest as f64 / LARGEST_WEIGHT).max(1.0);
        let is_binding = |&row: &usize| program.rows[row].len() > program.ranges[row].most as usize;
        let capped = (0..program.rows.len()).filter(is_binding);
        let needy = (0..program.rows.len()).filter(|&row| program.ranges[row].least > 0);

        // Where a row already keeps a variable below 1, a bound of its own would take a share of the row's price.
        let mut limits = vec![if program.is_cover() { f64::INFINITY } else { 1.0 }; program.weights.len()];
        for row in capped.clone().filter(|&row| program.ranges[row].most == 1) {
            for &variable in &program.rows[row] {
                limits[variable as usize] = f64::INFINITY;
            }
        }
        let mut model = microlp::Problem::new(OptimizationDirection::Maximize);
        let add = |(&weight, limit): (&i128, f64)| model.add_var(weight as f64 / unit, (0.0, limit));
        let variables: Vec<Variable> = program.weights.iter().zip(limits).map(add).collect();
        let terms = |row: usize| program.rows[row].iter().map(|&variable| (variables[variable as usize], 1.0));
        let mut rows = Vec::new();
        let mut ceiling = largest * SCALE;
        for row in capped {
            model.add_constraint(terms(row), ComparisonOp::Le, program.ranges[row].most.into());
            rows.push((row, 1));
        }
        for row in needy {
            let shortfall = model.add_var((-PENALTY * largest) as f64 / unit, (0.0, f64::INFINITY));
            model.add_constraint(
                terms(row).chain([(shortfall, 1.0)]),
                ComparisonOp::Ge,
                program.ranges[row].least.into(),
            );
            rows.push((row, -1));
            ceiling = PENALTY * largest * SCALE;
        }
        model.set_time_limit(SLICE);
        let layout = Layout { variables, rows, unit, ceiling };
        Self::finish(model.solve().ok()?, Arc::new(layout), control)
    }

    /// The relaxation with one more variable decided.
    pub fn fixed(self, variable: u32, is_chosen: bool, control: &Control) -> Option<Self> {
        let outcome = self.solution.fix_var(self.layout.variables[variable as usize], is_chosen.into());
        Self::finish(outcome.ok()?, self.layout, control)
    }

    fn finish(mut outcome: SolveOutcome, layout: Arc<Layout>, control: &Control) -> Option<Self> {
        while !outcome.is_optimal() {
            if control.should_settle() {
                return None;
            }
            let mut options = ResumeOptions::default();
            options.time_limit = Some(SLICE);
            outcome = outcome.resume_with(options).ok()?;
        }
        Some(Self { solution: outcome.into_solution().ok()?, layout })
    }

    pub fn objective(&self) -> f64 {
        self.solution.objective() * self.layout.unit
    }

    /// How much of a variable is chosen, from 0 to 1.
    pub fn share(&self, variable: usize) -> f64 {
        self.solution.var_value(self.layout.variables[variable])
    }

    /// The variables that are mostly chosen, if they are a solution.
    pub fn rounded(&self, program: &Program) -> Option<Vec<u32>> {
        program.solution(|variable| self.share(variable) > MOSTLY)
    }

    /// A price for each row, times [`SCALE`].
    pub fn prices(&self, program: &Program) -> Vec<i128> {
        let Layout { rows, unit, ceiling, .. } = &*self.layout;
        let mut prices = vec![0; program.rows.len()];
        for (&(row, sign), price) in rows.iter().zip(self.solution.duals().unwrap_or_default()) {
            prices[row] += sign * ((price.abs() * unit * SCALE as f64).round() as i128).min(*ceiling);
        }
        prices
    }
}
