//! Boards too large for exhaustive search: the checker confirms each packing and each proof.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use qipan::{Algorithm, Control, Costs, Question, Status, Tile};
use serde_json::json;

use crate::support::*;

fn tile(shapes: &str, board: &str) -> qipan::Answer {
    let answer =
        checked(&ask(&json!({"task": "tile", "shapes": shapes, "board": board})), &options(Algorithm::Auto, false));
    assert!(answer.status == Status::Optimal && answer.proof.is_some(), "{shapes} on {board}");
    answer
}

#[test]
fn rectangles_that_repeat_a_block_are_tiled() {
    for (shapes, board, tiles) in
        [("T4", "40x40", 400), ("Y5", "50x35", 350), ("L4,S4", "26x44", 286), ("pentominoes", "35x61", 427)]
    {
        let answer = tile(shapes, board);
        assert_eq!((value(&answer), answer.complete, answer.unique), (tiles, Some(true), Some(false)), "{shapes}");
    }
    assert_eq!(tile("O4", "30x30").unique, Some(true));
}

#[test]
fn trominoes_tile_a_square_less_any_cell() {
    let dice = &mut Dice::new(0);
    for side in (22..60).filter(|side| side % 3 > 0) {
        let hole = (dice.below(side), dice.below(side));
        let answer = tile("L3", &drawn(side, side, |row, column| (row, column) != hole));
        assert_eq!(answer.complete, Some(true), "{side} less {hole:?}");
    }
}

#[test]
fn shading_proves_what_area_cannot() {
    for (shapes, board, tiles) in [("I4", "42x42", 440), ("O4", "31x45", 15 * 22)] {
        let answer = tile(shapes, board);
        assert_eq!(value(&answer), tiles);
        assert!(answer.reason.is_some());
    }
}

#[test]
fn blocks_agree_with_the_search_of_the_whole_board() {
    for seed in 0..20 {
        let dice = &mut Dice::new(seed);
        let shapes = dice.pick(&["L3,I3,domino", "L3,domino", "I3,domino"]);
        let board = drawn(7 + dice.below(3), 64 + dice.below(9), |_, _| dice.below(150) > 0);
        let question = ask(&json!({"task": "tile", "shapes": shapes, "board": board}));
        let [own, searched] =
            [Algorithm::Auto, Algorithm::Dlx].map(|algorithm| checked(&question, &options(algorithm, false)));
        assert_eq!(
            (own.value, own.complete, own.unique),
            (searched.value, searched.complete, searched.unique),
            "seed {seed}"
        );
    }
}

#[test]
fn exchanges_find_the_heaviest_dominoes() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let (rows, columns, most) = (1 + dice.below(14), 1 + dice.below(14), dice.pick(&[1, 5, 1_000_000]));
        let board = drawn(rows, columns, |_, _| dice.below(5) > 0);
        let mut tile = Tile::new("domino".parse().unwrap(), board.parse().unwrap());
        let weights: Vec<i64> = (0..rows * columns).map(|_| dice.between(0, most)).collect();
        tile.weights = Some(Costs::dense(rows, columns, weights).unwrap());
        let question = Question::Tile(tile);
        assert!(explained(&question).contains("exchanges"));
        let [own, general] =
            [Algorithm::Auto, Algorithm::KuhnMunkres].map(|algorithm| checked(&question, &options(algorithm, true)));
        assert_eq!(
            (own.value, own.structure, own.unique),
            (general.value, general.structure, general.unique),
            "seed {seed}"
        );
    }
}

#[test]
fn a_stopped_packing_keeps_the_windows_that_were_searched() {
    let dice = &mut Dice::new(0);
    let question = ask(&json!({"task": "tile", "shapes": "L3", "board": drawn(4000, 6, |_, _| dice.below(50) > 0)}));
    let after = |looks: u64| {
        let seen = AtomicU64::new(0);
        let control = Control::default().stop_when(move || seen.fetch_add(1, Relaxed) >= looks);
        let answer = qipan::solve_with(&question, &Default::default(), &control).unwrap();
        assert_eq!(qipan::value_of(&question, answer.solution.as_ref().unwrap()).ok(), answer.value);
        assert_eq!(answer.status, Status::Bounded);
        value(&answer)
    };
    let first = after(100);
    // A pass over the board is reported when it ends, so the last look before that report falls within the pass.
    let [looks, looks_in_pass] = [(); 2].map(|()| Arc::new(AtomicU64::new(0)));
    let (seen, noted, is_noted) = (looks.clone(), looks_in_pass.clone(), looks_in_pass.clone());
    let until_a_pass_ends = Control::default()
        .on_best(move |answer| {
            if value(&answer) > first && noted.load(Relaxed) == 0 {
                noted.store(seen.load(Relaxed), Relaxed);
            }
        })
        .stop_when(move || {
            looks.fetch_add(1, Relaxed);
            is_noted.load(Relaxed) > 0
        });
    qipan::solve_with(&question, &Default::default(), &until_a_pass_ends).unwrap();
    let later = after(looks_in_pass.load(Relaxed) - 1);
    assert!(0 < first && first < later, "{first}, then {later}");
}
