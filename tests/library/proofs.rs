//! What the checker makes of proofs and claims that no solver would write.

use qipan::{
    Assign, Board, Cell, Costs, Graph, GraphGoal, Hand, Name, Place, Question, Scope, Shape, Solution, Tile, TileSet,
    Verdict, Vertex, Wrap, format,
};
use serde_json::{Value, json};

use crate::oracle::Grid;
use crate::support::{self, Dice, ask, edited_verdict, with};

const UNFIT: &str = "this kind of proof does not fit the question";

/// The bound that the checker reads from a proof, or else its fault.
fn bound(question: &Question, proof: Value) -> String {
    let fault = match edited_verdict(question, json!({"proof": proof, "unique": null})) {
        Verdict::Valid => return qipan::solve(question).unwrap().value.unwrap().to_string(),
        Verdict::Fault(fault) => fault,
        other => panic!("{other:?}"),
    };
    match fault.strip_prefix("the proof gives the bound ") {
        Some(rest) => rest.split_once(',').unwrap().0.into(),
        None => fault.to_string(),
    }
}

fn pair_of_cells(piece: &str, weights: Costs) -> Question {
    Question::Place(Place::new(piece.parse().unwrap(), "1x2".parse().unwrap()).with_weights(weights))
}

fn tiles(shapes: &str, board: &str) -> Value {
    json!({"task": "tile", "shapes": shapes, "board": board})
}

#[test]
fn a_flow_charges_no_cell_past_its_weight() {
    let question = pair_of_cells("wazir", Costs::dense(1, 2, vec![2, 3]).unwrap());
    let by_flow = |amounts: &[i64]| {
        let arcs: Vec<Value> = amounts.iter().map(|amount| json!([[0, 0], [0, 1], amount])).collect();
        bound(&question, json!({"kind": "flow", "flow": arcs}))
    };
    assert_eq!(by_flow(&[]), "5");
    assert_eq!(by_flow(&[1]), "4");
    assert_eq!(by_flow(&[1, 1]), "3");
    assert_eq!(by_flow(&[2, 1]), "the flow at (1,1) is 3, more than its weight");
}

#[test]
fn a_proof_that_counts_pieces_says_nothing_of_weights() {
    let question = pair_of_cells("rook", Costs::dense(1, 2, vec![1, 1]).unwrap());
    for proof in [
        json!({"kind": "segments", "segments": [{"start": [0, 0], "step": [0, 1], "length": 2}]}),
        json!({"kind": "pairs", "pairs": [[[0, 0], [0, 1]]], "singles": []}),
        json!({"kind": "totals", "group": "row"}),
    ] {
        assert_eq!(bound(&question, proof), UNFIT);
    }
}

#[test]
fn lines_and_cliques_follow_the_piece() {
    let rooks = ask(&json!({"piece": "rook", "board": ".*\n*."}));
    let diagonal = json!({"kind": "segments", "segments": [{"start": [0, 0], "step": [1, 1], "length": 2}]});
    assert!(bound(&rooks, diagonal).contains("which is not allowed"));
    let clique = json!({"kind": "cliques", "cliques": [[[0, 0], [1, 1]]], "prices": [1], "scale": 1});
    assert!(bound(&rooks, clique).contains("do not attack each other"));

    let queens = ask(&json!({"piece": "queen", "board": "2x4"}));
    let cells = json!([[0, 0], [0, 1], [0, 2], [0, 3], [1, 0]]);
    let clique = json!({"kind": "cliques", "cliques": [cells], "prices": [1], "scale": 1});
    assert!(bound(&queens, clique).contains("groups (2,1) with (1,3)"));
}

#[test]
fn prices_are_scaled_and_floats_keep_their_tolerance() {
    let priced = |price: Value, scale: u64| json!({"kind": "cliques", "cliques": [[[0, 0], [0, 1]]], "prices": [price], "scale": scale});
    let floats = pair_of_cells("wazir", Costs::dense(1, 2, vec![0.5, 1.5]).unwrap());
    assert_eq!(bound(&floats, priced(json!(10.0), 4)), "2.5");
    assert_eq!(bound(&floats, priced(json!(1500.0 - 1e-7), 1000)), "1.5");
    assert!(bound(&floats, priced(json!(1500.0 - 1e-6), 1000)).contains("do not pay"));

    let integers = pair_of_cells("wazir", Costs::dense(1, 2, vec![2, 3]).unwrap());
    assert_eq!(bound(&integers, priced(json!(19), 4)), "4");
    let good = support::json(&integers, &qipan::solve(&integers).unwrap());
    let text = with(&good, json!({"proof": priced(json!("huge"), 1)})).to_string();
    let answer = format::read_answer(&text.replace("\"huge\"", &(1_u128 << 95).to_string()), &integers).unwrap();
    assert!(matches!(qipan::verify(&integers, &answer).unwrap(), Verdict::Fault(fault) if fault.contains("past 2^94")));
}

