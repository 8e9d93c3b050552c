//! Strips too long to build, and states too wide for one word.

use qipan::{BigUint, Question};
use serde_json::{Value, json};

use crate::support::*;

fn counted(request: &Value) -> BigUint {
    qipan::solve(&ask(request)).unwrap_or_else(|error| panic!("{error}: {request}")).count.unwrap()
}

#[test]
fn a_long_strip_jumps_to_the_count_that_a_sweep_gives() {
    let rules = [
        json!({"run": ["3"]}),
        json!({"line": ["row,column: next (2*s+x)%3; end s != 1"]}),
        json!({"cell": ["wazir: row % 3 == 0 || same < 2"]}),
        json!({"block": ["2x2: sum != 2"], "colours": 3}),
        json!({"run": ["3@row,column"], "colours": 3, "up_to_renaming": true}),
    ];
    for seed in 0..30 {
        let dice = &mut Dice::new(seed);
        let length = 2_001 + dice.below(6);
        let board = if dice.below(2) == 0 { format!("{length}x2") } else { format!("2x{length}") };
        let rule = &rules[seed as usize % rules.len()];
        let wrap = if rule.get("line").is_some() { "flat" } else { dice.pick(&["flat", "cylinder", "torus"]) };
        let request = with(rule, json!({"task": "colourings", "board": board, "wrap": wrap}));
        let modulus = dice.pick(&[1_000_000_007u64, 1 << 20]);
        let reduced = with(&request, json!({"mod": modulus}));
        let question = ask(&reduced);
        assert!(explained(&question).contains("jumps to the last row"), "{reduced}");
        let Question::Count(count) = question else { panic!("{reduced}") };
        assert_eq!(counted(&reduced), count_with(&count, qipan::Algorithm::Sparse), "{reduced}");
    }
}

#[test]
fn a_state_of_several_words_counts_and_samples_as_one_of_a_single_word() {
    // A state has a bit for each column, which says whether its last cell was 1.
    let rules = json!({"task": "colourings", "line": ["board: next s + x > 2 ? -1 : s + x; end s == 2"],
        "tally": ["1x1: sum * (row + 1)"], "total": "5"});
    for columns in [3u32, 140] {
        let request = with(&rules, json!({"board": format!("4x{columns}"), "avoid": ["11@column"]}));
        // The two 1s are in rows 1 and 4, or in rows 2 and 3 and not one above the other.
        assert_eq!(counted(&request), BigUint::from(2 * columns * columns - columns), "{request}");
        for solution in sampled(&ask(&request), 1, 5) {
            let qipan::Solution::Colours(rows) = solution else { panic!("{request}") };
            let weight =
                |(row, number): (&[Option<u8>], u32)| number * row.iter().flatten().map(|&x| u32::from(x)).sum::<u32>();
            assert_eq!(rows.iter().zip(1..).map(weight).sum::<u32>(), 5);
        }
    }
}

#[test]
fn a_long_cylinder_is_joined_along_its_rows_whichever_side_is_longer() {
    // A ring of odd length cannot alternate.
    let request =
        json!({"task": "colourings", "board": "1002x2001", "wrap": "cylinder", "run": ["2@row"], "mod": 1000003});
    assert_eq!(counted(&request), BigUint::ZERO);
}
