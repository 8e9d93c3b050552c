//! What must not change a count, and that every verb takes what `count` takes.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use qipan::{Algorithm, BigUint, Control, ErrorKind, Ledger, Question, format};
use serde_json::{Value, json};

use crate::parts::{shard, through_bytes};
use crate::support::{Dice, ask, listed, sampled, with};

/// An option and a rule; another spelling of it; the same on the transposed board; and the same in colours from 1.
type Spellings = (&'static str, [&'static str; 4]);

const RULES: [Spellings; 9] = [
    ("run", ["3@row", "3@row", "3@column", "3@row"]),
    ("run", ["2@diagonal", "2@diagonal", "2@diagonal", "2@diagonal"]),
    ("cell", ["wazir: same == 0", "wazir: all(v != x for v in around)", "wazir: same < 1", "wazir: same == 0"]),
    ("cell", ["king: same <= 2", "king: count(x) < 3", "king: same <= 2", "king: same <= 2"]),
    ("block", ["2x2: distinct > 1", "2x2: count(at(0,0)) < 4", "2x2: distinct > 1", "2x2: distinct > 1"]),
    ("block", ["1x2: sum != 1", "1x2: at(0,0) + at(0,1) != 1", "2x1: sum != 1", "1x2: sum != 3"]),
    ("each", ["row: sum % 2 == 0", "row: sum % 2 != 1", "column: sum % 2 == 0", "row: (sum - size) % 2 == 0"]),
    (
        "line",
        [
            "row: next (2*s+x)%3; end s != 1",
            "row: next 2*s+x; end s%3 != 1",
            "column: next (2*s+x)%3; end s != 1",
            "row: next (2*s+x-1)%3; end s != 1",
        ],
    ),
    ("tally", ["1x1: sum", "wazir: x", "1x1: sum", "1x1: sum - 1"]),
];

struct Case {
    rows: Vec<Vec<char>>,
    colours: usize,
    rules: Vec<Spellings>,
    total: Value,
}

impl Case {
    fn new(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let colours = 2 + dice.below(2);
        let (height, width) = (1 + dice.below(3), 2 + dice.below(if colours == 2 { 3 } else { 2 }));
        let mut cell = |_| if seed.is_multiple_of(3) && dice.below(6) == 0 { '*' } else { '.' };
        let rows = (0..height).map(|_| (0..width).map(&mut cell).collect()).collect();
        let rules: Vec<Spellings> = (0..1 + dice.below(3)).map(|_| dice.pick(&RULES)).collect();
        let totals = [json!({"total": "4"}), json!({"maximum": true}), json!({"minimum": true})];
        let total = if rules.iter().any(|rule| rule.0 == "tally") { totals[dice.below(3)].clone() } else { json!({}) };
        Self { rows, colours, rules, total }
    }

    /// With each rule in its spelling of this number.
    fn request(&self, spelling: usize) -> Value {
        let column = |column: usize| self.rows.iter().map(|row| row[column]).collect::<String>();
        let rows: Vec<String> = match spelling {
            2 => (0..self.rows[0].len()).map(column).collect(),
            _ => self.rows.iter().map(String::from_iter).collect(),
        };
        let mut request =
            json!({"task": "colourings", "board": rows.join("\n"), "colours": self.colours, "from_one": spelling == 3});
        for (option, spellings) in &self.rules {
            let mut rules = request[option].as_array().cloned().unwrap_or_default();
            rules.push(spellings[spelling].into());
            request[option] = rules.into();
        }
        with(&request, self.total.clone())
    }
}

fn count(request: &Value) -> BigUint {
    qipan::solve(&ask(request)).unwrap_or_else(|error| panic!("{error}: {request}")).count.unwrap()
}

#[test]
fn a_count_does_not_depend_on_how_it_is_asked() {
    let mut nonzero = 0;
    for seed in 0..200 {
        let case = Case::new(seed);
        let request = case.request(0);
        let expected = count(&request);
        nonzero += usize::from(expected.bits() > 0);
        for spelling in 1..4 {
            assert_eq!(count(&case.request(spelling)), expected, "{}", case.request(spelling));
        }
        for (option, always_true) in
            [("each", "board: size > 0"), ("cell", "king: x >= 0"), ("line", "row: next s; end s == 0")]
        {
            let mut rules = request[option].as_array().cloned().unwrap_or_default();
            rules.push(always_true.into());
            assert_eq!(count(&with(&request, json!({option: rules}))), expected, "{always_true} with {request}");
        }
    }
    assert!(nonzero > 130);
}

