//! Which side of the tree each edge passes.

use super::tree::{Tree, Visit};

/// Back edges that must all lie on one side. Each follows the next, from the one that returns highest.
#[derive(Clone, Copy)]
struct Bundle {
    highest: usize,
    lowest: usize,
}

/// Two bundles that must lie on opposite sides: so far, left and right.
type Conflict = [Option<Bundle>; 2];

struct Sides<'a> {
    tree: &'a Tree,
    conflicts: Vec<Conflict>,
    /// For each edge: the one that its side depends on, and whether it is the opposite side.
    follows: Vec<Option<usize>>,
    is_opposite: Vec<bool>,
    /// For each edge, a back edge beyond it that returns lowest.
    lowest_return: Vec<usize>,
}

/// Whether each edge goes left, or `None` if no choice will do.
pub fn choose(tree: &Tree) -> Option<Vec<bool>> {
    let len = tree.edges.len();
    let mut sides = Sides {
        tree,
        conflicts: Vec::new(),
        follows: vec![None; len],
        is_opposite: vec![false; len],
        lowest_return: (0..len).collect(),
    };
    let leaving = tree.leaving(|edge| tree.nesting(edge));
    let mut conflicts_before = vec![0; len];
    for visit in tree.visits(&leaving) {
        match visit {
            Visit::Enter(edge) => conflicts_before[edge] = sides.conflicts.len(),
            Visit::Leave(edge) => {
                let tail = tree.edges[edge].tail;
                if tree.is_branch(edge) {
                    sides.leave_branch(edge);
                } else {
                    sides.conflicts.push([None, Some(Bundle { highest: edge, lowest: edge })]);
                }
                match tree.branch_to[tail].filter(|_| sides.low(edge) < tree.depths[tail]) {
                    Some(parent) if leaving[tail][0] == edge => sides.lowest_return[parent] = sides.lowest_return[edge],
                    Some(parent) => sides.join(edge, parent, conflicts_before[edge])?,
                    None => {}
                }
            }
        }
    }
    Some(sides.resolved())
}

impl Sides<'_> {
    fn low(&self, edge: usize) -> usize {
        self.tree.edges[edge].lowest[0]
    }

    fn append(&mut self, bundle: &mut Option<Bundle>, below: Option<Bundle>) {
        if let (Some(upper), Some(below)) = (bundle.as_mut(), below) {
            self.follows[upper.lowest] = Some(below.highest);
            upper.lowest = below.lowest;
        }
        *bundle = bundle.or(below);
    }

    /// All that returns through `edge` lies on one side, and what it would cross on the other.
    fn join(&mut self, edge: usize, parent: usize, conflicts_before: usize) -> Option<()> {
        let [mut crossed, mut own] = [None; 2];
        while self.conflicts.len() > conflicts_before {
            let [left, right] = self.conflicts.pop()?;
            let bundle = left.xor(right)?;
            if self.low(bundle.lowest) > self.low(parent) {
                self.append(&mut own, Some(bundle));
            } else {
                self.follows[bundle.lowest] = Some(self.lowest_return[parent]);
            }
        }
        let (tree, low) = (self.tree, self.low(edge));
        let crosses = |bundle: Option<Bundle>| bundle.is_some_and(|bundle| tree.edges[bundle.highest].lowest[0] > low);
        while let Some([left, right]) = self.conflicts.pop_if(|conflict| conflict.iter().copied().any(crosses)) {
            let (crossing, clear) = if crosses(right) { (right, left) } else { (left, right) };
            if crosses(clear) {
                return None;
            }
            self.append(&mut own, clear);
            self.append(&mut crossed, crossing);
        }
        self.conflicts.extend(crossed.or(own).map(|_| [crossed, own]));
        Some(())
    }

    /// Drops the edges that return to the branch's tail. The branch takes the side of the highest one that is left.
    fn leave_branch(&mut self, branch: usize) {
        let tree = self.tree;
        let tail = tree.edges[branch].tail;
        let ends_here = |edge: usize| tree.edges[edge].head == tail;
        let is_done = |conflict: &mut Conflict| conflict.iter().flatten().all(|bundle| ends_here(bundle.lowest));
        while let Some([left, _]) = self.conflicts.pop_if(is_done) {
            if let Some(left) = left {
                self.is_opposite[left.lowest] = true;
            }
        }
        let Some(mut conflict) = self.conflicts.pop() else { return };
        for side in 0..2 {
            let Some(Bundle { highest, lowest }) = conflict[side] else { continue };
            let remaining =
                std::iter::successors(Some(highest), |&edge| self.follows[edge]).find(|&edge| !ends_here(edge));
            conflict[side] = remaining.map(|highest| Bundle { highest, lowest });
            if remaining.is_none() {
                self.follows[lowest] = conflict[1 - side].map(|other| other.lowest);
                self.is_opposite[lowest] = true;
            }
        }
        if self.low(branch) < tree.depths[tail] {
            self.follows[branch] =
                conflict.iter().flatten().map(|bundle| bundle.highest).max_by_key(|&edge| self.low(edge));
        }
        self.conflicts.push(conflict);
    }

    fn resolved(mut self) -> Vec<bool> {
        for first in 0..self.follows.len() {
            let chain: Vec<usize> = std::iter::successors(Some(first), |&edge| self.follows[edge]).collect();
            for pair in chain.windows(2).rev() {
                self.is_opposite[pair[0]] ^= self.is_opposite[pair[1]];
                self.follows[pair[0]] = None;
            }
        }
        self.is_opposite
    }
}
