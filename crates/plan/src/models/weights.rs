//! Cell weights as exact integers, and the heaviest matching that rooks and dominoes come down to.

use qipan_graph::assignment::{self, Effort, Listed};
use qipan_graph::matching::{self, FREE, Role};
use qipan_graph::structure::{Exchanges, Usage};
use qipan_model::{Algorithm, Board, Cell, Control, Costs, Error, Groups, Number, Options, Result, Terrain, phrase};

#[derive(Clone, Copy)]
pub struct Weights<'a> {
    costs: Option<&'a Costs>,
    /// What one integer step is worth, if the weights are floats. They round up, so prices stay valid for them.
    unit: Option<f64>,
}

impl<'a> Weights<'a> {
    pub fn new(costs: Option<&'a Costs>, board: &Board, options: &Options) -> Result<Self> {
        let unit = costs.filter(|costs| costs.is_float()).map(|costs| {
            let weights = board.open_cells().filter_map(|cell| costs.get(cell.row, cell.column));
            Number::grid_step(weights.map(Number::to_f64).fold(0.0, f64::max))
        });
        if unit.is_some() {
            crate::refuse_forced(options, phrase!("float weights"))?;
        }
        Ok(Self { costs, unit })
    }

    /// For a question that can force a negative weight into the solution.
    pub fn signed(costs: Option<&'a Costs>, board: &Board) -> Result<Self> {
        /// On a grid that holds the largest size, smaller weights than this share of it would blur past the tolerance.
        const LEAST_SHARE: f64 = 1e-6;
        let Some(floats) = costs.filter(|costs| costs.is_float()) else { return Ok(Self { costs, unit: None }) };
        let all = || board.open_cells().filter_map(|cell| floats.get(cell.row, cell.column)).map(Number::to_f64);
        let largest_size = all().map(f64::abs).fold(0.0, f64::max);
        let least_size = all().map(f64::abs).filter(|&size| size > 0.0).fold(largest_size, f64::min);
        if all().fold(least_size, f64::max) < LEAST_SHARE * largest_size {
            return Err(Error::limit(phrase!(
                "a negative float weight is over a million times the others; make its cell a hole"
            )));
        }
        Ok(Self { costs, unit: Some(Number::grid_step(largest_size)) })
    }

    /// Refuses an optimum of the `chosen` cells that rounding the weights of `all` could have moved past the tolerance.
    pub fn require_resolution(self, all: &[Cell], chosen: &[Cell]) -> Result<()> {
        let (Some(costs), Some(unit)) = (self.costs, self.unit) else { return Ok(()) };
        let weight = |cell: &Cell| costs.get(cell.row, cell.column).map_or(0.0, Number::to_f64);
        let rounding: f64 = all.iter().map(|cell| self.at(*cell) as f64 * unit - weight(cell)).sum();
        if rounding > Number::TOLERANCE / 2.0 * chosen.iter().map(|cell| weight(cell).abs()).sum::<f64>() {
            return Err(Error::limit(phrase!(
                "the largest float weights blur the small ones; make their cells holes, or use whole numbers"
            )));
        }
        Ok(())
    }

    /// The share of a bound within which a value is taken to reach it.
    pub fn tolerance(self) -> f64 {
        if self.is_float() { Number::TOLERANCE / 16.0 } else { 0.0 }
    }

    /// Refuses an algorithm that suits neither a plain matching nor, with weights, those in `weighted`.
    pub fn require_matching(self, options: &Options, weighted: &[Algorithm]) -> Result<()> {
        options.algorithm.require(if self.is_given() { weighted } else { &matching::ALGORITHMS })
    }

    pub fn is_given(self) -> bool {
        self.costs.is_some()
    }

    pub fn is_float(self) -> bool {
        self.unit.is_some()
    }

    /// Within the range of `i64`.
    pub fn at(self, cell: Cell) -> i128 {
        match self.costs.and_then(|costs| costs.get(cell.row, cell.column)) {
            None => 1,
            Some(Number::Integer(weight)) => weight,
            Some(Number::Float(weight)) => ((weight / self.unit.unwrap_or(1.0)).ceil() as i64).into(),
        }
    }

    /// No choice of cells is worth more.
    pub fn most(self, board: &Board) -> Number {
        match self.costs {
            None => Number::Integer(board.tally(Terrain::Open) as i128),
            Some(_) => self.number(board.open_cells().map(|cell| self.at(cell).max(0)).sum()),
        }
    }

    /// A quotient of amounts, as a float in the user's own terms that is rounded up where it is tiny.
    pub fn fraction(self, amount: i128, divisor: i128) -> Number {
        let quotient = amount as f64 / divisor as f64 * self.unit.unwrap_or(1.0);
        Number::Float(if quotient < f64::MIN_POSITIVE { quotient.next_up() } else { quotient })
    }

    /// An amount in the user's own terms.
    pub fn number(self, amount: i128) -> Number {
        self.unit.map_or(Number::Integer(amount), |unit| Number::Float(amount as f64 * unit))
    }
}

pub struct Heaviest {
    /// The indices of the chosen edges, ascending.
    pub chosen: Vec<usize>,
    /// For each vertex; no edge outweighs its two ends.
    pub prices: Vec<i128>,
    /// For each edge, if `options.forced`.
    pub usage: Vec<Usage>,
}

/// `edges` go from a left vertex to a right one, with a weight. Parallel ones are different choices.
pub fn heaviest_matching(
    roles: &[Role],
    edges: &[(u32, u32, i128)],
    options: &Options,
    control: &Control,
) -> Result<Heaviest> {
    control.reserve(192.0 * edges.len() as f64, phrase!("the weighted matching"))?;
    let mut members: [Vec<u32>; 2] = Default::default();
    let mut place = vec![0; roles.len()];
    for (vertex, &role) in roles.iter().enumerate().filter(|(_, role)| **role != Role::Absent) {
        let side = &mut members[usize::from(role == Role::Right)];
        place[vertex] = side.len() as u32;
        side.push(vertex as u32);
    }
    let pairs =
        edges.iter().filter(|edge| edge.2 > 0).map(|&(l, r, weight)| (place[l as usize], (place[r as usize], -weight)));
    let table = Listed { columns: members[1].len(), pairs: Groups::gather(members[0].len(), pairs) };
    let optimum = assignment::any_size(&table, Effort::new(options.algorithm, control))?;

    let mut prices = vec![0; roles.len()];
    for (side, potentials) in members.iter().zip([&optimum.rows, &optimum.columns]) {
        for (&vertex, &potential) in side.iter().zip(potentials) {
            prices[vertex as usize] = -potential;
        }
    }
    let is_tight = |&(left, right, weight): &(u32, u32, i128)| prices[left as usize] + prices[right as usize] == weight;
    let mut mate = vec![FREE; roles.len()];
    let mut chosen = Vec::new();
    let mut others = Vec::new();
    for (index, &(left, right, _)) in edges.iter().enumerate().filter(|(_, edge)| is_tight(edge)) {
        if optimum.column_of[place[left as usize] as usize] == place[right as usize] && mate[left as usize] == FREE {
            mate[left as usize] = right;
            mate[right as usize] = left;
            chosen.push(index);
        } else if options.forced {
            others.push((left, right));
        }
    }
    let mut usage = Vec::new();
    if options.forced {
        let exchanges = Exchanges::new(roles, &mate, &others, |vertex| prices[vertex as usize] == 0);
        usage.extend(
            edges.iter().map(|edge| if is_tight(edge) { exchanges.usage(edge.0, edge.1) } else { Usage::Never }),
        );
    }
    Ok(Heaviest { chosen, prices, usage })
}
