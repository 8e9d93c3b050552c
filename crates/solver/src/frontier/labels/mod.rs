//! Carries a [`Connection`] through a sweep, with a *label* for each vertex on the frontier.
//!
//! Vertices with the same label are joined by what has been swept. A vertex is on the frontier from the first variable
//! that concerns it to the last. Invariant: labels are numbered as they first appear, so two frontiers are equal just
//! if they have the same vertices joined. A step takes time linear in the frontier. Checked against
//! [`Connection::holds`].

mod pieces;
mod strands;

use qipan_core::{Error, Groups, Result, phrase};

use crate::system::{Connection, Pattern};

/// With these limits a label fits a byte, and so does a spare one for each slot.
const MAX_SLOTS: usize = 100;
const MAX_PAIRS: usize = 50;

/// Nothing has touched the vertex, or it is off.
const BLANK: u8 = 0;

/// The state of one connection between two steps.
#[derive(Clone, Copy)]
pub struct Labels {
    /// For the vertices on the frontier, in the order in which they came.
    pub slots: [u8; MAX_SLOTS],
    pub len: usize,
    /// Whether the one piece that is allowed is complete, so that nothing more may be on.
    pub is_finished: bool,
}

/// A [`Pattern`], as far as one step needs to know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Goal {
    Pieces(pieces::Goal),
    Strands(strands::Goal),
}

/// What one variable does to the labels. Slots are numbered after the entering vertices have been added.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Advance {
    goal: Goal,
    entering: Vec<Entry>,
    /// The slot of the vertex that the variable switches, and the value with which that is on.
    vertex: Option<(usize, u32)>,
    /// The slots of each edge that is now known, and whether the variable switches it.
    edges: Vec<([usize; 2], bool)>,
    /// Descending.
    leaving: Vec<usize>,
    is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Entry {
    /// A variable will say whether it is on.
    Switched,
    On,
    /// An end of the pair with this number.
    End(u8),
}

/// Makes each variable's [`Advance`] in turn.
pub struct Schedule<'a> {
    connection: &'a Connection,
    goal: Goal,
    entries: Vec<Entry>,
    /// For each vertex, the first and the last step that concern it.
    spans: Vec<[u32; 2]>,
    /// For each step.
    entering: Groups<u32>,
    edges: Groups<u32>,
    /// The vertices on the frontier after the latest step, by slot.
    pub frontier: Vec<u32>,
    pub last_step: u32,
    /// Enough for any label between two steps.
    pub label_bits: u32,
}

impl Labels {
    pub const EMPTY: Self = Self { slots: [BLANK; MAX_SLOTS], len: 0, is_finished: false };

    fn in_use(&mut self) -> &mut [u8] {
        &mut self.slots[..self.len]
    }

    /// A label that no other slot has or will get in this step.
    fn spare(slot: usize) -> u8 {
        u8::MAX - slot as u8
    }

    fn rename(&mut self, old: u8, new: u8) {
        for label in self.in_use() {
            *label = if *label == old { new } else { *label };
        }
    }

    fn remove(&mut self, slot: usize) -> u8 {
        let label = self.slots[slot];
        self.slots.copy_within(slot + 1..self.len, slot);
        self.len -= 1;
        label
    }

    /// Numbers the labels from `first` on as they appear. The lower ones have fixed meanings.
    fn renumber(&mut self, first: u8) {
        let mut numbers = [0; 1 << u8::BITS];
        let mut next = first;
        for label in self.in_use().iter_mut().filter(|label| **label >= first) {
            let number = &mut numbers[usize::from(*label)];
            if *number == 0 {
                *number = next;
                next += 1;
            }
            *label = *number;
        }
    }
}

impl Advance {
    /// Whether the variable may have this value. If not, the labels are left in no useful state.
    #[inline]
    pub fn apply(&self, value: u32, labels: &mut Labels) -> bool {
        match self.goal {
            Goal::Pieces(goal) => goal.advance(self, value, labels),
            Goal::Strands(goal) => goal.advance(self, value, labels),
        }
        .is_some()
    }
}

