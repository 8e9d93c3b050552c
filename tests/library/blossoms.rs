//! Matchings with odd cycles: small ones against exhaustive search, and large ones by their proofs.

use qipan::{Algorithm, Graph, GraphGoal, Question, Verdict, Wrap, format};
use serde_json::json;

use crate::oracle::{Grid, SIDES, subsets};
use crate::support::{self, Dice, ask, checked, options, value, with};

fn random_edges(dice: &mut Dice, vertices: usize, edges: usize, reach: usize) -> Vec<(u32, u32)> {
    let edge = |_| {
        let from = dice.below(vertices);
        (from as u32, ((from + dice.below(reach)) % vertices) as u32)
    };
    (0..edges).map(edge).collect()
}

fn matching(vertices: usize, edges: Vec<(u32, u32)>) -> Question {
    Question::Graph(GraphGoal::Match, Graph::undirected(vertices, edges).unwrap())
}

#[test]
fn small_graphs() {
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let vertices = 1 + dice.below(11);
        let edges = random_edges(dice, vertices, seed as usize % 17, vertices);
        let meet = |a: &(u32, u32), b: &(u32, u32), same| {
            if same { a.0 == a.1 } else { [a.0, a.1].iter().any(|&end| end == b.0 || end == b.1) }
        };
        let most = subsets(&edges, meet).iter().map(Vec::len).max().unwrap();
        assert_eq!(
            value(&checked(&matching(vertices, edges), &options(Algorithm::Auto, false))),
            most as i128,
            "seed {seed}"
        );
    }
}

#[test]
fn nested_blossoms() {
    let mut regrown = 0;
    for seed in 0..600 {
        let dice = &mut Dice::new(seed);
        let vertices = 20 + dice.below(900);
        let (len, reach) = (vertices * dice.pick(&[12, 15, 20, 30]) / 10, dice.pick(&[5, 9, 20, vertices]));
        let answer =
            checked(&matching(vertices, random_edges(dice, vertices, len, reach)), &options(Algorithm::Auto, false));
        regrown += usize::from(answer.stats.iter().any(|&(name, amount)| name == "phases" && amount > 1));
    }
    assert!(regrown > 100);
}

#[test]
fn dominoes_round_an_odd_side() {
    let mut verdicts = std::collections::BTreeSet::new();
    for seed in 0..2000 {
        let dice = &mut Dice::new(seed);
        let is_small = seed % 8 > 0;
        let (height, width) = if is_small { (1 + dice.below(4), dice.pick(&[3, 5])) } else { (5 + dice.below(30), 31) };
        let rows =
            (0..height).map(|_| (0..width).map(|_| dice.pick(&['.', '.', '.', '.', '.', '*'])).collect()).collect();
        let grid = Grid { rows, wrap: dice.pick(&[Wrap::Cylinder, Wrap::Torus]) };
        let request = json!({"task": "tile", "shapes": "domino", "board": grid.text(&[]), "wrap": grid.wrap_name()});
        let answer = checked(&ask(&request), &options(Algorithm::Auto, false));
        if is_small {
            let beside = |from| {
                SIDES
                    .iter()
                    .filter_map(|&side| grid.open_step(from, side))
                    .map(|to| [from.min(to), from.max(to)])
                    .collect::<Vec<_>>()
            };
            let all: std::collections::BTreeSet<_> = grid.open().into_iter().flat_map(beside).collect();
            let packings =
                subsets(
                    &Vec::from_iter(all),
                    |a, b, same| if same { a[0] == a[1] } else { a.iter().any(|cell| b.contains(cell)) },
                );
            assert_eq!(value(&answer), packings.iter().map(Vec::len).max().unwrap() as i128, "{request}");
            let tilings = packings.iter().filter(|packing| 2 * packing.len() == grid.open().len()).count();
            assert_eq!(answer.unique, (tilings > 0).then_some(tilings == 1), "{request}");
            verdicts.insert(answer.unique);
        }
    }
    assert_eq!(verdicts.len(), 3);
}

#[test]
fn a_smaller_matching_has_no_proof() {
    let question = matching(6, vec![(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5)]);
    for barrier in [json!([]), json!([2]), json!([2, 4]), json!([2, 2])] {
        let claims =
            json!({"value": 2, "pairs": [[1, 2], [3, 4]], "proof": {"kind": "tutte-berge", "vertices": barrier}});
        let forged = with(&support::json(&question, &qipan::solve(&question).unwrap()), claims).to_string();
        assert!(matches!(
            qipan::verify(&question, &format::read_answer(&forged, &question).unwrap()),
            Ok(Verdict::Fault(_))
        ));
    }
}
