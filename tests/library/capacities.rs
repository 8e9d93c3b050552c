//! Assignments with capacities and a cost limit, and their ranking, against every set of pairs.

use qipan::judge::{Grade, grade};
use qipan::{
    Algorithm, Assign, BigInt, Control, Costs, Name, Number, Question, Scope, Solution, Status, Verdict, format,
};
use serde_json::json;

use crate::support::{self, Dice, assert_structure, checked, listed, options, with};

type Pairs = Vec<(u32, u32)>;

fn pairs_of(solution: &Solution) -> Pairs {
    let Solution::Pairs(pairs) = solution else { panic!("{solution:?}") };
    let index = |name: &Name| if let Name::Index(index) = name { *index } else { panic!("{name}") };
    pairs.iter().map(|(row, column)| (index(row), index(column))).collect()
}

struct Case {
    assign: Assign,
    /// Each allowed pair with its cost. Floats are these times `step`, which is exact.
    entries: Vec<((u32, u32), i64)>,
    capacities: [Vec<u32>; 2],
    limit: Option<i64>,
    step: f64,
}

impl Case {
    fn random(dice: &mut Dice) -> Self {
        let size = [dice.below(5), dice.below(5)];
        let (low, high) = dice.pick(&[(0, 2), (-5, 9), (0, 1000), (-(1 << 48), 1 << 48)]);
        let step = dice.pick(&[1.0, 1.0, 0.125]);
        let all = (0..size[0] as u32).flat_map(|row| (0..size[1] as u32).map(move |column| (row, column)));
        let mut entries: Vec<_> = all.map(|pair| (pair, dice.between(low, high))).collect();
        let allowed = dice.pick(&[4, 4, 3, 2]);
        let values = |entries: &[((u32, u32), i64)]| entries.iter().map(|entry| entry.1).collect::<Vec<_>>();
        let floats =
            |entries: &[((u32, u32), i64)]| entries.iter().map(|entry| entry.1 as f64 * step).collect::<Vec<_>>();
        let mut dense = match step == 1.0 {
            true => Costs::dense(size[0], size[1], values(&entries)).unwrap(),
            false => Costs::dense(size[0], size[1], floats(&entries)).unwrap(),
        };
        entries.retain(|&((row, column), _)| {
            let is_allowed = dice.below(4) < allowed;
            if !is_allowed {
                dense.forbid(row as usize, column as usize);
            }
            is_allowed
        });
        let places: Pairs = entries.iter().map(|entry| entry.0).collect();
        let mut assign = Assign::new(match dice.below(2) {
            0 => dense,
            _ if step == 1.0 => Costs::sparse(size[0], size[1], &places, values(&entries)).unwrap(),
            _ => Costs::sparse(size[0], size[1], &places, floats(&entries)).unwrap(),
        });
        assign.maximize = dice.below(2) == 0;
        let limit = (dice.below(3) == 0).then(|| dice.between(low, high + 2));
        assign.cost_limit = limit
            .map(|limit| if step == 1.0 { Number::Integer(limit.into()) } else { Number::Float(limit as f64 * step) });
        assign.scope =
            if limit.is_some() { Scope::Full } else { dice.pick(&[Scope::Full, Scope::Partial, Scope::AnySize]) };
        let given = size.map(|len| {
            (dice.below(2) == 0).then(|| (0..len).map(|_| dice.pick(&[0, 1, 2, 2, 3])).collect::<Vec<u32>>())
        });
        let capacities = [0, 1].map(|side| given[side].clone().unwrap_or(vec![1; size[side]]));
        [assign.row_capacities, assign.column_capacities] = given;
        Self { assign, entries, capacities, limit, step }
    }

    /// What is minimised.
    fn objective(&self, pairs: &Pairs) -> i64 {
        let chosen = self.entries.iter().filter(|entry| pairs.contains(&entry.0));
        chosen.map(|entry| entry.1 - self.limit.unwrap_or(0)).sum::<i64>() * if self.assign.maximize { -1 } else { 1 }
    }

    /// The best first.
    fn all(&self) -> Vec<Pairs> {
        let mut sets = vec![Pairs::new()];
        for &((row, column), _) in &self.entries {
            let has_room = |set: &&Pairs| {
                let in_row = set.iter().filter(|pair| pair.0 == row).count() as u32;
                let in_column = set.iter().filter(|pair| pair.1 == column).count() as u32;
                in_row < self.capacities[0][row as usize] && in_column < self.capacities[1][column as usize]
            };
            let more: Vec<Pairs> =
                sets.iter().filter(has_room).map(|set| [set.clone(), vec![(row, column)]].concat()).collect();
            sets.extend(more);
        }
        let full = self.capacities.iter().map(|side| side.iter().sum::<u32>()).min().unwrap() as usize;
        let largest = sets.iter().map(Vec::len).max().unwrap();
        sets.retain(|set| match self.assign.scope {
            Scope::Full => self.limit.is_some() || set.len() == full,
            Scope::Partial => set.len() == largest,
            _ => true,
        });
        sets.sort_by_key(|set| self.objective(set));
        sets
    }
}

