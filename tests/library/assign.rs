use qipan::draw::Printer;
use qipan::format::{CostFormat, read_costs};
use qipan::{Algorithm, Answer, Assign, Costs, Question, Scope, Status};

use crate::oracle::matchings;
use crate::support::*;

const SCOPES: [Scope; 3] = [Scope::Full, Scope::Partial, Scope::AnySize];
const RANGES: [(i64, i64); 5] = [(0, 2), (-9, 9), (0, 1_000_000), (-(1 << 40), 1 << 40), (i64::MIN, i64::MAX)];

struct Matrix {
    size: (usize, usize),
    pairs: Vec<(u32, u32)>,
    costs: Vec<i64>,
}

impl Matrix {
    fn random(dice: &mut Dice, size: (usize, usize)) -> Self {
        let (range, percent, is_product) =
            (dice.pick(&RANGES), dice.pick(&[100, 100, 70, 30, 400 / size.1.max(4)]), dice.below(6) == 0);
        let pairs: Vec<_> = (0..size.0 as u32)
            .flat_map(|row| (0..size.1 as u32).map(move |column| (row, column)))
            .filter(|_| dice.below(100) < percent)
            .collect();
        Self {
            size,
            costs: pairs
                .iter()
                .map(|pair| if is_product { (pair.0 * pair.1).into() } else { dice.between(range.0, range.1) })
                .collect(),
            pairs,
        }
    }

    /// The same matrix, sparse and dense.
    fn forms(&self) -> [Costs; 2] {
        let (rows, columns) = self.size;
        let mut values = vec![None; rows * columns];
        self.pairs
            .iter()
            .zip(&self.costs)
            .for_each(|(pair, &cost)| values[pair.0 as usize * columns + pair.1 as usize] = Some(cost));
        let wide: Vec<i64> = values.iter().map(|value| value.unwrap_or(0)).collect();
        let mut dense = match wide.iter().map(|&value| i32::try_from(value)).collect::<Result<Vec<_>, _>>() {
            Ok(narrow) => Costs::dense(rows, columns, narrow).unwrap(),
            Err(_) => Costs::dense(rows, columns, wide).unwrap(),
        };
        (0..values.len()).filter(|&at| values[at].is_none()).for_each(|at| dense.forbid(at / columns, at % columns));
        [Costs::sparse(rows, columns, &self.pairs, self.costs.clone()).unwrap(), dense]
    }
}

fn ask(costs: Costs, maximize: bool, scope: Scope, algorithm: Algorithm, forced: bool) -> Answer {
    let mut assign = Assign::new(costs);
    (assign.maximize, assign.scope) = (maximize, scope);
    checked(&Question::Assign(assign), &options(algorithm, forced))
}

#[test]
fn small_matrices_agree_with_exhaustive_search() {
    let mut infeasible = 0;
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let size = (1 + dice.below(5), 1 + dice.below(5));
        let (matrix, maximize, scope) = (Matrix::random(dice, size), dice.below(2) == 0, dice.pick(&SCOPES));
        let mut all = matchings(&matrix.pairs);
        let largest = all.iter().map(Vec::len).max().unwrap();
        all.retain(|matching| scope == Scope::AnySize || matching.len() == largest);
        let sign = if maximize { 1 } else { -1 };
        let (best, optima) = optima(all, |matching| {
            matching.iter().map(|pair| sign * i128::from(matrix.costs[matrix.pairs.binary_search(pair).unwrap()])).sum()
        });
        for costs in matrix.forms() {
            let answer = ask(
                costs,
                maximize,
                scope,
                dice.pick(&[Algorithm::Auto, Algorithm::Auto, Algorithm::KuhnMunkres]),
                true,
            );
            if scope == Scope::Full && largest < size.0.min(size.1) {
                assert_eq!(answer.status, Status::Infeasible, "seed {seed}");
                infeasible += 1;
            } else {
                assert_eq!(value(&answer), sign * best, "seed {seed}");
                assert_structure(&answer, &matrix.pairs, &optima, crate::graphs::pairs);
            }
        }
    }
    assert!(infeasible > 50);
}

#[test]
fn the_auction_agrees_with_kuhn_munkres() {
    for seed in 0..200 {
        let dice = &mut Dice::new(seed);
        let rows = 49 + dice.below(60);
        let size = (rows, dice.pick(&[rows, rows, rows + 3, rows - 1, 2 * rows]));
        let (matrix, maximize, scope) = (Matrix::random(dice, size), dice.below(3) == 0, dice.pick(&SCOPES));
        let plain = ask(matrix.forms()[1].clone(), maximize, scope, Algorithm::KuhnMunkres, false).value;
        for costs in matrix.forms() {
            assert_eq!(ask(costs, maximize, scope, Algorithm::Auto, false).value, plain, "seed {seed}");
        }
    }
}

