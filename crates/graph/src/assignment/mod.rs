//! Minimum-cost assignment with exact dual potentials.
//!
//! Every variant comes down to one core problem: match all the rows of a table that has at least as
//! many columns and is known to be feasible.
//! Invariant: the potentials prove the matching, as [`Optimum`] says. Reducing a variant takes linear time. Checked
//! against exhaustive search.

mod amount;
mod auction;
mod capacities;
mod dense;
mod exits;
mod floats;
mod kuhn_munkres;
mod market;
mod ranking;
mod shortest_path;
mod shortlists;
mod sparse;
mod table;
pub mod textbook;
mod transport;

pub use amount::{Amount, Wide};
pub use capacities::with_capacities;
pub use floats::{FloatPaths, FloatRows, Progress, VECTOR};
pub use ranking::in_order;
pub use table::{Listed, Table};

use super::matching::{self, FREE, Lists, Role};
use qipan_core::{Algorithm, Control, Groups, Hand, Phrase, Result, Scope, phrase};
use table::{Clipped, Subtable};

/// A matching with potentials: no pair costs less than its row's plus its column's, matched pairs
/// cost exactly that, and where a vertex may stay free its potential is at most 0, and 0 if it does.
#[derive(Clone, Debug, Default)]
pub struct Optimum {
    /// Each row's column, or [`FREE`].
    pub column_of: Vec<u32>,
    pub rows: Vec<i128>,
    pub columns: Vec<i128>,
}

/// Vertices of one side, and their neighbours, who are fewer.
#[derive(Clone, Debug)]
pub struct HallMarks {
    pub side: Hand,
    pub vertices: Vec<bool>,
    pub neighbours: Vec<bool>,
}

/// Pairs in ascending order, and the potentials of the rows and of the columns. A row may be in several.
pub struct Pairing {
    pub pairs: Vec<(u32, u32)>,
    pub potentials: [Vec<i128>; 2],
}

/// How a problem is worked on.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    pub algorithm: Algorithm,
    pub control: &'a Control,
    /// Hears of the work as it is done, in units of about a nanosecond, and may end it with an error.
    pub on_work: &'a dyn Fn(u64) -> Result<()>,
}

impl<'a> Effort<'a> {
    pub fn new(algorithm: Algorithm, control: &'a Control) -> Self {
        Self { algorithm, control, on_work: &|_| Ok(()) }
    }

    fn report(self, work: u64) -> Result<()> {
        self.control.check()?;
        (self.on_work)(work)
    }
}

pub enum Outcome {
    /// With the Hall set, if the smaller side is not fully matched. The pairs between its neighbours
    /// and the rest of its side are in no largest matching, and the potentials ignore them.
    Solved(Pairing, Option<HallMarks>),
    Infeasible(HallMarks),
}

pub fn method(algorithm: Algorithm) -> Phrase {
    match algorithm {
        Algorithm::KuhnMunkres => phrase!("Kuhn–Munkres; O(n³)"),
        _ => phrase!("ε-scaling auction, then exact shortest augmenting paths; near linear in the costs in practice"),
    }
}

/// Costs must lie within ±2^66.
pub fn solve(table: &impl Table, scope: Scope, effort: Effort) -> Result<Outcome> {
    if scope == Scope::AnySize {
        return Ok(Outcome::Solved(any_size(table, effort)?.into(), None));
    } else if !table.is_dense()
        && effort.algorithm == Algorithm::Auto
        && let Some(optimum) = sparse::by_few_paths(table, effort)?
    {
        return Ok(Outcome::Solved(optimum.into(), None));
    }
    let [rows, columns] = table.size();
    let side = if rows <= columns { Hand::Left } else { Hand::Right };
    let hall = if table.is_complete() { None } else { find_hall_set(table, side, effort.control)? };
    let mut optimum = Optimum::empty(rows, columns);
    match &hall {
        None => solve_part(&Subtable::whole(table, side), &mut optimum, effort)?,
        Some(hall) if scope == Scope::Full => return Ok(Outcome::Infeasible(hall.clone())),
        Some(hall) => {
            // A largest matching uses all the neighbours on the Hall set, and all the rest of its side elsewhere.
            for (inside, filled) in [(true, side.other()), (false, side)] {
                let marks = |hand| if hand == side { &hall.vertices } else { &hall.neighbours };
                let part = Subtable::new(table, filled, |hand, vertex| marks(hand)[vertex] == inside);
                solve_part(&part, &mut optimum, effort)?;
            }
        }
    }
    Ok(Outcome::Solved(optimum.into(), hall))
}

/// The cheapest matching of any size.
pub fn any_size(table: &impl Table, effort: Effort) -> Result<Optimum> {
    if !table.is_dense() && effort.algorithm != Algorithm::KuhnMunkres {
        return sparse::solve(&Subtable::whole(table, Hand::Left), true, effort);
    }
    // Staying free costs 0, so a full assignment of the clipped costs, less its zeros, is the answer.
    let [rows, columns] = table.size();
    let mut optimum = Optimum::empty(rows, columns);
    let side = if rows <= columns { Hand::Left } else { Hand::Right };
    solve_part(&Subtable::whole(&Clipped(table), side), &mut optimum, effort)?;
    for (column, &potential) in optimum.column_of.iter_mut().zip(&optimum.rows) {
        if *column != FREE && potential + optimum.columns[*column as usize] == 0 {
            *column = FREE;
        }
    }
    Ok(optimum)
}

fn solve_part(part: &Subtable<impl Table>, whole: &mut Optimum, effort: Effort) -> Result<()> {
    let optimum = match part.size() {
        [0, _] => return Ok(()),
        _ if part.is_dense() || effort.algorithm == Algorithm::KuhnMunkres => dense::solve(part, effort)?,
        _ => sparse::solve(part, false, effort)?,
    };
    part.restore(&optimum, whole);
    Ok(())
}

/// The largest Hall set on `side`, unless that side can be fully matched.
fn find_hall_set(table: &impl Table, side: Hand, control: &Control) -> Result<Option<HallMarks>> {
    let [rows, columns] = table.size();
    let mut allowed = Groups::default();
    let mut row_columns = Vec::new();
    for row in 0..rows {
        table.for_each(row, |column, _| row_columns.push(column + rows as u32));
        allowed.push(row_columns.drain(..));
    }
    let graph = Lists::new(Role::in_order(rows, columns), allowed);
    let matching = matching::maximum(&graph, Algorithm::Auto, control)?;
    if matching.size == rows.min(columns) {
        return Ok(None);
    }
    let mut vertices = matching.surplus(&graph, side.into());
    let mut neighbours = vertices.split_off(rows);
    if side == Hand::Right {
        std::mem::swap(&mut vertices, &mut neighbours);
    }
    Ok(Some(HallMarks { side, vertices, neighbours }))
}

impl From<Optimum> for Pairing {
    fn from(optimum: Optimum) -> Self {
        Self { pairs: optimum.pairs().collect(), potentials: [optimum.rows, optimum.columns] }
    }
}

impl Optimum {
    fn empty(rows: usize, columns: usize) -> Self {
        Self { column_of: vec![FREE; rows], rows: vec![0; rows], columns: vec![0; columns] }
    }

    /// The matched pairs.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(self.column_of.iter().copied()).filter(|pair| pair.1 != FREE)
    }

    /// Shifts the potentials of a full assignment so that the largest column's is 0.
    fn normalised(mut self) -> Self {
        let top = self.columns.iter().copied().max().unwrap_or(0);
        for potential in &mut self.columns {
            *potential -= top;
        }
        for potential in &mut self.rows {
            *potential += top;
        }
        self
    }
}
