//! Which row of a file belongs to which vertex of a graph that is a board.

use rustc_hash::FxHashMap;

use qipan_model::{Costs, Error, Graph, Hand, Number, Result, phrase};

/// The weights in the order of the vertices, by their labels if they have any.
pub(super) fn weights_by_vertex(weights: Costs, graph: &Graph) -> Result<Costs> {
    let vertices = graph.size(Hand::Left);
    let labels = weights.labels(Hand::Left);
    if (weights.size(Hand::Left), weights.size(Hand::Right)) != (vertices, 1) {
        return Err(Error::input(phrase!(
            "give one weight for each of the {vertices} vertices, in a column",
            vertices
        )));
    } else if labels.is_empty() {
        return require_plain_order(graph).map(|()| weights);
    }
    let row_of: FxHashMap<&str, usize> = labels.iter().map(|label| &**label).zip(0..).collect();
    let weight = |vertex: u32| {
        let name = graph.names(Hand::Left).get(vertex as usize).map_or((vertex + 1).to_string(), ToString::to_string);
        let weight = row_of.get(&*name).and_then(|&row| weights.at(row, 0));
        weight.ok_or_else(|| Error::input(phrase!("the vertex {name:?} has no weight", name)))
    };
    let in_order = (0..vertices as u32).map(weight).collect::<Result<Vec<Number>>>()?;
    let whole = |&weight: &Number| i64::try_from(weight.as_integer()?).ok();
    match in_order.iter().map(whole).collect::<Option<Vec<i64>>>() {
        Some(wholes) => Costs::dense(vertices, 1, wholes),
        None => Costs::dense(vertices, 1, in_order.into_iter().map(Number::to_f64).collect::<Vec<f64>>()),
    }
}

/// Rows with no labels could follow the graph's file, or the names' own order, so those must agree.
pub(super) fn require_plain_order(graph: &Graph) -> Result<()> {
    let names = graph.names(Hand::Left);
    let numbers: Option<Vec<i64>> = names.iter().map(|name| name.parse().ok()).collect();
    if numbers.map_or(names.is_sorted(), |numbers| numbers.is_sorted()) {
        return Ok(());
    }
    Err(Error::input(phrase!(
        "the graph's vertices do not come in order, so a row with no label could be any of them; label the weights, or list the vertices in order first"
    )))
}
