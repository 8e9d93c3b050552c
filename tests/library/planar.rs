//! Embeddings are checked by Euler's formula, and refusals by construction.

use std::collections::BTreeSet;

use qipan::Groups;
use qipan_graph::planar::embedding;

use crate::support::Dice;

type Edges = BTreeSet<[u32; 2]>;

/// With the vertices shuffled. Any embedding is checked.
fn is_planar(vertices: u32, edges: &Edges, dice: &mut Dice) -> bool {
    let mut names: Vec<u32> = (0..vertices).collect();
    for last in 1..names.len() {
        names.swap(last, dice.below(last + 1));
    }
    let arcs = edges.iter().map(|edge| edge.map(|end| names[end as usize])).flat_map(|[a, b]| [(a, b), (b, a)]);
    let mut darts: BTreeSet<(u32, u32)> = arcs.collect();
    let Some(around) = embedding(&Groups::gather(names.len(), darts.iter().copied())) else { return false };
    assert_eq!(around.items().len(), darts.len());
    let next = |(from, to): (u32, u32)| {
        let own = &around[to as usize];
        (to, own[(own.iter().position(|&near| near == from).unwrap() + 1) % own.len()])
    };
    let mut component: Vec<u32> = (0..vertices).collect();
    for &(a, b) in &darts {
        let (old, new) = (component[a as usize], component[b as usize]);
        component.iter_mut().filter(|own| **own == old).for_each(|own| *own = new);
    }
    let joined: BTreeSet<u32> = darts.iter().map(|dart| dart.0).collect();
    let components: BTreeSet<u32> = joined.iter().map(|&vertex| component[vertex as usize]).collect();
    let edges = darts.len() / 2;
    let mut faces = 0;
    while let Some(mut dart) = darts.first().copied() {
        while darts.remove(&dart) {
            dart = next(dart);
        }
        faces += 1;
    }
    assert_eq!(joined.len() + faces, edges + 2 * components.len());
    true
}

#[test]
fn parts_of_triangulations_are_planar_and_a_whole_one_takes_no_more_edges() {
    let mut dice = Dice::new(33);
    for _ in 0..400 {
        let vertices = 5 + dice.below(30) as u32;
        let mut faces = vec![[0, 1, 2]; 2];
        for new in 3..vertices {
            let [a, b, c] = faces.swap_remove(dice.below(faces.len()));
            faces.extend([[a, b, new], [a, c, new], [b, c, new]]);
        }
        let all: Edges = faces.iter().flat_map(|&[a, b, c]| [[a, b], [a, c], [b, c]]).collect();
        let kept_in_ten = dice.pick(&[4, 6, 8, 10]);
        let some: Edges = all.iter().copied().filter(|_| dice.below(10) < kept_in_ten).collect();
        assert!(is_planar(vertices, &some, &mut dice), "{some:?}");
        let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| [a, b]));
        let absent: Vec<[u32; 2]> = pairs.filter(|edge| !all.contains(edge)).collect();
        let crowded: Edges = all.iter().copied().chain([dice.pick(&absent)]).collect();
        assert!(!is_planar(vertices, &crowded, &mut dice), "{crowded:?}");
    }
}

#[test]
fn random_graphs_get_a_true_embedding_or_none() {
    let mut dice = Dice::new(34);
    let mut planar = 0;
    for _ in 0..2000 {
        let vertices = 6 + dice.below(20);
        let mut vertex = || dice.below(vertices) as u32;
        let edges: Edges = (0..2 * vertices).map(|_| [vertex(), vertex()]).filter(|[a, b]| a != b).collect();
        planar += usize::from(is_planar(vertices as u32, &edges, &mut dice));
    }
    assert!((200..1800).contains(&planar), "{planar}");
}
