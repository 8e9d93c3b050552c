//! Set covers of a given size, by branching on the row with the fewest usable variables.
//!
//! Invariant: the open rows have prices, and no usable variable meets more than `SCALE` of them, so a
//! cover needs at least their sum over `SCALE`. Each node raises prices as far as it can, and drops the
//! variables that would waste more than is to spare. Exponential in the size. Checked against exhaustive search.

use std::ops::ControlFlow;

use super::Program;
use crate::exact_cover::End;
use qipan_core::{Control, Groups, Result};

/// What one variable may carry.
const SCALE: i32 = 1 << 18;
/// The slack of a variable that may not be used. It stays positive, and past any spare, however prices move.
const UNUSABLE: i32 = 1 << 30;
const WORK_PER_CHECK: u64 = 1 << 20;

#[derive(Clone, Default)]
struct Node {
    /// The rows not yet met, with their prices.
    open: Vec<(u32, i32)>,
    /// What each variable could carry besides.
    slack: Vec<i32>,
}

pub struct CoverSearch<'a> {
    rows: &'a Groups<u32>,
    rows_of: Groups<u32>,
    root: Node,
}

struct Walk<'a, F> {
    search: &'a CoverSearch<'a>,
    /// Whether a smaller cover is filled up to the size in every way, or shown as it is.
    is_size_exact: bool,
    chosen: Vec<u32>,
    spare_nodes: Vec<Node>,
    work: u64,
    budget: u64,
    next_check: u64,
    control: &'a Control,
    found: F,
}

impl<'a> CoverSearch<'a> {
    /// Past this, a node is too slow, and the size times `SCALE` could pass `UNUSABLE`.
    pub const MAX_VARIABLES: usize = 2_000;

    /// The program must be a cover. `prices` are a relaxation's, or none.
    pub fn new(program: &'a Program, prices: &[i128]) -> Self {
        let rows_of = program.rows.transposed(program.weights.len());
        let price = |row: u32| prices.get(row as usize).map_or(1, |price| (-price).max(0));
        let heaviest = rows_of.iter().map(|rows| rows.iter().copied().map(price).sum()).max().unwrap_or(1i128).max(1);
        let scaled = |row: u32| (price(row).min(heaviest) * i128::from(SCALE) / heaviest) as i32;
        let root = Node {
            open: (0..program.rows.len() as u32).map(|row| (row, scaled(row))).collect(),
            slack: rows_of.iter().map(|rows| SCALE - rows.iter().copied().map(scaled).sum::<i32>()).collect(),
        };
        Self { rows: &program.rows, rows_of, root }
    }

    /// Shows covers of at most `size` variables to `found`: one of each that cannot be made smaller, and
    /// perhaps others. With `is_size_exact` it shows every cover of just that size, once.
    pub fn run(
        &self,
        size: usize,
        is_size_exact: bool,
        budget: u64,
        control: &Control,
        found: impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<End> {
        if is_size_exact && size > self.root.slack.len() {
            return Ok(End::Exhausted);
        }
        let mut walk = Walk {
            search: self,
            is_size_exact,
            chosen: Vec::new(),
            spare_nodes: Vec::new(),
            work: 0,
            budget,
            next_check: WORK_PER_CHECK,
            control,
            found,
        };
        walk.visit(&mut self.root.clone(), size.min(self.root.slack.len()))
    }
}

impl<F: FnMut(&[u32]) -> ControlFlow<()>> Walk<'_, F> {
    fn visit(&mut self, node: &mut Node, left: usize) -> Result<End> {
        if node.open.is_empty() && (left == 0 || !self.is_size_exact) {
            return Ok(if (self.found)(&self.chosen).is_break() { End::Stopped } else { End::Exhausted });
        }
        self.work += node.slack.len() as u64;
        if self.work > self.next_check {
            self.next_check = self.work + WORK_PER_CHECK;
            self.control.check()?;
        }
        if self.work > self.budget {
            return Ok(End::OverBudget);
        }
        let Some(candidates) = self.candidates(node, left) else { return Ok(End::Exhausted) };
        let mut child = self.spare_nodes.pop().unwrap_or_default();
        for variable in candidates {
            node.slack[variable as usize] = UNUSABLE;
            self.choose(node, variable, &mut child);
            self.chosen.push(variable);
            let end = self.visit(&mut child, left - 1)?;
            self.chosen.pop();
            if end != End::Exhausted {
                return Ok(end);
            }
        }
        self.spare_nodes.push(child);
        Ok(End::Exhausted)
    }

    /// The variables of which one must be chosen, the least wasteful first. `None` at a dead end.
    fn candidates(&mut self, node: &mut Node, left: usize) -> Option<Vec<u32>> {
        let rows = self.search.rows;
        let priced: i64 = node.open.iter().map(|&(_, price)| i64::from(price)).sum();
        let mut spare = i32::try_from(left as i64 * i64::from(SCALE) - priced).ok().filter(|_| left > 0)?;
        if left == 1 {
            return Some(self.last_variables(node));
        }
        for (row, price) in &mut node.open {
            let members = &rows[*row as usize];
            let rise = members.iter().map(|&variable| node.slack[variable as usize]).min()?;
            self.work += members.len() as u64;
            if rise > spare {
                return None;
            } else if rise > 0 {
                spare -= rise;
                *price += rise;
                for &variable in members {
                    node.slack[variable as usize] -= rise;
                }
            }
        }
        for slack in node.slack.iter_mut().filter(|slack| **slack > spare) {
            *slack = UNUSABLE;
        }
        let is_usable = |variable: &u32| node.slack[*variable as usize] <= spare;
        let usable = |row: u32| rows[row as usize].iter().copied().filter(is_usable);
        if self.is_size_exact && (0..node.slack.len() as u32).filter(is_usable).count() < left {
            return None;
        }
        let scarcest = node.open.iter().min_by_key(|&&(row, price)| (usable(row).count(), -price));
        let mut candidates: Vec<u32> = match scarcest {
            Some(&(row, _)) => usable(row).collect(),
            None => (0..node.slack.len() as u32).filter(is_usable).collect(),
        };
        candidates.sort_by_key(|&variable| node.slack[variable as usize]);
        Some(candidates)
    }

    /// The usable variables that meet every open row.
    fn last_variables(&self, node: &Node) -> Vec<u32> {
        let rows = self.search.rows;
        let completes = |variable: &u32| {
            node.slack[*variable as usize] <= SCALE
                && node.open.iter().rev().all(|&(row, _)| rows[row as usize].binary_search(variable).is_ok())
        };
        match node.open.first() {
            Some(&(row, _)) => rows[row as usize].iter().copied().filter(completes).collect(),
            None => (0..node.slack.len() as u32).filter(completes).collect(),
        }
    }

    fn choose(&mut self, node: &Node, variable: u32, child: &mut Node) {
        child.slack.clone_from(&node.slack);
        child.open.clear();
        let mut met = self.search.rows_of[variable as usize].iter().copied().peekable();
        for &(row, price) in &node.open {
            while met.next_if(|&other| other < row).is_some() {}
            if met.peek() != Some(&row) {
                child.open.push((row, price));
            } else if price > 0 {
                self.work += self.search.rows[row as usize].len() as u64;
                for &other in &self.search.rows[row as usize] {
                    child.slack[other as usize] += price;
                }
            }
        }
    }
}