#[test]
fn each_proof_for_tiles_gives_its_own_bound() {
    let area = || json!({"kind": "area"});
    let dominoes = ask(&tiles("domino", "3x4"));
    let neighbours = json!([[0, 1], [1, 0], [1, 2], [0, 3]]);
    assert_eq!(bound(&dominoes, json!({"kind": "crowded", "cells": [[0, 0], [0, 2]], "neighbours": neighbours})), "7");
    assert_eq!(bound(&dominoes, json!({"kind": "barrier", "cells": [[1, 1], [1, 2]]})), "7");
    assert_eq!(bound(&ask(&tiles("I4:3,domino:1", "5x5")), area()), "14");

    let shape_price = json!({"kind": "prices", "cells": [[[0, 0], 1]], "shapes": [3], "scale": 1});
    assert_eq!(bound(&ask(&tiles("I3:2", "3x3")), shape_price.clone()), "7");
    let cover = ask(&json!({"task": "cover", "piece": "king", "board": "3x3"}));
    assert_eq!(bound(&cover, shape_price), UNFIT);

    let fewest = |board| ask(&with(&tiles("I3,domino", board), json!({"fewest": true})));
    assert_eq!(bound(&fewest("1x6"), area()), "2");
    assert_eq!(bound(&fewest("1x7"), area()), "3");
    assert_eq!(bound(&fewest("1x6"), json!({"kind": "barrier", "cells": []})), UNFIT);
}

#[test]
fn a_bound_lies_on_the_far_side_of_the_value() {
    let most = tiles("domino", "1x4");
    for (request, sound, unsound) in [(most.clone(), 3, 1), (with(&most, json!({"fewest": true})), 1, 3)] {
        let question = ask(&request);
        let bounded = |bound| edited_verdict(&question, json!({"status": "bounded", "bound": bound, "proof": null}));
        assert!(matches!(bounded(sound), Verdict::Unchecked(_)));
        assert!(matches!(bounded(unsound), Verdict::Fault(_)));
    }
}

#[test]
fn only_some_tilings_can_be_impossible() {
    let impossible = |more: Value| {
        let question = ask(&with(&tiles("domino:1", "1x2"), more));
        let answer = format::read_answer(r#"{"format": 1, "status": "infeasible", "reason": "why"}"#, &question);
        qipan::verify(&question, &answer.unwrap()).unwrap()
    };
    assert!(matches!(impossible(json!({"fewest": true})), Verdict::Unchecked(_)));
    assert!(matches!(impossible(json!({"use_all": true})), Verdict::Unchecked(_)));
    assert!(matches!(impossible(json!({})), Verdict::Fault(_)));
}

#[test]
fn a_tiling_is_taken_for_unique_only_if_it_is() {
    let claimed_unique =
        |question: &Question| edited_verdict(question, json!({"unique": true, "second": null, "second_shapes": null}));
    let mut accepted = 0;
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let grid = Grid::random(dice, 9);
        let shapes = dice.pick(&["domino", "domino,I3", "L3,domino", "L3:1,I3:1,domino:2"]);
        let request = with(&tiles(shapes, &grid.text(&[])), json!({"wrap": grid.wrap_name()}));
        let tilings = qipan::solve(&ask(&with(&request, json!({"task": "tilings"})))).unwrap().count.unwrap();
        if claimed_unique(&ask(&request)) == Verdict::Valid {
            assert_eq!(tilings, 1_u8.into(), "{request}");
            accepted += 1;
        }
    }
    assert!(accepted > 20, "{accepted}");

    let strip = ask(&tiles("domino", "1x6"));
    assert_eq!(claimed_unique(&strip), Verdict::Valid);
    // Tiles that are worth nothing could as well be left out.
    let Question::Tile(strip) = strip else { panic!("not tiles") };
    let worthless = Question::Tile(strip.with_weights(Costs::dense(1, 6, vec![1, 1, 1, 1, 1, -1]).unwrap()));
    let full = json!([[[0, 0], [0, 1]], [[0, 2], [0, 3]], [[0, 4], [0, 5]]]);
    let edits = json!({"tiles": full, "shapes": null, "complete": true, "reason": null, "unique": true});
    assert!(matches!(edited_verdict(&worthless, edits), Verdict::Unchecked(_)));
    assert!(matches!(claimed_unique(&ask(&json!({"piece": "rook", "board": "2x2"}))), Verdict::Unchecked(_)));
}

