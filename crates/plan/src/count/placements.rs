//! Placements: by the frontier engine, or by a search where every row must hold a piece.
//!
//! Up to symmetry, the count is the average over the symmetries of the placements that each keeps (Burnside's lemma).

use super::counting::{Counting, average, widened};
use super::planner::Planner;
use super::queens;
use super::sizes::{measure, select};
use crate::emit::{Candidates, free_cells};
use qipan_model::{Algorithm, Board, Error, Piece, Recipe, Result, Sizes, Step, Terrain, phrase};
use qipan_solver::queens::MAX_COLUMNS;

/// On a full board of this many lines or more, the largest placements of queens fill every line.
const LEAST_FILLED_LINES: u64 = 4;

enum Method {
    Bitboard,
    ExactCover,
    Sweep,
}

pub fn plan(planner: Planner, piece: &Piece, sizes: Sizes) -> Result<Counting> {
    let Planner { count, options, control, .. } = planner;
    let board = &count.board;
    let fixed = board.fixed().len();
    let free = free_cells(board, piece)?;
    let kept = board.symmetries().filter(|&symmetry| piece.is_kept_by(symmetry));
    let group: Vec<_> = kept.take(if count.distinct { usize::MAX } else { 1 }).collect();
    let group_size = group.len().into();
    let pieces = known_pieces(board, piece, sizes);

    let mut counting =
        Counting::new(phrase!("a variable for each free cell; a line holds one piece, and a leap forbids a pair"));
    let mut terms = Vec::new();
    for (number, symmetry) in group.into_iter().enumerate() {
        let candidates = Candidates::new(&free, piece, Some(symmetry), control)?;
        let is_identity = number == 0;
        let on_every_row = candidates.row_lines + fixed;
        let fills_rows = piece.rides().contains(&Step::ROW) && pieces == Some(on_every_row as u64);
        let method = match options.algorithm {
            Algorithm::Auto if is_identity && fits_bitboard(board, piece, pieces) => Method::Bitboard,
            Algorithm::Auto if fills_rows && piece.rides().len() > 2 => Method::ExactCover,
            Algorithm::Dlx if fills_rows => Method::ExactCover,
            Algorithm::Dlx => {
                return Err(Error::input(phrase!(
                    "dlx counts placements with a piece on every row; give that number with --pieces"
                )));
            }
            _ => Method::Sweep,
        };
        // A search counts placements of one size, and a sweep leaves out the fixed pieces.
        let (recipe, pieces_to_add) = match method {
            Method::Bitboard => {
                counting.note_search(phrase!("a bitboard search in SIMD lanes, with one queen on each line"));
                (queens::plan(board, options.symmetry, &mut counting.job), lines(board) as usize)
            }
            Method::ExactCover => {
                counting
                    .note_search(phrase!("exact cover, with each row a primary item and the other lines secondary"));
                (candidates.exact_cover().plan_count(None, &mut counting.job), on_every_row)
            }
            Method::Sweep => {
                let modulus = widened(count.modulus, &group_size);
                (counting.sweep(candidates.system(control)?, measure(sizes, fixed), modulus, planner)?, fixed)
            }
        };
        let shift = Recipe::Sized(if sizes == Sizes::Any { 0 } else { pieces_to_add });
        terms.push(Recipe::Product(vec![shift, recipe]));
    }
    Ok(counting.with_recipe(select(average(terms, &group_size), sizes), count.modulus))
}

fn lines(board: &Board) -> u64 {
    board.rows().min(board.columns())
}

fn is_plain_queens(board: &Board, piece: &Piece) -> bool {
    piece.is_queen() && board.is_flat_square() && board.tally(Terrain::Wall) == 0
}

/// The number of pieces in every placement that counts, if it is known beforehand.
fn known_pieces(board: &Board, piece: &Piece, sizes: Sizes) -> Option<u64> {
    match sizes {
        Sizes::Exactly(pieces) => Some(pieces),
        Sizes::Maximum if is_plain_queens(board, piece) && board.is_full() => {
            Some(lines(board)).filter(|&lines| lines >= LEAST_FILLED_LINES)
        }
        _ => None,
    }
}

fn fits_bitboard(board: &Board, piece: &Piece, pieces: Option<u64>) -> bool {
    let width = board.rows().max(board.columns());
    is_plain_queens(board, piece) && pieces == Some(lines(board)) && width <= MAX_COLUMNS as u64
}
