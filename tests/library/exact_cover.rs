use qipan::{Algorithm, ExactCover, Question, Solution, Status};

use crate::oracle::subsets;
use crate::support::*;

fn solve(text: &str, count: bool) -> qipan::Answer {
    let mut problem: ExactCover = text.parse().unwrap();
    problem.count = count;
    checked(&Question::ExactCover(problem), &options(Algorithm::Auto, false))
}

#[test]
fn colours_and_secondary_items_agree_with_exhaustive_search() {
    let mut solutions = 0;
    for seed in 0..1000 {
        let dice = &mut Dice::new(seed);
        let primary = 1 + dice.below(5);
        let mut option = |_| {
            let sure = dice.below(primary);
            (0..primary + 3)
                .map(|item| {
                    ((item, if item < primary { 0 } else { dice.below(3) }), item == sure || dice.below(4) == 0)
                })
                .filter(|entry| entry.1)
                .map(|entry| entry.0)
                .collect()
        };
        let options: Vec<Vec<(usize, usize)>> = (0..seed % 15).map(&mut option).collect();
        let sets = subsets(&options, |a, b, same| {
            !same && a.iter().any(|x| b.iter().any(|y| x.0 == y.0 && (x.1 != y.1 || x.1 == 0)))
        });
        let expected =
            sets.iter().filter(|set| set.iter().flatten().filter(|entry| entry.0 < primary).count() == primary).count();
        let mut text: String =
            (0..primary + 3).map(|item| format!("{}i{item} ", if item == primary { "| " } else { "" })).collect();
        for option in &options {
            text += &option.iter().rev().fold(String::from("\n"), |line, (item, colour)| {
                format!("{line} i{item}{}", ["", ":a", ":b"][*colour])
            });
        }
        assert_eq!(solve(&text, true).count, Some(expected.into()), "seed {seed}");
        assert_eq!(solve(&text, false).status == Status::Infeasible, expected == 0);
        solutions += expected;
    }
    assert!(solutions > 2000);
}

#[test]
fn known_pitfalls() {
    assert_eq!(solve("A B\nB\nA\n", false).solution, Some(Solution::Options(vec![0, 1])));
    assert_eq!(
        ["A B\nB\nA\n", "A B | x\nA x\nB x\nB"].map(|text| solve(text, true).count),
        [Some(1u8.into()), Some(1u8.into())]
    );
}
