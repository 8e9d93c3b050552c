//! A Pfaffian orientation of a plane graph: round each face but one of a component, an odd number of edges go its way.
//!
//! The determinant of the skew matrix is then the square of the number of perfect matchings. It takes linear time.
//! Checked against the frontier count of domino tilings.

use qipan_core::Groups;

use super::Signs;

/// An edge from one of its ends, by its place among all the vertices' neighbours.
struct Darts {
    heads: Vec<u32>,
    reverses: Vec<usize>,
    /// The one that follows round the same face.
    nexts: Vec<usize>,
}

impl Darts {
    fn new(around: &Groups<u32>) -> Self {
        let mut darts = Self { heads: around.items().to_vec(), reverses: Vec::new(), nexts: Vec::new() };
        for (near, tail) in around.iter().zip(0..) {
            for &head in near {
                let (first, own) = (around.span(head as usize).start, &around[head as usize]);
                let place = own.iter().position(|&other| other == tail).expect("each edge is listed at both ends");
                darts.reverses.push(first + place);
                darts.nexts.push(first + (place + 1) % own.len());
            }
        }
        darts
    }

    fn face(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&dart| Some(self.nexts[dart]).filter(|&next| next != first))
    }

    /// The edges that join each face to an earlier one, as darts of the later face. They form a tree in each component.
    fn tree_of_faces(&self) -> Vec<usize> {
        let mut is_seen = vec![false; self.heads.len()];
        let mut is_new_face =
            |dart: usize| !is_seen[dart] && self.face(dart).all(|own| !std::mem::replace(&mut is_seen[own], true));
        let mut tree = Vec::new();
        for root in 0..self.heads.len() {
            let mut pending = Vec::from_iter(is_new_face(root).then_some(root));
            while let Some(face) = pending.pop() {
                for beyond in self.face(face).map(|dart| self.reverses[dart]).filter(|&dart| is_new_face(dart)) {
                    tree.push(beyond);
                    pending.push(beyond);
                }
            }
        }
        tree
    }
}

/// `around` has each vertex's neighbours in their order round it, in a drawing where no edges cross.
pub fn skew_matrix(around: &Groups<u32>) -> Signs {
    let darts = Darts::new(around);
    let mut goes_along: Vec<bool> = darts.reverses.iter().enumerate().map(|(dart, &reverse)| dart < reverse).collect();
    // Mending a face disturbs only the earlier one beside it.
    for dart in darts.tree_of_faces().into_iter().rev() {
        if darts.face(dart).filter(|&own| goes_along[own]).count() % 2 == 0 {
            goes_along.swap(dart, darts.reverses[dart]);
        }
    }
    let mut entries = darts.heads.iter().copied().zip(goes_along);
    let row = |near: &[u32]| {
        let mut row: Vec<(u32, bool)> = entries.by_ref().take(near.len()).collect();
        row.sort_unstable();
        row
    };
    around.iter().map(row).collect()
}
