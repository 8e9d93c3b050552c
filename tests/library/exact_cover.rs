use std::collections::BTreeSet;
use std::ops::ControlFlow;

use qipan::{Algorithm, ExactCover, Question, Solution, Status};

use crate::oracle::subsets;
use crate::support::*;

fn solve(text: &str, count: bool) -> qipan::Answer {
    let mut problem: ExactCover = text.parse().unwrap();
    problem.count = count;
    let question = Question::ExactCover(problem);
    let [answer, by_search] =
        [Algorithm::Auto, Algorithm::Dlx].map(|algorithm| checked(&question, &options(algorithm, false)));
    assert_eq!(answer.count, by_search.count, "{text}");
    answer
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
fn counting_with_bits_agrees_with_listing() {
    let mut solutions = 0;
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        let (primary, options) = (12 + 3 * (seed as usize % 2), 200 + 40 * seed);
        let mut text: String = (0..primary).map(|item| format!("i{item} ")).collect::<String>() + "| s0 s1 s2";
        for _ in 0..options {
            let items: BTreeSet<usize> = (0..5).map(|_| dice.below(primary)).collect();
            text += &items.iter().fold(String::from("\n"), |line, item| format!("{line}i{item} "));
            text += &format!("s{}{}", dice.below(3), dice.pick(&["", ":a", ":a", ":b"]));
        }
        let mut listed = 0u32;
        let tally = |_| {
            listed += 1;
            ControlFlow::Continue(())
        };
        qipan::list(&Question::ExactCover(text.parse().unwrap()), &Default::default(), tally).unwrap();
        assert_eq!(solve(&text, true).count, Some(listed.into()), "seed {seed}");
        solutions += listed;
    }
    assert!(solutions > 1000);
}

#[test]
fn a_count_too_large_for_bits_hands_over_part_way() {
    // Each of 600 items has its own option, and three have a second.
    let items: String = (0..600).map(|item| format!("i{item} ")).collect();
    let options: String = (0..600).chain([0, 300, 599]).map(|item| format!("\ni{item}")).collect();
    assert_eq!(solve(&(items + &options), true).count, Some(8u8.into()));
}

#[test]
fn known_pitfalls() {
    assert_eq!(solve("A B\nB\nA\n", false).solution, Some(Solution::Options(vec![0, 1])));
    assert_eq!(
        ["A B\nB\nA\n", "A B | x\nA x\nB x\nB"].map(|text| solve(text, true).count),
        [Some(1u8.into()), Some(1u8.into())]
    );
}

#[test]
fn counts_past_any_search_are_remembered() {
    let count = |text: &str| {
        let mut problem: ExactCover = text.parse().unwrap();
        problem.count = true;
        qipan::solve(&Question::ExactCover(problem)).unwrap().count.unwrap()
    };
    let items = |len: usize| (0..len).map(|item| format!("i{item} ")).collect::<String>();
    let pairs: String = (0..22).flat_map(|b| (0..b).map(move |a| format!("\ni{a} i{b}"))).collect();
    assert_eq!(count(&(items(22) + &pairs)), (1..22u64).step_by(2).product::<u64>().into());
    // 100 paths of three items, each covered by singles and pairs in three ways.
    let options: String = (0..300).map(|item| format!("\ni{item}")).collect();
    let neighbours: String =
        (0..300).filter(|item| item % 3 < 2).map(|item| format!("\ni{item} i{}", item + 1)).collect();
    assert_eq!(count(&(items(300) + &options + &neighbours)), qipan::BigUint::from(3u8).pow(100));
}
