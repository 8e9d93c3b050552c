//! The lines that say how the input was read.

use crate::{listing, route};
use qipan_model::{
    Assign, Board, Colourings, Connected, CostLayout, Costs, Count, Demand, Each, FirstLine, Graph, GraphGoal, Hand,
    Name, Phrase, Place, Question, Route, Shape, Subject, Symmetry, Terrain, Tile, TileSet, Wrap, counted, phrase,
};

pub fn lines(question: &Question) -> Vec<Phrase> {
    let mut lines: Vec<Phrase> = question.board().map(board).into_iter().collect();
    lines.extend(question.tiles().filter(|tiles| !tiles.is_dominoes()).map(shapes));
    lines.extend(question.routes().zip(question.board()).into_iter().flat_map(|(own, board)| route::rules(own, board)));
    lines.extend(match question {
        Question::Place(Place { weights, .. })
        | Question::Tile(Tile { weights, .. })
        | Question::Route(Route { weights, .. }) => {
            weights.as_ref().map(|weights| phrase!("Weights: {weights}.", weights = matrix(weights)))
        }
        Question::Assign(assign) => Some(assignment(assign)),
        Question::Graph(goal, own) => Some(graph(*goal, own)),
        Question::ExactCover(problem) => Some(phrase!(
            "Problem: {items} and {secondary} secondary, {options}.",
            items = counted(problem.primary, "primary item"),
            secondary = problem.items.len() - problem.primary,
            options = counted(problem.options.len(), "option")
        )),
        Question::Colour(colour) => Some(colours(&colour.colourings)),
        Question::Count(Count { subject: Subject::Colourings(own), .. }) if own.from_one => Some(colours(own)),
        _ => None,
    });
    lines.extend(question.each().iter().map(rule));
    if let Question::Count(Count { distinct: true, board, .. }) = question {
        lines.extend(board.checked_len().is_ok().then(|| group(board)));
    }
    lines.extend(question.skipped());
    lines
}

fn group(board: &Board) -> Phrase {
    let all: Vec<Symmetry> = board.symmetries().collect();
    let order = all.len();
    if board.network().is_some() {
        return phrase!("Symmetries: the graph's {order}. Those that keep the rules are used.", order);
    }
    let shifts = all.iter().filter(|own| own.is_shift()).count();
    let mirrorings = counted(all.iter().filter(|own| own.flips()).count() / shifts, "mirroring");
    let turns = counted(all.iter().filter(|own| !own.flips()).count() / shifts, "turn");
    let shifted = phrase!(", each with {shifts}", shifts = counted(shifts, "shift")).when(shifts > 1);
    phrase!(
        "Symmetries: the board's {order}, which are {turns} and {mirrorings}{shifted}. Those that keep the rules are used.",
        order,
        turns,
        mirrorings,
        shifted
    )
}

fn rule(rule: &Each) -> Phrase {
    match &rule.demand {
        Demand::Connected(Connected { piece, colours }) => phrase!(
            "Connected, by the steps of a {piece}: the cells that are {colours}.",
            piece = Phrase::noun(piece.name()),
            colours = listing(colours.iter().map(u8::to_string))
        ),
        _ => phrase!("For each {rule}.", rule = rule.to_string().escape_debug()),
    }
}

fn board(board: &Board) -> Phrase {
    if let Some(network) = board.network() {
        return graph(GraphGoal::Match, network.graph());
    }
    let [open, holes, walls] = [Terrain::Open, Terrain::Hole, Terrain::Wall].map(|terrain| board.tally(terrain));
    let wrap = match board.wrap() {
        Wrap::Flat => Phrase::EMPTY,
        Wrap::Cylinder => phrase!(" cylinder"),
        Wrap::Torus => phrase!(" torus"),
    };
    let fixed = phrase!(", {fixed} fixed", fixed = board.fixed().len()).when(!board.fixed().is_empty());
    let regions: std::collections::BTreeSet<u32> = match board.has_regions() {
        true => board.open_cells().filter_map(|cell| board.region(cell)).collect(),
        false => Default::default(),
    };
    let regions = phrase!(", in {regions}", regions = counted(regions.len(), "region")).when(!regions.is_empty());
    let rows = board.rows();
    let columns = board.columns();
    if !board.is_square() {
        let size = match board.layer_rows() {
            Some(each) => format!("{each}x{columns}x{}", rows / each),
            None => format!("{rows}x{columns}"),
        };
        let grid = Phrase::noun(board.lattice().name());
        let walls = counted(walls, "wall");
        return phrase!(
            "Board: {size}{wrap} on the {grid} grid with {open} open, {walls}{fixed}{regions}.",
            size,
            wrap,
            grid,
            open,
            walls,
            fixed,
            regions
        );
    }
    phrase!(
        "Board: {rows}x{columns}{wrap} with {open} open, {holes}, {walls}{fixed}{regions}.",
        rows,
        columns,
        wrap,
        open,
        holes = counted(holes, "hole"),
        walls = counted(walls, "wall"),
        fixed,
        regions
    )
}

