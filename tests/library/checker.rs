//! The checker must refuse every wrong answer, and say what is wrong.

use qipan::judge::{Grade, grade};
use qipan::{Assign, Costs, Graph, GraphGoal, Name, Place, Question, Scope, Solution, Tile, Verdict, format};
use serde_json::{Value, json};

use crate::oracle::{Grid, PIECES};
use crate::support::{self, Dice};

fn verdict(question: &Question, answer: &Value) -> Option<Verdict> {
    Some(qipan::verify(question, &format::read_answer(&answer.to_string(), question).ok()?).unwrap())
}

fn place(piece: &str, board: &str) -> Question {
    Question::Place(Place::new(piece.parse().unwrap(), board.parse().unwrap()))
}

#[test]
fn faults_are_named() {
    let question = place("rook", "..\n..");
    let good = support::json(&question, &qipan::solve(&question).unwrap());
    for (key, wrong, fault) in [
        ("cells", json!([[0, 0], [0, 1]]), "the pieces at (1,1) and (1,2) attack each other"),
        ("cells", json!([[0, 0], [1, 2]]), "the solution uses (2,3), which is not an open cell"),
        ("value", json!(3), "the value is given as 3, but the solution's is 2"),
        (
            "proof",
            json!({"kind": "segments", "segments": [{"start": [0, 0], "step": [0, 1], "length": 2}, {"start": [0, 0], "step": [1, 0], "length": 2}]}),
            "the proof misses the open cell (2,2)",
        ),
        ("proof", json!({"kind": "area"}), "this kind of proof does not fit the question"),
    ] {
        let mut answer = good.clone();
        answer[key] = wrong;
        assert_eq!(verdict(&question, &answer), Some(Verdict::Fault(fault.into())));
    }
}

fn random_question(dice: &mut Dice) -> Question {
    let (grid, edges) =
        (Grid::random(dice, 16), (0..8).map(|_| (dice.below(3) as u32, 3 + dice.below(2) as u32)).collect());
    let mut costs = |(rows, columns): (i32, i32)| {
        Costs::dense(
            rows as usize,
            columns as usize,
            (0..rows * columns).map(|_| dice.between(-3, 9)).collect::<Vec<_>>(),
        )
        .unwrap()
    };
    let (weights, matrix) = (Some(costs(grid.size())), costs((3, 4)));
    let weights = weights.filter(|_| dice.below(2) == 0);
    match dice.below(6) {
        0 | 1 => {
            let mut place = Place::new(dice.pick(&PIECES).0.parse().unwrap(), grid.board());
            place.weights = weights;
            Question::Place(place)
        }
        2 => {
            let mut tile = Tile::new(dice.pick(&["domino", "L3", "O4,I3"]).parse().unwrap(), grid.board());
            tile.weights = weights;
            Question::Tile(tile)
        }
        3 => Question::CoverLines(grid.board()),
        4 => Question::Assign(Assign::new(matrix)),
        _ => Question::Graph(
            dice.pick(&[
                GraphGoal::Match,
                GraphGoal::Cover,
                GraphGoal::Independent,
                GraphGoal::Paths,
                GraphGoal::Chains,
                GraphGoal::Antichain,
            ]),
            Graph::new(5, 5, edges).unwrap(),
        ),
    }
}

fn mutate(value: &mut Value, dice: &mut Dice) {
    match value {
        Value::Array(items) if !items.is_empty() => match (dice.below(items.len()), dice.below(5)) {
            (at, 0) => drop(items.remove(at)),
            (at, 1) => items.push(items[at].clone()),
            (at, _) => mutate(&mut items[at], dice),
        },
        Value::Object(entries) => {
            let at = dice.below(entries.len());
            mutate(entries.values_mut().nth(at).unwrap(), dice);
        }
        Value::Number(number) => {
            *value = json!(number.as_i64().unwrap().saturating_add(dice.pick(&[-1, 1, -1, 1, 2, 1 << 31, i64::MIN])))
        }
        _ => {}
    }
}

/// Takes a part out of the solution, owns up to the new value, and then tampers with the proof.
#[test]
fn no_tampered_proof_passes_a_worse_solution() {
    let mut refused = 0;
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        let question = random_question(dice);
        let good = support::json(&question, &qipan::solve(&question).unwrap());
        for _ in 0..60 {
            let mut answer = good.clone();
            let key = ["cells", "tiles", "lines", "pairs", "vertices", "paths"]
                .into_iter()
                .find(|key| good.get(key).is_some())
                .unwrap();
            mutate(&mut answer[key], dice);
            if let Some(Verdict::Fault(fault)) = verdict(&question, &answer)
                && let Some((_, worth)) = fault.split_once("the solution's is ")
            {
                answer["value"] = worth.parse().unwrap();
            }
            (0..dice.below(3)).for_each(|_| mutate(&mut answer["proof"], dice));
            match verdict(&question, &answer) {
                Some(Verdict::Valid) => assert_eq!(answer["value"], good["value"], "{answer} for {question:?}"),
                _ => refused += 1,
            }
        }
    }
    assert!(refused > 15_000);
}

#[test]
fn grading_names_the_clash_or_the_change() {
    let question = place("rook", "..\n.#");
    let graded = |text: &str| {
        grade(&question, &format::read_solution(text, &question).unwrap(), &Default::default(), &Default::default())
            .unwrap()
    };
    for optimal in [".R\nR#", "1 2\n2 1\n", "2\n1 2\n2 1\n", "[[0,1],[1,0]]"] {
        assert_eq!(graded(optimal), Grade::Optimal(2.into()));
    }
    assert!(format::read_solution("3\n1 2\n2 1\n", &question).is_err());
    assert_eq!(graded("RR\n.#"), Grade::Illegal("the pieces at (1,1) and (1,2) attack each other".into()));
    let Grade::Improvable { remove, add, .. } = graded("R.\n.#") else { panic!("not improvable") };
    assert_eq!((remove.join(" "), add.join(" ")), ("(1,1)".into(), "(1,2) (2,1)".into()));
}

#[test]
fn grading_offers_the_smallest_change_that_gains() {
    let question = place("rook", "..#..\n.##.#");
    let own = format::read_solution("R.#R.\n.##.#", &question).unwrap();
    let graded = grade(&question, &own, &Default::default(), &Default::default()).unwrap();
    let Grade::Improvable { value, best, remove, add, .. } = graded else { panic!("not improvable") };
    assert_eq!((value, best), (2.into(), 4.into()));
    assert_eq!((remove.len(), add.len()), (1, 2));
}

#[test]
fn a_cheaper_assignment_with_too_few_pairs_is_not_optimal() {
    let question = Question::Assign(Assign::new(Costs::dense(2, 2, vec![0; 4]).unwrap()).with_scope(Scope::Partial));
    let own = Solution::Pairs(vec![(Name::Index(0), Name::Index(0))]);
    let graded = grade(&question, &own, &Default::default(), &Default::default()).unwrap();
    assert!(matches!(graded, Grade::Improvable { .. }), "{graded:?}");
}

#[test]
fn answers_in_format_one_still_open() {
    let question = place("rook", include_str!("../../examples/robots.txt"));
    let answer = format::read_answer(include_str!("../data/format-1/answer.json"), &question).unwrap();
    assert_eq!(qipan::verify(&question, &answer).unwrap(), Verdict::Valid);
}
