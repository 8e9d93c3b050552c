//! The simple reasons why there is no path or loop, and their words.

use qipan_model::{Answer, Phrase, counted, phrase};

use super::Routing;

pub enum Obstacle {
    /// No steps join these vertices, which one route must visit.
    Apart([u32; 2]),
    /// A vertex that must be visited and is no end has fewer than two neighbours.
    DeadEnd(u32),
    /// Each of these must be visited, and lies behind a vertex of its own that cuts it off.
    ThreePockets([u32; 3]),
    /// A route that went to `behind` could not come back, as the only way is through `gate`.
    Gate { gate: u32, behind: u32 },
    /// No route passes through all of these, which may be none.
    NoRoom(Vec<u32>),
    /// The numbers of cells of one shade that must be visited, and of the other that could be.
    Parity { needed: usize, available: usize },
    /// No choice of steps gives every cell its two.
    NoFactor,
}

impl Routing<'_> {
    pub(super) fn blocked_by(&self, obstacle: Obstacle) -> Answer {
        let gates = match obstacle {
            Obstacle::DeadEnd(vertex) => &self.neighbours[vertex as usize],
            Obstacle::Gate { ref gate, .. } => std::slice::from_ref(gate),
            _ => &[],
        };
        let cells = self.gains.len();
        let is_too_few = |most: Option<usize>| most.is_none_or(|most| self.route.routes.visit_all && most < cells);
        let answer = Answer::exhausted().with_reason(Some(self.in_words(&obstacle)));
        self.barrier(gates, is_too_few).into_iter().fold(answer, Answer::with_proof)
    }

    fn in_words(&self, obstacle: &Obstacle) -> Phrase {
        let cell = |vertex: &u32| self.cell(*vertex);
        match obstacle {
            Obstacle::Apart([from, to]) => {
                phrase!("no steps lead from {from} to {to}", from = cell(from), to = cell(to))
            }
            Obstacle::DeadEnd(vertex) => {
                phrase!("{cell} is a dead end, with no second step to leave by", cell = cell(vertex))
            }
            Obstacle::ThreePockets([first, second, third]) => phrase!(
                "{first}, {second} and {third} lie in three dead ends, but a path has only two ends",
                first = cell(first),
                second = cell(second),
                third = cell(third)
            ),
            Obstacle::Gate { gate, behind } => phrase!(
                "the only way to {behind} and back is through {gate}, which cannot be visited twice",
                behind = cell(behind),
                gate = cell(gate)
            ),
            Obstacle::NoRoom(vertices) => match &vertices[..] {
                [] => phrase!("the board has no room for one"),
                [only] => phrase!("none can pass through {cell}", cell = cell(only)),
                [one, other, ..] => {
                    phrase!("none can pass through both {one} and {other}", one = cell(one), other = cell(other))
                }
            },
            Obstacle::Parity { needed, available } => {
                let ends = phrase!(" between these ends").when(!self.graph.pairs.is_empty());
                phrase!(
                    "the cells can be shaded so that every step changes the shade, and{ends} {needed} of one shade cannot alternate with {available} of the other",
                    ends,
                    needed = counted(needed, "cell"),
                    available
                )
            }
            Obstacle::NoFactor => phrase!("some cells have too few neighbours between them to get two steps each"),
        }
    }
}
