//! The options that say how a file is to be read.

use std::num::NonZeroUsize;

use clap::Args;

use crate::format::{CostFormat, Decimal, GraphFormat};

/// What a flag and its opposite say.
fn either(yes: bool, no: bool) -> Option<bool> {
    (yes || no).then_some(yes)
}

/// `1,3` as columns counted from 0.
fn two_columns(text: &str) -> Result<[usize; 2], &'static str> {
    let column = |number: &str| Some(number.trim().parse::<NonZeroUsize>().ok()?.get() - 1);
    let columns = text.split_once(',').and_then(|(from, to)| Some([column(from)?, column(to)?]));
    columns.ok_or("give two numbers from 1, as in 1,3")
}

#[derive(Args)]
#[command(next_help_heading = "Reading files")]
pub struct FileArgs {
    /// The encoding of text files, such as gbk or windows-1252 [default: UTF-8]
    #[arg(long, global = true, value_name = "LABEL")]
    pub encoding: Option<String>,
    /// The sheet to read from an .xlsx workbook that has several
    #[arg(long, global = true, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The mark before the fraction of a cost or a weight
    #[arg(long, global = true, value_name = "point|comma")]
    pub decimal: Option<Decimal>,
}

/// For tables and graphs alike.
#[derive(Args)]
#[command(next_help_heading = "Reading files")]
pub struct ListArgs {
    /// The first line is a header
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first line is data like the others
    #[arg(long)]
    no_header: bool,
    /// The first line gives the sizes
    #[arg(long)]
    sizes: bool,
    /// A name on both sides is two vertices, or a row and a column
    #[arg(long)]
    bipartite: bool,
    /// Lines that start with #, % or // are comments
    #[arg(long, conflicts_with = "no_comments")]
    comments: bool,
    /// Lines that start with #, % or // are data
    #[arg(long)]
    no_comments: bool,
    /// Names that differ only in case or width are one name
    #[arg(long, conflicts_with = "match_case")]
    ignore_case: bool,
    /// Names that differ only in case or width are two names
    #[arg(long)]
    match_case: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Reading files")]
pub struct GraphArgs {
    /// A name is one vertex wherever it stands
    #[arg(long)]
    undirected: bool,
    /// The columns of an edge's two ends, counted from 1
    #[arg(long, value_name = "A,B", value_parser = two_columns)]
    columns: Option<[usize; 2]>,
    /// A line is a vertex and then its neighbours
    #[arg(long)]
    adjacency: bool,
    #[command(flatten)]
    list: ListArgs,
}

impl GraphArgs {
    pub fn format(&self) -> GraphFormat {
        let list = &self.list;
        GraphFormat {
            undirected: self.undirected,
            columns: self.columns,
            adjacency: self.adjacency,
            header: list.header,
            no_header: list.no_header,
            sizes: list.sizes,
            bipartite: list.bipartite,
            comments: either(list.comments, list.no_comments),
            ignore_case: either(list.ignore_case, list.match_case),
            ..GraphFormat::default()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading files")]
pub struct TableArgs {
    /// The first column is labels
    #[arg(long)]
    row_labels: bool,
    /// The first row is labels
    #[arg(long)]
    column_labels: bool,
    /// Both are labels
    #[arg(long)]
    labels: bool,
    /// Every cell is a cost
    #[arg(long)]
    matrix: bool,
    /// Each line is a row, a column and a cost, and only these pairs are allowed
    #[arg(long)]
    pairs: bool,
    /// nan and NA are forbidden pairs
    #[arg(long)]
    nan_forbids: bool,
    /// Leave out a row or a column that adds up the others
    #[arg(long, conflicts_with = "no_totals")]
    totals: bool,
    /// A row or a column that adds up the others is costs
    #[arg(long)]
    no_totals: bool,
    /// Leave out this column of the file, counted from 1
    #[arg(long, value_name = "N")]
    skip_column: Option<NonZeroUsize>,
    /// Leave out a row or a column with no cost in it
    #[arg(long, conflicts_with = "keep_empty")]
    skip_empty: bool,
    /// A row or a column with no cost in it has all its pairs forbidden
    #[arg(long)]
    keep_empty: bool,
    #[command(flatten)]
    list: ListArgs,
}

impl TableArgs {
    pub fn format(&self) -> CostFormat {
        let list = &self.list;
        CostFormat {
            labels: self.labels,
            row_labels: self.row_labels,
            column_labels: self.column_labels,
            matrix: self.matrix,
            pairs: self.pairs,
            nan_forbids: self.nan_forbids,
            totals: either(self.totals, self.no_totals),
            skip_column: self.skip_column.map(|column| column.get() - 1),
            keep_empty: either(self.keep_empty, self.skip_empty),
            header: either(list.header, list.no_header),
            sizes: list.sizes,
            bipartite: list.bipartite,
            comments: either(list.comments, list.no_comments),
            ignore_case: either(list.ignore_case, list.match_case),
            ..CostFormat::default()
        }
    }
}
