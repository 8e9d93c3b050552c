//! Limits hold in every step. No clock is read: the tests count looks at the control handle.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use qipan::{Board, Control, Count, ErrorKind, Options, Place, Question, Sizes, Status, Subject, Tile, Wrap};

use crate::support::colourings;

/// Looks that may follow the one that says to stop: one for each thread, and each level that unwinds.
const LATE_LOOKS: u64 = 200;

fn count(subject: Subject, board: &str, wrap: Wrap) -> Question {
    Question::Count(Count::new(subject, board.parse::<Board>().unwrap().wrapped(wrap)))
}

fn placements(piece: &str, sizes: Sizes, board: &str) -> Question {
    count(Subject::Placements(piece.parse().unwrap(), sizes), board, Wrap::Flat)
}

fn tilings(shapes: &str, board: &str) -> Question {
    count(Subject::Tilings(shapes.parse().unwrap()), board, Wrap::Flat)
}

/// A handle that says to stop from its `patience`-th look on, and the number of looks.
fn stopping_after(patience: u64) -> (Control, Arc<AtomicU64>) {
    let looks = Arc::new(AtomicU64::new(0));
    let counter = looks.clone();
    (Control::default().stop_when(move || counter.fetch_add(1, Relaxed) >= patience), looks)
}

/// Each takes minutes or more if it is left to run.
#[test]
fn every_long_job_stops_within_a_few_looks() {
    let questions = [
        count(colourings(2, &["run 3"]), "24x400", Wrap::Flat),
        count(colourings(2, &["block 4x5: sum != 7"]), "6x400", Wrap::Flat),
        count(colourings(3, &["cell king: count(x) < 4"]), "6x300", Wrap::Flat),
        placements("knight", Sizes::Any, "13x90"),
        placements("queen", Sizes::Exactly(24), "24x24"),
        tilings("domino", "300x300"),
        tilings("pentominoes", "10x30"),
        Question::Tile(Tile::new("pentominoes".parse().unwrap(), "61x61".parse().unwrap())),
        Question::Place(Place::new("queen".parse().unwrap(), "24x24".parse::<Board>().unwrap().wrapped(Wrap::Torus))),
    ];
    for question in &questions {
        for patience in [0, 3, 40] {
            let (control, looks) = stopping_after(patience);
            match qipan::solve_with(question, &Options::default(), &control) {
                Ok(answer) => assert_eq!(answer.status, Status::Bounded, "{question:?}"),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Stopped, "{error}: {question:?}"),
            }
            assert!(looks.load(Relaxed) <= patience + LATE_LOOKS, "{looks:?} looks at {question:?}");
        }
    }
}

/// `explain` solves nothing, so any look is made while tabulating, building the model or planning.
#[test]
fn planning_looks_more_often_as_the_question_grows() {
    let blocks = |size: &str| count(colourings(2, &[&format!("block {size}: sum != 7")]), "6x6", Wrap::Flat);
    let tile = |board: &str| count(Subject::Tilings("pentominoes".parse().unwrap()), board, Wrap::Flat);
    for [small, large] in [
        [blocks("4x4"), blocks("3x6")],
        [tile("25x25"), tile("100x100")],
        [placements("king", Sizes::Exactly(30), "50x50"), placements("king", Sizes::Exactly(30), "50x4000")],
    ] {
        let [few, many] = [&small, &large].map(|question| {
            let (control, looks) = stopping_after(u64::MAX);
            qipan::explain(question, &Options::default(), &control).unwrap();
            looks.load(Relaxed)
        });
        assert!(many >= few + 15, "{few} looks, then {many} at {large:?}");
        let error = qipan::explain(&large, &Options::default(), &stopping_after(many / 2).0).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped);
    }
}

#[test]
fn a_job_past_its_budget_is_refused_within_a_few_looks() {
    let budget = |mebibytes: u64| stopping_after(5000).0.with_memory(mebibytes << 20);
    let cylinder = count(colourings(2, &["run 5"]), "8x9", Wrap::Cylinder);
    let kings = placements("king", Sizes::Any, "1000x1000");
    for error in [
        qipan::solve_with(&cylinder, &Options::default(), &budget(8)).unwrap_err(),
        qipan::solve_with(&placements("knight", Sizes::Any, "15x15"), &Options::default(), &budget(8)).unwrap_err(),
        qipan::list(&kings, &budget(64), |_| ControlFlow::Break(())).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn the_budget_covers_what_the_meter_says_is_held() {
    let question = placements("king", Sizes::Any, "12x12");
    let holding = |bytes: u64| Control::default().with_memory(64 << 20).with_meter(move || bytes);
    assert!(qipan::solve_with(&question, &Options::default(), &holding(0)).is_ok());
    let error = qipan::solve_with(&question, &Options::default(), &holding(64 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}
