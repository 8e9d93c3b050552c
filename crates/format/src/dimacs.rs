//! The DIMACS formats. Each has a line `p KIND NODES ARCS`, and then a line for each arc.
//!
//! | Kind | Is | Lines |
//! |---|---|---|
//! | `asn` | an assignment | `n ROW`, then `a ROW COLUMN COST` |
//! | `edge`, `col` | an undirected graph | `e FROM TO`, perhaps with a weight, and `n NODE WEIGHT` |
//! | `sp` | a directed graph | `a FROM TO LENGTH` |

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::GraphFormat;
use crate::matrix_market::position;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::entry::{Entry, Forbidding, allowed_pairs};
use qipan_model::text::{Line, lines};
use qipan_model::{Costs, Error, Graph, Hand, Result, phrase};

type Names = Vec<Arc<str>>;
type Pairs = Vec<(u32, u32)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Assignment,
    Undirected,
    Directed,
}

struct Arrow<'a> {
    line: Line<'a>,
    ends: (u32, u32),
    value: Option<&'a str>,
}

struct Problem<'a> {
    head: Line<'a>,
    kind: Kind,
    nodes: usize,
    /// The nodes of the `n` lines, ascending.
    listed: Vec<u32>,
    arcs: Vec<Arrow<'a>>,
}

/// Any line that starts with `c` is a comment.
fn statements(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| !matches!(line.text.trim_start().chars().next(), None | Some('c')))
}

pub fn has_problem_line(text: &str) -> bool {
    let words: Vec<&str> = statements(text).take(1).flat_map(|line| line.text.split_whitespace().take(5)).collect();
    let is_count = |word: &str| word.parse::<u64>().is_ok();
    matches!(words[..], ["p", "asn", ..])
        || matches!(words[..], ["p", kind, n, m] if kind.len() > 1 && !is_count(kind) && is_count(n) && is_count(m))
}

impl<'a> Problem<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let mut statements = statements(text);
        let head = statements.next().ok_or_else(|| Error::input(phrase!("the p line is missing")))?;
        let mut words = head.text.split_whitespace().skip(1);
        let (kind, arc_mark) = match words.next().unwrap_or_default() {
            "asn" => (Kind::Assignment, "a"),
            "edge" | "edges" | "col" => (Kind::Undirected, "e"),
            "sp" => (Kind::Directed, "a"),
            other => return Err(head.error(other, phrase!("qipan reads the DIMACS kinds asn, edge, col and sp"))),
        };
        let counts: Option<Vec<usize>> = words.map(|count| count.parse().ok()).collect();
        let most_nodes = text.len().clamp(1 << 20, Graph::MAX_SIZE);
        let Some(&[nodes, promised]) = counts.as_deref().filter(|counts| counts.first() <= Some(&most_nodes)) else {
            return Err(head.error(head.text, phrase!("expected p KIND NODES ARCS, with counts that suit the file")));
        };
        let mut problem = Self { head, kind, nodes, listed: Vec::new(), arcs: Vec::new() };
        statements.try_for_each(|line| problem.add(line, arc_mark))?;
        problem.listed.sort_unstable();
        problem.listed.dedup();

        // Published graphs differ on whether an edge counts once or twice.
        let arcs = problem.arcs.len();
        if promised != arcs && !(kind == Kind::Undirected && (promised == 2 * arcs || 2 * promised == arcs)) {
            return Err(
                head.error(head.text, phrase!("this promises {promised} arcs, but {arcs} follow", promised, arcs))
            );
        }
        Ok(problem)
    }

    fn add(&mut self, line: Line<'a>, arc_mark: &str) -> Result<()> {
        let mut fields = line.text.split_whitespace();
        match fields.next() {
            Some("n") if self.kind == Kind::Assignment => self.listed.push(position(line, fields.next(), self.nodes)?),
            Some("n") => return position(line, fields.next(), self.nodes).map(drop),
            Some(mark) if mark == arc_mark => {
                let from = position(line, fields.next(), self.nodes)?;
                let to = position(line, fields.next(), self.nodes)?;
                self.arcs.push(Arrow { line, ends: (from, to), value: fields.next() });
            }
            _ => {
                return Err(line
                    .error(line.text, phrase!("a line of this DIMACS file starts with c, n or {arc_mark}", arc_mark)));
            }
        }
        fields.next().map_or(Ok(()), |extra| Err(line.error(extra, phrase!("this line has a field too many"))))
    }

    /// An assignment's rows and columns, and each arc's place among them.
    fn sides(&self) -> Result<([Names; 2], Pairs)> {
        let rows = &self.listed;
        let columns: Vec<u32> = (0..self.nodes as u32).filter(|node| rows.binary_search(node).is_err()).collect();
        let pair =
            |&Arrow { line, ends, .. }: &Arrow| match (rows.binary_search(&ends.0), columns.binary_search(&ends.1)) {
                (Ok(row), Ok(column)) => Ok((row as u32, column as u32)),
                _ => Err(line.error(line.text, phrase!("an arc must go from a node listed with n to one that is not"))),
            };
        let pairs = self.arcs.iter().map(pair).collect::<Result<_>>()?;
        Ok(([rows, &columns].map(|nodes| names(nodes.iter().copied())), pairs))
    }
}

