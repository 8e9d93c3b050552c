//! Each of the checker's refusals, from a true answer with some keys replaced.

use qipan::{Assign, Costs, Graph, GraphGoal, Question, Scope, Verdict, format};
use serde_json::{Value, json};

use crate::support::{ask, edited_verdict, with};

#[track_caller]
fn assert_faults(question: &Question, cases: &[(Value, &str)]) {
    assert!(!matches!(edited_verdict(question, json!({})), Verdict::Fault(_)));
    for (edits, fault) in cases {
        let verdict = edited_verdict(question, edits.clone());
        assert!(matches!(&verdict, Verdict::Fault(found) if found.contains(fault)), "{fault}: {verdict:?}");
    }
}

/// The edits that claim there is no solution, by this proof.
fn infeasible(proof: Value) -> Value {
    json!({"status": "infeasible", "value": null, "pairs": null, "proof": proof})
}

#[test]
fn claims_beside_the_solution() {
    assert_faults(
        &ask(&json!({"piece": "rook", "board": "2x2"})),
        &[
            (json!({"bound": 2}), "a bound exactly when"),
            (json!({"status": "bounded"}), "a bound exactly when"),
            (json!({"status": "bounded", "bound": 1}), "past the bound"),
            (json!({"second": [[0, 0]]}), "another value"),
            (json!({"cells": [[0, 0], [1, 1]], "second": [[0, 1], [1, 0]], "unique": true}), "called unique"),
            (json!({"cells": [[0, 0], [1, 1]], "forced": [[0, 1]], "never": []}), "called forced"),
            (json!({"cells": [[0, 0], [1, 1]], "forced": [], "never": [[0, 0]]}), "in no optimum"),
            (json!({"complete": true}), "only a tiling has"),
            (json!({"reason": "why"}), "only a tiling has"),
            (json!({"status": "infeasible"}), "says something of a solution"),
            (json!({"status": "infeasible", "value": null, "cells": null, "proof": null}), "always has a solution"),
            (json!({"count": "2"}), "the answer is a count"),
        ],
    );
    assert_faults(
        &ask(&json!({"task": "placements", "piece": "rook", "board": "2x2"})),
        &[(json!({"status": "optimal"}), "the question is a count"), (json!({"count": null}), "has no count")],
    );
    for task in ["place", "cover"] {
        let question = ask(&json!({"task": task, "piece": "rook", "board": "R.\n..", "fixed": "R"}));
        assert_faults(&question, &[(json!({"cells": [[0, 1], [1, 0]]}), "the fixed piece at (1,1) is missing")]);
    }
    assert_faults(
        &ask(&json!({"task": "cover", "piece": "rook", "board": "R.\n..", "fixed": "R"})),
        &[(json!({"proof": {"kind": "apart", "cells": [[0, 1]]}}), "which a fixed piece covers")],
    );
}

#[test]
fn tilings_and_covers() {
    let dominoes = json!({"task": "tile", "shapes": "domino", "board": "1x4"});
    let crowded = json!({"proof": {"kind": "crowded", "cells": [[0, 1]], "neighbours": [[0, 0]]}});
    let shape_prices = |shapes: Value| json!({"proof": {"kind": "prices", "cells": [], "shapes": shapes, "scale": 1}});
    assert_faults(
        &ask(&dominoes),
        &[
            (json!({"complete": false}), "4 of 4 open cells are covered"),
            (json!({"reason": "why"}), "but this is one"),
            (json!({"shapes": ["domino", "L3"]}), "is not that shape"),
            (crowded.clone(), "the proof misses (1,3)"),
            (shape_prices(json!([1])), "only limited shapes"),
        ],
    );
    assert_faults(
        &ask(&with(&dominoes, json!({"shapes": "I3:2"}))),
        &[(crowded, "for plain dominoes"), (shape_prices(json!([1, 1])), "one each")],
    );
    let Question::Tile(tile) = ask(&dominoes) else { panic!("not tiles") };
    let weighted = Question::Tile(tile.with_weights(Costs::dense(1, 4, vec![1, 1, 1, 1]).unwrap()));
    assert_faults(&weighted, &[(json!({"proof": {"kind": "area"}}), "nothing about weights")]);

    assert_faults(
        &Question::CoverDominoes("1x3".parse().unwrap()),
        &[
            (json!({"tiles": [[[0, 0], [0, 1]], [[0, 2], [0, 3]]]}), "off the board"),
            (json!({"tiles": [[[0, 0], [0, 2]], [[0, 1]]]}), "not a domino"),
            (json!({"tiles": [[[0, 0], [0, 1], [0, 2]]]}), "not a domino"),
            (json!({"tiles": [[[0, 0], [0, 1]]]}), "misses the open cell (1,3)"),
            (json!({"status": "bounded", "bound": 2}), "never bounded"),
        ],
    );
}

