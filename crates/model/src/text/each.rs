//! The spelling of rules on totals.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;

use super::Line;
use super::expression::{Cells, Expression, Vocabulary, Wanted};
use crate::choose;
use crate::{Clause, Each, Error, Extent, Grouping, Phrase, Reads, Result, Totals, phrase};

const VARIABLES: [&str; 6] = ["sum", "distinct", "size", "rows", "columns", "colours"];
const SUM: usize = 0;
const DISTINCT: usize = 1;
const ROWS: usize = 3;
const COLUMNS: usize = 4;

impl FromStr for Each {
    type Err = Error;

    /// Reads `row,column: sum == 2`.
    fn from_str(text: &str) -> Result<Self> {
        let (names, source) = text.split_once(':').ok_or_else(|| {
            Error::input(phrase!(
                "{text:?} is not a rule on totals; write groups and a condition, as in 'row,column: sum == 2'",
                text
            ))
        })?;
        let groupings = groupings(names, text)?;
        let condition = Expression::read(source, Wanted::Condition, &mut Vocabulary::totals(&VARIABLES))?;
        Ok(Self {
            groupings,
            reads_sides: [condition.reads(ROWS), condition.reads(COLUMNS)],
            named_colours: condition.named_colours().to_vec(),
            clauses: condition.conjuncts().into_iter().map(clause).collect(),
            connected: None,
            source: source.trim().into(),
        })
    }
}

/// Reads `row,column`, which is a part of `text`.
pub(super) fn groupings(names: &str, text: &str) -> Result<Vec<Grouping>> {
    let line = Line { number: 1, text };
    let mut groupings = BTreeSet::new();
    for name in names.split(',').map(str::trim) {
        let singular = name.strip_suffix('s').unwrap_or(name);
        let grouping = choose(singular, Phrase::EMPTY, &Grouping::NAMES)
            .or_else(|_| choose(name, phrase!("a group"), &Grouping::NAMES));
        groupings.insert(grouping.map_err(|error| line.error(name, error.phrase()))?);
    }
    Ok(groupings.into_iter().collect())
}

fn clause(condition: Expression) -> Clause {
    let counted = condition.counted_colours();
    let reads = Reads {
        sum: condition.reads(SUM),
        distinct: condition.reads(DISTINCT),
        any_count: counted.is_none(),
        counts: counted.unwrap_or_default(),
    };
    let holds = move |totals: &Totals, Extent { rows, columns, colours }| {
        let variables = [totals.sum, totals.distinct(), totals.size, rows as i64, columns as i64, colours.into()];
        let cells = Cells { variables: &variables, counts: Some(&totals.counts), ..Cells::default() };
        Ok(condition.value_of(&cells)? != 0)
    };
    Clause { reads, holds: Arc::new(holds) }
}
