//! Counts that take a whole line at each step, against the sweep cell by cell.

use qipan::{Algorithm, Control, Options, Question, SplitCount, SplitSizes};
use serde_json::{Value, json};

use crate::split::by_blocks;
use crate::support::*;

fn counted(request: &Value, options: &Options) -> qipan::BigUint {
    let answer = qipan::solve_with(&ask(request), options, &Control::default());
    answer.unwrap_or_else(|error| panic!("{error}: {request}")).count.unwrap()
}

fn plan(question: &Question, options: &Options) -> String {
    format!("{:?}", qipan::explain(question, options, &Control::default()).unwrap().facts)
}

/// Some rules on a board of about their side, with holes and givens now and then.
fn random_request(dice: &mut Dice, rules: &[(Value, usize)]) -> Value {
    let (rule, side) = &rules[dice.below(rules.len())];
    let odd_cells = dice.pick(&[0, 0, 1, 3]);
    let [rows, columns] = [side - dice.below(2), side - dice.below(2)];
    let mut cells = vec![vec!['.'; columns]; rows];
    for _ in 0..odd_cells {
        cells[dice.below(rows)][dice.below(columns)] = dice.pick(&['*', '*', '1']);
    }
    let board = serde_json::to_string(&cells.iter().map(String::from_iter).collect::<Vec<_>>()).unwrap();
    let modulus = dice.pick(&[None, Some(1_000_000_007u64), Some(1 << 31), Some(1 << 63), Some(6), Some(1)]);
    with(rule, json!({"task": "colourings", "board": board, "fixed": "1", "mod": modulus}))
}

#[test]
fn a_table_of_lines_agrees_with_the_reachable_states_whole_and_in_blocks() {
    let rules = [
        (json!({"run": ["5"]}), 9),
        (json!({"run": ["6"]}), 9),
        (json!({"run": ["5@row,column"]}), 6),
        (json!({"run": ["4@row,diagonal"], "colours": 3}), 5),
        (json!({"run": ["4"], "colours": 4}), 6),
        (json!({"avoid": ["1111@column", "10101@antidiagonal"]}), 7),
        (json!({"run": ["4@column"], "each": ["row: sum % 3 != 0"]}), 6),
        (json!({"each": ["row,column: sum <= 3"]}), 6),
    ];
    let mut kinds = std::collections::BTreeMap::new();
    for seed in 0..120 {
        let dice = &mut Dice::new(seed);
        let request = random_request(dice, &rules);
        let dense = options(Algorithm::Dense, false).with_symmetry(dice.below(4) > 0);
        let expected = counted(&request, &options(Algorithm::Sparse, false));
        assert_eq!(counted(&request, &dense), expected, "{request}");
        let sizes = SplitSizes { whole_bytes: 0, task_bytes: u64::MAX, least_blocks: dice.pick(&[1, 3, 8]) };
        let split = SplitCount::new(&ask(&request), &dense, sizes, None, &Control::default()).unwrap().unwrap();
        assert_eq!(by_blocks(&split), expected, "{request}");
        let plan = plan(&ask(&request), &dense);
        *kinds.entry((plan.contains("each line that crosses"), plan.contains("halved"))).or_insert(0) += 1;
    }
    assert!(kinds[&(true, true)] >= 15 && kinds[&(true, false)] >= 40, "{kinds:?}");
}

#[test]
fn alike_lines_agree_with_the_reachable_states() {
    let rules = [
        (json!({"each": ["row,column: sum <= 2"]}), 8),
        (json!({"each": ["row,column: sum >= 6"]}), 8),
        (json!({"each": ["row: sum == 3", "column: sum >= 2 && sum <= 4"]}), 7),
        (json!({"each": ["row: sum % 3 == 1"], "run": ["3@column"]}), 9),
        (json!({"each": ["row,column: sum <= 3"], "colours": 3}), 7),
        (json!({"line": ["row,column: next min(s + x, 3); end s != 2"]}), 8),
    ];
    let mut by_numbers = 0;
    for seed in 0..90 {
        let request = random_request(&mut Dice::new(seed), &rules);
        let without_symmetry = counted(&request, &Options::default().with_symmetry(false));
        assert_eq!(counted(&request, &Options::default()), without_symmetry, "{request}");
        by_numbers += usize::from(explained(&ask(&request)).contains("alike lines are counted"));
    }
    assert!(by_numbers >= 30, "{by_numbers}");
}

#[test]
fn a_run_of_a_hundred_along_one_line_has_a_small_automaton() {
    let request = json!({"task": "colourings", "board": "1x1000", "run": ["100@row"], "mod": 1_000_000_007});
    let mut by_last_run = [0u64; 99];
    by_last_run[0] = 2;
    for _ in 1..1000 {
        let all = by_last_run.iter().sum::<u64>() % 1_000_000_007;
        by_last_run.rotate_right(1);
        by_last_run[0] = all;
    }
    assert_eq!(counted(&request, &Options::default()), (by_last_run.iter().sum::<u64>() % 1_000_000_007).into());
}

#[test]
fn known_counts_by_whole_lines() {
    let diagonals =
        |board: &str, run: &str| json!({"task": "colourings", "board": board, "run": [run], "mod": 1_000_000_007});
    let rooks = json!({"task": "colourings", "board": "100x100", "each": ["row,column: sum <= 2"], "mod": 9_999_973});
    for (request, count) in
        [(diagonals("12x12", "6"), 574_869_266u32), (diagonals("13x13", "7"), 321_907_086), (rooks, 792_607)]
    {
        assert_eq!(counted(&request, &Options::default()), count.into(), "{request}");
    }
}
