//! An expression over a few named numbers, with no board.

use super::{Cells, Expression, Vocabulary, Wanted};
use crate::{Error, Phrase, Result, phrase};

pub struct Calculation {
    expression: Expression,
    names: Vec<&'static str>,
}

impl Calculation {
    pub fn read(source: &str, wanted: Wanted, names: &[&'static str]) -> Result<Self> {
        let expression = Expression::read(source, wanted, &mut Vocabulary::totals(names))?;
        Ok(Self { expression, names: names.to_vec() })
    }

    /// From a number for each name.
    pub fn value(&self, variables: &[i64]) -> Result<i64> {
        let Expression { source, term, .. } = &self.expression;
        let failed = |reason: Phrase| Error::input(phrase!("{source:?} has no value: {reason}", source, reason));
        term.value(&Cells { variables, ..Cells::default() }).map_err(|undefined| failed(undefined.words()))
    }

    pub fn reads(&self, name: &str) -> bool {
        self.names.iter().position(|&own| own == name).is_some_and(|place| self.expression.reads(place))
    }
}
