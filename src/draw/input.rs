//! The lines that say how the input was read.

use super::listing;
use crate::model::{
    Assign, Board, Colourings, CostReading, Costs, Count, FirstLine, Graph, GraphGoal, Hand, Name, Question, Shape,
    Subject, Terrain, TileSet, Wrap, counted,
};

pub fn lines(question: &Question) -> Vec<String> {
    let mut lines: Vec<String> = question.board().map(board).into_iter().collect();
    lines.extend(question.tiles().filter(|tiles| !tiles.is_dominoes()).map(shapes));
    lines.extend(match question {
        Question::Place(place) => place.weights.as_ref().map(|weights| format!("Weights: {}.", matrix(weights))),
        Question::Tile(tile) => tile.weights.as_ref().map(|weights| format!("Weights: {}.", matrix(weights))),
        Question::Assign(assign) => Some(assignment(assign)),
        Question::Graph(goal, own) => Some(graph(*goal, own)),
        Question::ExactCover(problem) => Some(format!(
            "Problem: {} and {} secondary, {}.",
            counted(problem.primary, "primary item"),
            problem.items.len() - problem.primary,
            counted(problem.options.len(), "option")
        )),
        Question::Colour(colour) => Some(colours(&colour.colourings)),
        Question::Count(Count { subject: Subject::Colourings(own), .. }) if own.from_one => Some(colours(own)),
        _ => None,
    });
    lines.extend(question.each().iter().map(|rule| format!("For each {}.", rule.to_string().escape_debug())));
    lines
}

fn board(board: &Board) -> String {
    let [open, holes, walls] = [Terrain::Open, Terrain::Hole, Terrain::Wall].map(|terrain| board.tally(terrain));
    let wrap = match board.wrap() {
        Wrap::Flat => "",
        Wrap::Cylinder => " cylinder",
        Wrap::Torus => " torus",
    };
    let fixed = if board.fixed().is_empty() { String::new() } else { format!(", {} fixed", board.fixed().len()) };
    let regions: std::collections::BTreeSet<u32> = match board.has_regions() {
        true => board.open_cells().filter_map(|cell| board.region(cell)).collect(),
        false => Default::default(),
    };
    let regions = if regions.is_empty() { String::new() } else { format!(", in {}", counted(regions.len(), "region")) };
    let (rows, columns) = (board.rows(), board.columns());
    format!(
        "Board: {rows}x{columns}{wrap} with {open} open, {}, {}{fixed}{regions}.",
        counted(holes, "hole"),
        counted(walls, "wall")
    )
}

fn colours(colourings: &Colourings) -> String {
    let range = colourings.range();
    format!("Colours: {} to {}.", range.start, range.end.saturating_sub(1))
}

fn shapes(tiles: &TileSet) -> String {
    let state = |on: bool| if on { "on" } else { "off" };
    let name = |shape: &Shape| {
        let copies = shape.copies().map_or(String::new(), |copies| format!(":{copies}"));
        format!("{}{copies}", Name::Text(shape.label()))
    };
    let names = listing(tiles.shapes.iter().map(name));
    let numbered = tiles.shapes.iter().filter(|shape| shape.copies().is_some()).count();
    let amount = if tiles.use_all { "exactly" } else { "at most" };
    let copies = match (numbered, tiles.once) {
        (0, true) => format!("each {amount} once"),
        (0, false) => "any number of each".into(),
        _ if numbered == tiles.shapes.len() => format!("{amount} that many of each"),
        (_, true) => format!("{amount} that many, and one of each other"),
        (_, false) => format!("{amount} that many, and any number of the others"),
    };
    format!("Shapes: {names}; {copies}; turning {}, flipping {}.", state(tiles.turn), state(tiles.flip))
}

fn assignment(assign: &Assign) -> String {
    let mut text = format!("Costs: {}.", matrix(&assign.costs));
    if let Some(limit) = assign.cost_limit {
        text += &format!(" The cost limit is {limit}.");
    }
    if assign.has_capacities() {
        let [rows, columns] = Hand::BOTH.map(|side| assign.total_capacity(side));
        text += &format!(" The rows' capacities add up to {rows}, and the columns' to {columns}.");
    }
    text
}

fn matrix(costs: &Costs) -> String {
    let rows = costs.size(Hand::Left);
    let mut text = format!("{} by {}", counted(rows, "row"), counted(costs.size(Hand::Right), "column"));
    match costs.reading() {
        CostReading::Plain => {}
        CostReading::Table { titles } => {
            text += match Hand::BOTH.map(|side| !costs.labels(side).is_empty()) {
                [false, false] => ", with no labels",
                [false, true] => ", labelled from the first row",
                [true, false] => ", labelled from the first column",
                [true, true] => ", labelled from the first row and column",
            };
            if titles > 0 {
                text += &format!(", below {}", counted(titles, "skipped line"));
            }
        }
        CostReading::Pairs { header } => {
            text += if header { ", from a list of pairs under a header" } else { ", from a list of pairs" };
        }
    }
    let allowed: usize = (0..rows).map(|row| costs.allowed(row).count()).sum();
    if (allowed as u128) < rows as u128 * costs.size(Hand::Right) as u128 {
        text += &format!("; {} allowed", counted(allowed, "pair"));
    }
    text
}

fn graph(goal: GraphGoal, graph: &Graph) -> String {
    let [left, right] = Hand::BOTH.map(|side| graph.size(side));
    let edges = graph.edges().len();
    let mut text = match (goal.is_directed(), graph.is_undirected()) {
        (true, _) => format!("Graph: directed, with {} and {}", counted(left, "vertex"), counted(edges, "arc")),
        (_, true) => format!("Graph: undirected, with {} and {}", counted(left, "vertex"), counted(edges, "edge")),
        _ => format!("Graph: bipartite, with {left} left and {right} right vertices and {}", counted(edges, "edge")),
    };
    text += match graph.reading().first_line {
        FirstLine::Edge => "",
        FirstLine::Header => ", under a header",
        FirstLine::Sizes => ", under a line of sizes",
    };
    match graph.reading().ignored_columns {
        0 => text + ".",
        columns => format!("{text}; {} ignored.", counted(columns, "other column")),
    }
}