#[test]
fn tiles_that_fit_two_shapes_share_out_the_copies() {
    // Round a cylinder of three columns, a row is either shape. A column is only the first.
    let shape = |name, gap: u32| Shape::new(name, &[0, 1, 2].map(|at| Cell { row: 0, column: at * gap })).unwrap();
    let shapes = TileSet::new(vec![shape("tight", 1).with_copies(1), shape("loose", 2).with_copies(1)]);
    let question = Question::Tile(Tile::new(shapes, "5x3".parse::<Board>().unwrap().wrapped(Wrap::Cylinder)));
    let row = |row| [0, 1, 2].map(|column| Cell { row, column });
    let column = |column| [2, 3, 4].map(|row| Cell { row, column });
    let is_legal =
        |laid: &[[Cell; 3]]| qipan::value_of(&question, &Solution::Tiles(laid.iter().copied().collect())).is_ok();
    assert!(is_legal(&[row(0), row(1)]));
    assert!(is_legal(&[row(0), column(0)]));
    assert!(!is_legal(&[row(0), column(0), column(1)]));
    assert!(!is_legal(&[row(0), column(0), row(1)]));

    // A row that has made room once cannot make room again.
    let spare = TileSet::new(vec![shape("tight", 1).with_copies(1), shape("loose", 2).with_copies(2)]);
    let roomy = Question::Tile(Tile::new(spare, question.board().unwrap().clone()));
    let two_columns = Solution::Tiles([row(0), column(0), column(1)].into_iter().collect());
    assert!(qipan::value_of(&roomy, &two_columns).is_err());

    let renamed = json!({"tiles": [[[0, 0], [0, 1], [0, 2]], [[1, 0], [1, 1], [1, 2]]], "shapes": ["tight", "loose"]});
    let with_second = |names: [&str; 2]| {
        let second = json!({"second": renamed["tiles"], "second_shapes": names, "unique": false});
        edited_verdict(&question, with(&renamed, second))
    };
    assert_eq!(with_second(["loose", "tight"]), Verdict::Valid);
    assert!(matches!(with_second(["tight", "loose"]), Verdict::Fault(_)));
}

/// Arcs lead to later vertices, and mostly to near ones, so that chains share long paths.
fn random_dag(dice: &mut Dice, vertices: usize) -> (Graph, Vec<Vec<bool>>) {
    let mut arcs = Vec::new();
    let mut reaches = vec![vec![false; vertices]; vertices];
    for from in (0..vertices).rev() {
        for to in from + 1..vertices {
            if dice.below(2 * (to - from)) == 0 {
                arcs.push((from as u32, to as u32));
                reaches[from] = (0..vertices).map(|end| end == to || reaches[from][end] || reaches[to][end]).collect();
            }
        }
    }
    (Graph::new(vertices, vertices, arcs).unwrap(), reaches)
}

#[test]
fn chains_and_antichains_are_legal_just_as_the_transitive_closure_says() {
    const VERTICES: usize = 20;
    let name = |&vertex: &usize| Name::Index(vertex as u32);
    let mut legal = [0, 0];
    for seed in 0..600 {
        let dice = &mut Dice::new(seed);
        let (graph, reaches) = random_dag(dice, VERTICES);
        let is_legal = |goal, solution| qipan::value_of(&Question::Graph(goal, graph.clone()), &solution).is_ok();

        let mut chains: Vec<Vec<usize>> = vec![Vec::new(); 8];
        let leads_to = |from: usize, to: usize| reaches[from][to];
        for vertex in 0..VERTICES {
            let chain = &mut chains[dice.below(8)];
            if chain.last().is_none_or(|&last| leads_to(last, vertex) || dice.below(8) == 0) {
                chain.push(vertex);
            } else {
                chains.push(vec![vertex]);
            }
        }
        chains.retain(|chain| !chain.is_empty());
        let expected = chains.iter().flat_map(|chain| chain.windows(2)).all(|link| reaches[link[0]][link[1]]);
        let solution = Solution::Paths(chains.iter().map(|chain| chain.iter().map(name)).collect());
        assert_eq!(is_legal(GraphGoal::Chains, solution), expected, "seed {seed}");
        legal[0] += usize::from(expected);

        let ends = [dice.below(VERTICES / 2), VERTICES / 2 + dice.below(VERTICES / 2)];
        let expected = !reaches[ends[0]][ends[1]];
        let solution = Solution::Vertices(ends.iter().map(name).map(Vertex::Plain).collect());
        assert_eq!(is_legal(GraphGoal::Antichain, solution), expected, "seed {seed}");
        legal[1] += usize::from(expected);
    }
    assert!(legal.iter().all(|legal| (50..550).contains(legal)), "{legal:?}");
}