#[test]
fn optima_and_their_order() {
    let mut infeasible = 0;
    let mut ranked = 0;
    for seed in 0..6000 {
        let case = Case::random(&mut Dice::new(seed));
        let all = case.all();
        let question = Question::Assign(case.assign.clone());
        let forced =
            case.step == 1.0 && case.assign.row_capacities.is_none() && case.assign.column_capacities.is_none();
        let answer = checked(&question, &options(Algorithm::Auto, forced));
        let in_order: Vec<Pairs> = listed(&question, Algorithm::Auto).unwrap().iter().map(pairs_of).collect();
        let objectives = |sets: &[Pairs]| sets.iter().map(|set| case.objective(set)).collect::<Vec<_>>();
        assert_eq!(objectives(&in_order), objectives(&all), "{question:?}");
        assert_eq!(std::collections::BTreeSet::from_iter(&in_order), all.iter().collect(), "{question:?}");
        ranked += all.len();
        let Some(best) = all.first() else {
            assert_eq!(answer.status, Status::Infeasible);
            infeasible += 1;
            continue;
        };
        let pairs = pairs_of(answer.solution.as_ref().unwrap());
        assert!(all.contains(&pairs) && case.objective(&pairs) == case.objective(best), "{question:?}");
        if forced {
            let optima: Vec<Pairs> =
                all.iter().filter(|set| case.objective(set) == case.objective(best)).cloned().collect();
            assert_structure(&answer, &case.entries.iter().map(|entry| entry.0).collect::<Pairs>(), &optima, pairs_of);
        }
        if case.step != 1.0 {
            continue;
        }
        // The optimum's proof must fit no worse solution.
        let worst = &all[all.len() - 1];
        let solution =
            Solution::Pairs(worst.iter().map(|&(row, column)| (Name::Index(row), Name::Index(column))).collect());
        let is_optimal = case.objective(worst) == case.objective(best);
        let graded = grade(&question, &solution, &Default::default(), &Control::default()).unwrap();
        assert_eq!(matches!(graded, Grade::Optimal(_)), is_optimal, "{question:?}");
        let mut forged = answer.clone();
        (forged.structure, forged.unique) = (None, None);
        forged.value = Some(qipan::value_of(&question, &solution).unwrap());
        forged.solution = Some(solution);
        assert_eq!(qipan::verify(&question, &forged).unwrap() == Verdict::Valid, is_optimal, "{question:?}");
    }
    assert!(infeasible > 100 && ranked > 50_000, "{infeasible} {ranked}");
}

#[test]
fn larger_ones_come_with_their_proofs() {
    for seed in 0..600 {
        let dice = &mut Dice::new(seed);
        let size = [1 + dice.below(200), 1 + dice.below(25)];
        let spread = dice.pick(&[3, 1000]);
        let mut cost = |at: usize| match dice.below(10) {
            0..4 if seed % 2 == 0 => f64::INFINITY,
            0 if seed % 5 == 0 => 1e18,
            _ => (at % size[1]) as f64 + dice.between(0, spread) as f64 / 7.0,
        };
        let mut assign = Assign::new(
            Costs::dense(size[0], size[1], (0..size[0] * size[1]).map(&mut cost).collect::<Vec<_>>()).unwrap(),
        );
        assign.row_capacities =
            Some((0..size[0]).map(|_| dice.below(if seed % 3 == 0 { 4 } else { 2 }) as u32).collect());
        assign.column_capacities = Some((0..size[1]).map(|_| dice.below(20) as u32).collect());
        assign.cost_limit = dice.pick(&[None, None, Some(Number::Float(20.5)), Some(Number::Float(1e15))]);
        assign.scope = if assign.cost_limit.is_some() { Scope::Full } else { Scope::Partial };
        assert_eq!(checked(&Question::Assign(assign), &options(Algorithm::Auto, false)).status, Status::Optimal);
    }
}

fn with_costs(request: serde_json::Value) -> qipan::Result<Question> {
    let mut request: format::Request = serde_json::from_value(with(&json!({"task": "assign"}), request)).unwrap();
    let table = std::io::Cursor::new(",Art,Model trains,Chess\nAnn,1,2,3\nBo,1,5,9\nCy,1,9,4");
    request.costs = Some(format::read_costs(table, Default::default()).unwrap().value);
    request.into_question().map(|read| read.value)
}

