//! Paths, loops and trees: every verb against trying all sets of steps, and the fast methods against the general sweep.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use qipan::{Algorithm, Answer, BigUint, Control, Costs, Options, Question, Status, Verdict};
use serde_json::{Value, json};

use crate::route_oracle::{Case, Steps, steps_of};
use crate::support::*;

fn solved(request: &Value, algorithm: Algorithm) -> Answer {
    let answer = qipan::solve_with(&ask(request), &options(algorithm, false), &Control::default());
    answer.unwrap_or_else(|error| panic!("{error}: {request}"))
}

fn counted(request: &Value) -> BigUint {
    solved(request, Algorithm::Auto).count.unwrap()
}

#[test]
fn counts_lists_and_samples_agree_with_every_set_of_steps() {
    let mut with_solutions = 0;
    for seed in 0..500 {
        let dice = &mut Dice::new(seed);
        let Some(case) = Case::random(dice, &["path", "path", "loop", "tree"], true) else { continue };
        let request = case.request(&format!("{}s", case.figure));
        let all = case.solutions();
        let size = |steps: &Steps| case.visited(steps).len();
        let of_size = |cells: Option<usize>| all.iter().filter(|steps| Some(size(steps)) == cells).count();
        let count = |more: Value| counted(&with(&request, more));
        assert_eq!(count(json!({})), all.len().into(), "{request}");
        assert_eq!(count(json!({"mod": 7})), (all.len() % 7).into(), "{request}");
        assert_eq!(count(json!({"pieces": "4"})), of_size(Some(4)).into(), "{request}");
        assert_eq!(count(json!({"maximum": true})), of_size(all.iter().map(size).max()).into(), "{request}");
        assert_eq!(count(json!({"minimum": true})), of_size(all.iter().map(size).min()).into(), "{request}");
        let by_size = solved(&with(&request, json!({"by_size": true})), Algorithm::Auto).by_size.unwrap();
        for (cells, number) in by_size.iter().enumerate() {
            assert_eq!(*number, of_size(Some(cells)).into(), "{request}");
        }
        let may_search = all.len() < 300;
        for algorithm in [Algorithm::Backtrack, Algorithm::Sat].into_iter().filter(|_| may_search) {
            assert_eq!(solved(&request, algorithm).count, Some(all.len().into()), "{algorithm:?}: {request}");
        }
        let question = ask(&request);
        let mut shown: Vec<Steps> = listed(&question, Algorithm::Auto).unwrap().iter().map(steps_of).collect();
        shown.sort();
        assert_eq!(shown, Vec::from_iter(BTreeSet::from_iter(all.clone())), "{request}");
        assert!(sampled(&question, seed, 3).iter().all(|solution| all.contains(&steps_of(solution))), "{request}");
        if !case.has_rule {
            let distinct = with(&request, json!({"distinct": true}));
            assert_eq!(counted(&distinct), case.classes(&all).into(), "{request}");
            assert_eq!(listed(&ask(&distinct), Algorithm::Auto).unwrap().len(), case.classes(&all), "{request}");
        }
        with_solutions += usize::from(all.len() > 1);
    }
    assert!(with_solutions >= 120, "{with_solutions}");
}

#[test]
fn the_best_path_or_loop_is_the_best_of_all() {
    let mut outcomes = BTreeMap::new();
    for seed in 0..1200 {
        let dice = &mut Dice::new(seed);
        let Some(case) = Case::random(dice, &["path", "loop"], false) else { continue };
        let [minimum, unique] = [dice.below(3) == 0, dice.below(3) == 0];
        let request = with(&case.request(case.figure), json!({"minimum": minimum, "unique": unique}));
        let Question::Route(mut route) = ask(&request) else { unreachable!() };
        let [rows, columns] = [case.grid.rows.len(), case.grid.rows[0].len()];
        let least_weight = dice.pick(&[None, None, Some(0), Some(3), Some(-4)]);
        let weights = Vec::from_iter(case.grid.spots().map(|_| least_weight.map_or(1, |least| dice.between(least, 5))));
        route.weights = least_weight.map(|_| Costs::dense(rows, columns, weights.clone()).unwrap());
        let worth = |steps: &Steps| case.visited(steps).iter().map(|at| weights[at.0 * columns + at.1]).sum::<i64>();
        let values: Vec<i64> = case.solutions().iter().map(worth).collect();
        let best = if minimum { values.iter().min() } else { values.iter().max() };
        let answer = checked(&Question::Route(route), &Options::default());
        assert_eq!(answer.integer(), best.map(|&best| best.into()), "{request} {weights:?}");
        assert_eq!(answer.status, if best.is_some() { Status::Optimal } else { Status::Infeasible }, "{request}");
        let optima = values.iter().filter(|&value| Some(value) == best).count();
        assert_eq!(answer.unique, (unique && optima > 0).then_some(optima == 1), "{request} {weights:?}");
        *outcomes.entry((best.is_some(), answer.proof.is_some())).or_insert(0) += 1;
    }
    assert!(outcomes.len() == 4 && outcomes.values().all(|&cases| cases >= 40), "{outcomes:?}");
}

