//! The expressions of rules: integers, conditions and lists, with types checked before any cell is seen.

mod syntax;
mod term;
mod typing;

pub use term::Cells;

use super::Line;
use crate::model::{Error, Result};
use term::Term;
use typing::{Fault, Type};

/// The longest expression and the deepest brackets. Together they bound the recursion.
const MAX_LEN: usize = 1_000;
const MAX_NESTING: i32 = 100;
const OPERATORS: &str = "+ - * / % == != < <= > >= && || ! ?: in";

/// The names that one kind of rule offers.
pub struct Vocabulary<'a> {
    pub variables: &'a [&'a str],
    /// If the colours form a block: its width, so that `at` can read it.
    pub block_columns: Option<usize>,
}

/// An expression over some cells' colours.
pub struct Expression {
    source: String,
    term: Term,
}

impl Expression {
    pub fn condition(source: &str, vocabulary: &Vocabulary) -> Result<Self> {
        let source = source.trim();
        if source.len() > MAX_LEN || nesting(source) > MAX_NESTING {
            return Err(Error::limit(format!(
                "an expression has at most {MAX_LEN} bytes, and brackets {MAX_NESTING} deep"
            )));
        }
        let line = Line { number: 1, text: source };
        let syntax = syntax::parse(source).map_err(|read| {
            let rest = source[read..].trim_start();
            line.error(rest, format!("the expression cannot be read here; its operators are {OPERATORS}"))
        })?;
        let term = vocabulary.expect(&syntax, Type::CONDITION).map_err(|Fault(at, fault)| line.error(at, fault))?;
        Ok(Self { source: source.into(), term })
    }

    pub fn holds(&self, cells: &Cells) -> Result<bool> {
        self.term.value(cells).map(|value| value != 0).map_err(|undefined| {
            let case =
                cells.counts.map_or_else(|| format!("the colours {:?}", cells.colours), |_| "some totals".into());
            Error::input(format!("{:?} fails on {case}: {}", self.source, undefined.words()))
        })
    }

    /// Simpler conditions that all hold just when this one does.
    pub fn conjuncts(self) -> Vec<Self> {
        self.term.conjuncts().into_iter().map(|term| Self { source: self.source.clone(), term }).collect()
    }

    /// Whether it reads the variable at this place in the vocabulary.
    pub fn reads(&self, variable: usize) -> bool {
        self.term.parts().iter().any(|part| matches!(part, Term::Variable(own) if *own == variable))
    }

    /// The colours that it counts, if they are all written as plain numbers.
    pub fn counted_colours(&self) -> Option<Vec<i64>> {
        let mut colours = std::collections::BTreeSet::new();
        for part in self.term.parts() {
            if let Term::Count(colour) = part {
                let Term::Constant(colour) = **colour else { return None };
                colours.insert(colour);
            }
        }
        Some(colours.into_iter().collect())
    }
}

fn nesting(source: &str) -> i32 {
    let mut depth = 0;
    let mut deepest = 0;
    for symbol in source.chars() {
        depth += i32::from("([".contains(symbol)) - i32::from(")]".contains(symbol));
        deepest = deepest.max(depth);
    }
    deepest
}
