//! Graphs: edge lists and Matrix Market.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::fields::Fields;
use super::{Line, Read, matrix_market};
use crate::model::{Error, Graph, Hand, Result};

/// Words that make a first line look like a header.
const HEADINGS: [&str; 26] = [
    "source", "target", "from", "to", "src", "dst", "dest", "left", "right", "row", "column", "col", "node1", "node2",
    "parent", "child", "start", "end", "worker", "job", "task", "name", "head", "tail", "id", "student",
];

/// A name's text, and its entries in the list and in the hash table, each with room to grow.
const BYTES_PER_NAME: usize = 128;

/// How to read a graph.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GraphFormat {
    /// Whether a name means the same vertex at either end of an edge.
    pub directed: bool,
    /// Whether the first line is a header to skip.
    pub header: bool,
    /// The bytes that reading may take. Names need many times the room that they do in the file.
    pub memory: Option<u64>,
}

#[derive(Default)]
struct Names<'a> {
    numbers: FxHashMap<Cow<'a, str>, u32>,
    names: Vec<Arc<str>>,
}

impl<'a> Names<'a> {
    fn number(&mut self, name: Cow<'a, str>) -> u32 {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.as_ref().into());
            self.names.len() as u32 - 1
        })
    }

    /// A warning about the first two names that differ only in case, width or how an accent is stored.
    fn lookalikes(&self) -> Option<String> {
        let mut seen: FxHashMap<String, &str> = FxHashMap::default();
        let is_plain = |name: &str| name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        self.names.iter().filter(|name| !is_plain(name)).find_map(|name| {
            let folded = name.nfkc().collect::<String>().to_lowercase();
            let known = self.numbers.get(folded.as_str()).map(|&number| &*self.names[number as usize]);
            let other = known.filter(|other| *other != &**name).or_else(|| seen.insert(folded, name))?;
            Some(format!("{other:?} and {name:?} were read as two vertices; if they are one, spell them alike"))
        })
    }
}

/// Reads one edge a line, or Matrix Market. A lone name is a vertex with no edge.
///
/// # Errors
/// With the line and column, if a line is not an edge.
pub fn read_graph(text: &str, format: GraphFormat) -> Result<Read<Graph>> {
    if matrix_market::has_banner(text) {
        return Ok(Read { value: matrix_market::read(text)?.into_graph()?, warnings: Vec::new() });
    }
    let (reader, mut fields) = (Fields::new(text), Vec::new());
    let (mut sides, mut edges, mut warnings) = ([Names::default(), Names::default()], Vec::new(), Vec::new());
    warnings.extend(reader.doubtful_comment());
    let (mut header, mut counts) = (format.header, None);
    for line in reader.lines() {
        reader.split(line, &mut fields)?;
        while fields.last().is_some_and(|field| field.is_empty()) {
            fields.pop();
        }
        let is_first = counts.is_none() && sides.iter().all(|side| side.names.is_empty());
        let is_title = is_first && fields.len() == 1 && fields[0].contains(' ') && !format.directed;
        if fields.is_empty() || (!is_title && std::mem::take(&mut header)) {
            continue;
        } else if is_title {
            warnings.push(format!("line {} was skipped as a title", line.number));
            continue;
        }
        let numbers =
            is_first.then(|| fields.iter().map(|field| field.parse().ok()).collect::<Option<Vec<usize>>>()).flatten();
        if let Some(&[left, right, size]) =
            numbers.as_deref().filter(|numbers| numbers.get(2) == Some(&(reader.lines().count() - 1)))
        {
            counts = Some((line, [left, right], size));
            continue;
        }
        let is_heading = |field: &Cow<str>| HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(field));
        if is_first && fields.len() == 2 && !format.header && fields.iter().any(is_heading) {
            warnings.push(format!(
                "line {}, {:?}, was read as an edge; if it is a header, use --header",
                line.number,
                line.text.trim()
            ));
        }
        check(line, &fields, reader.delimiter)?;
        let mut ends = [None; 2];
        for (side, name) in fields.drain(..).enumerate().filter(|(_, name)| !name.is_empty()) {
            ends[side] = Some(sides[if format.directed { 0 } else { side }].number(name));
        }
        if is_first && ends[1].is_none() && !format.directed {
            warnings.push(format!(
                "line {} was read as a left vertex with no edge; if it is a title, use --header",
                line.number
            ));
        }
        edges.extend(ends[0].zip(ends[1]));
        let bytes = text.len() + BYTES_PER_NAME * (sides[0].names.len() + sides[1].names.len()) + 16 * edges.len();
        if format.memory.is_some_and(|budget| bytes as u64 > budget) {
            return Err(Error::limit(format!(
                "by line {} the names fill the memory budget (--memory); numbered vertices in Matrix Market take far less",
                line.number
            )));
        }
    }
    if let Some((line, sizes, _)) = counts {
        add_numbered(&mut sides[..if format.directed { 1 } else { 2 }], sizes, text.len())
            .map_err(|problem| line.error(line.text, problem))?;
    }
    warnings.extend(sides.iter().find_map(Names::lookalikes));
    let [left, right] = sides.map(|side| side.names);
    let right = if format.directed { left.clone() } else { right };
    if left.is_empty() && right.is_empty() {
        return Err(Error::input("the graph has no vertices"));
    }
    Ok(Read {
        value: Graph::new(left.len(), right.len(), edges)?.named(Hand::Left, left)?.named(Hand::Right, right)?,
        warnings,
    })
}

fn check(line: Line, fields: &[Cow<str>], delimiter: Option<char>) -> Result<()> {
    let is_mixed = |name: &str| name.contains([',', ';', '\t']) && !line.text.contains('"');
    match fields {
        _ if delimiter.is_some() && line.text.contains(" # ") && !line.text.contains('"') => {
            Err(line.error("#", "this could start a comment or be part of a name; quote the name, or give the comment its own line"))
        }
        [_, _, extra, ..] => Err(line.error(extra, "an edge has two names. Skip a title or header with --header, quote names with spaces, and for weights use assign")),
        [name] if is_mixed(name) || (delimiter.is_some() && name.split_whitespace().count() == 2 && !line.text.contains(['"', ',', ';', '\t'])) => {
            Err(line.error(name, "this line is split differently from the others; if it is one name, quote it"))
        }
        _ => Ok(()),
    }
}

/// Adds the numbered vertices that a line of counts promises and no edge mentions.
fn add_numbered(sides: &mut [Names], sizes: [usize; 2], file_len: usize) -> std::result::Result<(), &'static str> {
    if sizes.iter().any(|&size| size > file_len.max(1 << 20)) {
        return Err("this line of counts promises far more vertices than the file mentions");
    }
    let first = usize::from(!sides.iter().any(|side| side.numbers.contains_key("0")));
    for (side, size) in sides.iter_mut().zip(sizes) {
        for number in first..first + size {
            side.number(number.to_string().into());
        }
        if side.names.len() != size {
            return Err(
                "this reads as the numbers of left vertices, right vertices and edges, but the edges have other vertices",
            );
        }
    }
    Ok(())
}