#[test]
fn the_table_of_plugs_agrees_with_the_reachable_states() {
    let mut by_plugs = 0;
    for seed in 0..70 {
        let dice = &mut Dice::new(seed);
        let [rows, columns] = dice.pick(&[[7, 7], [7, 9], [8, 7], [8, 8], [10, 10]]);
        let mut cells = vec![vec!['.'; columns]; rows];
        for _ in 0..dice.pick(&[0, 1, 2, 6]) {
            cells[dice.below(rows)][dice.below(columns)] = dice.pick(&['*', '*', '@']);
        }
        let on_rim = |dice: &mut Dice| match dice.below(4) {
            0 => (dice.below(rows), dice.pick(&[0, columns - 1])),
            _ => (dice.pick(&[0, rows - 1]), dice.below(columns)),
        };
        let ends = (dice.below(3) > 0).then(|| [on_rim(dice), on_rim(dice)]);
        for &(row, column) in ends.iter().flatten() {
            cells[row][column] = '.';
        }
        let spelt = ends.map(|[from, to]| format!("{},{}:{},{}", from.0 + 1, from.1 + 1, to.0 + 1, to.1 + 1));
        let request = json!({
            "task": if ends.is_some() { "paths" } else { "loops" },
            "board": serde_json::to_string(&Vec::from_iter(cells.iter().map(String::from_iter))).unwrap(),
            "fixed": "@",
            "ends": Vec::from_iter(spelt),
            "visit_all": dice.below(3) == 0,
            "mod": dice.pick(&[None, None, Some(1_000_000_007u64), Some(1 << 63), Some(1)]),
        });
        assert_eq!(Some(counted(&request)), solved(&request, Algorithm::Sparse).count, "{request}");
        by_plugs += usize::from(explained(&ask(&request)).contains("pair the plugs"));
    }
    assert!(by_plugs >= 40, "{by_plugs}");
}

#[test]
fn known_counts() {
    let corners = |board: &str| json!({"task": "paths", "board": board, "ends": ["1,1:-1,-1"]});
    for (request, count) in [
        (json!({"task": "paths", "board": "7x7", "visit_all": true, "ends": ["1,1:7,1"]}), "88418"),
        (json!({"task": "loops", "board": "12x12", "visit_all": true}), "1076226888605605706"),
        (json!({"task": "loops", "board": "6x6", "visit_all": true, "piece": "knight"}), "9862"),
        (json!({"task": "colourings", "board": "4x4", "connected": ["1"]}), "11507"),
        (json!({"task": "trees", "board": "6x6"}), "32565539635200"),
        (corners("13x13"), "64528039343270018963357185158482118"),
        (corners("1x1"), "1"),
        (with(&corners("31x31"), json!({"minimum": true})), "118264581564861424"),
    ] {
        assert_eq!(counted(&request).to_string(), count, "{request}");
    }
}

#[test]
fn strips_agree_with_each_board_alone() {
    let families = [
        json!({"task": "paths", "ends": ["1,1:-1,-1"]}),
        json!({"task": "paths", "ends": ["2,1:-2,2", "1,2:-1,-1"], "visit_all": true}),
        json!({"task": "paths"}),
        json!({"task": "loops", "piece": "king", "visit_all": true}),
        json!({"task": "loops", "many": true, "wrap": "cylinder"}),
        json!({"task": "trees"}),
        json!({"task": "trees", "many": true}),
        json!({"task": "colourings", "connected": ["0,1"]}),
        json!({"task": "covers", "piece": "wazir", "connected": ["king: 1"]}),
    ];
    for family in &families {
        for size in ["nx3", "3xn"] {
            let sequence = with(family, json!({"board": size, "from": 4, "terms": 30, "recurrence": true}));
            let answer = solved(&sequence, Algorithm::Auto);
            assert!(answer.recurrence.unwrap().proved, "{sequence}");
            let alone = |n: u64, algorithm| {
                let board = size.replace('n', &n.to_string());
                solved(&with(family, json!({"board": board, "mod": 1_000_000_007})), algorithm).count.unwrap()
            };
            for (n, term) in answer.terms.unwrap().into_iter().step_by(7) {
                assert_eq!(term % 1_000_000_007u32, alone(n, Algorithm::Sparse), "{n}: {sequence}");
            }
            assert_eq!(alone(2_101, Algorithm::Auto), alone(2_101, Algorithm::Sparse), "{sequence}");
        }
    }
}