/// A node's name is its number.
fn names(nodes: impl Iterator<Item = u32>) -> Names {
    nodes.map(|node| (node + 1).to_string().into()).collect()
}

pub fn read_costs(text: &str, forbidding: Forbidding) -> Result<Costs> {
    let problem = Problem::read(text)?;
    if problem.kind != Kind::Assignment {
        return Err(problem
            .head
            .error(problem.head.text, phrase!("this is a graph, and an assignment starts with p asn")));
    }
    let mut seen = FxHashSet::default();
    if let Some(&Arrow { line, ends: (from, to), .. }) = problem.arcs.iter().find(|arc| !seen.insert(arc.ends)) {
        let fault = phrase!("the arc from node {from} to node {to} is listed twice", from = from + 1, to = to + 1);
        return Err(line.error(line.text, fault));
    }
    let costs = problem.arcs.iter().map(|arc| Entry::listed(arc.line, arc.value, forbidding));
    let costs = costs.collect::<Result<Vec<Entry>>>()?;
    let ([rows, columns], pairs) = problem.sides()?;
    let (pairs, values) = allowed_pairs(pairs.into_iter().zip(costs));
    Costs::sparse(rows.len(), columns.len(), &pairs, values)?.labelled(Hand::Left, rows)?.labelled(Hand::Right, columns)
}

pub fn read_graph(text: &str, format: GraphFormat) -> Result<Graph> {
    let problem = Problem::read(text)?;
    let Problem { head, kind, nodes, .. } = problem;
    let edges = || problem.arcs.iter().map(|arc| arc.ends).collect();
    let all = || names(0..nodes as u32);
    match kind {
        Kind::Undirected if format.directed => {
            let fault = phrase!("this graph is undirected, and paths, chains and antichains need a directed one");
            Err(head.error(head.text, fault))
        }
        Kind::Assignment if !format.has_one_side() => {
            let ([left, right], pairs) = problem.sides()?;
            Graph::new(left.len(), right.len(), pairs)?.named(Hand::Left, left)?.named(Hand::Right, right)
        }
        _ if format.directed || format.bipartite => {
            Graph::new(nodes, nodes, edges())?.named(Hand::Left, all())?.named(Hand::Right, all())
        }
        Kind::Directed if !format.undirected => {
            Err(Doubt::about_lines(phrase!("this counts the vertices: is there one side or two?"), [head])
                .one_side_or_two()
                .error())
        }
        _ => Graph::undirected(nodes, edges())?.named(Hand::Left, all()),
    }
}
