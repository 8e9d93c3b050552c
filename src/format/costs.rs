//! Cost and weight matrices: which format a file is in, its numbers, and DIMACS.

use std::io::{Read as Input, Seek, SeekFrom};

use super::{Line, Read, decode, lines, matrix_market, npy, spreadsheet};
use crate::model::{Costs, Error, Graph, Hand, Result, Values};

/// How to read a matrix.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CostFormat {
    /// Whether the first row and column are labels even if they look like numbers.
    pub labels: bool,
    /// The rows and columns expected, as for a board's weights. Wholly empty ones then count.
    pub size: Option<(u64, u64)>,
}

/// Reads CSV, TSV or spaced numbers with optional labels, `.npy`, Matrix Market or DIMACS `asn`.
///
/// # Errors
/// If reading fails, or with the place and the cause if anything is malformed or ambiguous.
pub fn read_costs(mut input: impl Input + Seek, format: CostFormat) -> Result<Read<Costs>> {
    let failed = |error: std::io::Error| Error::input(error.to_string());
    let len = input.seek(SeekFrom::End(0)).and_then(|len| input.rewind().map(|()| len)).map_err(failed)?;
    let mut bytes = Vec::new();
    input.by_ref().take(npy::PREAMBLE).read_to_end(&mut bytes).map_err(failed)?;
    let value = if bytes.starts_with(npy::MAGIC) {
        npy::read(&bytes, input, len)
            .map_err(|error| Error::input(format!("the .npy file cannot be read: {error}")))??
    } else {
        input.read_to_end(&mut bytes).map_err(failed)?;
        let text = decode(&bytes)?;
        match lines(&text)
            .map(|line| line.text.split_whitespace().take(2).collect::<Vec<_>>())
            .find(|words| words.first().is_some_and(|&word| word != "c"))
        {
            _ if matrix_market::has_banner(&text) => matrix_market::read(&text)?.into_costs()?,
            Some(words) if words == ["p", "asn"] => dimacs(&text)?,
            _ => return spreadsheet::read(&text, format),
        }
    };
    Ok(Read { value, warnings: Vec::new() })
}

/// One cell of a matrix.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entry {
    Integer(i64),
    Float(f64),
    Forbidden,
    /// It means to be a number but is none, and why.
    Unusable(&'static str),
    Text,
}

impl Entry {
    pub fn parse(field: &str) -> Self {
        if let Ok(integer) = field.parse() {
            return Self::Integer(integer);
        } else if matches!(field, "" | "x" | "X" | "∞") {
            return Self::Forbidden;
        } else if let Some(size) = field.strip_prefix('−') {
            return Self::parse(&format!("-{size}"));
        }
        let has_digit = field.bytes().any(|byte| byte.is_ascii_digit());
        match field.parse::<f64>() {
            Ok(_) if field.bytes().skip(1).all(|byte| byte.is_ascii_digit()) => {
                Self::Unusable("is past the range of 64-bit integers")
            }
            Ok(value) if value.is_finite() => Self::Float(value),
            Ok(f64::INFINITY) if !has_digit => Self::Forbidden,
            Ok(_) => Self::Unusable("is not a finite number; mark a forbidden pair with x, inf or an empty cell"),
            Err(_) => Self::Text,
        }
    }

    /// A field that must be a number.
    pub fn number(line: Line, field: Option<&str>) -> Result<Self> {
        let field = field.ok_or_else(|| line.error_at_end("a value is missing"))?;
        match Self::parse(field) {
            Self::Forbidden => Ok(Self::Float(f64::INFINITY)),
            Self::Unusable(reason) => Err(line.error(field, format!("{field} {reason}"))),
            Self::Text => Err(line.error(field, "expected a number")),
            number => Ok(number),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Integer(value) => value.checked_neg().map_or(Self::Float(-(value as f64)), Self::Integer),
            Self::Float(value) => Self::Float(-value),
            other => other,
        }
    }
}