#[test]
fn sampled_trees_are_even() {
    let mut tally = BTreeMap::new();
    for tree in sampled(&ask(&json!({"task": "trees", "board": "2x3"})), 1, 3_000) {
        *tally.entry(steps_of(&tree)).or_insert(0) += 1;
    }
    assert!(tally.len() == 15 && tally.values().all(|times| (150..250).contains(times)), "{tally:?}");
}

#[test]
fn large_tours_are_found_and_checked() {
    let is_hole = |row: usize, column: usize| row % 13 == 6 && [7, 8, 31, 32].contains(&column);
    let with_holes = drawn(60, 60, |row, column| !is_hole(row, column));
    for (request, cells) in [
        (json!({"task": "loop", "board": "100x100", "piece": "knight", "visit_all": true}), 10_000),
        (json!({"task": "loop", "board": with_holes, "visit_all": true}), 3_580),
        (json!({"task": "loop", "board": "61x61"}), 3_720),
        (json!({"task": "path", "board": "61x61", "piece": "knight"}), 3_721),
        (json!({"task": "path", "board": "60x60", "ends": ["1,1:-1,-1"]}), 3_599),
        (json!({"task": "loop", "board": "31x31", "piece": "king", "visit_all": true}), 961),
    ] {
        let answer = checked(&ask(&request), &Options::default());
        assert_eq!((answer.status, answer.integer(), answer.proof.is_some()), (Status::Optimal, Some(cells), true));
    }
}

#[test]
fn annealing_keeps_a_route_legal_and_gains_on_boards_too_large_to_prove() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        let board = drawn(20, 20, |row, column| [0, 19].contains(&row) || column % 9 == 0 || dice.below(8) > 0);
        let ends = dice.pick(&[&[][..], &["1,1:-1,-1"], &["1,1:1,-1", "-1,1:-1,-1"]]);
        let task = if ends.is_empty() && seed % 2 == 0 { "loop" } else { "path" };
        let request = json!({"task": task, "board": board, "ends": ends, "piece": dice.pick(&["wazir", "king"])});
        let Question::Route(route) = ask(&request) else { unreachable!() };
        let weights = Vec::from_iter((0..400).map(|_| dice.between(-9, 9)));
        let welcome: i64 = weights.iter().filter(|&&weight| weight > 0).sum();
        let question = Question::Route(route.with_weights(Costs::dense(20, 20, weights).unwrap()));
        let rounds = Arc::new(AtomicUsize::new(0));
        let reported = rounds.clone();
        let control = Control::default()
            .on_best(move |_| _ = reported.fetch_add(1, Relaxed))
            .settle_when(move || rounds.load(Relaxed) > 5);
        let answer = qipan::solve_with(&question, &Options::default(), &control).unwrap();
        assert!(!matches!(qipan::verify(&question, &answer).unwrap(), Verdict::Fault(_)), "{request}");
        assert!(value(&answer) > i128::from(welcome) / 5, "{} of {welcome}: {request}", value(&answer));
    }
}

#[test]
fn a_board_too_wide_for_any_table_is_refused_at_once() {
    for (request, error) in [
        (json!({"task": "loops", "board": "1100x1100", "mod": 7}), "1100 wide"),
        (json!({"task": "paths", "board": "101x101"}), "even the fewest states"),
    ] {
        assert!(qipan::solve(&ask(&request)).unwrap_err().to_string().contains(error), "{request}");
    }
}

/// Rooms at the odd places, joined by a random tree, and by so many further doors.
fn maze(dice: &mut Dice, rooms: usize, further_doors: usize) -> String {
    let side = 2 * rooms + 1;
    let mut doors = BTreeSet::new();
    for (row, column) in (1..side).step_by(2).flat_map(|row| (1..side).step_by(2).map(move |column| (row, column))) {
        let goes_up = column == 1 || (row > 1 && dice.below(2) == 0);
        doors.extend(((row, column) != (1, 1)).then(|| if goes_up { (row - 1, column) } else { (row, column - 1) }));
    }
    doors.extend((0..further_doors).map(|_| (2 * dice.below(rooms - 1) + 2, 2 * dice.below(rooms) + 1)));
    drawn(side, side, |row, column| (row % 2, column % 2) == (1, 1) || doors.contains(&(row, column)))
}

