//! Depth-first branch and bound, with pseudocosts that strong branching starts off.
//!
//! Invariant: every solution better than the best known lies under an open node. A node is closed only
//! by a bound worked out in integers. Exponential at worst. Checked against exhaustive search.

use std::sync::Arc;

use num_integer::Integer;

use super::{Program, Relaxation, SCALE};
use qipan_core::{Control, Groups};

/// A share this near 0 or 1 is not worth branching on.
const WHOLE: f64 = 1e-6;
/// Variables with no history that are tried at one node. More makes the tree smaller, and each node dearer.
const TRIALS: usize = 8;
/// The relaxations held at once: the root's, a node's, and two pairs of children's.
const WORKING_COPIES: f64 = 6.0;

/// For each variable: whether it is chosen, once that is decided.
type Decisions = Vec<Option<bool>>;

#[derive(Clone)]
struct Node {
    /// The branches taken from the root.
    path: Vec<(u32, bool)>,
    /// Left out when memory is short, and then solved again along the path.
    relaxation: Option<Relaxation>,
}

/// What deciding a variable one way has cost the relaxation, for each unit that its share moved.
#[derive(Clone, Copy, Default)]
struct Pseudocost {
    total: f64,
    times: u32,
}

/// A variable to split on, with its children if they were solved to score it.
struct Candidate {
    score: f64,
    variable: usize,
    children: Option<[Relaxation; 2]>,
}

pub struct Tree {
    pub program: Arc<Program>,
    rows_of: Groups<u32>,
    /// Every solution's value is a multiple of this.
    value_step: i128,
    root: Relaxation,
    open: Vec<Node>,
    /// Open nodes past this many keep no relaxation.
    most_stored: usize,
    /// For leaving each variable out, and for choosing it.
    pseudocosts: Vec<[Pseudocost; 2]>,
    /// Only a solution worth more is of interest.
    to_beat: i128,
    /// The best solution that the tree itself has found.
    pub best: Option<Vec<u32>>,
    /// How many nodes have been split.
    pub branchings: u64,
}

impl Tree {
    pub fn fits(program: &Program, room: f64) -> bool {
        WORKING_COPIES * program.relaxation_bytes() <= room
    }

    /// `None` if `room` is too little. Within that, up to `stored` bytes of relaxations wait for their turn.
    pub fn new(program: Arc<Program>, root: Relaxation, room: f64, stored: f64) -> Option<Self> {
        let spare = room - WORKING_COPIES * program.relaxation_bytes();
        Self::fits(&program, room).then(|| Self {
            rows_of: program.rows.transposed(program.weights.len()),
            value_step: program.weights.iter().fold(0, |step, weight| weight.gcd(&step)).max(1),
            open: vec![Node { path: Vec::new(), relaxation: None }],
            most_stored: (spare.min(stored) / program.relaxation_bytes()) as usize,
            pseudocosts: vec![Default::default(); program.weights.len()],
            to_beat: i128::MIN,
            best: None,
            branchings: 0,
            root,
            program,
        })
    }

    /// Whether nothing beats both `best` and the values given to `grow`.
    pub fn is_complete(&self) -> bool {
        self.open.is_empty()
    }

    /// Splits up to `nodes` more nodes, looking for more than `to_beat`. `None` if the solver has failed.
    pub fn grow(mut self, nodes: u64, to_beat: i128, control: &Control) -> Option<Self> {
        self.to_beat = self.to_beat.max(to_beat);
        let end = self.branchings.saturating_add(nodes);
        while self.branchings < end
            && !control.should_settle()
            && let Some(node) = self.open.pop()
        {
            self.visit(node, control)?;
        }
        Some(self)
    }

    fn visit(&mut self, node: Node, control: &Control) -> Option<()> {
        let Some(decisions) = self.decide(&node.path) else { return Some(()) };
        let replay =
            |relaxation: Relaxation, &(variable, chosen): &(u32, bool)| relaxation.fixed(variable, chosen, control);
        let relaxation = match node.relaxation {
            Some(relaxation) => relaxation,
            None => node.path.iter().try_fold(self.root.clone(), replay)?,
        };
        self.consider(relaxation.rounded(&self.program));
        if self.bound(&decisions, &relaxation.prices(&self.program)) <= self.to_beat {
            return Some(());
        }
        if decisions.iter().all(Option::is_some) {
            self.consider(self.program.solution(|variable| decisions[variable] == Some(true)));
            return Some(());
        }
        let (variable, children) = self.branch(&relaxation, &decisions, control)?;
        self.branchings += 1;
        let [left_out, chosen] = children;
        let child = |is_chosen: bool, relaxation: Relaxation| Node {
            path: [&node.path[..], &[(variable, is_chosen)]].concat(),
            relaxation: Some(relaxation),
        };
        let (mut worse, better) = match chosen.objective() >= left_out.objective() {
            true => (child(false, left_out), child(true, chosen)),
            false => (child(true, chosen), child(false, left_out)),
        };
        if self.open.len() >= self.most_stored {
            worse.relaxation = None;
        }
        self.open.extend([worse, better]);
        Some(())
    }

