//! A search that is cut short claims no more than is so. It is cut after a number of looks at its handle.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use qipan::judge::{Grade, grade};
use qipan::{Answer, Control, ErrorKind, Number, Options, Question, Status, Verdict};
use serde_json::{Value, json};

use crate::support::{self, Dice, ask, with};

const LOOKS: [u64; 12] = [0, 1, 2, 3, 5, 8, 13, 21, 40, 80, 200, 1000];

fn after(looks: u64) -> impl Fn() -> bool + Send + Sync + 'static {
    let seen = AtomicU64::new(0);
    move || seen.fetch_add(1, Relaxed) >= looks
}

fn handles() -> impl Iterator<Item = Control> {
    let both = |looks| [Control::default().stop_when(after(looks)), Control::default().settle_when(after(looks))];
    LOOKS.into_iter().flat_map(both)
}

/// Hard questions on boards with a few holes, and whether each seeks the fewest.
fn questions() -> Vec<(Question, bool)> {
    let requests: [(Value, bool); 7] = [
        (json!({"piece": "queen"}), false),
        (json!({"piece": "king", "unique": true}), false),
        (json!({"piece": "king", "each": ["row: sum <= 2"], "unique": true}), false),
        (json!({"task": "tile", "shapes": "L3"}), false),
        (json!({"task": "tile", "shapes": "L3,I3", "fewest": true}), true),
        (json!({"task": "cover", "piece": "knight"}), true),
        (json!({"task": "cover", "piece": "queen"}), true),
    ];
    let mut questions = Vec::new();
    for seed in 0..4 {
        let dice = &mut Dice::new(seed);
        let mut holes = Vec::new();
        while holes.len() < 4 {
            let cell = (dice.below(7), dice.below(7));
            if !holes.contains(&cell) {
                holes.push(cell);
            }
        }
        let board = json!({"board": support::drawn(7, 7, |row, column| !holes.contains(&(row, column)))});
        questions.extend(requests.iter().map(|(request, fewest)| (ask(&with(request, board.clone())), *fewest)));
    }
    questions
}

/// The amount, in an order in which more is better.
fn merit(amount: Number, fewest: bool) -> i128 {
    amount.as_integer().unwrap() * if fewest { -1 } else { 1 }
}

#[track_caller]
fn assert_true(question: &Question, fewest: bool, answer: &Answer, whole: &Answer) {
    let verdict = qipan::verify(question, answer).unwrap();
    assert!(!matches!(verdict, Verdict::Fault(_)), "{verdict:?}: {answer:?}");
    assert!(answer.unique.is_none() || answer.unique == whole.unique, "{answer:?}");
    if answer.status == Status::Bounded {
        let order = [answer.value, whole.value, answer.bound].map(|amount| merit(amount.unwrap(), fewest));
        assert!(order.is_sorted(), "{answer:?}");
    } else {
        assert_eq!((answer.status, answer.value), (whole.status, whole.value));
    }
}

#[test]
fn every_answer_and_report_brackets_the_optimum() {
    let mut bounded = 0;
    for (question, fewest) in questions() {
        let whole = support::checked(&question, &Options::default());
        for control in handles() {
            let reports = Arc::new(Mutex::new(Vec::new()));
            let kept = reports.clone();
            let control = control.on_best(move |answer| kept.lock().unwrap().push(answer));
            let outcome = qipan::solve_with(&question, &Options::default(), &control);
            let reports = reports.lock().unwrap();
            for report in reports.iter() {
                assert_true(&question, fewest, report, &whole);
            }
            let Ok(answer) = outcome else {
                assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Stopped);
                assert!(reports.is_empty(), "a reported answer was lost: {question:?}");
                continue;
            };
            assert_true(&question, fewest, &answer, &whole);
            assert!(answer.bound.is_none() || answer.bound != answer.value, "{answer:?}");
            let worth = |answer: &Answer| answer.value.map(|value| merit(value, fewest));
            assert!(reports.iter().all(|report| worth(report) <= worth(&answer)), "{question:?}");
            bounded += usize::from(answer.status == Status::Bounded);
        }
    }
    assert!(bounded > 10, "{bounded}");
}

#[test]
fn a_grade_is_optimal_only_when_a_bound_shows_it() {
    let mut undecided = 0;
    for (question, fewest) in questions() {
        let whole = qipan::solve(&question).unwrap();
        let Some(optimum) = whole.value else { continue };
        let early = handles().filter_map(|control| qipan::solve_with(&question, &Options::default(), &control).ok());
        let worse = early.filter(|answer| answer.value != whole.value).last();
        for own in worse.iter().chain([&whole]) {
            for control in handles() {
                match grade(&question, own.solution.as_ref().unwrap(), &Options::default(), &control) {
                    Ok(Grade::Optimal(value)) => assert_eq!(value, optimum),
                    Ok(Grade::Undecided { value, bound, .. }) => {
                        assert!(value != bound && merit(optimum, fewest) <= merit(bound, fewest));
                        undecided += 1;
                    }
                    Ok(Grade::Improvable { value, improved, .. }) => {
                        let better = qipan::value_of(&question, &improved).unwrap();
                        assert!(merit(better, fewest) > merit(value, fewest));
                    }
                    Ok(other) => panic!("{other:?}"),
                    Err(error) => assert_eq!(error.kind(), ErrorKind::Stopped),
                }
            }
        }
    }
    assert!(undecided > 15, "{undecided}");
}

/// Each with the least merit that a first answer must have.
fn large_questions() -> Vec<(Value, i128)> {
    let dice = &mut Dice::new(0);
    let mut holed = |rows, columns| support::drawn(rows, columns, |_, _| dice.below(25) > 0);
    let knights = |rule: &str| json!({"piece": "knight", "board": "120x120", "each": [rule]});
    vec![
        (json!({"task": "tile", "shapes": "pentominoes", "board": holed(100, 100)}), 1_700),
        (json!({"task": "tile", "shapes": "L3", "board": holed(3000, 3)}), 2_000),
        (json!({"task": "tile", "shapes": "L3:900,O4:900", "board": holed(100, 100)}), 6_300),
        (json!({"task": "cover", "piece": "queen", "board": "60x60"}), -60),
        (json!({"task": "cover", "piece": "king", "board": "100x100", "each": ["row: sum % 2 == 0"]}), -1_300),
        (knights("row: sum <= 30"), 2_000),
        (knights("row,column: sum == 2"), 240),
        (knights("row,column: sum >= 1"), 4_000),
        (knights("row: sum % 2 == 1"), 4_000),
    ]
}

#[test]
fn a_large_question_has_a_first_answer_before_its_model_is_built() {
    for (request, least) in large_questions() {
        let question = ask(&request);
        let fewest = request["task"] == "cover";
        let is_reported = Arc::new(AtomicU64::new(0));
        let seen = is_reported.clone();
        let at_first_answer = Control::default()
            .on_best(move |answer| _ = is_reported.fetch_add((answer.integer() > Some(0)).into(), Relaxed))
            .stop_when(move || seen.load(Relaxed) > 0);
        let out_of_memory = Control::default().with_memory(1 << 20);
        for control in [at_first_answer, Control::default().settle_when(|| true), out_of_memory] {
            let answer = qipan::solve_with(&question, &Options::default(), &control).unwrap();
            let verdict = qipan::verify(&question, &answer).unwrap();
            assert!(!matches!(verdict, Verdict::Fault(_)), "{verdict:?}");
            assert!(merit(answer.value.unwrap(), fewest) >= least, "{:?}, not {least}", answer.value);
        }
    }
}
