//! Positions, lines, orders and tallies against plain code, and the recurrences proved under them.

use std::collections::BTreeMap;

use qipan::{Algorithm, Answer, BigInt, BigUint, Control, ErrorKind, Solution};
use serde_json::{Value, json};

use crate::support::*;

/// Rows of colours, with `None` in a hole.
struct Grid(Vec<Vec<Option<i64>>>);

impl Grid {
    fn at(&self, row: i64, column: i64) -> Option<i64> {
        *self.0.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?
    }

    fn size(&self) -> (i64, i64) {
        (self.0.len() as i64, self.0[0].len() as i64)
    }

    /// The row, column and colour of each open cell, in reading order.
    fn cells(&self) -> impl Iterator<Item = (i64, i64, i64)> {
        let (rows, columns) = self.size();
        let places = (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)));
        places.filter_map(|(row, column)| Some((row, column, self.at(row, column)?)))
    }

    /// The colours of the cells that share each key.
    fn lines(&self, key: fn(i64, i64) -> i64) -> impl Iterator<Item = Vec<i64>> {
        let mut lines: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
        for (row, column, colour) in self.cells() {
            lines.entry(key(row, column)).or_default().push(colour);
        }
        lines.into_values()
    }

    /// Each whole 2x2 block's row, and its colours clockwise.
    fn rims(&self) -> impl Iterator<Item = (i64, [i64; 4])> {
        self.cells()
            .filter_map(|(r, c, x)| Some((r, [x, self.at(r, c + 1)?, self.at(r + 1, c + 1)?, self.at(r + 1, c)?])))
    }

    fn around(&self, row: i64, column: i64) -> Vec<i64> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].iter().filter_map(|(r, c)| self.at(row + r, column + c)).collect()
    }

    fn transposed(&self) -> Self {
        Self((0..self.0[0].len()).map(|column| self.0.iter().map(|row| row[column]).collect()).collect())
    }

    /// Each row and the next, where both are open.
    fn row_pairs(&self) -> impl Iterator<Item = (Vec<i64>, Vec<i64>)> {
        let both = |pair: &[Vec<Option<i64>>]| pair[0].iter().zip(&pair[1]).filter_map(|(a, b)| a.zip(*b)).unzip();
        self.0.windows(2).map(both).filter(|pair: &(Vec<i64>, Vec<i64>)| !pair.0.is_empty())
    }
}

fn binary(digits: &[i64]) -> i64 {
    digits.iter().fold(0, |number, digit| 2 * number + digit)
}

/// Where a walker is after each step, if a colour 0 is a step back.
fn walk(line: &[i64]) -> impl Iterator<Item = i64> {
    (1..=line.len()).map(|steps| line[..steps].iter().map(|colour| 2 * colour - 1).sum())
}