/// Numbers that stay exact integers until one has a fraction.
#[derive(Default)]
pub(super) struct Numbers {
    integers: Vec<i64>,
    floats: Option<Vec<f64>>,
}

impl Numbers {
    /// Anything but a number counts as 0.
    pub fn push(&mut self, entry: Entry) {
        const EXACT: f64 = (1u64 << 53) as f64;
        let (integer, float) = match entry {
            Entry::Integer(value) => (Some(value), value as f64),
            Entry::Float(value) => ((value.fract() == 0.0 && value.abs() < EXACT).then_some(value as i64), value),
            _ => (Some(0), 0.0),
        };
        match (integer, &mut self.floats) {
            (Some(integer), None) => self.integers.push(integer),
            (_, floats) => floats
                .get_or_insert_with(|| {
                    std::mem::take(&mut self.integers).into_iter().map(|value| value as f64).collect()
                })
                .push(float),
        }
    }

    pub fn finish(self) -> Values {
        self.floats.map_or(Values::Wide(self.integers), Values::Float)
    }
}

/// `p asn NODES ARCS`, then `n NODE` for each row, then `a ROW COLUMN COST`. Nodes label the answer.
fn dimacs(text: &str) -> Result<Costs> {
    let (mut head, mut rows, mut arcs, mut values) = (None, Vec::new(), Vec::new(), Numbers::default());
    for line in lines(text) {
        let mut fields = line.text.split_whitespace();
        let nodes = head.map_or(0, |(_, nodes, _)| nodes);
        match fields.next() {
            None | Some("c") => continue,
            Some("p") if head.is_none() => {
                let mut count = |skip| {
                    fields
                        .nth(skip)
                        .and_then(|count| count.parse::<usize>().ok())
                        .filter(|&count| count <= Graph::MAX_SIZE)
                };
                let counts = count(1).zip(count(0)).filter(|&(nodes, _)| nodes <= text.len().max(1 << 20));
                head = Some(counts.map(|(nodes, arcs)| (line, nodes, arcs)).ok_or_else(|| {
                    line.error(line.text, "expected p asn NODES ARCS, with counts that suit the file")
                })?);
            }
            Some("n") => rows.push(matrix_market::position(line, fields.next(), nodes)?),
            Some("a") => {
                arcs.push((
                    line,
                    matrix_market::position(line, fields.next(), nodes)?,
                    matrix_market::position(line, fields.next(), nodes)?,
                ));
                values.push(Entry::number(line, fields.next())?);
            }
            Some(other) => return Err(line.error(other, "a line of a DIMACS file starts with c, n or a")),
        }
        fields.next().map_or(Ok(()), |extra| Err(line.error(extra, "this line has a field too many")))?;
    }
    let (line, nodes, promised) = head.ok_or_else(|| Error::input("the p line is missing"))?;
    if promised != arcs.len() {
        return Err(line.error(line.text, format!("this promises {promised} arcs, but {} follow", arcs.len())));
    }
    rows.sort_unstable();
    rows.dedup();
    let columns: Vec<u32> = (0..nodes as u32).filter(|node| rows.binary_search(node).is_err()).collect();
    let pair = |(line, from, to): (Line, u32, u32)| match (rows.binary_search(&from), columns.binary_search(&to)) {
        (Ok(row), Ok(column)) => Ok((row as u32, column as u32)),
        _ => Err(line.error(line.text, "an arc must go from a node listed with n to one that is not")),
    };
    let pairs = arcs.into_iter().map(pair).collect::<Result<Vec<_>>>()?;
    let labels = |nodes: &[u32]| nodes.iter().map(|node| (node + 1).to_string().into()).collect();
    Costs::sparse(rows.len(), columns.len(), &pairs, values.finish())?
        .labelled(Hand::Left, labels(&rows))?
        .labelled(Hand::Right, labels(&columns))
}
