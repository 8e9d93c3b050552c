//! What the optimiser is given.

use std::sync::Arc;

use super::packing::Packing;
use super::program;
use super::standing::values_of;
use crate::linear::Program;
use crate::system::System;

pub struct Problem {
    pub form: Form,
    /// What each of the first variables adds if it is 1. Only the others may have more than two values.
    pub weights: Vec<i128>,
    /// A value is taken to reach a bound that is within this share of it.
    pub tolerance: f64,
    /// How many of the first variables have values whose names do not matter.
    pub renamed_variables: usize,
}

pub enum Form {
    System(System),
    /// A system whose only constraints are items that are claimed once at most, in less memory.
    Packing(Packing),
}

impl From<Packing> for Problem {
    fn from(packing: Packing) -> Self {
        Self {
            weights: packing.program.weights.clone(),
            form: Form::Packing(packing),
            tolerance: 0.0,
            renamed_variables: 0,
        }
    }
}

impl Problem {
    pub fn new(system: System, weights: Vec<i128>) -> Self {
        Self { form: Form::System(system), weights, tolerance: 0.0, renamed_variables: 0 }
    }

    pub(super) fn packing(&self) -> Option<&Packing> {
        if let Form::Packing(packing) = &self.form { Some(packing) } else { None }
    }

    /// Its variables, and the entries of its constraints.
    pub(super) fn size(&self) -> (usize, usize) {
        match &self.form {
            Form::System(system) => (system.len(), system.entries()),
            Form::Packing(packing) => (self.weights.len(), packing.program.rows.items().len()),
        }
    }

    pub(super) fn len(&self) -> usize {
        if let Form::System(system) = &self.form { system.len() } else { self.weights.len() }
    }

    /// The same problem in 0–1 variables, without one solution, if it can be put so.
    pub(super) fn program(self: &Arc<Self>, excluded: Option<&[u32]>) -> Option<Arc<Program>> {
        let (mut program, is_whole) = match &self.form {
            Form::Packing(packing) if excluded.is_none() => return Some(packing.program.clone()),
            Form::Packing(packing) => program::of_system(&packing.system())?,
            Form::System(system) => program::of_system(system).filter(|_| self.renamed_variables == 0)?,
        };
        program.weights[..self.weights.len()].copy_from_slice(&self.weights);
        if !is_whole || excluded.is_some() {
            let problem = self.clone();
            let excluded = excluded.map(<[u32]>::to_vec);
            program.accepts = Some(Box::new(move |chosen| {
                let values = values_of(chosen, problem.len());
                let is_allowed = !matches!(&problem.form, Form::System(system) if !system.allows(&values));
                is_allowed && excluded.as_ref() != Some(&values)
            }));
        }
        Some(Arc::new(program))
    }
}