type Rule = (&'static str, &'static str, fn(&Grid) -> bool);
type Tally = (&'static str, fn(&Grid) -> i64);

const RULES: [Rule; 24] = [
    ("block", "1x1: sum == 0 || max(row, 2) - row + min(rows - row, 3) != 3", |grid| {
        grid.cells().all(|(row, _, x)| x == 0 || row.max(2) - row + (grid.size().0 - row).min(3) != 3)
    }),
    ("block", "1x1: row + column > 0 || sum == 0", |grid| grid.at(0, 0).is_none_or(|colour| colour == 0)),
    ("block", "2x2: (sum + row) % 3 != 0", |grid| {
        grid.rims().all(|(row, rim)| (rim.iter().sum::<i64>() + row) % 3 != 0)
    }),
    ("block", "2x2: !(rim in rotations([0,0,1,1]))", |grid| {
        grid.rims().all(|(_, rim)| ![[0, 0, 1, 1], [0, 1, 1, 0], [1, 1, 0, 0], [1, 0, 0, 1]].contains(&rim))
    }),
    ("block", "2x2: any(cells[i] + cells[j] == 1 for i in 0..3 for j in i+1..3)", |grid| {
        grid.rims().all(|(_, rim)| rim.contains(&0) && rim.contains(&1))
    }),
    ("cell", "wazir: column < columns - 1 && row < rows - 2 || x != 1", |grid| {
        let (rows, columns) = grid.size();
        grid.cells().all(|(row, column, x)| (column < columns - 1 && row < rows - 2) || x != 1)
    }),
    ("cell", "wazir: 2*count(v < x for v in around) <= size", |grid| {
        grid.cells().all(|(row, column, x)| {
            let around = grid.around(row, column);
            2 * around.iter().filter(|&&other| other < x).count() <= around.len()
        })
    }),
    ("cell", "wazir: [at(-1,1), at(2,0), at(0,-1)][x] != 1", |grid| {
        grid.cells()
            .all(|(r, c, x)| [grid.at(r - 1, c + 1), grid.at(r + 2, c), grid.at(r, c - 1)][x as usize] != Some(1))
    }),
    ("line", "row,column: next (2*s + x) % 3; end s != 1", |grid| {
        grid.lines(|row, _| row).chain(grid.lines(|_, column| column)).all(|line| binary(&line) % 3 != 1)
    }),
    ("line", "diagonal: next x < s ? -1 : x", |grid| {
        grid.lines(|row, column| row - column).all(|line| line.is_sorted())
    }),
    ("line", "antidiagonal: start 1; next (2*s + x) % 5; end s != 0", |grid| {
        grid.lines(|row, column| row + column).all(|line| binary(&[&[1], &line[..]].concat()) % 5 != 0)
    }),
    ("line", "column: next (s + x) % 2; end s == size % 2", |grid| {
        grid.lines(|_, column| column).all(|line| line.iter().sum::<i64>() % 2 == line.len() as i64 % 2)
    }),
    ("line", "board: next x > s ? -1 : max(s, x + 1)", |grid| {
        let colours: Vec<i64> = grid.cells().map(|cell| cell.2).collect();
        (0..colours.len()).all(|place| colours[place] == 0 || colours[..place].contains(&(colours[place] - 1)))
    }),
    ("line", "row: next s + 2*x - 1; end s == 0", |grid| {
        grid.lines(|row, _| row).all(|line| walk(&line).last() == Some(0))
    }),
    ("line", "column: start -1; next s + x; end s != 0", |grid| {
        grid.lines(|_, column| column).all(|line| line.iter().sum::<i64>() != 1)
    }),
    ("line", "row: let to = s + 2*x - 1; next abs(to) > 1 ? -1 : to; end true", |grid| {
        grid.lines(|row, _| row).all(|line| walk(&line).all(|place| place.abs() <= 1))
    }),
    ("line", "column: next s + 2*x - 1", |grid| {
        grid.lines(|_, column| column).all(|line| walk(&line).all(|place| place >= 0))
    }),
    ("line", "row: next [s - 1, s < 0 ? -1 : s, s][x]; end s > -3", |grid| {
        let is_one_after_zero = |line: &[i64]| line.iter().skip_while(|&&x| x != 0).any(|&x| x == 1);
        grid.lines(|row, _| row).all(|line| !is_one_after_zero(&line) && line.iter().filter(|&&x| x == 0).count() < 3)
    }),
    ("line", "diagonal: start size == 3 ? -1 : 0; next s - x; end s > -2", |grid| {
        grid.lines(|row, column| row - column).all(|line| line.len() != 3 && line.iter().sum::<i64>() < 2)
    }),
    ("line", "row: next at(0,-1) < 0 ? s : x < at(0,-1) ? 1 : x > at(0,-1) ? -s : s", |grid| {
        let change = |row, column| Some(grid.at(row, column)? - grid.at(row, column - 1)?);
        let falls = grid.cells().filter(|&(row, column, _)| change(row, column).is_some_and(i64::is_negative));
        falls
            .map(|(row, column, _)| (column..grid.size().1).filter_map(move |later| change(row, later)).max())
            .all(|most| most <= Some(0))
    }),
    ("order", "row,column: nondecreasing", |grid| {
        grid.row_pairs().chain(grid.transposed().row_pairs()).all(|(first, second)| first <= second)
    }),
    ("order", "row: nonincreasing backwards", |grid| {
        grid.row_pairs().all(|(first, second)| first.iter().rev().ge(second.iter().rev()))
    }),
    ("order", "column: increasing", |grid| grid.transposed().row_pairs().all(|(first, second)| first < second)),
    ("run", "2@diagonal", |grid| grid.cells().all(|(row, column, x)| grid.at(row + 1, column + 1) != Some(x))),
];

const TALLIES: [Tally; 5] = [
    ("1x1: sum", |grid| grid.cells().map(|cell| cell.2).sum()),
    ("wazir: same == 0", |grid| grid.cells().filter(|&(r, c, x)| !grid.around(r, c).contains(&x)).count() as i64),
    ("2x2: max(cells) - min(cells)", |grid| {
        grid.rims().map(|(_, rim)| rim.iter().max().unwrap() - rim.iter().min().unwrap()).sum()
    }),
    ("column: next s + 2*x - 1; end abs(s)", |grid| {
        grid.lines(|_, column| column).filter_map(|line| walk(&line).last()).map(i64::abs).sum()
    }),
    ("row: next (s + x) % 3", |grid| grid.lines(|row, _| row).map(|line| line.iter().sum::<i64>() % 3).sum()),
];

fn request(task: &str, board: &str, colours: usize, rules: &[Rule]) -> Value {
    let mut request = json!({"task": task, "board": board, "colours": colours});
    for (flag, ..) in rules {
        request[flag] = rules.iter().filter(|rule| rule.0 == *flag).map(|rule| rule.1).collect();
    }
    request
}

/// A request to count, and all the grids that it should count.
fn random_question(dice: &mut Dice) -> (Value, Vec<Grid>) {
    let (colours, rows, columns) = dice.pick(&[(2, 3, 4), (2, 4, 3), (2, 2, 5), (3, 2, 3), (3, 3, 2), (3, 5, 1)]);
    let has_holes = dice.below(2) == 0;
    let is_open: Vec<bool> = (0..rows * columns).map(|cell| cell == 1 || !has_holes || dice.below(5) > 0).collect();
    let rules: Vec<Rule> = (0..=dice.below(2)).map(|_| dice.pick(&RULES)).collect();
    let open = is_open.iter().filter(|&&is_open| is_open).count() as u32;
    let grid = |mut number: i64| {
        let mut next_digit = || {
            let digit = number % colours;
            number /= colours;
            digit
        };
        let cells: Vec<Option<i64>> = is_open.iter().map(|is_open| is_open.then(&mut next_digit)).collect();
        Grid(cells.chunks(columns).map(<[_]>::to_vec).collect())
    };
    let grids = (0..colours.pow(open)).map(grid).filter(|grid| rules.iter().all(|rule| rule.2(grid)));
    let board = drawn(rows, columns, |row, column| is_open[row * columns + column]);
    (request("colourings", &board, colours as usize, &rules), grids.collect())
}

fn solved(request: &Value, algorithm: Algorithm) -> Answer {
    let answer = qipan::solve_with(&ask(request), &options(algorithm, false), &Control::default());
    answer.unwrap_or_else(|error| panic!("{error}: {request}"))
}

fn assert_counts(request: &Value, grids: &[&Grid]) {
    for algorithm in [Algorithm::Auto, Algorithm::Sparse] {
        assert_eq!(solved(request, algorithm).count, Some(grids.len().into()), "{algorithm:?}: {request}");
    }
    let reduced = solved(&with(request, json!({"mod": 7})), Algorithm::Auto);
    assert_eq!(reduced.count, Some((grids.len() % 7).into()), "{request}");

    let rows = |solution: Solution| -> Vec<Vec<Option<i64>>> {
        let Solution::Colours(rows) = solution else { panic!("{solution:?}") };
        rows.iter().map(|row| row.iter().map(|colour| colour.map(i64::from)).collect()).collect()
    };
    let mut expected: Vec<_> = grids.iter().map(|grid| grid.0.clone()).collect();
    let mut found: Vec<_> = listed(&ask(request), Algorithm::Auto).unwrap().into_iter().map(rows).collect();
    expected.sort();
    found.sort();
    assert_eq!(found, expected, "{request}");
    if !grids.is_empty() {
        assert!(sampled(&ask(request), 1, 3).into_iter().all(|sample| expected.contains(&rows(sample))), "{request}");
    }
}

#[test]
fn rules_agree_with_plain_code() {
    for seed in 0..200 {
        let (request, grids) = random_question(&mut Dice::new(seed));
        assert_counts(&request, &grids.iter().collect::<Vec<_>>());
        let one = checked(&ask(&with(&request, json!({"task": "colour"}))), &options(Algorithm::Auto, false));
        assert_eq!(one.solution.is_some(), !grids.is_empty(), "{request}");
    }
}

#[test]
fn tallies_agree_with_plain_code() {
    for seed in 0..120 {
        let mut dice = Dice::new(seed);
        let (request, grids) = random_question(&mut dice);
        let tallies: Vec<Tally> = (0..=dice.below(2)).map(|_| dice.pick(&TALLIES)).collect();
        let request = with(&request, json!({"tally": tallies.iter().map(|tally| tally.0).collect::<Vec<_>>()}));
        let total = |grid: &Grid| -> i64 { tallies.iter().map(|tally| tally.1(grid)).sum() };
        let with_total = |wanted| grids.iter().filter(|grid| Some(total(grid)) == wanted).collect::<Vec<_>>();
        let (least, most) = (grids.iter().map(total).min(), grids.iter().map(total).max());
        assert_counts(&with(&request, json!({"total": "3"})), &with_total(Some(3)));
        assert_counts(&with(&request, json!({"minimum": true})), &with_total(least));
        assert_counts(&with(&request, json!({"maximum": true})), &with_total(most));
        let by_size: Vec<BigUint> = (0..=most.unwrap_or(-1)).map(|size| with_total(Some(size)).len().into()).collect();
        assert_eq!(
            solved(&with(&request, json!({"by_size": true})), Algorithm::Auto).by_size,
            Some(by_size),
            "{request}"
        );
    }
}

/// Holds a strip's proved recurrence against boards that are counted one at a time, well past its start.
fn assert_proved(strip: &Value) {
    const FURTHER_TERMS: u64 = 25;
    let answer = solved(&with(strip, json!({"terms": 12, "recurrence": true})), Algorithm::Auto);
    let found = answer.recurrence.unwrap();
    assert!(found.proved, "{strip}");
    let from = found.from.unwrap();
    let alone = |n: u64| {
        let mut single = strip.clone();
        for field in ["board", "total", "pieces"] {
            if let Some(text) = strip[field].as_str() {
                single[field] = text.replace('n', &n.to_string()).into();
            }
        }
        BigInt::from(solved(&single, Algorithm::Auto).count.unwrap())
    };
    let terms: Vec<BigInt> = (1..from + FURTHER_TERMS).map(alone).collect();
    for (n, term) in answer.terms.unwrap() {
        assert_eq!(BigInt::from(term), terms[n as usize - 1], "n = {n}: {strip}");
    }
    let holds_at = |n: u64| {
        let earlier = terms[..n as usize - 1].iter().rev();
        terms[n as usize - 1] == found.coefficients.iter().zip(earlier).map(|(c, term)| c * term).sum()
    };
    assert!((from..from + FURTHER_TERMS).all(holds_at), "{strip}");
    assert!(from <= found.coefficients.len() as u64 + 1 || !holds_at(from - 1), "{strip}");
}

#[test]
fn recurrences_under_random_rules_hold_for_further_terms() {
    // A sum that can grow without limit along the strip has no transfer matrix.
    let is_unbounded = |rule: &Rule| ["next s + 2*x", "next s + x;", "[s - 1"].iter().any(|sum| rule.1.contains(sum));
    let bounded: Vec<Rule> = RULES.into_iter().filter(|rule| !is_unbounded(rule)).collect();
    for seed in 0..80 {
        let mut dice = Dice::new(seed);
        let rules: Vec<Rule> = (0..=dice.below(2)).map(|_| dice.pick(&bounded)).collect();
        let reads_by_rows = rules.iter().any(|rule| rule.1.starts_with("board"));
        let (size, colours) = dice.pick(&[("nx3", 2), ("nx2", 3), (if reads_by_rows { "nx1" } else { "2xn" }, 2)]);
        assert_proved(&request("colourings", size, colours, &rules));
    }
}

#[test]
fn recurrences_with_totals_and_wraps_hold_for_further_terms() {
    let windows: Vec<Rule> = RULES.into_iter().filter(|rule| ["block", "cell", "run"].contains(&rule.0)).collect();
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let strip = request("colourings", dice.pick(&["nx2", "2xn"]), 2, &[dice.pick(&windows)]);
        let tally = [dice.pick(&TALLIES[..3]).0];
        let more = match seed % 5 {
            0 => json!({"wrap": "torus"}),
            1 => json!({"wrap": "cylinder"}),
            2 => json!({"tally": tally, "total": "2"}),
            3 => json!({"tally": tally, "minimum": true}),
            _ => json!({"tally": tally, "maximum": true}),
        };
        assert_proved(&with(&strip, more));
    }
    for (piece, board, more) in [
        ("king", "nx3", json!({"wrap": "torus"})),
        ("king", "nx2", json!({"wrap": "torus", "maximum": true})),
        ("king", "4xn", json!({"maximum": true})),
        ("knight", "nx3", json!({"maximum": true})),
        ("knight", "nx2", json!({"pieces": "3"})),
        ("queen", "4xn", json!({"pieces": "4"})),
        ("wazir", "nx2", json!({"pieces": "n"})),
        ("bishop", "nx2", json!({"pieces": "2"})),
    ] {
        assert_proved(&with(&json!({"task": "placements", "piece": piece, "board": board}), more));
    }
    for (shapes, board, wrap) in [("domino", "nx3", "torus"), ("trominoes", "2xn", "cylinder"), ("L4", "4xn", "flat")] {
        assert_proved(&json!({"task": "tilings", "shapes": shapes, "board": board, "wrap": wrap}));
    }
}

