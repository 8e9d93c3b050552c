//! Rook polynomials: the matchings of a bipartite graph, counted by size.
//!
//! Each component takes the cheapest of six methods. Only the sizes that can add up to a wanted one are
//! computed, and a tally's other entries mean nothing. Checked against the sweep over cells.

pub mod ferrers;
mod lengths;
mod matrix;
mod narrow;
mod permanent;
mod subsets;
pub mod symmetric;

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::{BigInt, BigUint};

pub use matrix::Matrix;

use super::job::{Cost, Monitor};
use super::recipe;
use qipan_core::{Control, Phrase, Result, Tally, phrase};

/// The complement is tried where at least this share of the entries are ones.
const LEAST_SHARE_FOR_COMPLEMENT: f64 = 0.25;
/// No complement is taken within more than this many others.
const MAX_DEPTH: usize = 4;
/// For an operation on a long integer, and for each of its words.
const SECONDS_PER_NUMBER: f64 = 4e-8;
const SECONDS_PER_WORD: f64 = 2e-9;

/// Which numbers of rooks are asked for.
#[derive(Clone, Copy, serde::Serialize)]
pub enum Wanted {
    /// Only the sum over all numbers, as a tally of one entry.
    Total,
    Between(usize, usize),
    Largest,
}

enum Method {
    Ferrers(Vec<u64>),
    /// Inclusion and exclusion over rooks on the zeros.
    Complement(Rooks),
    Lengths,
    Permanent,
    Subsets,
    Narrow(Matrix),
}

struct Component {
    matrix: Matrix,
    copies: usize,
    /// The numbers of rooks to count.
    least: usize,
    most: usize,
    method: Method,
    cost: Cost,
}

/// A plan for one rook polynomial.
pub struct Rooks {
    components: Vec<Component>,
    wanted: Wanted,
    modulus: Option<u64>,
    pub cost: Cost,
}

impl Rooks {
    /// `None` if some component suits no method.
    pub fn plan(matrix: &Matrix, wanted: Wanted, modulus: Option<u64>, control: &Control) -> Result<Option<Self>> {
        Self::at_depth(matrix, wanted, modulus, 0, control)
    }

    fn at_depth(
        matrix: &Matrix,
        wanted: Wanted,
        modulus: Option<u64>,
        depth: usize,
        control: &Control,
    ) -> Result<Option<Self>> {
        let mut copies: BTreeMap<Matrix, usize> = BTreeMap::new();
        for component in matrix.components() {
            *copies.entry(component).or_default() += 1;
        }
        let in_all = matrix.most_rooks(control)?;
        let mut rooks = Self { components: Vec::new(), wanted, modulus, cost: Cost::default() };
        let mut terms = 1.0;
        let mut bits = 0.0;
        for (matrix, copies) in copies {
            control.check()?;
            let own = matrix.most_rooks(control)?;
            let (least, most) = match wanted {
                Wanted::Total => (0, own),
                Wanted::Between(least, most) => (least.saturating_sub(in_all - own).min(own), most.min(own)),
                Wanted::Largest => (own, own),
            };
            let methods = methods(&matrix, least, most, modulus, depth, control)?.into_iter();
            // Every method gives the same polynomial, so the choice may depend on the budget.
            let rank = |cost: &Cost| (cost.bytes > control.memory() as f64, cost.seconds.to_bits());
            let Some((method, cost)) = methods.min_by_key(|(_, cost)| rank(cost)) else {
                return Ok(None);
            };
            let own_terms = if matches!(wanted, Wanted::Total) { 0.0 } else { (most - least) as f64 };
            terms += own_terms * copies as f64;
            bits += matrix.bound_bits(most) * copies as f64;
            let products = terms * (own_terms + 1.0) * copies as f64;
            rooks.cost = rooks.cost.then(cost).then(arithmetic(products, terms, words(bits, modulus)));
            rooks.components.push(Component { matrix, copies, least, most, method, cost });
        }
        Ok(Some(rooks))
    }

    /// The methods in words, those of the costliest component first.
    pub fn describe(&self) -> Vec<Phrase> {
        let mut components: Vec<&Component> = self.components.iter().collect();
        components.sort_by(|a, b| b.cost.seconds.total_cmp(&a.cost.seconds));
        let mut seen = BTreeSet::new();
        components.into_iter().map(Component::describe).filter(|words| seen.insert(words.english())).collect()
    }

    pub fn polynomial(&self, monitor: &Monitor) -> Result<Tally> {
        let mut product = vec![BigUint::from(1u8)];
        let mut done = 0.0;
        for component in &self.components {
            let share = component.cost.seconds / self.cost.seconds.max(f64::MIN_POSITIVE);
            let mut factor = component.polynomial(self.modulus, &monitor.within(done, share))?;
            done += share;
            if let Wanted::Total = self.wanted {
                factor = vec![factor.into_iter().sum()];
            }
            for _ in 0..component.copies {
                monitor.control.check()?;
                product = recipe::product(&product, &factor, self.modulus.map(BigUint::from).as_ref())?;
                if let Wanted::Between(_, most) = self.wanted {
                    product.truncate(most.saturating_add(1));
                }
            }
        }
        Ok(product)
    }
}

fn words(bits: f64, modulus: Option<u64>) -> f64 {
    if modulus.is_some() { 1.0 } else { bits / 64.0 + 1.0 }
}

