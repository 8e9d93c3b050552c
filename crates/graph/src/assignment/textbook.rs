//! Kuhn–Munkres as it is taught, recording every step on a small graph.
//!
//! Invariant: with weights turned into gains, no edge gains more than its ends' potentials add up to, and a matched
//! edge gains exactly that. Takes O(V²·E) time. Checked against the solver that answers the question.

use qipan_core::{Aim, Event, Sketch, SketchEdge};

struct KuhnMunkres<'a> {
    sketch: &'a mut Sketch,
    aim: Aim,
    /// Weights times this are gains, and potentials times this are as shown.
    sign: f64,
    potentials: Vec<f64>,
    mate: Vec<Option<u32>>,
}

struct Gain {
    left: u32,
    right: u32,
    amount: f64,
}

/// The cheapest way to go on from a tree.
enum Growth {
    Edge {
        left: u32,
        right: u32,
    },
    /// This left vertex's potential reaches 0, so it can do without a partner.
    Release(u32),
}

/// Fills in the sketch's frames. Every left vertex is matched, unless the aim is any size or that cannot be done.
pub fn record(sketch: &mut Sketch, aim: Aim) {
    let vertices = sketch.vertices.len();
    let lefts: Vec<u32> = (0..vertices as u32).filter(|&vertex| sketch.is_left(vertex)).collect();
    let sign = if aim.maximize { 1.0 } else { -1.0 };
    let mut run = KuhnMunkres { sketch, aim, sign, potentials: vec![0.0; vertices], mate: vec![None; vertices] };
    for &left in &lefts {
        let gains = run.gains().filter(|gain| gain.left == left).map(|gain| gain.amount);
        let best = gains.chain(aim.any_size.then_some(0.0)).reduce(f64::max);
        run.potentials[left as usize] = best.unwrap_or(0.0);
    }
    run.show(Event::Start);
    if lefts.into_iter().all(|root| run.settle(root)) {
        run.show(Event::End);
    }
}

impl KuhnMunkres<'_> {
    fn gains(&self) -> impl Iterator<Item = Gain> {
        let gain = |edge: &SketchEdge| Gain {
            left: edge.left,
            right: edge.right,
            amount: self.sign * edge.weight.unwrap_or(0.0),
        };
        self.sketch.edges.iter().map(gain)
    }

    fn show(&mut self, event: Event) {
        let potentials = self.potentials.iter().map(|potential| self.sketch.snapped(self.sign * potential)).collect();
        self.sketch.record(event, potentials);
    }

    /// Grows a tree of tight edges from the root until it has a path. False if it never will.
    fn settle(&mut self, root: u32) -> bool {
        let mut tree = vec![root];
        let mut parent = vec![None; self.mate.len()];
        let end = loop {
            let Some((slack, growth)) = self.cheapest(&tree) else {
                self.show(Event::Stuck(tree));
                return false;
            };
            if slack > self.sketch.tolerance() {
                self.shift(&tree, slack);
            }
            let (left, right) = match growth {
                Growth::Edge { left, right } => (left, right),
                Growth::Release(left) => break left,
            };
            parent[right as usize] = Some(left);
            let Some(partner) = self.mate[right as usize] else { break right };
            parent[partner as usize] = Some(right);
            tree.extend([right, partner]);
        };
        let mut path: Vec<u32> = std::iter::successors(Some(end), |&vertex| parent[vertex as usize]).collect();
        path.reverse();
        self.mate[end as usize] = None;
        for pair in path.chunks_exact(2) {
            self.mate[pair[0] as usize] = Some(pair[1]);
            self.mate[pair[1] as usize] = Some(pair[0]);
        }
        self.show(Event::Path(path));
        true
    }

    /// With how far the potentials must move first. Of equals, one that ends the path wins.
    fn cheapest(&self, tree: &[u32]) -> Option<(f64, Growth)> {
        let potential = |vertex: u32| self.potentials[vertex as usize];
        let leaving = self.gains().filter(|gain| tree.contains(&gain.left) && !tree.contains(&gain.right));
        let edges = leaving.map(|Gain { left, right, amount }| {
            (potential(left) + potential(right) - amount, Growth::Edge { left, right })
        });
        let releasable = tree.iter().filter(|&&vertex| self.aim.any_size && self.sketch.is_left(vertex));
        let releases = releasable.map(|&left| (potential(left), Growth::Release(left)));
        let goes_on =
            |growth: &Growth| matches!(growth, Growth::Edge { right, .. } if self.mate[*right as usize].is_some());
        edges
            .chain(releases)
            .min_by(|one, other| one.0.total_cmp(&other.0).then(goes_on(&one.1).cmp(&goes_on(&other.1))))
    }

    fn shift(&mut self, tree: &[u32], amount: f64) {
        for &vertex in tree {
            self.potentials[vertex as usize] += if self.sketch.is_left(vertex) { -amount } else { amount };
        }
        self.show(Event::Shift { tree: tree.to_vec(), amount });
    }
}
