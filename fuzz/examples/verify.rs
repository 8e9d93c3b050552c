//! `verify` never panics, and never passes a value other than the optimum.
//!
//! The input edits a true answer: the first byte picks the question, and each three after it are a
//! place and a new byte.

#![no_main]

use std::sync::LazyLock;

use qipan::{Answer, Assign, Costs, Graph, GraphGoal, Place, Question, Scope, Status, Tile, Verdict, format};

static CASES: LazyLock<Vec<(Question, Answer, Vec<u8>)>> = LazyLock::new(|| {
    let board = || "..#.\n.*..\n....".parse().unwrap();
    let costs = || Costs::dense(3, 4, vec![3, -1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]).unwrap();
    let mut questions = vec![Question::CoverLines(board()), Question::CoverDominoes(board())];
    for weights in [None, Some(costs())] {
        for (piece, shapes) in [("rook", "domino"), ("knight", "L3"), ("king", "O4,I3")] {
            let (mut place, mut tile) =
                (Place::new(piece.parse().unwrap(), board()), Tile::new(shapes.parse().unwrap(), board()));
            (place.weights, tile.weights) = (weights.clone(), weights.clone());
            questions.extend([Question::Place(place), Question::Tile(tile)]);
        }
    }
    for scope in [Scope::Full, Scope::Partial, Scope::AnySize] {
        let mut assign = Assign::new(costs());
        assign.scope = scope;
        (1..4)
            .filter(|_| scope == Scope::Partial)
            .for_each(|column| (0..2).for_each(|row| assign.costs.forbid(row, column)));
        questions.push(Question::Assign(assign));
    }
    for goal in ["match", "cover", "independent", "edge-cover", "paths", "chains", "antichain"] {
        questions.push(Question::Graph(
            goal.parse::<GraphGoal>().unwrap(),
            Graph::new(5, 5, vec![(0, 2), (1, 2), (2, 3), (2, 4)]).unwrap(),
        ));
    }
    let solved = |question: Question| {
        let (answer, mut json) = (qipan::solve(&question).unwrap(), Vec::new());
        format::write_answer(&mut json, None, &answer).unwrap();
        (question, answer, json)
    };
    questions.into_iter().map(solved).collect()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, edits)) = data.split_first() else { return };
    let (question, truth, json) = &CASES[usize::from(choice) % CASES.len()];
    let mut json = json.clone();
    for &[low, high, byte] in edits.as_chunks().0 {
        let at = (usize::from(low) + 256 * usize::from(high % 4)) % json.len();
        match high >> 6 {
            0 => json.insert(at, byte),
            1 if json.len() > 16 => drop(json.drain(at..json.len().min(at + usize::from(byte % 16)))),
            _ => json[at] = byte,
        }
    }
    if let Ok(answer) = format::read_answer(&String::from_utf8_lossy(&json), question)
        && qipan::verify(question, &answer).unwrap() == Verdict::Valid
    {
        assert_eq!(answer.status == Status::Infeasible, truth.status == Status::Infeasible);
        assert!(answer.status != Status::Optimal || answer.value == truth.value);
    }
});