/// Each of these looks like a recurrence for a while, or has none.
#[test]
fn what_may_not_repeat_is_not_proved() {
    for more in [
        json!({"block": ["1x1: row*row != 900 || sum == 0"]}),
        json!({"block": ["1x1: !prime(row + 1000) || sum == 0"]}),
        json!({"block": ["1x1: 2*row < rows || sum == 0"]}),
        json!({"line": ["column: next s + x; end s < 5000"]}),
        json!({"tally": ["1x1: 2*sum - 1"], "total": "0"}),
    ] {
        let strip = json!({"task": "colourings", "board": "nx1", "terms": 14, "recurrence": true});
        match qipan::solve(&ask(&with(&strip, more.clone()))) {
            Ok(answer) => assert!(!answer.recurrence.unwrap().proved, "{more}"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{more}"),
        }
    }
}

#[test]
fn a_far_position_delays_the_start() {
    let rule = ["1x1: row != 40 || sum == 0"];
    let strip = json!({"task": "colourings", "board": "nx1", "block": rule, "check_recurrence": ["2"]});
    let found = solved(&with(&strip, json!({"terms": 3})), Algorithm::Auto).recurrence.unwrap();
    assert_eq!((found.proved, found.from, found.last_failure), (true, Some(42), Some(41)));
}

#[test]
fn a_tally_that_reads_far_delays_the_start() {
    for (board, step) in [("nx1", "12,0"), ("1xn", "0,12")] {
        let window = format!("wazir: x == 1 && at({step}) == 1");
        let line = format!("row,column: next x == 1 && at({step}) == 1 ? 1 : s; end s");
        for tally in [window, line] {
            let strip = json!({"task": "colourings", "board": board, "tally": [tally], "total": "0", "terms": 3});
            let found = solved(&with(&strip, json!({"check_recurrence": ["2"]})), Algorithm::Auto).recurrence.unwrap();
            assert_eq!((found.from, found.fails_at), (None, Some(13)), "{strip}");
        }
    }
}

#[test]
fn tables_triangles_and_growing_colours_give_their_terms() {
    for (more, expected) in [
        (json!({"board": "nx(k+1)"}), [4, 8, 16, 16, 64, 64]),
        (json!({"board": "triangle:n"}), [2, 8, 64, 1 << 10, 1 << 15, 1 << 21]),
        (json!({"board": "1x2", "growing_colours": "n+1"}), [4, 9, 16, 25, 36, 49]),
        (json!({"board": "nx1", "growing_colours": "k"}), [1, 2, 1, 3, 4, 1]),
    ] {
        let request = with(&json!({"task": "colourings", "terms": 6}), more);
        let terms: Vec<BigUint> =
            solved(&request, Algorithm::Auto).terms.unwrap().into_iter().map(|term| term.1).collect();
        assert_eq!(terms, expected.map(|term: u32| BigUint::from(term)), "{request}");
    }
}

#[test]
fn a_rule_too_large_to_tabulate_works_where_few_cases_are_reached() {
    // Neighbours in a row are equal, so each of the 3 rows is one of 5 colours.
    let rules = ["1x2: distinct == 1", "3x6: sum(cells[i] * (i + 1) for i in 0..17) % 2 == 1"];
    let request = json!({"task": "colourings", "board": "3x6", "colours": 5, "block": rules});
    let odd = (0..125).filter(|n| (n % 5 * 21 + n / 5 % 5 * 57 + n / 25 * 93) % 2 == 1).count();
    assert_eq!(solved(&request, Algorithm::Auto).count, Some(odd.into()));
}

/// A term on ten cells of a row, and the same in plain code.
type WideTerm = (&'static str, fn(&[i64]) -> i64);

const WIDE_TERMS: [WideTerm; 7] = [
    ("count([cells[i] == i % 4 for i in 0..9])", |row| (0..10).filter(|&i| row[i] == i as i64 % 4).count() as i64),
    ("sum + at(0,9)", |row| row.iter().sum::<i64>() + row[9]),
    ("count(2) * at(0,0)", |row| row.iter().filter(|&&own| own == 2).count() as i64 * row[0]),
    ("count(at(0,9))", |row| row.iter().filter(|&&own| own == row[9]).count() as i64),
    ("max(block(0,0,1,5)) - min(block(0,5,1,5))", |row| {
        row[..5].iter().max().unwrap() - row[5..].iter().min().unwrap()
    }),
    ("(at(0,1) != 0 && 6 / at(0,1) > at(0,8) || sum == 9 ? pow(2, at(0,4)) : [5,7,0,1][at(0,2)])", |row| {
        let holds = row[1] != 0 && 6 / row[1] > row[8] || row.iter().sum::<i64>() == 9;
        if holds { 1 << row[4] } else { [5, 7, 0, 1][row[2] as usize] }
    }),
    ("(any(cells[i] == 3 && i % 3 == 0 for i in 0..9) ? 1 : sum)", |row| {
        if row.iter().step_by(3).any(|&own| own == 3) { 1 } else { row.iter().sum() }
    }),
];

#[test]
fn wide_rules_that_are_read_cell_by_cell_agree_with_plain_code() {
    for (term, value) in WIDE_TERMS {
        let mut expected = BTreeMap::new();
        for number in 0..1 << 20 {
            let row: [i64; 10] = std::array::from_fn(|place| number >> (2 * place) & 3);
            *expected.entry(value(&row)).or_insert(0u32) += 1;
        }
        for (total, count) in expected.into_iter().take(4) {
            let tally = json!({"tally": [format!("1x10: {term}")], "total": total.to_string()});
            let request = with(&json!({"task": "colourings", "board": "1x10", "colours": 4}), tally);
            assert_eq!(solved(&request, Algorithm::Auto).count, Some(count.into()), "{request}");
        }
    }
}

#[test]
fn permutations_with_many_moves_are_proved() {
    // Each item of a line moves at most 4 places, and its colour says how far.
    let arrivals: Vec<String> = (0..9).map(|colour| format!("at({},0) == {colour}", 4 - colour)).collect();
    let rule = format!("wazir: count([{}]) == 1", arrivals.join(", "));
    let strip = json!({"task": "colourings", "board": "nx1", "colours": 9, "cell": [rule]});
    let answer = solved(&with(&strip, json!({"terms": 8, "recurrence": true})), Algorithm::Auto);
    assert_eq!(answer.terms.unwrap()[7].1, 6902u32.into());
    assert!(answer.recurrence.unwrap().proved);
}

#[test]
fn divided_terms_keep_their_recurrence() {
    let strip = json!({"task": "colourings", "board": "nx2", "terms": 2, "recurrence": true});
    let answer = solved(&with(&strip, json!({"divide": 4})), Algorithm::Auto);
    assert_eq!(answer.terms.unwrap()[1].1, 4u8.into());
    assert_eq!(answer.recurrence.unwrap().numerator, [BigInt::from(1)]);
    let odd_at_six = json!({"divide": 2, "block": ["1x1: rows != 6 || sum == 0"]});
    for more in [json!({"divide": 8}), json!({"divide": 0}), json!({"divide": 2, "mod": 7}), odd_at_six] {
        assert_eq!(qipan::solve(&ask(&with(&strip, more))).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn a_line_state_without_bound_is_refused() {
    let request = json!({"task": "colourings", "board": "40x40", "line": ["row: next 2*s + x; end s != 5"]});
    let error = qipan::solve(&ask(&request)).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("along a row"), "{error}");
}

#[test]
fn a_signed_sum_keeps_its_colourings() {
    let balanced = json!({"task": "colourings", "line": ["row: next s + 2*x - 1; end s == 0"]});
    assert_eq!(solved(&with(&balanced, json!({"board": "1x4"})), Algorithm::Auto).count, Some(6u8.into()));
    let terms = solved(&with(&balanced, json!({"board": "1x(2n)", "terms": 5})), Algorithm::Auto).terms.unwrap();
    assert_eq!(terms.into_iter().map(|term| term.1).collect::<Vec<_>>(), [2u8, 6, 20, 70, 252].map(BigUint::from));

    let tally = json!({"task": "colourings", "board": "1x4", "tally": ["row: next s + 2*x - 1"], "minimum": true});
    assert_eq!(value(&solved(&tally, Algorithm::Auto)), -4);
}

#[test]
fn a_negative_state_that_could_mean_two_things_is_refused_with_both_ways_out() {
    let count = |line: &str| {
        let question = try_ask(&json!({"task": "colourings", "board": "1x4", "line": [line]}))?;
        qipan::solve(&question).map(|answer| answer.count.unwrap().to_string())
    };
    for (doubtful, advice, ways_out) in [
        (
            "row: next s > 2 ? -1 : s + 2*x - 1",
            "add '; end true'",
            [
                ("row: next s > 2 ? -1 : s + 2*x - 1; end true", "14"),
                ("row: next s > 2 || s + x == 0 ? -1 : s + 2*x - 1", "4"),
            ],
        ),
        (
            "row: start 1; next x == 1 ? -s : s; end s == 1",
            "-1*s",
            [
                ("row: start 1; next x == 1 ? -1*s : s; end s == 1", "8"),
                ("row: start 1; next x == 1 ? (s > 0 ? -1 : s) : s; end s == 1", "1"),
            ],
        ),
    ] {
        let error = count(doubtful).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(advice), "{error}");
        for (line, expected) in ways_out {
            assert_eq!(count(line).unwrap(), expected, "{line}");
        }
    }
}

#[test]
fn a_function_for_unsigned_states_may_not_give_a_negative_one() {
    let step = |state: i64, view: &qipan::View| Ok(state + 2 * i64::from(view.colour()) - 1);
    let line = qipan::Score::line(&[qipan::Grouping::Row], &[], 0, step, |_, _| Ok(1)).unwrap();
    let subject = qipan::Subject::Colourings(qipan::Colourings::new(2, vec![line.into()]));
    let error = qipan::solve(&qipan::Question::Count(qipan::Count::new(subject, "1x4".parse().unwrap()))).unwrap_err();
    assert!(error.to_string().contains("signed_line"), "{error}");
}

#[test]
fn a_rule_that_names_a_missing_colour_is_refused() {
    let outcome =
        |more: &Value| qipan::solve(&ask(&with(&json!({"task": "colourings", "board": "2x2"}), more.clone())));
    for (more, words) in [
        (json!({"each": ["row: count(2) == 0"]}), "colour 2 is used, but the colours are 0 to 1"),
        (json!({"each": ["row: count(0) == 0"], "from_one": true}), "colour 0 is used, but the colours are 1 to 2"),
        (json!({"each": ["row: count(3) == 0"], "task": "colour"}), "colour 3"),
        (json!({"each": ["row: count(2) == 0"], "board": "nx2", "terms": 3}), "colour 2"),
        (json!({"each": ["row: count(2) == 0"], "task": "place", "piece": "king"}), "1 with a piece"),
        (json!({"each": ["row: count(2) == 0"], "task": "cover", "piece": "king"}), "1 with a piece"),
        (json!({"each": ["row: count(2) == 0"], "task": "placements", "piece": "king"}), "1 with a piece"),
        (json!({"cell": ["king: count(-1) == 0"]}), "colour -1"),
        (json!({"cell": ["king: x != 2"]}), "colour 2"),
        (json!({"cell": ["king: all(2 != v for v in around)"]}), "colour 2"),
        (json!({"cell": ["king: count(2, around) == 0"]}), "colour 2"),
        (json!({"block": ["2x2: at(0,0) in [1,2]"]}), "colour 2"),
        (json!({"block": ["2x2: rim in rotations([0,0,1,2])"]}), "colour 2"),
        (json!({"block": ["2x2: !(2 in cells)"]}), "colour 2"),
        (json!({"line": ["row: next x == 2 ? -1 : 0"]}), "colour 2"),
        (json!({"tally": ["1x1: count(2)"], "total": "0"}), "colour 2"),
    ] {
        let error = outcome(&more).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(words), "{more} gives {error}");
    }
    for more in [
        json!({"each": ["row: count(2) == 0"], "from_one": true}),
        json!({"each": ["row: all(count(v) < 2 for v in 0..9)"]}),
        json!({"each": ["row: count(2) == 0"], "growing_colours": "n", "board": "nx2", "terms": 3}),
        json!({"cell": ["king: at(0,1) == -1 || x < 2 || sum == 2 || count(3 - x) == 2"]}),
    ] {
        assert!(outcome(&more).is_ok(), "{more}");
    }
}
