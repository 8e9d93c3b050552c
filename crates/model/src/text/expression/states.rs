//! What the expression for a line's state says about ruling a colouring out.

use super::Expression;
use super::syntax::Arithmetic;
use super::term::Term;
use crate::Line;

impl Term {
    /// The terms that it chooses among, by `?:` and by indexing, or else itself.
    fn results(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Choose(parts) => parts[1..].iter_mut().flat_map(Self::results).collect(),
            Self::Index(parts) => parts[0].results(),
            Self::List(items) => items.iter_mut().flat_map(Self::results).collect(),
            result => vec![result],
        }
    }
}

impl Expression {
    pub fn is_constant(&self) -> bool {
        self.term.constant().is_some()
    }

    /// Makes each negative number that is written as a result rule the colouring out. False if there is none.
    pub fn mark_rejections(&mut self) -> bool {
        let mut has_any = false;
        for result in self.term.results() {
            if result.constant().is_some_and(i64::is_negative) {
                *result = Term::Constant(Line::RULED_OUT);
                has_any = true;
            }
        }
        has_any
    }

    /// Whether `-s` is one of its results.
    pub fn negates_state(&self) -> bool {
        self.term.clone().results().into_iter().any(|result| match result {
            Term::Arithmetic(Arithmetic::Subtract, sides) => matches!(**sides, [Term::Constant(0), Term::Variable(_)]),
            _ => false,
        })
    }
}
