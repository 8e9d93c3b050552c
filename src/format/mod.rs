//! Text in, and JSON out.
//!
//! Boards, pieces, shapes, sizes and exact cover problems also parse with [`str::parse`].

mod board;
mod brackets;
mod capacities;
mod costs;
mod dimacs;
mod dlx;
mod each;
mod edges;
mod entry;
mod expression;
mod fields;
mod grid;
mod json;
mod matrix_market;
mod names;
mod npy;
mod piece;
mod request;
mod rule;
mod score;
mod shapes;
mod share;
mod solution;
mod table;
mod text;
mod words;

pub use board::{Symbols, read_board};
pub use costs::read_costs;
pub use dlx::read_exact_cover;
pub use edges::{GraphFormat, read_graph};
pub use grid::read_regions;
pub use json::{read_answer, write_answer, write_explanation, write_solution, write_valued_solution};
pub use request::{Request, Source, Task};
pub use rule::{avoid_rule, run_rule};
pub use score::{block_rule, cell_rule, line_rule, order_rules, tally};
pub use shapes::read_shapes;
pub use share::{read_share, read_share_from, write_share};
pub use solution::read_solution;
pub use table::CostFormat;
pub use text::decode;
pub(crate) use text::{Line, lines};
pub use words::{board_size, sequence_size};

/// What was read, with anything about it that the user should hear.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Read<T> {
    /// The thing read.
    pub value: T,
    /// Choices that the reader made, and how to change them.
    pub warnings: Vec<String>,
}

impl<T> Read<T> {
    fn plain(value: T) -> Self {
        Self { value, warnings: Vec::new() }
    }
}
