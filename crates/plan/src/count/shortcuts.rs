//! Counts on full flat boards that have a closed form, whatever the size.

use super::Counting;
use super::counting::average;
use super::general::cell_by_cell;
use super::planner::{Planner, Shrinking};
use super::sizes::{measure, select};
use qipan_model::{
    Board, Colourings, Condition, Control, Count, Error, Moves, Piece, Recipe, Result, Sizes, Step, Subject, Wrap,
    phrase,
};
use qipan_solver::frontier::Measure;
use qipan_solver::job::{Monitor, Task};
use qipan_solver::rooks::ferrers::rook_polynomial;
use qipan_solver::rooks::symmetric::{Motion, kept_by};

/// The most columns of a rook polynomial. It takes some minutes.
const MAX_COLUMNS: u64 = 20_000;
/// And of one whose counts are all held exactly, for each symmetry. They take some tens of megabytes.
const MAX_SYMMETRIC_COLUMNS: u64 = 3_000;

pub fn plan(planner: Planner) -> Result<Option<Counting>> {
    let Planner { count, control, .. } = planner;
    match &count.subject {
        _ if !count.board.is_full() || count.board.wrap() != Wrap::Flat || !count.each.is_empty() => Ok(None),
        _ if count.distinct && count.board.moves() != Moves::default() => Ok(None),
        Subject::Placements(piece, sizes) if count.distinct && planner.shrinking >= Shrinking::WholeLines => {
            Ok(distinct_rooks(count, piece, *sizes))
        }
        _ if count.distinct => Ok(None),
        Subject::Colourings(colourings)
            if colourings.is_plain()
                && !colourings.up_to_renaming
                && (!colourings.from_one || planner.shrinking >= Shrinking::Colours) =>
        {
            runs(planner, colourings)
        }
        Subject::Placements(piece, sizes) => rooks(count, piece, *sizes, control),
        _ => Ok(None),
    }
}

/// Runs of 1, runs too long to occur, and runs of 2 in two colours.
fn runs(planner: Planner, colourings: &Colourings) -> Result<Option<Counting>> {
    let count = planner.count;
    let rows = count.board.rows();
    let columns = count.board.columns();
    let area = count.board.area();
    let mut runs = std::collections::BTreeSet::new();
    for rule in &colourings.rules {
        let Condition::Run { length, steps } = &rule.0 else { return Ok(None) };
        let fits = |by: i32, side: u64| u128::from(by.unsigned_abs()) * u128::from(length - 1) < side.into();
        runs.extend(
            steps.iter().filter(|step| fits(step.0, rows) && fits(step.1, columns)).map(|&step| (*length, step)),
        );
    }
    let power = |exponent: u128| {
        Recipe::Power(Box::new(Recipe::Constant(colourings.colours.to_string())), exponent.to_string())
    };
    let alternates = colourings.colours == 2
        && runs.iter().all(|&(length, Step(down, right))| length == 2 && down <= 1 && right.abs() <= 1);
    let (model, recipe) = match runs.first() {
        None => (phrase!("no run fits on the board, so every colouring counts"), power(area)),
        Some((1, _)) => (phrase!("every cell is a run of 1, so no colouring counts"), Recipe::Sum(Vec::new())),
        Some(&(_, Step(down, right))) if alternates && runs.len() == 1 => {
            let continued = u128::from(rows - down as u64) * u128::from(columns - u64::from(right.unsigned_abs()));
            (phrase!("each line alternates, so its first cell decides it"), power(area - continued))
        }
        // Two directions tie each further row and column to the earlier ones, in a pattern of period 2.
        Some(_) if alternates && rows.max(columns) > 4 => {
            let corner = Count { board: Board::full(rows.min(4), columns.min(4)), ..count.clone() };
            let mut counting = cell_by_cell(Planner { count: &corner, ..planner })?;
            counting.model = phrase!("lines alternate in two directions, so the top left 4x4 decides the rest");
            return Ok(Some(counting));
        }
        _ => return Ok(None),
    };
    Ok(Some(Counting::new(model).with_recipe(recipe, count.modulus)))
}