/// Stops the count after ever more looks at the handle, and resumes it from what it saved.
fn resumed(question: &Question) -> BigUint {
    let saved = Arc::new(Mutex::new(None::<Vec<u8>>));
    for patience in (0..).map(|runs| 2 + runs * runs) {
        let mut ledger = Ledger::new(1, 1).unwrap();
        if let Some(bytes) = &*saved.lock().unwrap() {
            ledger = ledger.resume(format::read_share(bytes).unwrap()).unwrap();
        }
        let file = saved.clone();
        let save = move |share: &_| {
            *file.lock().unwrap() = Some(through_bytes(share));
            Ok(())
        };
        let looks = AtomicUsize::new(0);
        let control = Control::default()
            .with_ledger(Arc::new(ledger.saving(|| false, save)))
            .stop_when(move || looks.fetch_add(1, Ordering::Relaxed) > patience);
        match qipan::solve_with(question, &Default::default(), &control) {
            Ok(answer) => return answer.count.unwrap(),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Stopped),
        }
    }
    unreachable!()
}

#[test]
fn whatever_is_counted_can_be_listed_sampled_sharded_resumed_and_counted_by_classes() {
    let mut with_fewer_classes = 0;
    for seed in 0..120 {
        let plain = Case::new(seed).request(3 * (seed as usize % 2));
        let by_classes = with(&plain, json!({"distinct": true}));
        with_fewer_classes += usize::from(count(&by_classes) < count(&plain));
        for request in [plain, by_classes] {
            let (question, expected) = (ask(&request), count(&request));
            let all = listed(&question, Algorithm::Auto).unwrap();
            let all: BTreeSet<String> = all.iter().map(|solution| format!("{solution:?}")).collect();
            assert_eq!(BigUint::from(all.len()), expected, "{request}");

            let samples = sampled(&question, seed, 3);
            assert_eq!(samples.len(), if all.is_empty() { 0 } else { 3 }, "{request}");
            assert!(samples.iter().all(|sample| all.contains(&format!("{sample:?}"))), "{request}");

            let merged = qipan::merge(&[1, 2, 3].map(|index| shard(&question, index, 3))).unwrap();
            assert_eq!((merged.count.unwrap(), resumed(&question)), (expected.clone(), expected), "{request}");
        }
    }
    assert!(with_fewer_classes > 50);
}

#[test]
fn spellings_that_were_once_out_of_reach() {
    let renamed = json!({"task": "colourings", "up_to_renaming": true, "colours": 200, "run": ["2@row,column"]});
    assert_eq!(count(&with(&renamed, json!({"board": "2x2"}))), 4u8.into());
    let tallied = json!({"task": "colourings", "board": "4x4", "tally": ["1x1: sum"], "total": "6", "distinct": true});
    assert_eq!(count(&tallied), 1051u16.into());

    let primes = ask(&json!({"task": "colourings", "board": "2x14", "line": ["row: next 2*s + x; end prime(s)"]}));
    assert_eq!((resumed(&primes), sampled(&primes, 0, 2).len()), (3_610_000u32.into(), 2));
    let kings = json!({"task": "colour", "board": "9x9", "colours": 9, "from_one": true, "cell": ["king: same == 0"]});
    assert_eq!(crate::support::checked(&ask(&kings), &Default::default()).unique, Some(false));
}

#[test]
fn an_idle_rule_on_totals_changes_no_placement() {
    let plain = json!({"task": "place", "piece": "knight", "board": "..#..\n.....\n*....\n....."});
    let idle = with(&plain, json!({"each": ["board: size > 0", "row: sum <= 5"]}));
    let [plain, idle] = [plain, idle].map(|request| crate::support::checked(&ask(&request), &Default::default()));
    assert!(plain.proof.is_some());
    assert_eq!(plain, idle);
}

#[test]
fn a_few_pieces_are_sampled_at_every_width() {
    for side in [6, 12, 20, 40] {
        let board = format!("{side}x{side}");
        let request = json!({"task": "placements", "piece": "knight", "board": board});
        let samples = sampled(&ask(&with(&request, json!({"pieces": "5"}))), 1, 3);
        let place = ask(&with(&request, json!({"task": "place"})));
        let sizes: Vec<_> = samples.iter().map(|sample| qipan::value_of(&place, sample).unwrap()).collect();
        assert_eq!(sizes, [5.into(); 3], "{board}");
    }
}
