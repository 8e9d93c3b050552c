//! Shards, and counts that stop and resume.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use qipan::{Control, Count, Ledger, Question, Share, Sizes, Subject, format};
use serde_json::json;

use crate::support::{ask, colourings, with};

fn questions() -> Vec<Question> {
    let pieces = |piece: &str, sizes| Subject::Placements(piece.parse().unwrap(), sizes);
    let subjects = [
        (colourings(2, &["run 3"]), "22x22"),
        (colourings(3, &["run 3"]), "12x12"),
        (pieces("queen", Sizes::Exactly(9)), "9x9"),
        (pieces("king", Sizes::BySize), "14x14"),
        (pieces("king", Sizes::Maximum), "21x21"),
        (Subject::Tilings("domino".parse().unwrap()), "16x16"),
    ];
    let requests = [
        json!({"task": "paths", "board": "14x14", "ends": ["1,1:-1,-1"]}),
        json!({"task": "loops", "board": "5x6", "piece": "king"}),
        json!({"task": "trees", "board": "12x12"}),
        json!({"task": "colourings", "board": "12x12", "each": ["row,column: sum <= 2"]}),
    ];
    let counts = subjects.map(|(subject, board)| Question::Count(Count::new(subject, board.parse().unwrap())));
    counts.into_iter().chain(requests.iter().map(ask)).collect()
}

pub fn through_bytes(share: &Share) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write_share(&mut bytes, share).unwrap();
    bytes
}

pub fn shard(question: &Question, index: u32, shards: u32) -> (String, Share) {
    let ledger = Arc::new(Ledger::new(index, shards).unwrap());
    qipan::solve_with(question, &Default::default(), &Control::default().with_ledger(ledger.clone())).unwrap();
    (format!("part{index}"), format::read_share(&through_bytes(&ledger.share())).unwrap())
}

#[test]
fn shards_merge_to_the_whole() {
    for (question, shards) in questions().iter().zip([3, 2, 200, 2, 1, 4, 2, 3, 4, 2]) {
        let (whole, parts): (_, Vec<_>) =
            (qipan::solve(question).unwrap(), (1..=shards).rev().map(|index| shard(question, index, shards)).collect());
        let merged = qipan::merge(&parts).unwrap();
        assert_eq!((merged.count, merged.by_size, merged.value), (whole.count, whole.by_size, whole.value));
    }
}

#[test]
fn merge_names_the_part_at_fault() {
    let questions = questions();
    let [first, second, stranger] =
        [(2, 1), (2, 2), (5, 2)].map(|(question, index)| shard(&questions[question], index, 2));
    let error = |parts: &[(String, Share)]| qipan::merge(parts).unwrap_err().to_string();
    assert_eq!(error(std::slice::from_ref(&first)), "missing: shard 2/2");
    assert_eq!(
        error(&[first.clone(), second.clone(), second.clone()]),
        "part2 repeats shard 2/2, which part2 already holds"
    );
    assert!(error(&[first, stranger]).starts_with("part2 is from another question than part1"));
    let bytes = through_bytes(&second.1);
    for at in (0..bytes.len()).step_by(13) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1;
        assert!(format::read_share(&damaged).is_err() && format::read_share(&bytes[..at]).is_err());
    }
}

#[test]
fn a_count_stopped_again_and_again_resumes_to_the_same_answer() {
    for (question, has_tables) in
        questions().into_iter().zip([true, true, false, true, true, false, true, true, false, true])
    {
        let mut tables_saved = 0;
        let (saved, mut runs) = (Arc::new(Mutex::new(None::<Vec<u8>>)), 0);
        let answer = loop {
            let (file, looks) = (saved.clone(), AtomicUsize::new(0));
            let mut ledger = Ledger::new(1, 1).unwrap();
            if let Some(bytes) = saved.lock().unwrap().take() {
                tables_saved +=
                    usize::from(String::from_utf8_lossy(&bytes[..bytes.len().min(9999)]).contains("\"under_way\":["));
                ledger = ledger.resume(format::read_share(&bytes).unwrap()).unwrap();
            }
            let ledger = ledger.saving(
                || false,
                move |share| {
                    *file.lock().unwrap() = Some(through_bytes(share));
                    Ok(())
                },
            );
            runs += 1;
            let control = Control::default()
                .with_ledger(Arc::new(ledger))
                .stop_when(move || looks.fetch_add(1, Ordering::Relaxed) > runs * runs + 1);
            match qipan::solve_with(&question, &Default::default(), &control) {
                Ok(answer) => break answer,
                Err(error) => assert_eq!(error.kind(), qipan::ErrorKind::Stopped),
            }
        };
        let whole = qipan::solve(&question).unwrap();
        assert!(runs > 1);
        assert_eq!(tables_saved > 0, has_tables, "{question:?}");
        assert_eq!((answer.count, answer.by_size), (whole.count, whole.by_size));
    }
}

/// If this fails, the plan of a count has changed, and stored files need a new format and a migration.
#[test]
fn shares_in_format_one_still_open() {
    let parts = [&include_bytes!("../data/format-1/part-1")[..], include_bytes!("../data/format-1/part-2")];
    let parts = parts.map(|bytes| (String::new(), format::read_share(bytes).unwrap()));
    assert_eq!(qipan::merge(&parts).unwrap().count.unwrap().to_string(), "67700979508820136911341156");

    let question = Question::Count(Count::new(colourings(2, &["run 3"]), "12x12".parse().unwrap()));
    assert_eq!(shard(&question, 1, 2).1, parts[0].1);
}

#[test]
fn a_merge_has_the_least_or_greatest_size_that_was_counted() {
    for subject in [
        json!({"task": "placements", "piece": "rook"}),
        json!({"task": "placements", "piece": "king", "each": ["row: sum <= 1"]}),
        json!({"task": "covers", "piece": "king"}),
        json!({"task": "colourings", "tally": ["1x1: sum - 2"], "run": ["3@row"]}),
    ] {
        for extreme in ["minimum", "maximum"] {
            let question = ask(&with(&subject, json!({"board": "4x4", extreme: true})));
            let whole = qipan::solve(&question).unwrap();
            let merged = qipan::merge(&[shard(&question, 1, 2), shard(&question, 2, 2)]).unwrap();
            assert!(whole.value.is_some());
            assert_eq!((merged.count, merged.value), (whole.count, whole.value), "{extreme} of {subject}");
        }
    }
}

#[test]
fn a_part_that_does_not_store_its_optimum_merges_with_one_that_does() {
    let stored = format::read_share(include_bytes!("../data/format-1/fewest-kings-part-1")).unwrap();
    let question = ask(&json!({"task": "covers", "piece": "king", "board": "4x4", "minimum": true}));
    let merged = qipan::merge(&[(String::new(), stored), shard(&question, 2, 2)]).unwrap();
    assert_eq!((merged.integer(), merged.count), (Some(4), Some(256u16.into())));
}
