//! The expressions of rules: their types, their arithmetic, and where their errors point.

use qipan::format;

use crate::support::{Dice, colourings, count};

/// How many of the 81 blocks of four cells in three colours pass.
fn passing(condition: &str) -> usize {
    count(&colourings(3, &[&format!("block 2x2: {condition}")]), "2x2", None).parse().unwrap()
}

fn blocks() -> impl Iterator<Item = [i64; 4]> {
    (0..81).map(|number| [number % 3, number / 3 % 3, number / 9 % 3, number / 27])
}

#[test]
fn a_mix_of_types_is_an_error_at_its_place() {
    for (condition, column, words) in [
        ("(sum>1) == 1", 1, "a condition, but it is compared or paired with a number"),
        ("at(0,0) == at(0,1) == at(1,0)", 1, "a == b && b == c"),
        ("0 < sum < 3", 1, "a condition, but"),
        ("sum == 1 || 2", 13, "this is a number, not a condition"),
        ("1 + (sum > 1) == 2", 5, "(condition ? 1 : 0)"),
        ("sum", 1, "compare it"),
        ("sum in [true]", 1, "a number, but"),
        ("[1, sum > 1][0] == 1", 5, "a condition, but"),
        ("sum == [1]", 1, "a list of numbers"),
        ("sum in 3", 8, "not a list"),
        ("true || same == 1", 9, "\"same\" means nothing"),
        ("sum / 2.0 > 1", 7, "a fraction"),
        ("sum = 2", 5, "cannot be read"),
        ("count(1, 2) > 0", 10, "not a list"),
        ("abs(1, 2) > 0", 1, "as in abs(a)"),
    ] {
        let error = format::block_rule(&format!("2x2: {condition}")).unwrap_err().to_string();
        assert!(error.contains(&format!("column {column}:")) && error.contains(words), "{condition} gives {error}");
    }
}

#[test]
fn conditions_agree_with_plain_code() {
    type Plain = fn([i64; 4], i64) -> bool;
    let cases: [(&str, Plain); 16] = [
        ("count([sum > 3, at(0,0) == 1]) == 1", |cells, sum| (sum > 3) != (cells[0] == 1)),
        ("let f(r) = block(r,0,1,2); f(0) < reversed(f(1))", |cells, _| [cells[0], cells[1]] < [cells[3], cells[2]]),
        ("mod(at(0,0) - sum, 3) == abs(at(0,1) - 2)", |cells, sum| (cells[0] - sum).rem_euclid(3) == 2 - cells[1]),
        ("prime(sum) && sorted(cells)[1] == 0", |cells, sum| {
            [2, 3, 5, 7].contains(&sum) && cells.iter().filter(|&&colour| colour == 0).count() >= 2
        }),
        ("min(v for v in cells if v > 0) > 1", |cells, _| !cells.contains(&1)),
        ("(0 - sum) / 3 == -1", |_, sum| (3..6).contains(&sum)),
        ("-sum % 3 == -1", |_, sum| sum % 3 == 1),
        ("(sum > 3) == (at(0,0) > 0)", |cells, sum| (sum > 3) == (cells[0] > 0)),
        ("sum > 1.5 && sum != 4.0", |_, sum| sum > 1 && sum != 4),
        ("[at(0,0), at(1,1)] in [[0,1], [2,2], []]", |cells, _| matches!((cells[0], cells[3]), (0, 1) | (2, 2))),
        ("sum in [[1], [2,3], []][at(0,1)]", |cells, sum| matches!((cells[1], sum), (0, 1) | (1, 2 | 3))),
        ("[at(0,0)] + [1] != [2,1,]", |cells, _| cells[0] != 2),
        ("[true, false, true][at(1,0)]", |cells, _| cells[2] != 1),
        ("6 / sum > 1 || sum == 0", |_, sum| sum <= 3),
        ("sum < 2 ? true : sum < 5 ? false : !(count(2) == 0x3)", |cells, sum| {
            sum < 2 || (sum >= 5 && cells.iter().filter(|&&colour| colour == 2).count() != 3)
        }),
        ("1 + 2 * sum - 3 - 1 >= 5 // a comment", |_, sum| sum >= 4),
    ];
    for (condition, plain) in cases {
        assert_eq!(
            passing(condition),
            blocks().filter(|&cells| plain(cells, cells.iter().sum())).count(),
            "{condition}"
        );
    }
}

/// Random arithmetic as text, with its value on every block.
fn random_number(dice: &mut Dice, depth: usize) -> (String, Vec<i64>) {
    if depth == 0 {
        let cell = dice.below(4);
        return (format!("at({},{})", cell / 2, cell % 2), blocks().map(|cells| cells[cell]).collect());
    }
    let (left, lefts) = random_number(dice, depth - 1);
    let (right, rights) = random_number(dice, depth - 1);
    let (text, apply): (_, fn(i64, i64) -> i64) = match dice.below(5) {
        0 => (format!("({left} - {right} - 1)"), |a, b| a - b - 1),
        1 => (format!("({left} + {right} * 2)"), |a, b| a + b * 2),
        2 => (format!("({left} / 2 - {right} % 3)"), |a, b| a / 2 - b % 3),
        3 => (format!("({left} <= {right} ? 3 : -2)"), |a, b| if a <= b { 3 } else { -2 }),
        _ => (format!("-{left} * {right}"), |a, b| -a * b),
    };
    (format!("({text})"), lefts.into_iter().zip(rights).map(|(a, b)| apply(a, b)).collect())
}

#[test]
fn random_arithmetic_agrees_with_plain_code() {
    for seed in 0..200 {
        let (text, values) = random_number(&mut Dice::new(seed), 3);
        assert_eq!(passing(&format!("{text} > 0")), values.iter().filter(|&&value| value > 0).count(), "{text}");
    }
}

#[test]
fn the_deepest_expressions_fit_the_stack() {
    assert_eq!(passing(&format!("{}true{}", "(".repeat(100), ")".repeat(100))), 81);
    assert_eq!(passing(&format!("{}true", "!".repeat(990))), 81);
    assert!(format::block_rule(&format!("2x2: {}", "(".repeat(900))).is_err());
}