#[test]
fn a_maze_is_swept_along_its_corridors() {
    for seed in 0..6 {
        let board = maze(&mut Dice::new(seed), 30, seed as usize);
        for request in
            [json!({"task": "paths", "board": board, "ends": ["2,2:-2,-2"]}), json!({"task": "loops", "board": board})]
        {
            assert_eq!(Some(counted(&request)), solved(&request, Algorithm::Sat).count, "{request}");
        }
    }
    let board = maze(&mut Dice::new(0), 8, 0);
    let longest = checked(&ask(&json!({"task": "path", "board": board})), &Options::default());
    assert_eq!(
        longest.value,
        solved(&json!({"task": "paths", "board": board, "maximum": true}), Algorithm::Auto).value
    );
}

#[test]
fn a_route_is_read_as_a_list_or_as_a_numbered_grid() {
    let question = ask(&json!({"task": "loop", "board": "2x3"}));
    let read = |text: &str| qipan::format::read_solution(text, &question).unwrap();
    assert_eq!(read("1 2 .\n4 3 ."), read("(1,1) (1,2) (2,2) (2,1) (1,1)"));
    assert_eq!(qipan::value_of(&question, &read("1 1\n1 2\n2 2\n2 1")).unwrap(), 4.into());
}

#[test]
fn an_impossible_route_gets_a_short_reason() {
    for (request, reason) in [
        (json!({"task": "loop", "board": "5x5"}), "13 cells of one shade cannot alternate with 12"),
        (json!({"task": "loop", "board": "...\n..#"}), "(1,3) is a dead end"),
        (json!({"task": "loop", "board": "..#\n...\n#.."}), "through (2,2), which cannot be visited twice"),
        (json!({"task": "path", "board": "...\n#.#"}), "lie in three dead ends"),
        (json!({"task": "path", "board": ".#.", "ends": ["1,1:1,3"]}), "no steps lead from (1,1) to (1,3)"),
    ] {
        let answer = checked(&ask(&with(&request, json!({"visit_all": true}))), &Options::default());
        assert!(answer.reason.as_deref().is_some_and(|own| own.contains(reason)), "{answer:?}");
    }
}

#[test]
fn the_checker_finds_each_kind_of_fault() {
    let longest = ask(&json!({"task": "loop", "board": "3x3"}));
    let between = ask(&json!({"task": "path", "board": "2x2", "ends": ["1,1:1,2"], "visit_all": true}));
    let shortest = ask(&json!({"task": "path", "board": "2x2", "ends": ["1,1:1,2"], "minimum": true}));
    let long_way = json!([[[0, 0], [1, 0], [1, 1], [0, 1]]]);
    let square = [[0, 0], [0, 1], [1, 1], [1, 0]];
    let infeasible = json!({"status": "infeasible", "value": null, "paths": null});
    for (question, edits, fault) in [
        (&longest, json!({"paths": [square], "value": 4}), "the proof gives the bound 8"),
        (&longest, json!({"paths": [[[0, 0], [0, 1], [0, 2]]]}), "cannot step from (1,3) to (1,1)"),
        (&longest, json!({"paths": [[[0, 0], [0, 1]]]}), "3 cells or more"),
        (&longest, json!({"paths": [[[0, 0], [0, 1], [0, 0], [1, 0]]]}), "twice"),
        (&longest, json!({"paths": []}), "0 loops"),
        (&longest, infeasible, "allows a solution of 8 cells"),
        (
            &shortest,
            json!({"paths": long_way, "value": 4, "proof": {"kind": "distances", "cells": [[[0, 0], 1]]}}),
            "beats",
        ),
        (
            &shortest,
            json!({"paths": long_way, "value": 4, "proof": {"kind": "distances", "cells": []}}),
            "too far away",
        ),
        (&between, json!({"paths": [square]}), "no path leads from (1,1) to (1,2)"),
        (&between, json!({"paths": [[[0, 0], [0, 1]]]}), "(2,1) must be visited"),
    ] {
        let verdict = edited_verdict(question, edits);
        assert!(matches!(&verdict, Verdict::Fault(own) if own.contains(fault)), "{verdict:?}, not {fault}");
    }
}

#[test]
fn senseless_routes_are_refused() {
    for (more, error) in [
        (json!({"ends": ["0,0:2,2"]}), "ends count from 1"),
        (json!({"ends": ["1,1"]}), "not a pair of ends"),
        (json!({"ends": ["1,1:4,1"]}), "off the 3x3 board"),
        (json!({"ends": ["1,1:2,2"]}), "not an open cell"),
        (json!({"ends": ["1,1:1,2", "1,2:3,3"]}), "cannot both end at (1,2)"),
        (json!({"piece": "rook"}), "a move of a leaper"),
        (json!({"many": true}), "does not apply"),
    ] {
        let request = with(&json!({"task": "paths", "board": "...\n.#.\n..."}), more);
        let refusal = try_ask(&request).and_then(|question| qipan::solve(&question)).unwrap_err().to_string();
        assert!(refusal.contains(error), "{refusal}");
    }
}
