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

pub(crate) use board::Meaning;
pub use board::{Symbols, read_board};
pub use costs::read_costs;
pub use dlx::read_exact_cover;
pub use edges::{GraphFormat, read_graph};
pub(crate) use expression::{Calculation, Wanted};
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
pub use words::{board_size, modulus, sequence_size};

use crate::model::{Glossary, Phrase};

/// What was read, with anything about it that the user should hear.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Read<T> {
    /// The thing read.
    pub value: T,
    /// Choices that the reader made, and how to change them.
    pub warnings: Vec<String>,
    glossary: Glossary,
}

impl<T> Read<T> {
    /// Its warnings, to be put in any language.
    pub fn warning_phrases(&self) -> impl Iterator<Item = Phrase> {
        self.warnings.iter().map(|warning| self.glossary.phrase(warning))
    }

    fn new(value: T, warnings: impl IntoIterator<Item = Phrase>) -> Self {
        let mut read = Self { value, warnings: Vec::new(), glossary: Glossary::default() };
        for warning in warnings {
            read.warn(warning);
        }
        read
    }

    fn plain(value: T) -> Self {
        Self::new(value, [])
    }

    fn warn(&mut self, warning: Phrase) {
        self.warnings.push(self.glossary.enter(warning));
    }
}