#[test]
fn wide_structured_matrices_get_valid_proofs() {
    // Long rows have several blocks of bounds. `ask` has the checker confirm each optimum.
    for seed in 0..24 {
        let dice = &mut Dice::new(seed);
        let columns = 129 + dice.below(300);
        let (rows, scale) = (columns - dice.pick(&[0, 0, 1, 40]), dice.pick(&[1, 1, 1 << 30]));
        let places: Vec<i64> = (0..rows + columns).map(|_| dice.between(0, 2000)).collect();
        let cost = |row: usize, column: usize| match seed % 4 {
            0 => (row * column) as i64,
            1 => (places[row] - places[rows + column]).abs(),
            2 => places[row] * places[rows + column],
            _ => (row as i64 - column as i64).pow(2) / 50 + places[row] % 7 * (places[rows + column] % 5),
        };
        let values: Vec<i64> = (0..rows * columns).map(|at| scale * cost(at / columns, at % columns)).collect();
        let costs = Costs::dense(rows, columns, values).unwrap();
        assert_eq!(ask(costs, seed % 3 == 0, Scope::Full, Algorithm::Auto, false).status, Status::Optimal);
    }
}

#[test]
fn floats_stay_within_their_tolerance_beside_huge_costs() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let size = (dice.pick(&[3, 8, 60]), dice.pick(&[3, 8, 60]));
        let (maximize, scope, huge) =
            (dice.below(2) == 0, dice.pick(&SCOPES), dice.pick(&[1e300, 1e12, f64::INFINITY]));
        let tenths: Vec<i64> = (0..size.0 * size.1).map(|_| dice.between(-50, 999)).collect();
        let is_huge = |at: usize| at / size.1 != at % size.1 && tenths[at] % 4 == 0;
        let float = |at: usize| {
            if !is_huge(at) {
                tenths[at] as f64 / 10.0
            } else if maximize && huge.is_finite() {
                -huge
            } else {
                huge
            }
        };
        let mut exact = Costs::dense(size.0, size.1, tenths.clone()).unwrap();
        (0..tenths.len()).filter(|&at| is_huge(at)).for_each(|at| exact.forbid(at / size.1, at % size.1));
        let floats = Costs::dense(size.0, size.1, (0..tenths.len()).map(float).collect::<Vec<_>>()).unwrap();
        let [exact, float] =
            [exact, floats].map(|costs| ask(costs, maximize, scope, Algorithm::Auto, false).value.unwrap().to_f64());
        assert!((exact / 10.0 - float).abs() < 1e-6, "seed {seed}: {exact} and {float}");
    }
}

#[test]
fn known_pitfalls() {
    let read = |text: &str| {
        read_costs(std::io::Cursor::new(text.replace(" / ", "\n")), CostFormat::default()).map(|read| read.value)
    };
    let solve = |text: &str| ask(read(text).unwrap(), false, Scope::Full, Algorithm::Auto, false);
    let (most, less) = (i64::MAX, i64::MAX - 1);
    for (text, total) in [
        ("5,9 / 1,8 / 7,2", "3"),
        ("%%MatrixMarket matrix coordinate integer general / 2 2 4 / 1 1 0 / 1 2 5 / 2 1 5 / 2 2 0", "0"),
        ("p asn 4 4 / n 1 / n 2 / a 1 3 0 / a 1 4 5 / a 2 3 5 / a 2 4 0", "0"),
        ("9007199254740993,9007199254740992 / 9007199254740992,9007199254740993", "18014398509481984"),
        (&format!("{most},{less} / {less},{most}"), "18446744073709551612"),
        ("1e300,2,1 / 1,1e300,2 / 2,1,1e300", "3"),
    ] {
        assert_eq!(solve(text).value.unwrap().to_string(), total);
    }
    let crowded = Question::Assign(Assign::new(read("4,x,x / 7,x,x / 1,2,3").unwrap()));
    assert_eq!(
        Printer::default().notes(&crowded, &qipan::solve(&crowded).unwrap()),
        "Proof: these 2 rows (1, 2) share only 1 column (1).\n"
    );
    assert!(read("1,nan / 2,3").unwrap_err().to_string().contains("row 1, column 2"));
}

#[test]
fn a_huge_gain_in_no_full_assignment_spoils_no_large_matrix() {
    for (seed, side) in [3, 40, 300].into_iter().enumerate() {
        let dice = &mut Dice::new(seed as u64);
        let tenths: Vec<i64> = (0..side * side).map(|_| dice.between(1, 9999)).collect();
        let mut floats: Vec<f64> = tenths.iter().map(|&cost| cost as f64 / 10.0).collect();
        let mut exact = Costs::dense(side, side, tenths).unwrap();
        // The first row can take only the first column, so the second row cannot.
        floats[1..side].fill(f64::INFINITY);
        for column in 1..side {
            exact.forbid(0, column);
        }
        floats[side] = -1e30;
        let best = value(&ask(exact, false, Scope::Full, Algorithm::Auto, false)) as f64 / 10.0;
        let matrix = qipan::Matrix::dense(side, side, &floats[..]).unwrap();
        let pairs = qipan::assign_matrix(&matrix, &Default::default()).unwrap().unwrap();
        let total: f64 = pairs.iter().map(|&(row, column)| floats[row as usize * side + column as usize]).sum();
        assert!((total - best).abs() < 1e-6, "{total} and {best}");
    }
}