#[test]
fn colourings() {
    let puzzle = |rules: Value| ask(&with(&json!({"task": "colour", "board": "..*"}), rules));
    let colours = |rows: Value| json!({"colours": rows, "second": null, "unique": null});
    let ones = || colours(json!([[1, 1, null]]));
    assert_faults(
        &puzzle(json!({"avoid": ["11"]})),
        &[
            (ones(), "a pattern to avoid appears"),
            (colours(json!([[0, 0]])), "is not 1x3"),
            (colours(json!([[0, 0, null], [0, 0, null]])), "is not 1x3"),
            (colours(json!([[0, null, null]])), "(1,2) has no colour"),
            (colours(json!([[0, 0, 0]])), "(1,3) has a colour"),
        ],
    );
    for (rules, fault) in [
        (json!({"run": ["2@row"]}), "(1,1)"),
        (json!({"block": ["1x2: sum < 2"]}), "breaks a rule"),
        (json!({"cell": ["wazir: same == 0"]}), "breaks a rule"),
        (json!({"line": ["row: next x == 1 ? -1 : 0"]}), "ruled out at (1,1)"),
        (json!({"line": ["row: next s + x < 2 ? s + x : -1"]}), "ruled out at (1,2)"),
        (json!({"tally": ["1x1: sum"], "total": "1"}), "add up to 2, not 1"),
    ] {
        assert_faults(&puzzle(rules), &[(ones(), fault)]);
    }
}

#[test]
fn exact_covers() {
    let problem = "a b | x\na x:red\nb x:red\nb x:blue\nx\nb x\na x\na".parse().unwrap();
    assert_faults(
        &Question::ExactCover(problem),
        &[
            (json!({"options": [0, 7]}), "no option 8"),
            (json!({"options": [0, 3]}), "has no primary item"),
            (json!({"options": [0, 2]}), "clash on \"x\""),
            (json!({"options": [4, 5]}), "clash on \"x\""),
            (json!({"options": [0]}), "no option covers \"b\""),
        ],
    );
}

#[test]
fn graphs() {
    let hall = |vertices: Value, neighbours: Value| {
        infeasible(json!({"kind": "hall", "side": "left", "vertices": vertices, "neighbours": neighbours}))
    };
    let fork = Graph::new(2, 1, vec![(0, 0), (1, 0)]).unwrap();
    let path = Graph::undirected(3, vec![(0, 2), (1, 2)]).unwrap();
    for (graph, hub) in [(fork.clone(), 0), (path.clone(), 2)] {
        assert_faults(
            &Question::Graph(GraphGoal::EdgeCover, graph),
            &[
                (hall(json!([0, 1]), json!([hub])), "only a vertex with no neighbour"),
                (hall(json!([]), json!([])), "as many neighbours as members"),
                (hall(json!([0]), json!([])), "the Hall set misses"),
                (json!({"pairs": [[0, hub]]}), "misses"),
            ],
        );
    }
    assert_faults(&Question::Graph(GraphGoal::Cover, fork), &[(json!({"vertices": [0]}), "needs its side")]);

    let cycle = Question::Graph(GraphGoal::Paths, Graph::new(2, 2, vec![(0, 1), (1, 0)]).unwrap());
    let claim = json!({"format": 1, "status": "optimal", "value": 1, "paths": [[0, 1]]});
    let claim = format::read_answer(&claim.to_string(), &cycle).unwrap();
    assert_eq!(qipan::verify(&cycle, &claim).unwrap(), Verdict::Fault("the graph has a cycle".into()));
}

#[test]
fn assignments() {
    let free = || Assign::new(Costs::dense(2, 2, vec![0; 4]).unwrap());
    let hall = json!({"side": "left", "vertices": [0, 1], "neighbours": [0, 1]});
    assert_faults(
        &Question::Assign(free()),
        &[
            (
                json!({"proof": {"kind": "potentials", "rows": [0, 0], "columns": [0, 0], "hall": hall}}),
                "only a partial",
            ),
            (infeasible(with(&hall, json!({"kind": "hall"}))), "as many neighbours as members"),
        ],
    );
    // Three rows lack a third column, but only two pairs are needed.
    let spare_row = json!({"kind": "hall", "side": "left", "vertices": [0, 1, 2], "neighbours": [0, 1]});
    assert_faults(
        &Question::Assign(Assign::new(Costs::dense(3, 2, vec![0; 6]).unwrap())),
        &[(infeasible(spare_row), "still allows 2 pairs")],
    );
    assert_faults(
        &Question::Assign(free().with_scope(Scope::Partial)),
        &[(json!({"pairs": [[0, 0]]}), "the proof allows 2"), (json!({"second": [[0, 0]]}), "fewer pairs")],
    );
    let mut roomy = free();
    roomy.row_capacities = Some(vec![2, 1]);
    roomy.column_capacities = Some(vec![2, 1]);
    assert_faults(
        &Question::Assign(roomy),
        &[
            (json!({"pairs": [[0, 0], [0, 0], [1, 1]]}), "chosen twice"),
            (json!({"pairs": [[0, 0], [1, 0], [1, 1]]}), "past its capacity of 1"),
        ],
    );
}
