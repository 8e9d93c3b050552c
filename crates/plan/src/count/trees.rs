//! Spanning trees by Kirchhoff's theorem: their number is the determinant of the graph's Laplacian less one vertex.

use qipan_model::{Count, Figure, Groups, Recipe, Result, Routes, Sizes, Subject, phrase};

use super::counting::Counting;
use super::determinant::{Determinant, SECONDS_PER_ENTRY};
use super::long;
use super::planner::Planner;
use crate::models::Steps;

/// On a long strip up to this wide, a recurrence is quicker.
const MAX_STRIP_WIDTH: u64 = 6;

pub fn plan(Planner { count, control, .. }: Planner) -> Result<Option<Counting>> {
    let Count { subject: Subject::Routes(routes, Sizes::Any), board, each, distinct: false, modulus } = count else {
        return Ok(None);
    };
    let is_narrow_strip = long::boards(count).is_some_and(|(boards, _)| boards.width <= MAX_STRIP_WIDTH);
    let is_beyond_building = long::boards(count).is_some() && board.checked_len().is_err();
    let is_one_tree = matches!(routes, Routes { figure: Figure::Tree, many: false, .. }) && each.is_empty();
    if !is_one_tree || is_narrow_strip || is_beyond_building {
        return Ok(None);
    }
    let neighbours = Steps::new(board, &routes.piece, control)?.neighbours();
    let mut counting = Counting::new(phrase!("the Laplacian matrix of the steps, whose determinant counts the trees"));
    let Some(matrix) = laplacian(&neighbours) else {
        counting.notes.push(phrase!("the steps do not join all the cells"));
        return Ok(Some(counting.with_recipe(Recipe::Sum(Vec::new()), *modulus)));
    };
    // In a tree, each vertex but the root has one step towards the root.
    let bits = neighbours.iter().map(|own| (own.len().max(1) as f64).log2()).sum::<f64>().ceil() + 1.0;
    let band = |(row, number): (&[(u32, i32)], u32)| f64::from(number - row[0].0 + 4);
    let seconds = SECONDS_PER_ENTRY * matrix.iter().zip(0..).map(|row| band(row).powi(2)).sum::<f64>() + 1e-6;
    let determinant = Determinant { name: "kirchhoff", matrix, bits, is_negative: false, seconds };
    let recipe = determinant.plan(*modulus, &mut counting)?;
    Ok(Some(counting.with_recipe(recipe, *modulus)))
}

/// Without the first vertex, and with the others in breadth-first order, for a narrow band.
/// `None` if the graph is not connected.
fn laplacian(neighbours: &Groups<u32>) -> Option<Groups<(u32, i32)>> {
    let mut order = Vec::from_iter((!neighbours.is_empty()).then_some(0));
    let mut place_of = vec![None; neighbours.len()];
    let mut done = 0;
    while let Some(&vertex) = order.get(done) {
        done += 1;
        for &next in neighbours[vertex as usize].iter().filter(|&&next| next != 0) {
            place_of[next as usize].get_or_insert_with(|| {
                order.push(next);
                order.len() as u32 - 2
            });
        }
    }
    let row = |(&vertex, place): (&u32, u32)| {
        let around = &neighbours[vertex as usize];
        let off_diagonal = around.iter().filter_map(|&next| Some((place_of[next as usize]?, -1)));
        let mut entries: Vec<(u32, i32)> = off_diagonal.chain([(place, around.len() as i32)]).collect();
        entries.sort_unstable();
        entries
    };
    (order.len() == neighbours.len()).then(|| order.iter().skip(1).zip(0..).map(row).collect())
}
