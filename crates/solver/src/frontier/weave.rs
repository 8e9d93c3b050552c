//! A system whose constraints all lie along two families of lines, with each line's rules as one automaton.
//!
//! The lines of one direction are the *layers*, which are swept one after another. Every other constraint lies on a
//! *thread*, which meets a layer once at most. Invariant: no variable is on two threads. Takes time near linear in the
//! constraints, beside building each different automaton. Checked through the counts, against backtracking.

use std::collections::BTreeMap;
use std::sync::Arc;

use qipan_core::{Control, Groups, Result, phrase, unless_refused};
use qipan_graph::digraph::Partition;

use super::lines::{Automata, DIRECTIONS, line_number};
use crate::system::{Automaton, System};

pub struct Weave {
    /// The values of each variable.
    pub radix: usize,
    pub threads: Vec<Thread>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Thread {
    /// Those that it meets, ascending.
    pub layers_met: Vec<u32>,
    pub automaton: Arc<Automaton>,
}

pub struct Layer {
    /// For each of its variables.
    pub threads: Vec<Option<u32>>,
    pub automaton: Arc<Automaton>,
}

impl Weave {
    /// One for each direction of layers that suits the system.
    pub fn all(system: &System, control: &Control) -> Result<Vec<Self>> {
        let may_be_woven = system.tests.is_empty() && system.connections.is_empty();
        let is_suitable = |&values: &u32| may_be_woven && (2..=u8::MAX.into()).contains(&values);
        let Some(radix) = system.common_domain().filter(is_suitable) else { return Ok(Vec::new()) };
        control.reserve(System::bytes(system.len(), system.entries()), phrase!("the constraints"))?;
        let mut automata = Automata::default();
        let mut weaves = Vec::new();
        for direction in 0..DIRECTIONS {
            control.check_after(system.len())?;
            let weave = Self::new(system, radix as usize, direction, &mut automata, control);
            weaves.extend(unless_refused(weave)?.flatten());
        }
        Ok(weaves)
    }

    fn new(
        system: &System,
        radix: usize,
        direction: usize,
        automata: &mut Automata,
        control: &Control,
    ) -> Result<Option<Self>> {
        let (layer_of, layers) = numbered((0..system.len() as u32).map(|own| line_number(system, own, direction)));
        let is_in_layer =
            |scope: &[u32]| scope.iter().all(|&own| layer_of[own as usize] == layer_of[scope[0] as usize]);
        let mut partition = Partition::new(system.len());
        system.for_each_tie(|scope| {
            if !is_in_layer(scope) {
                partition.join(scope.iter().copied());
            }
        });
        let (component_of, components) = partition.numbered();
        let in_layers = Groups::gather(layers, layer_of.iter().copied().zip(0u32..));
        let in_turn = in_layers.items().iter().map(|&variable| (component_of[variable as usize], variable));
        let members = Groups::gather(components, in_turn);
        let members: Groups<u32> = members.iter().filter(|own| own.len() > 1).map(|own| own.iter().copied()).collect();
        let layers_met = |own: &[u32]| Vec::from_iter(own.iter().map(|&variable| layer_of[variable as usize]));
        if members.is_empty() || !members.iter().all(|own| layers_met(own).is_sorted_by(|a, b| a < b)) {
            return Ok(None);
        }

        let along = automata.of_lines(&system.retaining(|scope| !is_in_layer(scope)), &members, control)?;
        let across = automata.of_lines(&system.retaining(is_in_layer), &in_layers, control)?;
        if along.iter().chain(&across).any(|automaton| automaton.accepts_nothing()) {
            return Ok(None);
        }
        let mut thread_of = vec![None; system.len()];
        for (own, thread) in members.iter().zip(0..) {
            for &variable in own {
                thread_of[variable as usize] = Some(thread);
            }
        }
        let thread = |(own, automaton)| Thread { layers_met: layers_met(own), automaton };
        let layer = |(own, automaton): (&[u32], _)| Layer {
            threads: own.iter().map(|&variable| thread_of[variable as usize]).collect(),
            automaton,
        };
        Ok(Some(Self {
            radix,
            threads: members.iter().zip(along).map(thread).collect(),
            layers: in_layers.iter().zip(across).map(layer).collect(),
        }))
    }
}

/// Each key's place among the different ones, and their number.
fn numbered(keys: impl Iterator<Item = i32> + Clone) -> (Vec<u32>, usize) {
    let different: std::collections::BTreeSet<i32> = keys.clone().collect();
    let places: BTreeMap<i32, u32> = different.into_iter().zip(0..).collect();
    (keys.map(|key| places[&key]).collect(), places.len())
}
