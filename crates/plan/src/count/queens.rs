//! Queens, one on each line: the first few lines are filled here, and each way to do so is a part.

use std::sync::Arc;

use qipan_model::{Board, Cell, Recipe};
use qipan_solver::job::{Job, Monitor, Task, identity};
use qipan_solver::queens::{self, Attacked};

/// A part leaves at most this many lines to its search: about a second's work.
const LINES_IN_PART: usize = 15;
/// The lines that are filled here. More would make too many parts.
const SPLIT_LINES: std::ops::RangeInclusive<usize> = 2..=4;

pub fn plan(board: &Board, symmetry: bool, job: &mut Job) -> Recipe {
    let width = board.rows().max(board.columns()) as u32;
    let lines = allowed_places(board);
    let reads_both_ways = |line: &u32| line.reverse_bits() >> (u32::BITS - width) == *line;
    let is_mirrored = symmetry && lines.len() >= 2 && lines.iter().all(reads_both_ways);
    // Of a placement and its mirror image, just one has its first queen off the middle in the low half.
    let low_half = (1 << (width / 2)) - 1;
    let middle = (width % 2) << (width / 2);
    let openings = if is_mirrored { vec![vec![low_half], vec![middle, low_half]] } else { vec![Vec::new()] };

    let split = lines.len().saturating_sub(LINES_IN_PART).clamp(*SPLIT_LINES.start(), *SPLIT_LINES.end());
    let (first_lines, rest) = lines.split_at(split.min(lines.len()));
    let rest = Arc::<[u32]>::from(rest);
    let mut parts = Vec::new();
    for opening in openings {
        for above in fillings(first_lines, &opening) {
            let identity = identity(&("queens", &lines, above));
            let rest = rest.clone();
            let run = move |monitor: &Monitor| Ok(vec![queens::count(&rest, above, monitor.control)?.into()]);
            parts.push(Recipe::Part(job.add(Task { identity, seconds: 1.0, run })));
        }
    }
    let images = if is_mirrored { "2" } else { "1" };
    Recipe::Product(vec![Recipe::Constant(images.into()), Recipe::Sum(parts)])
}

/// For each line along the longer side, a bit for each place that its queen may take.
fn allowed_places(board: &Board) -> Vec<u32> {
    let is_wide = board.rows() <= board.columns();
    let (lines, width) = if is_wide { (board.rows(), board.columns()) } else { (board.columns(), board.rows()) };
    let mut allowed = Vec::new();
    for line in 0..lines as u32 {
        let mut open = 0;
        let mut fixed = 0;
        for place in 0..width as u32 {
            let cell = Cell::from(if is_wide { (line, place) } else { (place, line) });
            open |= u32::from(board.is_open(cell)) << place;
            fixed |= u32::from(board.fixed_at(cell).is_some()) << place;
        }
        allowed.push(if fixed == 0 { open } else { fixed });
    }
    allowed
}

/// What each way to fill these lines attacks. `opening` narrows the places of the first ones.
fn fillings(lines: &[u32], opening: &[u32]) -> Vec<Attacked> {
    let mut fillings = vec![Attacked::default()];
    for (number, line) in lines.iter().enumerate() {
        let places = line & opening.get(number).unwrap_or(&u32::MAX);
        fillings = fillings.into_iter().flat_map(|above| above.children(places)).collect();
    }
    fillings
}
