//! Placements: by the frontier engine, or by a search where every row must hold a piece.

use std::sync::Arc;

use super::counting::{Counting, average, widened};
use super::sizes::{measure, select};
use crate::engine::job::{Job, Pace, Task, identity};
use crate::engine::queens::{self, Attacked};
use crate::model::{
    Algorithm, Board, Cell, Control, Count, Error, Options, Piece, Recipe, Result, Sizes, Step, Terrain, Wrap, phrase,
};
use crate::solve::emit::{Stands, free_cells};

/// A part of a queens count leaves at most this many rows to its search: about a second's work.
const ROWS_IN_PART: usize = 15;
/// But no more than this many rows are spent on splitting, which would make too many parts.
const MAX_SPLIT_ROWS: usize = 4;

pub fn plan(count: &Count, piece: &Piece, sizes: Sizes, options: &Options, control: &Control) -> Result<Counting> {
    let (board, fixed) = (&count.board, count.board.fixed().len());
    let free = free_cells(board, piece)?;
    let kept = board.symmetries().filter(|&symmetry| piece.is_kept_by(symmetry));
    let group: Vec<_> = kept.take(if count.distinct { usize::MAX } else { 1 }).collect();
    let order = group.len().into();
    let mut counting =
        Counting::new(phrase!("a variable for each free cell; a line holds one piece, and a leap forbids a pair"));
    let mut terms = Vec::new();
    for (number, symmetry) in group.into_iter().enumerate() {
        let stands = Stands::new(&free, piece, Some(symmetry), control)?;
        let is_queens = piece.is_queen() && board.wrap() == Wrap::Flat && board.tally(Terrain::Wall) == 0;
        let lines = board.rows().min(board.columns());
        // On a full board of four lines or more, the largest placements of queens fill every line.
        let pieces = match sizes {
            Sizes::Maximum if is_queens && board.is_full() && lines >= 4 => Some(lines),
            Sizes::Exactly(pieces) => Some(pieces),
            _ => None,
        };
        let fills_rows = piece.rides().contains(&Step::ROW) && pieces == Some((stands.row_lines + fixed) as u64);
        let fits_bitboard =
            is_queens && pieces == Some(lines) && board.rows().max(board.columns()) <= queens::MAX_COLUMNS as u64;
        let (recipe, size) = match options.algorithm {
            Algorithm::Auto if fits_bitboard && number == 0 => {
                counting.notes.push(phrase!("a bitboard search in SIMD lanes, with one queen on each line"));
                counting.is_search = true;
                (plan_queens(board, options.symmetry, &mut counting.job), lines as usize)
            }
            Algorithm::Auto | Algorithm::Dlx
                if fills_rows && (piece.rides().len() > 2 || options.algorithm == Algorithm::Dlx) =>
            {
                counting.notes.push(phrase!("exact cover, with each row a primary item and the other lines secondary"));
                counting.is_search = true;
                (stands.exact_cover().plan_count(None, &mut counting.job), stands.row_lines + fixed)
            }
            Algorithm::Dlx => {
                return Err(Error::input(phrase!(
                    "dlx counts placements with a piece on every row; give that number with --pieces"
                )));
            }
            _ => (
                counting.sweep(
                    stands.system(control)?,
                    measure(sizes, fixed),
                    widened(count.modulus, &order),
                    options,
                    control,
                )?,
                fixed,
            ),
        };
        terms.push(Recipe::Product(vec![Recipe::Sized(if sizes == Sizes::Any { 0 } else { size }), recipe]));
    }
    Ok(counting.with_recipe(select(average(terms, &order), sizes), count.modulus))
}

fn plan_queens(board: &Board, symmetry: bool, job: &mut Job) -> Recipe {
    let (lines, width) = (board.rows().min(board.columns()) as u32, board.rows().max(board.columns()) as u32);
    let allowed = |line: u32| {
        let cell = |place: u32| Cell::from(if board.rows() <= board.columns() { (line, place) } else { (place, line) });
        let mask = |test: &dyn Fn(Cell) -> bool| (0..width).map(|place| u32::from(test(cell(place))) << place).sum();
        Some(mask(&|cell| board.fixed().contains_key(&cell)))
            .filter(|&fixed| fixed != 0)
            .unwrap_or_else(|| mask(&|cell| board.is_open(cell)))
    };
    let rows: Vec<u32> = (0..lines).map(allowed).collect();
    let is_mirrored =
        symmetry && lines >= 2 && rows.iter().all(|row| row.reverse_bits() >> (u32::BITS - width) == *row);
    // Of a placement and its mirror image, one has its first queen off the middle in the low half.
    let (low, middle) = ((1 << (width / 2)) - 1, (width % 2) << (width / 2));
    let cases = if is_mirrored { vec![vec![low], vec![middle, low]] } else { vec![Vec::new()] };
    let split = rows.len().saturating_sub(ROWS_IN_PART).clamp(2, MAX_SPLIT_ROWS).min(rows.len());
    let (rest, mut parts) = (Arc::<[u32]>::from(&rows[split..]), Vec::new());
    for case in cases {
        let masks =
            rows[..split].iter().zip(case.into_iter().chain(std::iter::repeat(u32::MAX))).map(|(row, half)| row & half);
        for above in masks.fold(vec![Attacked::default()], |states, mask| {
            states.into_iter().flat_map(|state| state.children(mask)).collect()
        }) {
            let (rest, identity) = (rest.clone(), identity(&("queens", &rows, above)));
            let run = move |pace: &Pace| Ok(vec![queens::count(&rest, above, pace.control)?.into()]);
            parts.push(Recipe::Part(job.add(Task { identity, seconds: 1.0, run })));
        }
    }
    Recipe::Product(vec![Recipe::Constant((1 + u8::from(is_mirrored)).to_string()), Recipe::Sum(parts)])
}
