//! Text formats that qipan knows and does not read. Their lines could pass for edges or costs.

use super::lines;
use crate::{Error, Result, phrase};

/// A format shows itself within this many lines that are no comments.
const OPENING_LINES: usize = 4;

pub fn refuse(text: &str) -> Result<()> {
    let is_data = |line: &&str| !line.is_empty() && !line.starts_with(['#', '%', '/', '`']);
    let opening = lines(text).map(|line| line.text.trim()).filter(is_data).take(OPENING_LINES);
    let words: Vec<String> = opening.flat_map(|line| line.split_whitespace().take(8)).map(str::to_lowercase).collect();
    match name_of(&words) {
        Some(name) => Err(Error::input(phrase!(
            "this is {name}, which qipan does not read; save it as CSV, with a line for each edge or row",
            name
        ))),
        None => Ok(()),
    }
}

fn name_of(words: &[String]) -> Option<&'static str> {
    let first = words.first()?.as_str();
    let opens = |keyword: &str, bracket: char, reach: usize| {
        let start = words.iter().position(|word| word.split(bracket).next() == Some(keyword));
        start.is_some_and(|start| {
            let mut following = words[start..].iter().take(reach);
            following.any(|word| word.contains(bracket) && !word.contains("{}") && !word.contains("{'"))
        })
    };
    let starts_with = |starts: &[&str]| starts.iter().any(|start| first.starts_with(start));
    Some(match first {
        _ if opens("digraph", '{', 8) || opens("graph", '{', 8) => "Graphviz DOT",
        _ if opens("graph", '[', 2) => "GML",
        _ if starts_with(&["<?xml", "<graphml", "<gexf"]) => "XML, GraphML or GEXF",
        _ if starts_with(&["<!doctype", "<html", "<table"]) => "HTML",
        "{" | "[{" => "JSON",
        _ if starts_with(&["{\"", "{'", "[{"]) => "JSON",
        "[" if words.get(1).is_some_and(|word| word.starts_with('{')) => "JSON",
        "*vertices" | "*network" => "Pajek",
        "leda.graph" => "LEDA",
        _ if starts_with(&[">>graph6", ">>sparse6"]) => "graph6",
        _ if starts_with(&["\\begin{"]) => "LaTeX",
        _ => return None,
    })
}
