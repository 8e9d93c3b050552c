//! Connected colours and pieces, against the same question without the rule, filtered by a plain search.

use std::collections::BTreeSet;

use qipan::{Algorithm, Control, Options, Solution, Status, Verdict};
use serde_json::{Value, json};

use crate::route_oracle::{Grid, LEAPERS, Spot, pieces};
use crate::support::*;

fn colour_at(solution: &Solution, (row, column): Spot) -> u8 {
    match solution {
        Solution::Colours(rows) => rows[row][column].unwrap(),
        _ => solution.cells().unwrap().contains(&(row as u32, column as u32).into()).into(),
    }
}

/// A count's request, and the task that finds one of its solutions.
fn random_subject(dice: &mut Dice, grid: &Grid) -> (Value, &'static str) {
    let has_givens = grid.spots().any(|spot| grid.at(spot) == '@');
    let (task, more, finder) = match dice.below(if has_givens { 2 } else { 6 }) {
        0 => ("placements", json!({"piece": dice.pick(&["wazir", "knight", "bishop"])}), "place"),
        1 => ("covers", json!({"piece": dice.pick(&["wazir", "king", "rook"])}), "cover"),
        2 => ("colourings", json!({"block": ["2x2: distinct > 1"]}), "colour"),
        3 => ("colourings", json!({"colours": 3, "cell": ["wazir: same <= 2"]}), "colour"),
        4 => ("colourings", json!({"tally": ["1x2: distinct == 2"], "total": "2"}), "colour"),
        _ => ("colourings", json!({"from_one": true, "each": ["row: count(1) <= 2"]}), "colour"),
    };
    let fixed = if finder == "colour" { "" } else { "@" };
    (with(&with(&grid.request(task), more), json!({"fixed": fixed})), finder)
}

#[test]
fn connected_solutions_are_those_that_a_filter_keeps() {
    let mut filtered = 0;
    for seed in 0..260 {
        let dice = &mut Dice::new(seed);
        let grid = Grid::random(dice, 3, &['*', '*', '@']);
        let (plain, finder) = random_subject(dice, &grid);
        let (leaper, leaps) = dice.pick(&LEAPERS);
        let first = u8::from(plain["from_one"] == true);
        let colours = dice.pick(&[&[1u8][..], &[1], &[0], &[0, 1]]).iter().map(|colour| colour + first);
        let names: Vec<String> = colours.clone().map(|colour| colour.to_string()).collect();
        let request = with(&plain, json!({"connected": [format!("{leaper}: {}", names.join(","))]}));
        // Fixed pieces may attack each other, and then both questions are refused.
        let (Ok(question), Ok(all)) =
            (try_ask(&request), try_ask(&plain).and_then(|own| listed(&own, Algorithm::Auto)))
        else {
            assert!(finder == "place" || grid.open().is_empty(), "{request}");
            continue;
        };
        let is_connected = |solution: &&Solution| {
            let cells = |colour| grid.open().into_iter().filter(move |&spot| colour_at(solution, spot) == colour);
            colours.clone().all(|colour| pieces(&cells(colour).collect(), &grid.steps(leaps)).len() <= 1)
        };
        let kept: Vec<&Solution> = all.iter().filter(is_connected).collect();
        for algorithm in [Algorithm::Auto, Algorithm::Sparse, Algorithm::Backtrack, Algorithm::Sat] {
            let answer = qipan::solve_with(&question, &options(algorithm, false), &Control::default());
            assert_eq!(answer.unwrap().count, Some(kept.len().into()), "{algorithm:?}: {request}");
        }
        assert!(sampled(&question, seed, 2).iter().all(|solution| kept.contains(&solution)), "{request}");
        let distinct = ask(&with(&request, json!({"distinct": true})));
        let classes = listed(&distinct, Algorithm::Auto).unwrap().len();
        assert_eq!(qipan::solve(&distinct).unwrap().count, Some(classes.into()), "{request}");

        let found = checked(&ask(&with(&request, json!({"task": finder}))), &Options::default());
        let sizes = BTreeSet::from_iter(kept.iter().map(|solution| solution.len() as i128));
        assert_eq!(found.integer(), if finder == "cover" { sizes.first() } else { sizes.last() }.copied(), "{request}");
        if finder == "colour" && found.status == Status::Optimal {
            assert_eq!(found.unique, Some(kept.len() == 1), "{request}");
        }
        filtered += usize::from(!kept.is_empty() && kept.len() < all.len());
    }
    assert!(filtered >= 100, "{filtered}");
}

#[test]
fn renaming_needs_every_colour_connected() {
    let request = |colours: &str| json!({"task": "colourings", "board": "2x2", "colours": 3, "up_to_renaming": true, "connected": [colours]});
    // The square's sides are all joined, cut in two places, or cut in three.
    assert_eq!(qipan::solve(&ask(&request("0,1,2"))).unwrap().count, Some((1u8 + 6 + 4).into()));
    assert!(qipan::solve(&ask(&request("0,1"))).unwrap_err().to_string().contains("treat all colours alike"));
}

#[test]
fn the_checker_sees_a_colour_in_two_pieces() {
    let question = ask(&json!({"task": "colour", "board": "1x3", "connected": ["1"]}));
    let verdict = edited_verdict(&question, json!({"colours": [[1, 0, 1]]}));
    assert_eq!(verdict, Verdict::Fault("(1,1) and (1,3) are both 1, but are not connected".into()));
}
