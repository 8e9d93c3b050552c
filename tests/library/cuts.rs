//! Best colourings as minimum cuts, against trying every colouring.

use qipan::{Algorithm, Solution, Verdict};
use serde_json::json;

use crate::support::*;

#[test]
fn a_cut_gives_the_best_total_and_what_all_optima_share() {
    let tallies = [
        "1x2: distinct == 2",
        "2x1: distinct == 2 ? 3 : 0",
        "wazir: same",
        "ferz: -2 * same",
        "knight: same",
        "1x1: sum * ((row + 2 * column) % 5 - 2)",
        "1x2: at(0,0) * at(0,1) * (1 + row)",
        "2x2: sum * sum",
        "2x2: sum == 2",
    ];
    let mut cuts = 0;
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        let from_one = dice.below(4) == 0;
        let symbols = if from_one { ['1', '2'] } else { ['0', '1'] };
        let columns = 1 + dice.below(4);
        let mut row = || {
            String::from_iter((0..columns).map(|_| dice.pick(&['.', '.', '.', '.', '.', '*', symbols[0], symbols[1]])))
        };
        let board = serde_json::to_string(&[row(), row(), ".".repeat(columns)]).unwrap();
        let chosen: Vec<&str> = (0..1 + dice.below(3)).map(|_| dice.pick(&tallies)).collect();
        let is_maximum = dice.below(2) == 0;
        let any = json!({"task": "colourings", "board": board, "fixed": String::from_iter(symbols), "open": ".",
            "from_one": from_one, "wrap": dice.pick(&["flat", "flat", "cylinder", "torus"])});
        let request =
            with(&any, json!({"task": "colour", "tally": chosen, "maximum": is_maximum, "minimum": !is_maximum}));
        let question = ask(&request);
        if !explained(&question).contains("minimum cut") {
            continue;
        }
        cuts += 1;
        let total = |solution: &Solution| qipan::value_of(&question, solution).unwrap().as_integer().unwrap();
        let all = listed(&ask(&with(&any, json!({"block": ["1x1: sum >= 0"]}))), Algorithm::Backtrack).unwrap();
        let (best, optima) = optima(all, |solution| if is_maximum { total(solution) } else { -total(solution) });
        let answer = checked(&question, &options(Algorithm::Auto, true));
        assert_eq!(value(&answer), if is_maximum { best } else { -best }, "{request}");
        assert!(answer.proof.is_some(), "{request}");
        assert_eq!(answer.unique, Some(optima.len() == 1), "{request}");

        let colours = |solution: &Solution| match solution {
            Solution::Colours(rows) => rows.items().to_vec(),
            other => panic!("{other:?}"),
        };
        let agree =
            |a: Vec<Option<u8>>, b: Vec<Option<u8>>| a.into_iter().zip(b).map(|(a, b)| a.filter(|_| a == b)).collect();
        let shared = optima.iter().map(colours).reduce(agree).unwrap();
        assert_eq!(colours(&answer.structure.unwrap().forced), shared, "{request}");
    }
    assert!(cuts >= 200, "{cuts}");
}

#[test]
fn a_false_proof_of_a_cut_is_a_fault() {
    let board = json!(["0...", "....", "...1"]).to_string();
    let tally = ["1x2: distinct == 2", "2x1: distinct == 2"];
    let question = ask(&json!({"task": "colour", "board": board, "fixed": "01", "tally": tally, "minimum": true}));
    let answer = json(&question, &qipan::solve(&question).unwrap());
    assert_eq!(answer["value"], 2);
    let flow = answer["proof"]["flow"].as_array().unwrap();
    let too_much = [&flow[..]; 3].concat();
    for (flow, fault) in [(&[][..], "the proof gives the bound"), (&too_much[..], "than their tallies allow")] {
        let verdict = edited_verdict(&question, json!({"proof": {"kind": "cut", "flow": flow}}));
        assert!(matches!(&verdict, Verdict::Fault(text) if text.contains(fault)), "{verdict:?}");
    }
}
