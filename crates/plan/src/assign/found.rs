//! An optimum as one of the methods leaves it.

use super::direct::Direct;
use super::grid::Grid;
use super::scaling::{Scaled, Scaling};
use qipan_graph::assignment::Outcome;
use qipan_model::{Control, Number, Result};

pub enum Found<'a> {
    Direct(Direct<'a>),
    OnGrid(Grid<'a>, Outcome),
    Scaled(Scaled),
}

impl<'a> Found<'a> {
    /// A grid's outcome, unless a huge cost that is not chosen has made the grid too coarse for those that are.
    pub fn within_tolerance(grid: Grid<'a>, outcome: Outcome, scaling: &Scaling, control: &Control) -> Result<Self> {
        let is_enough = |pairs: &[(u32, u32)], step| is_fine_enough(scaling, pairs, step);
        if let (Outcome::Solved(pairing, _), Some(step)) = (&outcome, grid.step())
            && !is_enough(&pairing.pairs, step)
            && let Some(scaled) = scaling.solve(is_enough, control)?
        {
            return Ok(Self::Scaled(scaled));
        }
        Ok(Self::OnGrid(grid, outcome))
    }
}

/// Each pair and each potential is off by less than two steps, its own and the limit's, here and in the optimum.
fn is_fine_enough(Scaling { matrix, capacities, filled, .. }: &Scaling, pairs: &[(u32, u32)], step: f64) -> bool {
    let places: f64 = capacities[*filled as usize].iter().copied().map(f64::from).sum();
    let terms = places.min(matrix.len() as f64) + (matrix.size[0] + matrix.size[1]) as f64;
    let size: f64 = pairs.iter().map(|&(row, column)| matrix.signed(row, column).abs()).sum();
    step <= Number::LEAST_FLOAT || 4.0 * terms * step <= Number::TOLERANCE * size
}
