//! Integer costs as the engines read them, and views of them that copy nothing.
//!
//! Invariant: a view gives the costs of the table beneath it. A row is visited in linear time. Checked through the
//! engines that read them.

use super::{FREE, Optimum};
use qipan_core::{Groups, Hand};

pub trait Table: Sync {
    /// Rows and columns.
    fn size(&self) -> [usize; 2];

    /// Visits the allowed pairs of a row. In a sparse table a column may repeat.
    fn for_each(&self, row: usize, visit: impl FnMut(u32, i128));

    /// Whether a full matrix is the right way to hold it.
    fn is_dense(&self) -> bool;

    /// Whether every pair is allowed.
    fn is_complete(&self) -> bool;

    /// The whole matrix, if it can be used where it lies.
    fn as_narrow(&self) -> Option<&[i32]> {
        None
    }

    /// Bounds on the costs and 0, if they are known without a pass.
    fn range(&self) -> Option<(i128, i128)> {
        None
    }
}

/// Each row's columns with their costs.
pub struct Listed {
    pub columns: usize,
    pub pairs: Groups<(u32, i128)>,
}

impl Table for Listed {
    fn size(&self) -> [usize; 2] {
        [self.pairs.len(), self.columns]
    }

    fn for_each(&self, row: usize, mut visit: impl FnMut(u32, i128)) {
        for &(column, cost) in &self.pairs[row] {
            visit(column, cost);
        }
    }

    fn is_dense(&self) -> bool {
        false
    }

    fn is_complete(&self) -> bool {
        false
    }
}

/// A table with 0 in place of every positive or forbidden cost.
pub struct Clipped<'a, T>(pub &'a T);

impl<T: Table> Table for Clipped<'_, T> {
    fn size(&self) -> [usize; 2] {
        self.0.size()
    }

    fn for_each(&self, row: usize, mut visit: impl FnMut(u32, i128)) {
        let mut costs = vec![0; self.size()[1]];
        self.0.for_each(row, |column, cost| costs[column as usize] = cost.min(costs[column as usize]));
        for (column, cost) in (0..).zip(costs) {
            visit(column, cost);
        }
    }

    fn is_dense(&self) -> bool {
        true
    }

    fn is_complete(&self) -> bool {
        true
    }
}

/// Some rows and columns of a table, turned so that the side to be fully matched is the rows.
pub struct Subtable<'a, T> {
    table: &'a T,
    /// The table's own rows and columns that are kept.
    kept: [Vec<u32>; 2],
    /// Each of the table's columns' place among those kept, or `FREE`.
    place: Vec<u32>,
    transposed: bool,
}

impl<'a, T: Table> Subtable<'a, T> {
    pub fn new(table: &'a T, filled: Hand, keep: impl Fn(Hand, usize) -> bool) -> Self {
        let kept: [Vec<u32>; 2] = Hand::BOTH.map(|side| {
            let mut vertices: Vec<u32> = (0..table.size()[side as usize] as u32).collect();
            vertices.retain(|&vertex| keep(side, vertex as usize));
            vertices
        });
        let mut place = vec![FREE; table.size()[1]];
        for (&column, at) in kept[1].iter().zip(0..) {
            place[column as usize] = at;
        }
        Self { table, kept, place, transposed: filled == Hand::Right }
    }

    pub fn whole(table: &'a T, filled: Hand) -> Self {
        Self::new(table, filled, |_, _| true)
    }

    pub fn size(&self) -> [usize; 2] {
        [self.kept[usize::from(self.transposed)].len(), self.kept[usize::from(!self.transposed)].len()]
    }

    pub fn is_dense(&self) -> bool {
        self.table.is_dense()
    }

    pub fn is_transposed(&self) -> bool {
        self.transposed
    }

    /// Whether the part is the table just as it lies.
    fn is_whole(&self) -> bool {
        !self.transposed && self.size() == self.table.size()
    }

    pub fn as_narrow(&self) -> Option<&[i32]> {
        self.table.as_narrow().filter(|_| self.is_whole())
    }

    pub fn range(&self) -> Option<(i128, i128)> {
        self.table.range()
    }

    /// Writes a row of a part that is the whole of a complete table. Returns false for any other part.
    #[inline]
    pub fn fill_whole<L>(&self, row: usize, costs: &mut [L], narrow: impl Fn(i128) -> L) -> bool {
        let applies = self.table.is_complete() && self.is_whole();
        if applies {
            self.table.for_each(row, |column, cost| costs[column as usize] = narrow(cost));
        }
        applies
    }

    /// The number of lines: the part's rows, or its columns if it is transposed.
    pub fn lines(&self) -> usize {
        self.kept[0].len()
    }

    /// Visits the row, column and cost of each pair on one line.
    #[inline]
    pub fn for_each(&self, line: usize, mut visit: impl FnMut(usize, usize, i128)) {
        self.table.for_each(self.kept[0][line] as usize, |column, cost| match self.place[column as usize] {
            FREE => {}
            place if self.transposed => visit(place as usize, line, cost),
            place => visit(line, place as usize, cost),
        });
    }

    /// Writes the part's optimum into the whole table's.
    pub fn restore(&self, optimum: &Optimum, whole: &mut Optimum) {
        let [rows, columns] =
            if self.transposed { [&optimum.columns, &optimum.rows] } else { [&optimum.rows, &optimum.columns] };
        for (&row, &potential) in self.kept[0].iter().zip(rows) {
            whole.rows[row as usize] = potential;
        }
        for (&column, &potential) in self.kept[1].iter().zip(columns) {
            whole.columns[column as usize] = potential;
        }
        for (row, column) in optimum.pairs() {
            let (row, column) = if self.transposed { (column, row) } else { (row, column) };
            whole.column_of[self.kept[0][row as usize] as usize] = self.kept[1][column as usize];
        }
    }
}