#[test]
fn capacities_as_people_save_them() {
    let of_file = |text: &str| with_costs(json!({"column_capacity": {"name": "seats", "text": text}}));
    let spellings = [
        "2 1 0",
        "2,1,0\r\n",
        "\u{feff}seats\n2\n1.0\n0\n\n",
        "Chess 0\nArt 2\nModel trains 1",
        "club;seats\n\"Model trains\";1\nChess;0\nArt;2",
        "Chess,Art,Model trains\n0,2,1",
        ",0\nChess,0\nArt,2e+00\nModel trains,1",
        ",club,seats\n0,Chess,0\n1,Art,2\n2,Model trains,1",
    ];
    for text in spellings {
        assert_eq!(support::value(&qipan::solve(&of_file(text).unwrap()).unwrap()), 4, "{text}");
    }
    let faults = [
        ("2\n1", "3 columns, but the capacities 2"),
        ("2\n-1\n0", "seats: line 2, column 1: a capacity is a whole number"),
        ("Art,2\nChess,1", "\"Model trains\" has no capacity"),
        ("2 1.5 0", "line 1, column 3"),
        ("Art,2\nChess,0\nArt,1", "listed twice"),
        ("Art,2\nchess,0\nModel trains,1", "\"chess\" is not a column"),
    ];
    for (text, expected) in faults {
        assert!(of_file(text).unwrap_err().to_string().contains(expected), "{text}");
    }
}

#[test]
fn a_fractional_limit_on_whole_costs() {
    let question = with_costs(json!({"cost_limit": "2.5"})).unwrap();
    assert_eq!(support::value(&checked(&question, &options(Algorithm::Auto, false))), 3);
}

#[test]
fn rounding_hides_no_false_claim() {
    let inf = f64::INFINITY;
    let huge = json!({"value": 1.0, "pairs": [[0, 0], [1, 2]], "proof": {"kind": "potentials", "rows": [1e20, 1.0], "columns": [0, 0, 0]}});
    let tiny = json!({"value": 1.5, "pairs": [[0, 1]], "proof": {"kind": "potentials", "rows": [1.0], "columns": [0, 0.5 / f64::from(u32::MAX)]}});
    for (columns, costs, capacity, claims) in
        [(3, vec![-1.5, inf, inf, inf, 1.0, 2.5], 1, huge), (2, vec![1.0, 1.5], u32::MAX, tiny)]
    {
        let mut assign = Assign::new(Costs::dense(costs.len() / columns, columns, costs).unwrap());
        assign.column_capacities = Some(vec![capacity; columns]);
        let question = Question::Assign(assign);
        let forged = with(&support::json(&question, &checked(&question, &Default::default())), claims).to_string();
        assert!(matches!(
            qipan::verify(&question, &format::read_answer(&forged, &question).unwrap()),
            Ok(Verdict::Fault(_))
        ));
    }
}

#[test]
fn small_ones_in_tenths_are_proved_and_tie_with_themselves() {
    for seed in 0..3000 {
        let dice = &mut Dice::new(seed);
        let size = [1 + dice.below(3), 1 + dice.below(3)];
        let costs: Vec<f64> = (0..size[0] * size[1]).map(|_| dice.between(-4, 8) as f64 / 10.0).collect();
        let mut assign = Assign::new(Costs::dense(size[0], size[1], costs).unwrap());
        [assign.row_capacities, assign.column_capacities] =
            size.map(|len| (seed % 3 > 0).then(|| (0..len).map(|_| dice.below(3) as u32).collect()));
        assign.cost_limit = (seed % 2 == 0).then(|| Number::Float(dice.between(-2, 6) as f64 / 10.0));
        assign.scope = if seed % 2 == 0 { Scope::Full } else { dice.pick(&[Scope::Partial, Scope::AnySize]) };
        assign.maximize = dice.below(2) == 0;
        let question = Question::Assign(assign);
        checked(&question, &Default::default());
        let best = &listed(&question, Algorithm::Auto).unwrap()[0];
        let graded = grade(&question, best, &Default::default(), &Control::default()).unwrap();
        assert!(matches!(graded, Grade::Optimal(_)), "{question:?}");
    }
}

/// In units of 2^-100, of which all these tests' floats are multiples.
fn exactly(float: f64) -> BigInt {
    let power = (float.to_bits() >> 52 & 0x7ff) as usize;
    let digits = BigInt::from(float.to_bits() % (1 << 52) + (1 << 52));
    if float == 0.0 { BigInt::ZERO } else { (digits << (power + 100 - 1075)) * float.signum() as i8 }
}

