//! The DIMACS assignment format: `p asn NODES ARCS`, then `n NODE` for each row, then `a ROW COLUMN COST`.

use super::entry::{Entry, Forbidding, allowed_pairs};
use super::matrix_market::position;
use super::{Line, lines};
use crate::model::{Costs, Error, Graph, Hand, Result, phrase};

/// Any line that starts with `c` is a comment.
fn statements(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| !matches!(line.text.trim_start().chars().next(), None | Some('c')))
}

pub fn has_problem_line(text: &str) -> bool {
    statements(text).next().is_some_and(|line| line.text.split_whitespace().take(2).eq(["p", "asn"]))
}

/// The nodes' numbers label the rows and the columns.
pub fn read(text: &str, forbidding: Forbidding) -> Result<Costs> {
    let mut statements = statements(text);
    let head = statements.next().ok_or_else(|| Error::input(phrase!("the p line is missing")))?;
    let counts: Option<Vec<usize>> = head.text.split_whitespace().skip(2).map(|count| count.parse().ok()).collect();
    let most_nodes = text.len().clamp(1 << 20, Graph::MAX_SIZE);
    let Some(&[nodes, promised]) = counts.as_deref().filter(|counts| counts.first() <= Some(&most_nodes)) else {
        return Err(head.error(head.text, phrase!("expected p asn NODES ARCS, with counts that suit the file")));
    };
    let mut rows = Vec::new();
    let mut arcs = Vec::new();
    for line in statements {
        let mut fields = line.text.split_whitespace();
        match fields.next() {
            Some("n") => rows.push(position(line, fields.next(), nodes)?),
            Some("a") => {
                let from = position(line, fields.next(), nodes)?;
                let to = position(line, fields.next(), nodes)?;
                arcs.push((line, from, to, Entry::listed(line, fields.next(), forbidding)?));
            }
            _ => return Err(line.error(line.text, phrase!("a line of a DIMACS file starts with c, n or a"))),
        }
        if let Some(extra) = fields.next() {
            return Err(line.error(extra, phrase!("this line has a field too many")));
        }
    }
    if promised != arcs.len() {
        return Err(head.error(
            head.text,
            phrase!("this promises {promised} arcs, but {arcs} follow", promised, arcs = arcs.len()),
        ));
    }
    rows.sort_unstable();
    rows.dedup();
    let columns: Vec<u32> = (0..nodes as u32).filter(|node| rows.binary_search(node).is_err()).collect();
    let pair =
        |(line, from, to, cost): (Line, u32, u32, Entry)| match (rows.binary_search(&from), columns.binary_search(&to))
        {
            (Ok(row), Ok(column)) => Ok(((row as u32, column as u32), cost)),
            _ => Err(line.error(line.text, phrase!("an arc must go from a node listed with n to one that is not"))),
        };
    let (pairs, values) = allowed_pairs(arcs.into_iter().map(pair).collect::<Result<Vec<_>>>()?.into_iter());
    let labels = |nodes: &[u32]| nodes.iter().map(|node| (node + 1).to_string().into()).collect();
    Costs::sparse(rows.len(), columns.len(), &pairs, values)?
        .labelled(Hand::Left, labels(&rows))?
        .labelled(Hand::Right, labels(&columns))
}