fn colours(colourings: &Colourings) -> Phrase {
    let range = colourings.range();
    phrase!("Colours: {first} to {last}.", first = range.start, last = range.end.saturating_sub(1))
}

fn shapes(tiles: &TileSet) -> Phrase {
    let state = |on: bool| if on { phrase!("on") } else { phrase!("off") };
    let name = |shape: &Shape| {
        let copies = shape.copies().map_or(String::new(), |copies| format!(":{copies}"));
        format!("{}{copies}", Name::Text(shape.label()))
    };
    let names = listing(tiles.shapes.iter().map(name));
    let numbered = tiles.shapes.iter().filter(|shape| shape.copies().is_some()).count();
    let amount = if tiles.use_all { phrase!("exactly") } else { phrase!("at most") };
    let copies = match (numbered, tiles.once) {
        (0, true) => phrase!("each {amount} once", amount),
        (0, false) => phrase!("any number of each"),
        _ if numbered == tiles.shapes.len() => phrase!("{amount} that many of each", amount),
        (_, true) => phrase!("{amount} that many, and one of each other", amount),
        (_, false) => phrase!("{amount} that many, and any number of the others", amount),
    };
    phrase!(
        "Shapes: {names}; {copies}; turning {turn}, flipping {flip}.",
        names,
        copies,
        turn = state(tiles.turn),
        flip = state(tiles.flip)
    )
}

fn assignment(assign: &Assign) -> Phrase {
    let mut text = phrase!("Costs: {costs}.", costs = matrix(&assign.costs));
    if let Some(limit) = assign.cost_limit {
        text += phrase!(" The cost limit is {limit}.", limit);
    }
    if assign.has_capacities() {
        let [rows, columns] = Hand::BOTH.map(|side| assign.total_capacity(side));
        text += phrase!(" The rows' capacities add up to {rows}, and the columns' to {columns}.", rows, columns);
    }
    text
}

fn matrix(costs: &Costs) -> Phrase {
    let rows = costs.size(Hand::Left);
    let mut text = phrase!(
        "{rows} by {columns}",
        rows = counted(rows, "row"),
        columns = counted(costs.size(Hand::Right), "column")
    );
    text += match costs.reading().layout {
        CostLayout::Plain => Phrase::EMPTY,
        CostLayout::Matrix { label_column } => match (label_column, !costs.labels(Hand::Right).is_empty()) {
            (None, false) => phrase!(", with no labels"),
            (None, true) => phrase!(", labelled from the first row"),
            (Some(0), false) => phrase!(", labelled from the first column"),
            (Some(0), true) => phrase!(", labelled from the first row and column"),
            (Some(column), false) => phrase!(", labelled from column {column}", column = column + 1),
            (Some(column), true) => phrase!(", labelled from the first row and column {column}", column = column + 1),
        },
        CostLayout::Pairs { header: true } => phrase!(", from a list of pairs under a header"),
        CostLayout::Pairs { header: false } => phrase!(", from a list of pairs"),
    };
    let allowed: usize = (0..rows).map(|row| costs.allowed(row).count()).sum();
    if (allowed as u128) < rows as u128 * costs.size(Hand::Right) as u128 {
        text += phrase!("; {pairs} allowed", pairs = counted(allowed, "pair"));
    }
    text
}

fn graph(goal: GraphGoal, graph: &Graph) -> Phrase {
    let [left, right] = Hand::BOTH.map(|side| graph.size(side));
    let edges = graph.edges().len();
    let mut text = match (goal.is_directed(), graph.is_undirected()) {
        (true, _) => phrase!(
            "Graph: directed, with {vertices} and {arcs}",
            vertices = counted(left, "vertex"),
            arcs = counted(edges, "arc")
        ),
        (_, true) => phrase!(
            "Graph: undirected, with {vertices} and {edges}",
            vertices = counted(left, "vertex"),
            edges = counted(edges, "edge")
        ),
        _ => phrase!(
            "Graph: bipartite, with {left} left and {right} right vertices and {edges}",
            left,
            right,
            edges = counted(edges, "edge")
        ),
    };
    text += match graph.reading().first_line {
        FirstLine::Edge => Phrase::EMPTY,
        FirstLine::Header => phrase!(", under a header"),
        FirstLine::Sizes => phrase!(", under a line of sizes"),
    };
    text + phrase!(".")
}
