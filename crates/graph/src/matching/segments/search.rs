//! One breadth-first search for each free row segment, as `matching::search` makes on any graph.
//!
//! Invariant: between searches, a column segment is marked visited only if it is dead: no augmenting path can pass it.
//! Takes linear time, by its budget. Checked against Hopcroft–Karp on lists.

use super::{Grid, NONE, VISITED};
use crate::matching::search::Budget;

/// A row segment in a search's tree.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Where it crosses its partner. For the root, any of its cells.
    cell: u32,
    partner: u32,
    parent: u32,
}

/// Returns whether the matching is maximum; if not, the budget ran out. `roots` has a cell of each free row segment.
#[inline(always)]
pub fn run(grid: &Grid, cells: &mut [u32], roots: &[u32], mut budget: Budget) -> bool {
    let mut tree = vec![Node::default()];
    for &root in roots {
        tree[0].cell = root;
        let (len, end) = grow(grid, cells, &mut tree);
        if let Some((node, column)) = end {
            for node in &tree[1..len] {
                cells[node.partner as usize] &= !VISITED;
            }
            augment(grid, cells, &tree, node, column);
        }
        if budget.spend(if end.is_some() { len } else { 0 }).is_none() {
            return false;
        }
    }
    true
}

/// Grows the tree until a node crosses a free column segment. Returns the tree's size, and that node and column.
#[inline(always)]
fn grow(grid: &Grid, cells: &mut [u32], tree: &mut Vec<Node>) -> (usize, Option<(usize, usize)>) {
    let mut node = 0;
    let mut len = 1;
    while node < len {
        if tree.len() <= len + grid.rows.open.columns {
            tree.resize(2 * (len + grid.rows.open.columns), Node::default());
        }
        let tree = &mut tree[..];
        let (row, own_column) = grid.row_and_column(tree[node].cell);
        let mut free_column = None;
        grid.rows.for_each_cell(grid.rows.window(row, own_column), |column| {
            let partner = grid.columns.number(column, row);
            let cell = cells[partner];
            if cell == NONE {
                free_column = Some(column);
                return;
            }
            // A node that turns out not to be new is overwritten, which saves a branch.
            cells[partner] = cell | VISITED;
            tree[len] = Node { cell, partner: partner as u32, parent: node as u32 };
            len += usize::from(cell & VISITED == 0);
        });
        if let Some(column) = free_column {
            return (len, Some((node, column)));
        }
        node += 1;
    }
    (len, None)
}

/// Moves the node to this column, its parent to the column that it leaves, and so on up to the root.
#[inline(always)]
fn augment(grid: &Grid, cells: &mut [u32], tree: &[Node], mut node: usize, mut column: usize) {
    loop {
        let (row, old_column) = grid.row_and_column(tree[node].cell);
        cells[grid.columns.number(column, row)] = grid.cell(row, column);
        if node == 0 {
            return;
        }
        node = tree[node].parent as usize;
        column = old_column;
    }
}
