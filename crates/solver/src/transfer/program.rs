//! Compiles a network into steps.
//!
//! A state has a field for each diagram under way, and for each value that a later level or a test reads. Within a
//! row, a field stays where it is. After each row the fields are laid out afresh, in an order that does not depend
//! on earlier rows, so that alike rows get equal steps. Takes time linear in the variables times the fields.
//! Checked against enumeration.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Network;
use super::step::{Advance, Field, Lookup, Step};
use qipan_core::{Control, Error, Result, phrase};

const MAX_WORDS: usize = 32;
/// No step adds more than this to a size, either way. So no sum over 2^32 variables overflows.
const MAX_SIZE: i128 = i32::MAX as i128;
const BYTES_PER_ADVANCE: usize = size_of::<Advance>() + size_of::<Lookup>() + size_of::<Reading>();

pub type Row = Vec<Step>;

pub struct Program {
    pub rows: Vec<Row>,
    /// Of a state.
    pub words: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Variable(u32),
    Diagram(usize),
}

#[derive(Clone, Copy)]
struct Slot {
    field: Field,
    /// The variable at which it is given up, and the one at which it was filled.
    expires: u32,
    filled: u32,
}

/// The levels of a diagram that are read at one variable.
#[derive(Clone)]
struct Reading {
    diagram: usize,
    levels: Range<usize>,
    /// Where the first level's variables start in the diagram's scope.
    offset: usize,
    /// The variable at which it goes on.
    resumes: Option<u32>,
}

struct Compiler<'a> {
    network: &'a Network,
    /// For each variable.
    readings: Vec<Vec<Reading>>,
    tests: Vec<Vec<usize>>,
    last_use: Vec<u32>,
    slots: BTreeMap<Owner, Slot>,
    words: usize,
}

impl Program {
    pub fn new(network: &Network, control: &Control) -> Result<Self> {
        let levels: usize = network.diagrams.iter().map(|(_, diagram)| diagram.levels.len()).sum();
        let bytes = BYTES_PER_ADVANCE * levels + 2 * size_of::<Step>() * network.variables.len();
        control.reserve(bytes as f64, phrase!("the sweep's steps"))?;
        let mut rows = vec![Row::new(); network.rows.max(1)];
        if network.is_void {
            rows[0].push(Step::default());
            return Ok(Self { rows, words: 1 });
        }
        let mut compiler = Compiler::new(network);
        for (number, variable) in network.variables.iter().enumerate() {
            control.check_at(number)?;
            let ends_row = network.variables.get(number + 1).is_none_or(|next| next.row != variable.row);
            let step = compiler.step(number as u32, ends_row)?;
            let (least, most) = step.size_range();
            if most.max(-least) > MAX_SIZE {
                return Err(Error::limit(phrase!("the tallies add 2^31 or more at one cell")));
            }
            rows[variable.row].push(step);
        }
        Ok(Self { rows, words: compiler.words })
    }
}

impl<'a> Compiler<'a> {
    fn new(network: &'a Network) -> Self {
        let len = network.variables.len();
        let mut readings: Vec<Vec<Reading>> = vec![Vec::new(); len];
        let mut tests = vec![Vec::new(); len];
        let mut last_use: Vec<u32> = (0..len as u32).collect();
        let mut read_at = |variables: &[u32], earliest: u32| {
            let ready = variables.iter().copied().fold(earliest, u32::max);
            for &variable in variables {
                last_use[variable as usize] = last_use[variable as usize].max(ready);
            }
            ready
        };
        for (number, (scope, diagram)) in network.diagrams.iter().enumerate() {
            let mut offset = 0;
            let mut previous = 0;
            for (depth, level) in diagram.levels.iter().enumerate() {
                let ready = read_at(&scope[offset..][..level.inputs.variables], previous);
                let under_way = readings[previous as usize].last_mut().filter(|_| depth > 0);
                match under_way {
                    Some(reading) if ready == previous => reading.levels.end += 1,
                    earlier => {
                        if let Some(reading) = earlier {
                            reading.resumes = Some(ready);
                        }
                        let reading = Reading { diagram: number, levels: depth..depth + 1, offset, resumes: None };
                        readings[ready as usize].push(reading);
                    }
                }
                offset += level.inputs.variables;
                previous = ready;
            }
        }
        for (number, (scope, _)) in network.tests.iter().enumerate() {
            tests[read_at(scope, 0) as usize].push(number);
        }
        Self { network, readings, tests, last_use, slots: BTreeMap::new(), words: 1 }
    }

