//! `optimal` and `Valid` are said only of what is so, at any scale.

use qipan::draw::Printer;
use qipan::judge::{Grade, grade};
use qipan::{Assign, Basis, Costs, ErrorKind, Graph, GraphGoal, Hand, Place, Question, Status, Verdict, Wrap, format};
use serde_json::{Value, json};

use crate::support::{self, Dice, checked, value};

const BILLION: i64 = 1_000_000_000;

fn weighted(piece: &str, side: usize, weights: Vec<i64>) -> Question {
    let mut place = Place::new(piece.parse().unwrap(), format!("{side}x{side}").parse().unwrap());
    place.weights = Some(Costs::dense(side, side, weights).unwrap());
    Question::Place(place)
}

fn is_fault(question: &Question, answer: &Value) -> bool {
    let answer = format::read_answer(&answer.to_string(), question).unwrap();
    matches!(qipan::verify(question, &answer).unwrap(), Verdict::Fault(_))
}

/// The heaviest way to go on from the queens in `columns`, with at most one a row.
fn heaviest_queens(side: usize, weights: &[i64], columns: &mut Vec<Option<usize>>) -> i128 {
    let row = columns.len();
    if row == side {
        return 0;
    }
    let mut best = 0;
    for column in (0..side).map(Some).chain([None]) {
        let attacks = |(above, other): (usize, &Option<usize>)| {
            column.zip(*other).is_some_and(|(own, other)| [0, row - above].contains(&own.abs_diff(other)))
        };
        if !columns.iter().enumerate().any(attacks) {
            let weight = column.map_or(0, |column| weights[row * side + column]);
            columns.push(column);
            best = best.max(i128::from(weight) + heaviest_queens(side, weights, columns));
            columns.pop();
        }
    }
    best
}

#[test]
fn large_nearly_tied_weights_get_the_exact_optimum() {
    let mut branched = 0;
    for seed in 0..24 {
        let dice = &mut Dice::new(seed);
        let side = dice.pick(&[7, 8]);
        let base = dice.pick(&[BILLION, BILLION * 1000, 1 << 61]);
        let weights: Vec<i64> = (0..side * side).map(|_| base + dice.between(0, 4)).collect();
        let expected = heaviest_queens(side, &weights, &mut Vec::new());
        let answer = checked(&weighted("queen", side, weights), &Default::default());
        assert_eq!((answer.status, value(&answer)), (Status::Optimal, expected), "seed {seed}");
        assert_ne!(answer.basis, Some(Basis::FloatingPointSearch));
        branched += usize::from(answer.stats.iter().any(|&(name, times)| name == "branchings" && times > 0));
    }
    assert!(branched >= 8, "only {branched} cases branched");
}

#[test]
fn one_unit_in_a_billion_counts() {
    let patterned = (0..64).map(|at| BILLION + (at / 8 * (at % 8) + at % 8) % 5).collect();
    assert_eq!(value(&checked(&weighted("queen", 8, patterned), &Default::default())), 8_000_000_019);

    let cornered = weighted("queen", 7, (0..49).map(|at| BILLION + i64::from(at == 0)).collect());
    let best = format::read_solution("[[0,0],[1,2],[2,4],[3,6],[4,1],[5,3],[6,5]]", &cornered).unwrap();
    let graded = grade(&cornered, &best, &Default::default(), &Default::default()).unwrap();
    assert_eq!(graded, Grade::Optimal(7_000_000_001.into()));
}

#[test]
fn a_tolerance_cannot_overflow() {
    let mut place = Place::new("rook".parse().unwrap(), "1x2".parse().unwrap());
    place.weights = Some(Costs::dense(1, 2, vec![1e300, 1.5]).unwrap());
    let empty = json!({
        "format": 1, "status": "optimal", "value": f64::MAX, "cells": [], "proof": {"kind": "flow", "flow": []}
    });
    assert!(is_fault(&Question::Place(place), &empty));

    let diagonal: Vec<(u32, u32)> = (0..2000).map(|at| (at, at)).collect();
    let mut assign = Assign::new(Costs::sparse(2000, 2000, &diagonal, vec![1e305; 2000]).unwrap());
    assign.maximize = true;
    let question = Question::Assign(assign);
    assert_eq!(qipan::solve(&question).unwrap_err().kind(), ErrorKind::Limit);
    let proof = json!({"kind": "potentials", "rows": vec![1e305; 2000], "columns": vec![0; 2000]});
    assert!(is_fault(
        &question,
        &json!({"format": 1, "status": "optimal", "value": 0, "pairs": diagonal, "proof": proof})
    ));
}

#[test]
fn one_solution_spelt_twice_is_not_a_second() {
    let with_second = |question: &Question, second: Value| {
        let mut answer = support::json(question, &qipan::solve(question).unwrap());
        assert!(!is_fault(question, &answer));
        answer["unique"] = json!(false);
        answer["second"] = second;
        answer
    };
    let lines = Question::CoverLines("1x3".parse().unwrap());
    assert!(is_fault(&lines, &with_second(&lines, json!([{"start": [0, 2], "step": [0, -1], "length": 3}]))));

    let lone = Graph::new(1, 1, Vec::new()).unwrap();
    let lone =
        [Hand::Left, Hand::Right].into_iter().fold(lone, |graph, side| graph.named(side, vec!["a".into()]).unwrap());
    let antichain = Question::Graph(GraphGoal::Antichain, lone);
    assert!(is_fault(&antichain, &with_second(&antichain, json!([{"side": "left", "name": "a"}]))));
}

#[test]
fn a_leaper_that_lands_on_itself_cannot_stand_though_it_also_rides() {
    for piece in ["wazir", "rook+wazir"] {
        let board = "3x1".parse::<qipan::Board>().unwrap().wrapped(Wrap::Cylinder);
        let question = Question::Place(Place::new(piece.parse().unwrap(), board));
        assert_eq!(value(&checked(&question, &Default::default())), 0, "{piece}");
    }
}

#[test]
fn a_bound_is_never_worded_as_the_answer() {
    for (request, value, proof, words) in [
        (
            json!({"task": "cover", "piece": "queen", "board": "13x13"}),
            7,
            json!({"kind": "prices", "cells": [[[0, 0], 4], [[5, 7], 5]], "shapes": [], "scale": 2}),
            "so it takes at least 5.",
        ),
        (
            json!({"task": "tile", "shapes": "I3,domino", "board": "3x5", "fewest": true}),
            6,
            json!({"kind": "area"}),
            "tiles below 5",
        ),
        (json!({"task": "tile", "shapes": "L3", "board": "3x5"}), 4, json!({"kind": "area"}), "no value above 5."),
        (
            json!({"piece": "queen", "board": "5x5"}),
            4,
            json!({"kind": "segments", "segments": []}),
            "6 queens cannot fit.",
        ),
    ] {
        let question = support::ask(&request);
        let stopped = json!({"format": 1, "status": "bounded", "value": value, "bound": 5, "proof": proof});
        let sentence =
            Printer::default().notes(&question, &format::read_answer(&stopped.to_string(), &question).unwrap());
        assert!(sentence.starts_with("Proof of the bound: ") && sentence.contains(words), "{sentence}");
    }
}