    fn consider(&mut self, solution: Option<Vec<u32>>) {
        if let Some(solution) = solution.filter(|solution| self.program.value(solution) > self.to_beat) {
            self.to_beat = self.program.value(&solution);
            self.best = Some(solution);
        }
    }

    /// A path's decisions and all that the rows force from them, unless they break a row.
    fn decide(&self, path: &[(u32, bool)]) -> Option<Decisions> {
        let mut decisions = vec![None; self.program.weights.len()];
        let mut pending = path.to_vec();
        while let Some((variable, chosen)) = pending.pop() {
            match decisions[variable as usize].replace(chosen) {
                Some(earlier) if earlier != chosen => return None,
                Some(_) => continue,
                None => {}
            }
            for &row in &self.rows_of[variable as usize] {
                let range = self.program.ranges[row as usize];
                if !chosen && range.least == 0 {
                    continue;
                }
                let members = self.program.rows[row as usize].iter().copied();
                let with = |decision| {
                    let decisions = &decisions;
                    members.clone().filter(move |&member| decisions[member as usize] == decision)
                };
                let taken = with(Some(true)).count() as u32;
                let possible = taken + with(None).count() as u32;
                if taken > range.most || possible < range.least {
                    return None;
                } else if taken == range.most || possible == range.least {
                    pending.extend(with(None).map(|other| (other, taken < range.most)));
                }
            }
        }
        Some(decisions)
    }

    /// No solution with these decisions is worth more, whatever the prices.
    ///
    /// A solution's weight is what its rows charge plus each chosen variable's profit over that.
    fn bound(&self, decisions: &Decisions, prices: &[i128]) -> i128 {
        let mut total = self.program.charge(prices);
        for (profit, decision) in self.program.profits(prices).into_iter().zip(decisions) {
            total += match decision {
                Some(true) => profit,
                Some(false) => 0,
                None => profit.max(0),
            };
        }
        total.div_euclid(SCALE * self.value_step) * self.value_step
    }

    /// The variable to split on, with the relaxations that leave it out and choose it.
    fn branch(
        &mut self,
        relaxation: &Relaxation,
        decisions: &Decisions,
        control: &Control,
    ) -> Option<(u32, [Relaxation; 2])> {
        let fractionality = |variable: usize| relaxation.share(variable).min(1.0 - relaxation.share(variable));
        let mut candidates: Vec<usize> =
            (0..decisions.len()).filter(|&variable| decisions[variable].is_none()).collect();
        candidates.sort_by(|&a, &b| fractionality(b).total_cmp(&fractionality(a)));
        let fractional = candidates.partition_point(|&variable| fractionality(variable) > WHOLE);
        if fractional == 0 {
            // The relaxation is whole, and only rounding keeps the bound high.
            let variable =
                candidates.into_iter().max_by(|&a, &b| relaxation.share(a).total_cmp(&relaxation.share(b)))?;
            return Some((variable as u32, self.children(relaxation, variable, control)?));
        }
        candidates.truncate(fractional);

        let mut best: Option<Candidate> = None;
        let mut trials = 0;
        for variable in candidates {
            let mut children = None;
            if self.pseudocosts[variable][0].times == 0 {
                if trials == TRIALS {
                    continue;
                }
                trials += 1;
                children = Some(self.children(relaxation, variable, control)?);
            }
            let score = self.score(variable, relaxation.share(variable));
            if best.as_ref().is_none_or(|best| score > best.score) {
                best = Some(Candidate { score, variable, children });
            }
        }
        let Candidate { variable, children, .. } = best?;
        Some((variable as u32, children.or_else(|| self.children(relaxation, variable, control))?))
    }

    /// The product of what the two children are expected to lose.
    fn score(&self, variable: usize, share: f64) -> f64 {
        let [left_out, chosen] = self.pseudocosts[variable].map(|cost| cost.total / f64::from(cost.times));
        let least = WHOLE * self.value_step as f64;
        (left_out * share).max(least) * (chosen * (1.0 - share)).max(least)
    }

    fn children(&mut self, parent: &Relaxation, variable: usize, control: &Control) -> Option<[Relaxation; 2]> {
        let mut child = |chosen: bool| {
            let child = parent.clone().fixed(variable as u32, chosen, control)?;
            let moved = (f64::from(chosen) - parent.share(variable)).abs().max(WHOLE);
            let cost = &mut self.pseudocosts[variable][usize::from(chosen)];
            cost.total += (parent.objective() - child.objective()) / moved;
            cost.times += 1;
            Some(child)
        };
        Some([child(false)?, child(true)?])
    }
}
