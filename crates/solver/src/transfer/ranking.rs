//! Numbers a network's solutions from 0, and finds the one with any number.
//!
//! Every layer of the sweep is kept, with each state's number of completions. Those split a state's range of numbers
//! among its values, so a uniform number gives an exactly uniform solution. Finding one takes time linear in the
//! variables times their values. Checked against the list of all solutions.

use num_bigint::BigUint;
use num_integer::Integer;
use qipan_core::{Control, Error, Result, Total, phrase};

use super::counts::{Counts, add};
use super::states::States;
use super::step::Step;
use super::{Network, Program};
use crate::system::REJECT;

pub struct Ranking {
    components: Vec<Component>,
    variables: usize,
    pub total: BigUint,
}

struct Component {
    /// Each step's variable in the system that the network was made from.
    variables: Vec<u32>,
    layers: Vec<Layer>,
    total: BigUint,
}

struct Layer {
    values: usize,
    /// The next state, at `state * values + value`.
    targets: Vec<u32>,
    /// For each next state.
    completions: Counts,
}

impl Ranking {
    /// `size` is the total that a solution must have, if any.
    pub fn new(network: Network, size: Option<i64>, control: &Control) -> Result<Self> {
        let variables = network.variables.len();
        let mut held = control.in_use() as f64;
        let components = network.components(size.map_or(Total::Any, Total::Exactly));
        let components = components.iter().map(|own| Component::new(own, size, &mut held, control));
        let components = components.collect::<Result<Vec<Component>>>()?;
        let total = components.iter().map(|component| &component.total).product();
        Ok(Self { components, variables, total })
    }

    /// Each variable's value in the solution numbered `rank`, which is below the total.
    pub fn solution(&self, rank: &BigUint) -> Vec<u32> {
        let mut values = vec![0; self.variables];
        let mut rest = rank.clone();
        for component in &self.components {
            let own;
            (rest, own) = rest.div_rem(&component.total);
            component.fill(own, &mut values);
        }
        values
    }
}

impl Component {
    /// Adds its own bytes to `held`.
    fn new(network: &Network, size: Option<i64>, held: &mut f64, control: &Control) -> Result<Self> {
        let program = Program::new(network, control)?;
        // A state's last word is its size so far, or 0 if sizes are of no interest.
        let words = program.words + 1;
        let mut states = States::start(words);
        let mut arcs = Vec::new();
        for step in program.rows.iter().flatten() {
            let (targets, next) = successors(&states, words, step, size.is_some(), *held, control)?;
            *held += size_of_val(&targets[..]) as f64;
            arcs.push((step.sizes.len(), targets, states.len()));
            states = next;
        }

        let ends_well = |state: usize| u64::from(states.get(state)[words - 1] as i64 == size.unwrap_or(0));
        let mut completions = Counts { limbs: 1, words: (0..states.len()).map(ends_well).collect(), modulus: None };
        let mut layers = Vec::new();
        for (values, targets, len) in arcs.into_iter().rev() {
            let mut earlier = completions.for_sums(values);
            *held += (size_of::<u64>() * earlier.limbs * len) as f64;
            control.check().and(control.reserve_in_all(*held, phrase!("numbering all the solutions")))?;
            for state in 0..len {
                let sum = earlier.get_mut(state);
                for &target in targets[state * values..][..values].iter().filter(|&&target| target != REJECT) {
                    add(sum, completions.get(target as usize), None);
                }
            }
            layers.push(Layer { values, targets, completions: std::mem::replace(&mut completions, earlier) });
        }
        layers.reverse();
        let variables = network.variables.iter().map(|variable| variable.origin).collect();
        Ok(Self { variables, layers, total: completions.number(0) })
    }

    fn fill(&self, mut rank: BigUint, values: &mut [u32]) {
        let mut state = 0;
        for (layer, &variable) in self.layers.iter().zip(&self.variables) {
            let targets = layer.targets[state * layer.values..][..layer.values].iter().zip(0..);
            for (&target, value) in targets.filter(|&(&target, _)| target != REJECT) {
                let completions = layer.completions.number(target as usize);
                if rank < completions {
                    values[variable as usize] = value;
                    state = target as usize;
                    break;
                }
                rank -= completions;
            }
        }
    }
}

/// Where each value takes each state, and the states that are reached.
fn successors(
    states: &States,
    words: usize,
    step: &Step,
    keeps_sizes: bool,
    held: f64,
    control: &Control,
) -> Result<(Vec<u32>, States)> {
    let values = step.sizes.len();
    let own_bytes = (size_of::<u32>() * values * states.len() + states.bytes()) as f64;
    let mut next = States::new(words, 0);
    let mut scratch = vec![0; 2 * words];
    let mut targets = Vec::new();
    for number in 0..states.len() {
        if number % States::PER_CHECK == 0 {
            control.check()?;
            control
                .reserve_in_all(held + own_bytes + 2.0 * next.bytes() as f64, phrase!("numbering all the solutions"))?;
            if next.len() > States::MAX {
                return Err(Error::limit(phrase!("the sweep has more than 2^29 states")));
            }
        }
        let state = states.get(number);
        targets.resize(targets.len() + values, REJECT);
        step.successors(state, &mut scratch, |value, successor, added| {
            successor[words - 1] = if keeps_sizes { (state[words - 1] as i64 + added) as u64 } else { 0 };
            targets[number * values + value] = next.number(successor);
        })?;
    }
    next.close();
    Ok((targets, next))
}
