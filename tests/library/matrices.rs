//! Structured and ill-scaled matrices, large enough for the engines to take turns. Each answer's proof is checked.

use qipan::{Algorithm, Assign, Control, Costs, Matrix, Number, Question, assign_matrix};

use crate::support::{Dice, checked, options};

type Family = fn(usize, usize, f64) -> f64;

/// From a row, a column and noise below 1.
const FAMILIES: [Family; 9] = [
    |_, _, noise| noise,
    |_, _, noise| (10.0 * noise).round() / 10.0,
    |row, column, _| ((row as f64).sin() - (column as f64 * 1.7).sin()).abs(),
    |row, column, _| (row * column) as f64 / 3.0,
    |row, column, _| -(10f64.powf(90.0 * (row as f64).sin()) * 10f64.powf(90.0 * (column as f64).cos())),
    |_, _, noise| if noise < 0.01 { noise } else { 1e18 },
    |_, _, noise| if noise < 0.3 { noise } else { f64::MAX },
    |row, column, noise| if noise < 0.5 || row == column { noise - 0.2 } else { f64::INFINITY },
    |_, _, noise| noise * 1e-310,
];

#[test]
fn every_family_in_every_shape() {
    let shapes = [(0, 3), (1, 1), (7, 4), (8, 9), (33, 33), (90, 17), (270, 270), (270, 300), (300, 270)];
    for (number, family) in FAMILIES.into_iter().enumerate() {
        for (rows, columns) in shapes {
            let dice = &mut Dice::new(number as u64);
            let cost = |at: usize| family(at / columns, at % columns, dice.below(1 << 40) as f64 / (1u64 << 40) as f64);
            let values: Vec<f64> = (0..rows * columns).map(cost).collect();
            for limit in [None, Some(0.03), Some(1e17)] {
                let mut assign = Assign::new(Costs::dense(rows, columns, values.clone()).unwrap());
                assign.cost_limit = limit.map(Number::Float);
                let mut matrix = Matrix::dense(rows, columns, &values[..]).unwrap();
                matrix.cost_limit = assign.cost_limit;
                let pairs = assign_matrix(&matrix, &Control::default()).unwrap().unwrap();
                let total: f64 =
                    pairs.iter().map(|&(row, column)| values[row as usize * columns + column as usize]).sum();
                let proved =
                    checked(&Question::Assign(assign), &options(Algorithm::Auto, false)).value.unwrap().to_f64();
                assert!((total - proved).abs() <= 1e-9 * total.abs(), "family {number}, {rows}x{columns}, {limit:?}");
            }
        }
    }
}

#[test]
fn a_constant_matrix_gives_the_identity() {
    for (rows, columns) in [(3, 5), (5, 3), (300, 300), (300, 280)] {
        let identity: Vec<_> = (0..rows.min(columns) as u32).map(|place| (place, place)).collect();
        let solved =
            |matrix: qipan::Result<Matrix>| assign_matrix(&matrix.unwrap(), &Control::default()).unwrap().unwrap();
        assert_eq!(solved(Matrix::dense(rows, columns, &vec![7i32; rows * columns][..])), identity);
        assert_eq!(solved(Matrix::dense(rows, columns, &vec![0.1f32; rows * columns][..])), identity);
    }
}

#[test]
fn a_long_chain_has_its_proof() {
    let len = 20_000;
    let pairs: Vec<(u32, u32)> = (1..2 * len).map(|at| (at / 2, (at - 1) / 2)).collect();
    let costs: Vec<i32> = pairs.iter().map(|(row, column)| if row == column { 1000 } else { 1 }).collect();
    let question = Question::Assign(Assign::new(Costs::sparse(len as usize, len as usize, &pairs, costs).unwrap()));
    assert_eq!(checked(&question, &options(Algorithm::Auto, false)).value, Some(20_000_000.into()));
}

#[test]
fn bad_matrices() {
    let solve = |values: &[f32]| assign_matrix(&Matrix::dense(1, 2, values)?, &Control::default());
    assert!(solve(&[1.0, f32::NAN]).is_err() && solve(&[1.0, f32::NEG_INFINITY]).is_err() && solve(&[1.0]).is_err());
    assert_eq!(solve(&[f32::INFINITY; 2]).unwrap(), None);
    assert!(Matrix::sparse(2, &[0, 2], &[1, 0], &[1, 2][..]).is_err());
}

#[test]
fn a_huge_integer_among_small_ones() {
    for seed in 0..600 {
        let dice = &mut Dice::new(seed);
        let (rows, columns) = (1 + dice.below(30), 1 + dice.below(30));
        let (huge, largest, odds) = (dice.pick(&[i64::MAX, 1 << 55]), dice.pick(&[0, 1, 1000]), 2 + dice.below(20));
        let sign = dice.pick(&[1, -1]);
        let cost = |_| sign * if dice.below(odds) == 0 { dice.between(-largest, largest) } else { huge };
        let mut assign =
            Assign::new(Costs::dense(rows, columns, (0..rows * columns).map(cost).collect::<Vec<_>>()).unwrap());
        assign.maximize = sign < 0;
        let question = Question::Assign(assign);
        let [own, plain] =
            [Algorithm::Auto, Algorithm::KuhnMunkres].map(|algorithm| checked(&question, &options(algorithm, true)));
        assert_eq!((own.value, own.structure), (plain.value, plain.structure));
    }
}