impl Case {
    /// The same pairs and capacities, with costs in tenths among huge ones of either sign.
    fn with_huge_costs(mut self, dice: &mut Dice) -> Self {
        let huge = dice.pick(&[[1e16, 1e16], [1e9, 3e18], [1e40, 1e20], [1e300, 1e17]]);
        let mut float = || match dice.below(5) {
            0 => dice.pick(&huge) * dice.pick(&[1.0, -1.0]),
            _ => dice.between(-9, 30) as f64 / 10.0,
        };
        let size = [self.capacities[0].len(), self.capacities[1].len()];
        let mut dense = vec![f64::INFINITY; size[0] * size[1]];
        let mut values = Vec::new();
        for &((row, column), _) in &self.entries {
            values.push(float());
            dense[row as usize * size[1] + column as usize] = values[values.len() - 1];
        }
        self.assign.cost_limit = self.limit.map(|_| Number::Float(float()));
        let places: Pairs = self.entries.iter().map(|entry| entry.0).collect();
        self.assign.costs = match dice.below(2) {
            0 => Costs::dense(size[0], size[1], dense).unwrap(),
            _ => Costs::sparse(size[0], size[1], &places, values).unwrap(),
        };
        self
    }

    fn float_costs(&self, pairs: &Pairs) -> Vec<f64> {
        pairs
            .iter()
            .map(|&(row, column)| self.assign.costs.at(row as usize, column as usize).unwrap().to_f64())
            .collect()
    }

    /// What is minimised, with no rounding.
    fn exact_objective(&self, pairs: &Pairs) -> BigInt {
        let limit = exactly(self.assign.cost_limit.map_or(0.0, Number::to_f64));
        let total: BigInt = self.float_costs(pairs).into_iter().map(|cost| exactly(cost) - &limit).sum();
        if self.assign.maximize { -total } else { total }
    }

    /// Whether the pairs are within the stated tolerance of the best objective.
    fn is_near(&self, pairs: &Pairs, best: &BigInt) -> bool {
        let size: BigInt = self.float_costs(pairs).into_iter().map(|cost| exactly(cost.abs())).sum();
        (self.exact_objective(pairs) - best) * 1_000_000_000 <= size
    }
}

/// The verdict on an answer's proof with other pairs.
fn forged_verdict(question: &Question, answer: &qipan::Answer, pairs: &Pairs) -> Verdict {
    let solution =
        Solution::Pairs(pairs.iter().map(|&(row, column)| (Name::Index(row), Name::Index(column))).collect());
    let mut forged = answer.clone();
    forged.value = Some(qipan::value_of(question, &solution).unwrap());
    forged.solution = Some(solution);
    qipan::verify(question, &forged).unwrap()
}

#[test]
fn huge_costs_that_are_not_chosen_spoil_no_optimum_and_no_order() {
    let mut solved = 0;
    let mut proved = 0;
    let mut forgeries = 0;
    for seed in 0..12_000 {
        let dice = &mut Dice::new(seed);
        let case = Case::random(dice).with_huge_costs(dice);
        let question = Question::Assign(case.assign.clone());
        let mut all = case.all();
        all.sort_by_cached_key(|pairs| case.exact_objective(pairs));
        let objectives = |sets: &[Pairs]| sets.iter().map(|set| case.exact_objective(set)).collect::<Vec<_>>();
        let in_order: Vec<Pairs> = listed(&question, Algorithm::Auto).unwrap().iter().map(pairs_of).collect();
        assert_eq!(objectives(&in_order), objectives(&all), "{question:?}");
        let Some(best) = all.first().map(|pairs| case.exact_objective(pairs)) else { continue };

        let answer = qipan::solve(&question).unwrap();
        let pairs = pairs_of(answer.solution.as_ref().unwrap());
        assert!(all.contains(&pairs) && case.is_near(&pairs, &best), "{pairs:?} for {question:?}");
        let verdict = qipan::verify(&question, &answer).unwrap();
        assert!(!matches!(verdict, Verdict::Fault(_)), "{verdict:?}: {answer:?} for {question:?}");
        solved += 1;
        proved += usize::from(verdict == Verdict::Valid);

        // A limit that is paid counts in the checker's tolerance.
        if let Some(worse) = all.iter().find(|pairs| case.limit.is_none() && !case.is_near(pairs, &best)) {
            assert_ne!(forged_verdict(&question, &answer, worse), Verdict::Valid, "{worse:?} for {question:?}");
            forgeries += 1;
        }
    }
    assert!(proved > solved * 95 / 100 && forgeries > 2_000, "{proved} of {solved}, and {forgeries}");
}

#[test]
fn a_huge_gain_with_no_capacity_changes_nothing() {
    let mut assign = Assign::new(Costs::dense(2, 2, vec![0.5, 0.5, 1e16, 0.7]).unwrap());
    assign.column_capacities = Some(vec![0, 1]);
    let question = Question::Assign(assign.with_maximize(true).with_scope(Scope::AnySize));
    let answer = checked(&question, &Default::default());
    assert_eq!(answer.value, Some(Number::Float(0.7)));
    for worse in [vec![], vec![(0, 1)]] {
        assert!(matches!(forged_verdict(&question, &answer, &worse), Verdict::Fault(_)), "{worse:?}");
    }
}
