//! The special methods for counts, against the general sweep, brute force and known values.

use std::collections::BTreeMap;

use qipan::{Algorithm, Answer, BigUint, Question};
use serde_json::{Value, json};

use crate::oracle::{self, Grid, PIECES};
use crate::support::*;

fn solved(question: &Question, algorithm: Algorithm) -> Answer {
    qipan::solve_with(question, &options(algorithm, false), &Default::default())
        .unwrap_or_else(|error| panic!("{error}: {question:?}"))
}

fn counted(request: Value) -> BigUint {
    solved(&ask(&request), Algorithm::Auto).count.unwrap()
}

/// How often `explain` has named each method.
struct Methods(BTreeMap<&'static str, usize>);

impl Methods {
    fn new(names: &[&'static str]) -> Self {
        Self(names.iter().map(|&name| (name, 0)).collect())
    }

    fn check_against_sweep(&mut self, request: &Value) -> Answer {
        let question = ask(request);
        let words = explained(&question);
        for (name, times) in &mut self.0 {
            *times += usize::from(words.contains(name));
        }
        let [own, swept] = [Algorithm::Auto, Algorithm::Sparse].map(|algorithm| solved(&question, algorithm));
        assert_eq!(
            (&own.count, &own.by_size, own.value),
            (&swept.count, &swept.by_size, swept.value),
            "{request}: {words}"
        );
        own
    }

    fn assert_each_ran(&self, least: usize) {
        assert!(self.0.values().all(|&times| times >= least), "{:?}", self.0);
    }
}

#[test]
fn rook_polynomials_agree_with_the_sweep() {
    let mut methods =
        Methods::new(&["Ferrers", "lengths of its lines", "complement", "Ryser", "subsets", "lines under way"]);
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        let (rows, kind) = (1 + dice.below(11), dice.below(5));
        let columns = if dice.below(2) == 0 { rows } else { 1 + dice.below(11) };
        let percent = dice.pick(&[5, 30, 50, 80]);
        let board = match kind {
            0 => drawn(rows, columns, |row, column| (row * 7 + 3) % rows + (column * 5) % columns >= rows / 2),
            1 => drawn(2 * rows, 2 * rows, |row, column| row.abs_diff(column) < 3 && dice.below(100) >= percent / 3),
            _ => drawn(rows, columns, |_, _| dice.below(100) >= percent),
        };
        let is_small = kind != 1 && rows.max(columns) <= 7;
        let piece = if is_small { dice.pick(&["rook", "bishop"]) } else { "rook" };
        let wrap = dice.pick(&[None, None, Some("cylinder"), Some("torus")]);
        let modulus = dice.pick(&[None, None, Some(12), Some(1_000_000_007), Some(1u64 << 62)]);
        let request = json!({"task": "placements", "piece": piece, "board": board, "wrap": wrap, "mod": modulus});
        let pieces = dice.pick(&[rows.min(columns), rows.min(columns), rows / 2, rows + 1]).to_string();
        for sizes in [json!({}), json!({"by_size": true}), json!({"maximum": true}), json!({"pieces": pieces})] {
            methods.check_against_sweep(&with(&request, sizes));
        }
    }
    methods.assert_each_ran(5);
}

#[test]
fn a_few_pieces_agree_with_brute_force_and_the_sweep() {
    let mut methods = Methods::new(&["clusters", "bit sets", "pairs that attack"]);
    for seed in 0..1200 {
        let dice = &mut Dice::new(seed);
        let is_small = seed % 4 > 0;
        let grid = Grid::random(dice, if is_small { 14 } else { 22 });
        let (piece, pieces, distinct) = (dice.pick(&PIECES), 1 + dice.below(5), dice.below(3) == 0);
        let request = json!({"task": "placements", "piece": piece.0, "board": grid.text(&[]), "wrap": grid.wrap_name(),
            "pieces": pieces.to_string(), "distinct": distinct});
        let answer = methods.check_against_sweep(&request);
        if is_small && !distinct {
            let expected = oracle::placements(&grid, piece).iter().filter(|cells| cells.len() == pieces).count();
            assert_eq!(answer.count, Some(expected.into()), "{request}");
        }
    }
    methods.assert_each_ran(30);
}

#[test]
fn many_pieces_in_one_large_orbit_agree_with_the_sweep() {
    let mut methods = Methods::new(&["bit sets"]);
    for pieces in 9..=13 {
        for (board, grid) in [("3x3x3", "cube"), ("hexagon:4", "hex")] {
            methods.check_against_sweep(
                &json!({"task": "placements", "piece": "wazir", "board": board, "grid": grid, "pieces": pieces.to_string()}),
            );
        }
    }
    methods.assert_each_ran(3);
}

#[test]
fn one_line_stands_for_the_middle_of_a_long_board() {
    let mut methods = Methods::new(&["clusters"]);
    for (piece, wrap) in [("knight", "flat"), ("king", "cylinder"), ("wazir", "torus"), ("ferz", "flat")] {
        for (rows, columns, pieces) in [(30, 3, 3), (3, 12, 2), (40, 2, 4), (17, 4, 2)] {
            let board = format!("{rows}x{columns}");
            methods.check_against_sweep(&json!({"task": "placements", "piece": piece, "board": board, "wrap": wrap, "pieces": pieces.to_string()}));
        }
    }
    methods.assert_each_ran(12);
}

#[test]
fn long_rules_along_lines_agree_with_the_sweep_of_cells() {
    let mut methods = Methods::new(&["least automaton"]);
    for seed in 0..150 {
        let dice = &mut Dice::new(seed);
        let length = 9 + dice.below(5);
        let word: String = (0..length).map(|_| dice.pick(&['0', '1', '1', '?'])).collect();
        let rule = match dice.below(4) {
            0 => json!({"run": [format!("{length}@row")]}),
            1 => json!({"avoid": [format!("1{word}@row")], "run": [format!("{}@row", length - 2)]}),
            2 => json!({"block": [format!("1x{length}: sum <= 1 || at(0,0) == 1 && at(0,1) == 0")]}),
            _ => json!({"block": [format!("1x{length}: sum < {}", dice.below(3))]}),
        };
        let board = drawn(1, length + dice.below(12), |_, _| dice.below(40) > 0);
        let wrap = dice.pick(&["flat", "flat", "cylinder"]);
        methods.check_against_sweep(&with(&json!({"task": "colourings", "board": board, "wrap": wrap}), rule));
    }
    methods.check_against_sweep(
        &json!({"task": "colourings", "board": "5x5", "block": ["1x5: sum <= 2", "5x1: sum == 1"]}),
    );
    methods.assert_each_ran(15);
}

fn squares(most: usize) -> Value {
    let square = |side: usize| format!("{}\n", "#".repeat(side)).repeat(side);
    json!({"name": "squares", "text": (1..=most).map(square).collect::<Vec<_>>().join("\n")})
}

#[test]
fn skylines_too_wide_for_the_sweep_agree_with_a_search() {
    let shapes = json!({"name": "shapes", "text": format!("#\n\n{}\n", "#".repeat(14))});
    let question = ask(&json!({"task": "tilings", "shapes": shapes, "board": "14x14", "by_size": true}));
    assert!(explained(&question).contains("skylines"), "{}", explained(&question));
    assert_eq!(solved(&question, Algorithm::Auto).by_size, solved(&question, Algorithm::Dlx).by_size);
}

#[test]
fn known_values() {
    let rooks = |board: String, pieces: usize| json!({"task": "placements", "piece": "rook", "board": board, "pieces": pieces.to_string()});
    let derangements =
        (1..=100u8).fold(BigUint::from(1u8), |last, n| if n % 2 == 0 { last * n + 1u8 } else { last * n - 1u8 });
    assert_eq!(counted(rooks(drawn(100, 100, |row, column| row != column), 100)), derangements);
    let less_corner = rooks(drawn(40, 40, |row, column| row >= 20 || column >= 20), 10);
    let pieces = |piece: &str, board: &str, pieces: &str| json!({"task": "placements", "piece": piece, "board": board, "pieces": pieces});
    for (request, expected) in [
        (with(&less_corner, json!({"mod": 100003})), "34006"),
        (pieces("knight", "64x64", "2"), "8370936"),
        (pieces("knight", "24x24", "4"), "4215337872"),
        (pieces("queen", "25x25", "4"), "2729909796"),
        (json!({"task": "colourings", "board": "1x100", "run": ["30@row"]}), "1267650515225633701602577252352"),
        (json!({"task": "colourings", "board": "8x8", "block": ["1x8: sum <= 2", "8x1: sum <= 2"]}), "129980132305"),
        (json!({"task": "tilings", "board": "8x8", "shapes": squares(8)}), "35863972"),
        (json!({"task": "tilings", "board": "12x12", "shapes": squares(12)}), "781621363452405930"),
    ] {
        assert_eq!(counted(request.clone()).to_string(), expected, "{request}");
    }
}
