//! The special samplers: they number solutions as the sweep does, or are tested for uniformity.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use qipan::{Algorithm, Cell, Question, Solution};
use serde_json::json;

use crate::support::*;

fn by_sweep(question: &Question, seed: u64, size: usize) -> Vec<Solution> {
    let mut all = Vec::new();
    let keep = |solution| {
        all.push(solution);
        if all.len() < size { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    qipan::sample_with(question, seed, &options(Algorithm::Sparse, false), &Default::default(), keep).unwrap();
    all
}

/// Pearson's statistic must lie within five standard deviations of its mean.
fn assert_uniform<K: Ord>(draws: impl Iterator<Item = K>, kinds: usize) {
    let mut times = BTreeMap::new();
    for draw in draws {
        *times.entry(draw).or_insert(0.0) += 1.0;
    }
    assert_eq!(times.len(), kinds);
    let expected = times.values().sum::<f64>() / kinds as f64;
    let statistic: f64 = times.values().map(|times| (times - expected).powi(2) / expected).sum();
    let freedom = (kinds - 1) as f64;
    assert!((statistic - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(), "{statistic} for {kinds} kinds");
}

fn dominoes(board: &str) -> Question {
    ask(&json!({"task": "tilings", "shapes": "domino", "board": board}))
}

#[test]
fn the_determinant_gives_each_seed_the_sweeps_tiling() {
    let mut tilings = 0;
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        let (rows, columns) = (2 * (9 + dice.below(2)), 18 + dice.below(3));
        let is_gap: Vec<bool> = (0..rows * columns).map(|_| dice.below(7) == 0).collect();
        // Single holes far apart change the signs of the cycles round them.
        let singles = [(4, 5), (11, 11 + usize::from(seed == 0))];
        let board = drawn(rows, columns, |row, column| {
            let is_near_single = singles.iter().any(|single| single.0 / 2 == row / 2 && single.1 == column);
            let is_single = singles.contains(&(row, column));
            if is_near_single { !is_single } else { !is_gap[row / 2 * columns + column] }
        });
        let own = sampled(&dominoes(&board), seed, 3);
        assert_eq!(own, by_sweep(&dominoes(&board), seed, 3), "seed {seed}");
        tilings += own.len();
    }
    assert!(tilings >= 24, "{tilings}");
}

#[test]
fn large_boards_get_whole_tilings() {
    let aztec = drawn(64, 64, |row, column| (2 * row + 1).abs_diff(64) + (2 * column + 1).abs_diff(64) <= 64);
    let with_holes = drawn(40, 40, |row, column| (row / 2 * 7 + column * 3) % 11 > 0);
    for board in ["36x70", "64x36", &aztec, &with_holes] {
        let open: qipan::Board = board.parse().unwrap();
        let cells = (0..open.rows() as u32)
            .flat_map(|row| (0..open.columns() as u32).map(move |column| Cell::from((row, column))));
        let cells: Vec<Cell> = cells.filter(|&cell| open.terrain(cell) == Some(qipan::Terrain::Open)).collect();
        let tilings = sampled(&dominoes(board), 1, 2);
        assert_ne!(tilings[0], tilings[1]);
        for tiling in tilings {
            let Solution::Tiles(tiles) = tiling else { panic!("not tiles") };
            assert!(
                tiles
                    .iter()
                    .all(|tile| tile[0].row.abs_diff(tile[1].row) + tile[0].column.abs_diff(tile[1].column) == 1)
            );
            let mut covered: Vec<Cell> = tiles.iter().flatten().copied().collect();
            covered.sort_unstable();
            assert_eq!(covered, cells);
        }
    }
    assert_eq!(sampled(&dominoes(&drawn(50, 50, |row, column| row + column > 0 && row + column < 98)), 1, 1), []);
}

fn cells(solution: Solution) -> Vec<Cell> {
    let Solution::Cells(cells) = solution else { panic!("not cells") };
    cells
}

#[test]
fn blind_draws_of_pieces_are_uniform() {
    // Every column stays under way from the top of the board to the bottom, in any order of sweeping.
    let board = drawn(70, 70, |row, column| {
        (column + 70 - row) % 70 < 1 || (row * 29 + 3) % 70 == column || row == 0 || row == 69
    });
    let request = json!({"task": "placements", "piece": "queen", "board": board, "pieces": "1"});
    let kinds = board.matches('.').count();
    assert_uniform(sampled(&ask(&request), 2, 30 * kinds).into_iter().map(cells), kinds);

    // By symmetry, the first of 40 rooks stands in each column equally often.
    let rooks = ask(&json!({"task": "placements", "piece": "rook", "board": "40x40", "pieces": "40"}));
    assert_uniform(sampled(&rooks, 3, 2000).into_iter().map(|rooks| cells(rooks)[0].column), 40);

    // On a torus, a second king is equally likely at each step that is no attack.
    let kings = ask(&json!({"task": "placements", "piece": "king", "board": "34x34", "wrap": "torus", "pieces": "2"}));
    let step = |kings: Solution| {
        let [a, b] = cells(kings)[..] else { panic!("not two") };
        let [forth, back] = [(a, b), (b, a)].map(|(a, b)| ((34 + b.row - a.row) % 34, (34 + b.column - a.column) % 34));
        // A step that is its own reverse comes half as often.
        (forth != back).then(|| forth.min(back))
    };
    assert_uniform(sampled(&kings, 4, 15_000).into_iter().filter_map(step), (34 * 34 - 9 - 3) / 2);
}

#[test]
fn colourings_in_many_colours_are_uniform_up_to_renaming() {
    let colourings = |board: &str, colours: u8| {
        ask(&json!({"task": "colourings", "board": board, "colours": colours, "up_to_renaming": true}))
    };
    assert_eq!(sampled(&colourings("4x4", 16), 0, 5).len(), 5);
    // The partitions of five cells, each of which has over 10^8 colourings on average.
    assert_uniform(sampled(&colourings("1x5", 120), 1, 2000).into_iter().map(|solution| format!("{solution:?}")), 52);
}