impl<'a> Schedule<'a> {
    /// For a system of so many variables, which are swept in their order.
    pub fn new(connection: &'a Connection, steps: usize) -> Result<Self> {
        let pairs = connection.pattern.pairs();
        let spans = connection.spans(|variable| variable);
        let entering = Groups::gather(steps, spans.iter().map(|span| span[0]).zip(0u32..));
        let (in_a_step, between_steps) = widest(&spans, &entering);
        if in_a_step > MAX_SLOTS || pairs.len() > MAX_PAIRS {
            return Err(Error::limit(phrase!(
                "a sweep can follow connections among {cells} cells at a time, for {pairs} pairs of ends",
                cells = MAX_SLOTS,
                pairs = MAX_PAIRS
            )));
        }
        let entry = |switch: &Option<(u32, u32)>| if switch.is_some() { Entry::Switched } else { Entry::On };
        let mut entries: Vec<Entry> = connection.vertices.iter().map(entry).collect();
        for (pair, number) in pairs.iter().zip(0..) {
            for &end in pair {
                entries[end as usize] = Entry::End(number);
            }
        }
        let goal = Goal::of(&connection.pattern);
        let last_label = match goal {
            Goal::Pieces(_) => between_steps,
            Goal::Strands(goal) => goal.last_label(between_steps),
        };
        let edge_steps = connection.edges.iter().map(|edge| connection.step_of_edge(edge, |variable| variable));
        Ok(Self {
            connection,
            goal,
            entries,
            spans,
            entering,
            edges: Groups::gather(steps, edge_steps.zip(0u32..)),
            frontier: Vec::new(),
            last_step: connection.variables().max().unwrap_or(0),
            label_bits: last_label.max(1).ilog2() + 1,
        })
    }

    /// The last step that concerns a vertex.
    pub fn expiry(&self, vertex: u32) -> u32 {
        self.spans[vertex as usize][1]
    }

    /// `None` if the step's variable has no part in the connection.
    pub fn advance(&mut self, step: u32) -> Option<Advance> {
        let Connection { vertices, edges, .. } = self.connection;
        let entering = &self.entering[step as usize];
        self.frontier.extend(entering);
        let value_that_switches = |(slot, &vertex): (usize, &u32)| {
            vertices[vertex as usize].filter(|&(variable, _)| variable == step).map(|(_, value)| (slot, value))
        };
        let vertex = self.frontier.iter().enumerate().find_map(value_that_switches);
        let slot_of = |vertex: u32| self.frontier.iter().position(|&other| other == vertex).unwrap_or(0);
        let known_edges = self.edges[step as usize].iter().map(|&edge| edges[edge as usize]);
        let advance = Advance {
            goal: self.goal,
            entering: entering.iter().map(|&vertex| self.entries[vertex as usize]).collect(),
            vertex,
            edges: known_edges.map(|edge| (edge.ends.map(slot_of), edge.variable.is_some())).collect(),
            leaving: (0..self.frontier.len()).rev().filter(|&slot| self.expiry(self.frontier[slot]) == step).collect(),
            is_last: step == self.last_step,
        };
        for &slot in &advance.leaving {
            self.frontier.remove(slot);
        }
        (advance.vertex.is_some() || !advance.edges.is_empty()).then_some(advance)
    }
}

impl Goal {
    fn of(pattern: &Pattern) -> Self {
        match pattern {
            Pattern::Connected => Self::Pieces(pieces::Goal { is_single: true, may_close_loops: true }),
            Pattern::Forest => Self::Pieces(pieces::Goal { is_single: false, may_close_loops: false }),
            Pattern::Tree => Self::Pieces(pieces::Goal { is_single: true, may_close_loops: false }),
            Pattern::Loops => Self::Strands(strands::Goal::Loops),
            Pattern::Loop => Self::Strands(strands::Goal::Loop),
            Pattern::Path => Self::Strands(strands::Goal::Path),
            Pattern::Paths(pairs) => Self::Strands(strands::Goal::Pairs(pairs.len() as u8)),
        }
    }
}

/// The most vertices on the frontier during a step, and between two.
fn widest(spans: &[[u32; 2]], entering: &Groups<u32>) -> (usize, usize) {
    let leaving = Groups::gather(entering.len(), spans.iter().map(|span| (span[1], ())));
    let (mut held, mut in_a_step, mut between_steps) = (0, 0, 0);
    for (entering, leaving) in entering.iter().zip(leaving.iter()) {
        held += entering.len();
        in_a_step = held.max(in_a_step);
        held -= leaving.len();
        between_steps = held.max(between_steps);
    }
    (in_a_step, between_steps)
}
