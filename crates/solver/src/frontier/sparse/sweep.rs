//! A system as a list of stages, one for each variable in turn.
//!
//! Invariant: equal stages are one allocation. Takes time linear in the constraints, plus the variables times the
//! fields. Checked against backtracking.

use std::sync::Arc;

use qipan_core::{Control, Error, ErrorKind, Resource, Result, Total, phrase};
use rustc_hash::FxHashMap;

use super::compile::Compiler;
use super::layer::wide_words;
use super::layout::Owner;
use super::stage::{Field, Stage};
use crate::system::{Automaton, System, TableDiagrams};

/// The widest state that holds the cells' values. Wider ones have too many values to be worth a try.
const MAX_BITS_OF_VALUES: u32 = u128::BITS;
/// Few states of residuals are reached, however wide they are.
const MAX_BITS_OF_RESIDUALS: u32 = 2_048;
const STAGES_PER_CHECK: u32 = 64;

pub struct Sweep {
    pub(crate) stages: Vec<Arc<Stage>>,
    /// Whether each stage comes again later.
    pub(super) recurs: Vec<bool>,
    /// Of the widest state.
    pub bits: u32,
    /// A last state is its solutions' size less this, if states tell sizes apart.
    pub(super) least_total: i64,
}

impl Sweep {
    /// Its states hold the values that nogoods and tables still need.
    pub fn new(system: &System, control: &Control) -> Result<Self> {
        match Self::whole(system, Total::Any, MAX_BITS_OF_VALUES, control) {
            // Labels take many bits for the few states that they can be in.
            Err(error) if error.kind() == ErrorKind::Limit && !system.connections.is_empty() => {
                Self::of_residuals(system, Total::Any, &mut TableDiagrams::default(), control)
            }
            sweep => sweep,
        }
    }

    /// Its states hold only what each constraint still needs. For one total or for each, they also hold the size so far.
    /// For the least total, sizes are negated.
    pub fn of_residuals(system: &System, total: Total, known: &mut TableDiagrams, control: &Control) -> Result<Self> {
        Self::whole(&system.by_residuals(known, control)?, total, MAX_BITS_OF_RESIDUALS, control)
    }

    fn whole(system: &System, total: Total, most_bits: u32, control: &Control) -> Result<Self> {
        let lacks_total = system.len() == 0 && matches!(total, Total::Exactly(total) if total != 0);
        if system.is_void() || lacks_total {
            return Ok(Self { stages: vec![Arc::default()], recurs: vec![false], bits: 0, least_total: 0 });
        }
        Self::compile(&mut Compiler::new(system, total, control)?, system.len(), most_bits, control)
    }

    /// The stages of the first `stop` variables. Those among the last `stop` stay in the state, and the second result
    /// has each one's field with that of its mirror image.
    pub(super) fn to_middle(system: &System, stop: usize, control: &Control) -> Result<(Self, Vec<(Field, Field)>)> {
        let mut compiler = Compiler::new(system, Total::Any, control)?;
        let shared = system.len() - stop..stop;
        for last_use in &mut compiler.last_uses[shared.clone()] {
            *last_use = (*last_use).max(stop as u32);
        }
        let sweep = Self::compile(&mut compiler, stop, MAX_BITS_OF_VALUES, control)?;
        let field = |variable: usize| compiler.layout.after(Owner::Variable(variable as u32));
        let with_image = |variable: usize| field(variable).zip(field(system.len() - 1 - variable));
        Ok((sweep, shared.filter_map(with_image).collect()))
    }

    fn compile(compiler: &mut Compiler, stop: usize, most_bits: u32, control: &Control) -> Result<Self> {
        let least_total = compiler.sizes.least_total;
        let mut sweep = Self { stages: Vec::new(), recurs: vec![false; stop], bits: 0, least_total };
        let mut seen: FxHashMap<Arc<Stage>, usize> = FxHashMap::default();
        for step in 0..stop as u32 {
            if step % STAGES_PER_CHECK == STAGES_PER_CHECK - 1 {
                control.check()?;
            }
            sweep.bits = sweep.bits.max(compiler.lay_out(step));
            if sweep.bits > most_bits {
                let message = phrase!("the frontier is wider than the limit of {max_bits} bits", max_bits = most_bits);
                return Err(Error::limit(message).past(Resource::FrontierBits, sweep.bits.into(), most_bits.into()));
            }
            let stage = Arc::new(compiler.stage(step));
            let stage = seen.get_key_value(&stage).map_or(stage.clone(), |(known, _)| known.clone());
            if let Some(earlier) = seen.insert(stage.clone(), step as usize) {
                sweep.recurs[earlier] = true;
            }
            sweep.stages.push(stage);
        }
        Ok(sweep)
    }

    /// The least automaton that takes the same values, of so many for each variable. The system must have no test.
    pub fn automaton(&self, radix: usize, control: &Control) -> Result<Automaton> {
        let step = |state: &Option<(usize, Vec<u128>)>, value: u8| {
            let (done, old) = state.as_ref()?;
            let stage = &self.stages[*done];
            let branch = stage.branches.iter().position(|branch| branch.value == u32::from(value))?;
            let mut new = old.clone();
            stage.successor(branch, old, &mut new).ok()?.map(|_| (done + 1, new))
        };
        let start = Some((0, vec![0; wide_words(self.bits).unwrap_or(1)]));
        Automaton::new(self.stages.len(), radix, start, step, |state| Ok(state.is_some()), control)
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = (&Arc<Stage>, bool)> {
        self.stages.iter().zip(self.recurs.iter().copied())
    }
}