/// Rooks on a rectangle and bishops on a square. Sorted by length, the diagonals of one colour form a Ferrers board.
fn rooks(count: &Count, piece: &Piece, sizes: Sizes, control: &Control) -> Result<Option<Counting>> {
    let short = count.board.rows().min(count.board.columns());
    let long = count.board.rows().max(count.board.columns());
    let is_rook = piece.only_rides(&[Step::ROW, Step::COLUMN]);
    if !(is_rook || (piece.only_rides(&[Step::ANTIDIAGONAL, Step::DIAGONAL]) && short == long)) {
        return Ok(None);
    } else if short > MAX_COLUMNS {
        return Err(Error::limit(phrase!(
            "rook polynomials go up to {max_columns} lines, not {short}",
            max_columns = MAX_COLUMNS,
            short
        )));
    }
    let diagonals = |parity: u64| {
        (1..=short)
            .filter(|length| length % 2 == parity)
            .flat_map(|length| vec![length; 1 + usize::from(length < short)])
            .collect()
    };
    let boards: Vec<Vec<u64>> =
        if is_rook { vec![vec![long; short as usize]] } else { vec![diagonals(0), diagonals(1)] };
    let most = if let Measure::BySize(most) = measure(sizes, 0) { most } else { usize::MAX };
    let modulus = count.modulus;
    let terms = short.min(most as u64) as f64;
    let words = if modulus.is_some() { 1.0 } else { terms * (long as f64 + 1.0).log2() / 32.0 + 1.0 };
    control.reserve(3.0 * terms * (8.0 * words + 32.0), phrase!("the rook polynomial"))?;
    let mut counting = Counting::new(phrase!("rook polynomials of Ferrers boards"));
    counting.notes.push(phrase!("add one column at a time, from the shortest"));
    let mut add = |heights: Vec<u64>| {
        let identity = format!("ferrers {heights:?} {most} {modulus:?}");
        let seconds = short as f64 * terms * (5e-8 + 1e-9 * words);
        let run = move |monitor: &Monitor| rook_polynomial(&heights, most, modulus, monitor.control);
        Recipe::Part(counting.job.add(Task { identity, seconds, run }))
    };
    let recipe = select(Recipe::Product(boards.into_iter().map(&mut add).collect()), sizes);
    Ok(Some(counting.with_recipe(recipe, modulus)))
}

/// Burnside's lemma, with a formula for the rooks that each symmetry keeps.
fn distinct_rooks(count: &Count, piece: &Piece, sizes: Sizes) -> Option<Counting> {
    let sides = [count.board.rows(), count.board.columns()];
    let most = if let Sizes::Exactly(pieces) = sizes { pieces } else { u64::MAX };
    let is_small =
        sides[0].min(sides[1]).min(most) <= MAX_SYMMETRIC_COLUMNS && sides[0].max(sides[1]) <= u32::MAX.into();
    if !piece.only_rides(&[Step::ROW, Step::COLUMN]) || !is_small || sides.contains(&0) {
        return None;
    }
    let mut motions = vec![(Motion::None, sides), (Motion::HalfTurn, sides)];
    motions.extend([(Motion::Mirror, sides), (Motion::Mirror, [sides[1], sides[0]])]);
    if sides[0] == sides[1] {
        motions.extend([(Motion::QuarterTurn, sides), (Motion::Transposition, sides)].repeat(2));
    }
    let mut counting = Counting::new(phrase!("a formula for the rooks that each symmetry keeps"));
    let order = motions.len().into();
    let add = |(motion, sides): (Motion, [u64; 2])| {
        let identity = format!("symmetric rooks {motion:?} {sides:?} {most}");
        let run = move |_: &Monitor| Ok(kept_by(motion, sides, most));
        Recipe::Part(counting.job.add(Task { identity, seconds: 1e-3, run }))
    };
    let terms = motions.into_iter().map(add).collect();
    Some(counting.with_recipe(select(average(terms, &order), sizes), count.modulus))
}