    fn step(&mut self, variable: u32, ends_row: bool) -> Result<Step> {
        let before = self.slots.clone();
        let readings = std::mem::take(&mut self.readings[variable as usize]);
        self.slots.retain(|_, slot| slot.expires > variable);
        self.open_slots(variable, &readings);
        let mut step = self.lay_out(variable, ends_row)?;

        let field = |slots: &BTreeMap<Owner, Slot>, owner| slots.get(&owner).map(|slot| slot.field).unwrap_or_default();
        let input = |other: u32| (other != variable).then(|| field(&before, Owner::Variable(other)));
        step.sizes.clone_from(&self.network.variables[variable as usize].sizes);
        step.hold = field(&self.slots, Owner::Variable(variable));
        for reading in readings {
            let sizes = &self.network.diagrams[reading.diagram].1.sizes;
            let adds_size = reading.resumes.is_none() && sizes.iter().any(|&size| size != 0);
            step.advances.push(Advance {
                from: field(&before, Owner::Diagram(reading.diagram)),
                lookups: self.lookups(&reading, input),
                to: field(&self.slots, Owner::Diagram(reading.diagram)),
                sizes: adds_size.then(|| sizes.clone()),
            });
        }
        for &number in &self.tests[variable as usize] {
            let (scope, test) = &self.network.tests[number];
            step.tests.push((scope.iter().copied().map(input).collect(), test.clone()));
        }
        Ok(step)
    }

    /// Adds the slots that this variable fills, as yet with no place.
    fn open_slots(&mut self, variable: u32, readings: &[Reading]) {
        let mut open = |owner: Owner, values: usize, expires: u32| {
            if values > 1 && expires > variable {
                let field = Field { mask: values.next_power_of_two() as u64 - 1, ..Field::default() };
                self.slots.insert(owner, Slot { field, expires, filled: variable });
            }
        };
        let values = self.network.variables[variable as usize].sizes.len();
        open(Owner::Variable(variable), values, self.last_use[variable as usize]);
        for reading in readings {
            let states = self.network.diagrams[reading.diagram].1.states_after(reading.levels.end - 1);
            open(Owner::Diagram(reading.diagram), states, reading.resumes.unwrap_or(variable));
        }
    }

    /// Places the new slots, or all of them at the end of a row. The step says what stays and what moves.
    fn lay_out(&mut self, variable: u32, ends_row: bool) -> Result<Step> {
        let mut step = Step::default();
        let mut used = [0; MAX_WORDS];
        let (staying, mut placing): (Vec<&mut Slot>, Vec<&mut Slot>) =
            self.slots.values_mut().partition(|slot| slot.filled < variable && !ends_row);
        for Slot { field, .. } in staying {
            used[field.word] |= field.mask << field.shift;
        }
        step.kept = used[..used.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)].to_vec();
        placing.sort_by_key(|slot| (slot.expires, slot.filled));
        for slot in placing {
            let mask = slot.field.mask;
            let mut places = (0..MAX_WORDS).flat_map(|word| (0..=mask.leading_zeros()).map(move |shift| (word, shift)));
            let Some((word, shift)) = places.find(|&(word, shift)| used[word] & mask << shift == 0) else {
                return Err(Error::limit(phrase!(
                    "the frontier is wider than the limit of {max_bits} bits",
                    max_bits = 64 * MAX_WORDS
                )));
            };
            used[word] |= mask << shift;
            self.words = self.words.max(word + 1);
            let field = Field { word, shift, mask };
            if slot.filled < variable {
                step.moves.push((slot.field, field));
            }
            slot.field = field;
        }
        Ok(step)
    }

    /// `input` gives the field that holds a variable, or `None` for the current one.
    fn lookups(&self, reading: &Reading, input: impl Fn(u32) -> Option<Field>) -> Vec<Lookup> {
        let (scope, diagram) = &self.network.diagrams[reading.diagram];
        let mut scope = scope[reading.offset..].iter();
        let mut lookups = Vec::new();
        for level in &diagram.levels[reading.levels.clone()] {
            let mut lookup =
                Lookup { next: level.next.clone(), tuples: level.inputs.tuples, own_stride: 0, held: Vec::new() };
            let mut stride = 1;
            for &variable in scope.by_ref().take(level.inputs.variables) {
                match input(variable) {
                    Some(field) => lookup.held.push((field, stride)),
                    None => lookup.own_stride += stride,
                }
                stride *= self.network.variables[variable as usize].sizes.len();
            }
            lookups.push(lookup);
        }
        lookups
    }
}