#[test]
fn each_goal_of_a_graph_has_a_proof_and_names_its_faults() {
    let fork = Graph::new(3, 2, vec![(0, 0), (1, 0), (2, 0), (2, 1)]).unwrap();
    let path = Graph::undirected(5, vec![(0, 1), (1, 2), (2, 3), (3, 4)]).unwrap();
    let sided = json!([{"side": "left", "name": 0}, {"side": "right", "name": 0}]);
    for (graph, edge, message) in [(fork, sided, "1 - 1"), (path, json!([0, 1]), "1 - 2")] {
        let verdict = |goal, edits| edited_verdict(&Question::Graph(goal, graph.clone()), edits);
        for goal in [GraphGoal::Match, GraphGoal::Cover, GraphGoal::Independent, GraphGoal::EdgeCover] {
            assert_eq!(verdict(goal, json!({})), Verdict::Valid);
        }
        assert_eq!(
            verdict(GraphGoal::Cover, json!({"vertices": []})),
            Verdict::Fault(format!("the cover misses the edge {message}").into())
        );
        assert_eq!(
            verdict(GraphGoal::Independent, json!({"vertices": edge})),
            Verdict::Fault(format!("the independent set has both ends of the edge {message}").into())
        );
    }
}

#[test]
fn a_vertex_is_found_by_its_name_or_else_its_position() {
    let edge = Graph::new(1, 1, vec![(0, 0)]).unwrap();
    let named = edge.clone().named(Hand::Left, vec!["7".into()]).unwrap();
    let matched = |graph: &Graph, left: u32| {
        edited_verdict(&Question::Graph(GraphGoal::Match, graph.clone()), json!({"pairs": [[left, 0]]}))
    };
    assert_eq!(matched(&named, 7), Verdict::Valid);
    assert!(matches!(matched(&named, 0), Verdict::Fault(_)));
    assert_eq!(matched(&edge, 1), Verdict::Fault("there is no left vertex 2".into()));
}

#[test]
fn a_true_second_solution_is_accepted() {
    let second = |question: Question, key: &str, first: Value, second: Value| {
        edited_verdict(&question, json!({key: first, "second": second, "unique": false}))
    };
    let line = |step: [i32; 2]| json!([{"start": [0, 0], "step": step, "length": 1}]);
    let lone_cell = Question::CoverLines("1x1".parse().unwrap());
    assert_eq!(second(lone_cell, "lines", line([0, 1]), line([1, 0])), Verdict::Valid);

    let edge = Graph::undirected(2, vec![(0, 1)]).unwrap();
    assert_eq!(second(Question::Graph(GraphGoal::Cover, edge), "vertices", json!([0]), json!([1])), Verdict::Valid);

    let free = Assign::new(Costs::dense(2, 2, vec![0; 4]).unwrap());
    for scope in [Scope::Full, Scope::Partial] {
        let question = Question::Assign(free.clone().with_scope(scope));
        assert_eq!(second(question, "pairs", json!([[0, 0], [1, 1]]), json!([[0, 1], [1, 0]])), Verdict::Valid);
    }
    // The pair costs just what its absence does.
    let mut even = Assign::new(Costs::dense(1, 1, vec![5]).unwrap());
    even.cost_limit = Some(5.into());
    for (value, pairs, other) in [(5, json!([[0, 0]]), json!([])), (0, json!([]), json!([[0, 0]]))] {
        let edits = json!({"value": value, "pairs": pairs, "second": other, "unique": false});
        assert_eq!(edited_verdict(&Question::Assign(even.clone()), edits), Verdict::Valid);
    }
}
