use qipan::draw::{Printer, Shown};
use qipan::{Algorithm, Answer, BigUint, Colourings, Control, Count, Options, Question, Subject, Verdict, format};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        (i128::from(least) + i128::from(self.0.next_u64()) % (i128::from(most) - i128::from(least) + 1)) as i64
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

pub fn options(algorithm: Algorithm, forced: bool) -> Options {
    Options::default().with_algorithm(algorithm).with_forced(forced)
}

pub fn json(question: &Question, answer: &Answer) -> serde_json::Value {
    let mut text = Vec::new();
    format::write_answer(&mut text, Some(question), answer).unwrap();
    serde_json::from_slice(&text).unwrap()
}

/// Solves, draws, and has the checker look at the answer after a trip through JSON.
pub fn checked(question: &Question, options: &Options) -> Answer {
    let answer = qipan::solve_with(question, options, &Control::default())
        .unwrap_or_else(|error| panic!("{error}: {question:?}"));
    assert!(Printer::default().text(question, Shown::Answer(&answer)).ends_with('\n'));
    let mut text = Vec::new();
    format::write_answer(&mut text, Some(question), &answer).unwrap();
    let text = String::from_utf8(text).unwrap();
    let stored = format::read_answer(&text, question).unwrap();
    let verdict = qipan::verify(question, &stored).unwrap();
    assert!(!matches!(verdict, Verdict::Fault(_)), "{verdict:?}: {text} for {question:?}");
    // What is said of other optima has no proof. Without it, the rest must pass, unless it rests on a search or is a count.
    let mut provable = stored;
    provable.unique = None;
    provable.structure = None;
    if answer.proof.is_some() || (answer.basis.is_none() && answer.count.is_none()) {
        assert_eq!(qipan::verify(question, &provable).unwrap(), Verdict::Valid, "{text} for {question:?}");
    }
    answer
}

/// The checker's verdict on the true answer with some keys replaced. A null removes its key.
pub fn edited_verdict(question: &Question, edits: serde_json::Value) -> Verdict {
    let mut answer = with(&json(question, &qipan::solve(question).unwrap()), edits);
    answer.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    qipan::verify(question, &format::read_answer(&answer.to_string(), question).unwrap()).unwrap()
}

/// The question of a request, or why there is none.
pub fn try_ask(request: &serde_json::Value) -> qipan::Result<Question> {
    let request: format::Request = serde_json::from_value(request.clone()).unwrap();
    request.into_question().map(|read| read.value)
}

pub fn ask(request: &serde_json::Value) -> Question {
    try_ask(request).unwrap_or_else(|error| panic!("{error}: {request}"))
}

/// The request with some more fields.
pub fn with(request: &serde_json::Value, more: serde_json::Value) -> serde_json::Value {
    let mut request = request.clone();
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

pub fn listed(question: &Question, algorithm: Algorithm) -> qipan::Result<Vec<qipan::Solution>> {
    let mut all = Vec::new();
    qipan::list_with(question, &options(algorithm, false), &Control::default(), |solution| {
        all.push(solution);
        std::ops::ControlFlow::Continue(())
    })?;
    Ok(all)
}

pub fn sampled(question: &Question, seed: u64, size: usize) -> Vec<qipan::Solution> {
    let mut all = Vec::new();
    let keep = |solution| {
        all.push(solution);
        if all.len() < size { std::ops::ControlFlow::Continue(()) } else { std::ops::ControlFlow::Break(()) }
    };
    qipan::sample(question, seed, &Control::default(), keep).unwrap_or_else(|error| panic!("{error}: {question:?}"));
    all
}

pub fn value(answer: &Answer) -> i128 {
    answer.value.unwrap().as_integer().unwrap()
}

/// Rules spelt as `run 3`, `avoid 11@row`, `block …` or `cell …`.
pub fn colourings(colours: u8, rules: &[&str]) -> Subject {
    let rule = |text: &&str| match text.split_once(' ').unwrap() {
        ("run", rest) => format::run_rule(rest),
        ("avoid", rest) => format::avoid_rule(rest),
        ("block", rest) => format::block_rule(rest),
        (_, rest) => format::cell_rule(rest),
    };
    Subject::Colourings(Colourings::new(colours, rules.iter().map(|text| rule(text).unwrap()).collect()))
}

pub fn count_with(count: &Count, algorithm: Algorithm) -> BigUint {
    let answer = qipan::solve_with(&Question::Count(count.clone()), &options(algorithm, false), &Control::default());
    answer.unwrap_or_else(|error| panic!("{error}: {count:?}")).count.unwrap()
}

pub fn count(subject: &Subject, board: &str, modulus: Option<u64>) -> String {
    let mut count = Count::new(subject.clone(), board.parse().unwrap());
    count.modulus = modulus;
    count_with(&count, Algorithm::Auto).to_string()
}

/// Checks `--forced` against the list of all optima, each a set of choices.
pub fn assert_structure<T: Ord + Clone + std::fmt::Debug>(
    answer: &Answer,
    all: &[T],
    optima: &[Vec<T>],
    read: impl Fn(&qipan::Solution) -> Vec<T>,
) {
    let structure = answer.structure.as_ref().unwrap();
    let sorted = |choices: Vec<T>| choices.into_iter().collect::<std::collections::BTreeSet<_>>();
    let used_by = |wanted: usize| {
        sorted(
            all.iter()
                .filter(|choice| optima.iter().filter(|optimum| optimum.contains(choice)).count() == wanted)
                .cloned()
                .collect(),
        )
    };
    assert_eq!(sorted(read(&structure.forced)), used_by(optima.len()), "forced, among {optima:?}");
    assert_eq!(sorted(read(&structure.never)), used_by(0), "never, among {optima:?}");
    assert_eq!(answer.unique, Some(optima.len() == 1));
}

/// The best worth, and all the candidates that have it.
pub fn optima<T>(candidates: Vec<T>, worth: impl Fn(&T) -> i128) -> (i128, Vec<T>) {
    let best = candidates.iter().map(&worth).max().unwrap();
    (best, candidates.into_iter().filter(|candidate| worth(candidate) == best).collect())
}

/// A board whose cells are open where the function says so, and else holes.
pub fn drawn(rows: usize, columns: usize, mut is_open: impl FnMut(usize, usize) -> bool) -> String {
    let row = |row| (0..columns).map(|column| if is_open(row, column) { '.' } else { '*' }).collect();
    serde_json::to_string(&(0..rows).map(row).collect::<Vec<String>>()).unwrap()
}

/// All that `explain` says.
pub fn explained(question: &Question) -> String {
    format!("{:?}", qipan::explain(question, &Options::default(), &Control::default()).unwrap().facts)
}