/// So many operations, among so many numbers of so many words.
fn arithmetic(operations: f64, numbers: f64, words: f64) -> Cost {
    /// A polynomial is copied on its way to the answer, and its growing numbers leave gaps in the heap.
    const COPIES: f64 = 12.0;
    let bytes = COPIES * numbers * (size_of::<BigUint>() as f64 + size_of::<u64>() as f64 * words);
    Cost::new(operations * (SECONDS_PER_NUMBER + SECONDS_PER_WORD * words), bytes)
}

/// The methods that apply to a connected matrix, with their costs.
fn methods(
    matrix: &Matrix,
    least: usize,
    most: usize,
    modulus: Option<u64>,
    depth: usize,
    control: &Control,
) -> Result<Vec<(Method, Cost)>> {
    let bits = matrix.bound_bits(most);
    let terms = (most + 1) as f64;
    if let Some(lengths) = matrix.nested_lengths() {
        let cost = arithmetic(lengths.len() as f64 * terms / 2.0, terms, words(bits, modulus));
        return Ok(vec![(Method::Ferrers(lengths), cost)]);
    }
    if let Some(cost) = lengths::cost(matrix, most) {
        return Ok(vec![(Method::Lengths, cost)]);
    }
    let mut methods = Vec::new();
    let is_dense =
        matrix.ones() as f64 >= LEAST_SHARE_FOR_COMPLEMENT * matrix.rows.len() as f64 * matrix.columns as f64;
    if is_dense
        && depth < MAX_DEPTH
        && let Some(zeros) =
            Rooks::at_depth(&matrix.complement(), Wanted::Between(0, most), modulus, depth + 1, control)?
    {
        /// Passes over the terms that every size shares.
        const SHARED_PASSES: usize = 4;
        let passes = most - least + SHARED_PASSES;
        let cost = zeros.cost.then(arithmetic(terms * passes as f64, terms, words(bits, None)));
        methods.push((Method::Complement(zeros), cost));
    }
    if let Some(cost) = permanent::cost(matrix).filter(|_| least == matrix.columns) {
        methods.push((Method::Permanent, cost));
    }
    if let Some(cost) = subsets::cost(matrix, most, modulus) {
        methods.push((Method::Subsets, cost));
    }
    if let Some((rows, cost)) = narrow::arranged(matrix, most, words(bits, modulus)) {
        methods.push((Method::Narrow(rows), cost));
    }
    Ok(methods)
}

impl Component {
    fn describe(&self) -> Phrase {
        let method = match &self.method {
            Method::Ferrers(_) => phrase!("a Ferrers board, one line at a time from the shortest"),
            Method::Complement(zeros) => {
                let inner = zeros.describe().into_iter().next().unwrap_or_default();
                phrase!("inclusion and exclusion over the complement, which has {inner}", inner)
            }
            Method::Lengths => phrase!("a formula in the lengths of its lines"),
            Method::Permanent => phrase!("the permanent, by Ryser's formula"),
            Method::Subsets => phrase!("a table over the subsets of the shorter side"),
            Method::Narrow(_) => phrase!("a sweep over the few lines under way"),
        };
        phrase!(
            "a component of {rows} by {columns} lines: {method}",
            rows = self.matrix.rows.len(),
            columns = self.matrix.columns,
            method
        )
    }

    fn polynomial(&self, modulus: Option<u64>, monitor: &Monitor) -> Result<Tally> {
        let mut counts = match &self.method {
            Method::Ferrers(lengths) => ferrers::rook_polynomial(lengths, self.most, modulus, monitor.control)?,
            Method::Complement(zeros) => self.by_exclusion(&zeros.polynomial(monitor)?, modulus, monitor.control)?,
            Method::Lengths => lengths::polynomial(&self.matrix, modulus),
            Method::Permanent => {
                let mut counts = vec![BigUint::ZERO; self.most];
                counts.push(permanent::permanent(&self.matrix, monitor)?.into());
                counts
            }
            Method::Subsets => subsets::polynomial(&self.matrix, self.most, modulus, monitor)?,
            Method::Narrow(matrix) => narrow::polynomial(matrix, self.most, modulus, monitor)?,
        };
        counts.resize(self.most + 1, BigUint::ZERO);
        // Zeros cost nothing to multiply.
        counts[..self.least].fill(BigUint::ZERO);
        Ok(counts)
    }

    /// r(k) = Σ (-1)^j · z(j) · f(j, k), where z(j) counts j rooks on the zeros, and f(j, k) counts k - j more
    /// on the full matrix that those leave.
    fn by_exclusion(&self, on_zeros: &Tally, modulus: Option<u64>, control: &Control) -> Result<Tally> {
        let free_cells = |rooks: usize| (self.matrix.rows.len() - rooks) as u64 * (self.matrix.columns - rooks) as u64;
        let mut counts = vec![BigInt::ZERO; self.most + 1];
        // f(j, least), or f(j, j) = 1 for a larger j.
        let mut first_completions = BigInt::from(1);
        for j in (0..=self.most).rev() {
            control.check()?;
            if j < self.least {
                first_completions = first_completions * free_cells(j) / (self.least - j);
            }
            let Some(on_zeros) = on_zeros.get(j) else { continue };
            let mut term = BigInt::from(on_zeros.clone()) * &first_completions * if j % 2 == 0 { 1 } else { -1 };
            for (k, count) in counts.iter_mut().enumerate().skip(j.max(self.least)) {
                *count += &term;
                term = term * free_cells(k) / (k + 1 - j);
            }
        }
        Ok(counts.into_iter().map(|count| recipe::unsigned(count, modulus)).collect())
    }
}
