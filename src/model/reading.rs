//! How a file was understood, so that an answer can say so.

/// Where a matrix came from.
#[derive(Clone, Copy, Debug, Default)]
pub enum CostReading {
    /// From a program, or from a format that leaves nothing to decide.
    #[default]
    Plain,
    /// From a table, whose first row or column may have given the labels.
    Table {
        /// Lines above the table.
        titles: usize,
    },
    /// From a list of pairs.
    Pairs { header: bool },
}

/// How an edge list was understood.
#[derive(Clone, Copy, Debug, Default)]
pub struct GraphReading {
    pub first_line: FirstLine,
    /// Columns that hold no vertex.
    pub ignored_columns: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FirstLine {
    #[default]
    Edge,
    Header,
    Sizes,
}
