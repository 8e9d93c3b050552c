//! An answer and its proof in a sentence or two.

use super::listing;
use crate::model::{
    Answer, Basis, Count, GraphGoal, HallSet, Hand, Number, Proof, Question, Sizes, Solution, Status, Subject, Terrain,
    Total, Vertex, counted,
};

/// "this 1 cell" reads badly, so one thing is just "this cell".
fn these(amount: usize, noun: &str) -> String {
    if amount == 1 { format!("this {noun}") } else { format!("these {}", counted(amount, noun)) }
}

/// The verb for one thing or several.
fn verb<'a>(amount: usize, one: &'a str, several: &'a str) -> &'a str {
    if amount == 1 { one } else { several }
}

/// The answer in one line. Without its question, only a count can be described.
pub fn headline(question: Option<&Question>, answer: &Answer) -> String {
    if let Some(count) = &answer.count {
        return counted_line(question, answer, count);
    }
    let (Some(question), Some(value)) = (question, answer.value) else {
        return match (answer.status, &answer.terms) {
            (Status::Infeasible, _) => "Infeasible: there is no solution.".into(),
            (_, Some(terms)) => format!("{}.", counted(terms.len(), "term")),
            _ => "This shard's parts are done.".into(),
        };
    };
    let size = answer.solution.as_ref().map_or(0, Solution::len);
    let weighed = |noun: &str, weighted: bool| {
        counted(size, noun) + &if weighted { format!(" of total weight {value}") } else { String::new() }
    };
    let (what, best) = match question {
        Question::Place(place) => (
            weighed(place.piece.name(), place.weights.is_some()),
            if place.weights.is_some() { "the heaviest placement" } else { "the most that fit" },
        ),
        Question::Tile(tile) => {
            let covered = if let Some(Solution::Tiles(tiles)) = &answer.solution { tiles.items().len() } else { 0 };
            let what = weighed(if tile.tiles.is_dominoes() { "domino" } else { "tile" }, tile.weights.is_some());
            let what = format!("{what} on {covered} of {}", counted(tile.board.tally(Terrain::Open), "open cell"));
            (
                what,
                match answer.complete {
                    _ if tile.weights.is_some() => "the heaviest packing",
                    _ if tile.fewest => "the fewest in a full tiling",
                    Some(true) => "a full tiling",
                    _ if tile.tiles.use_all && tile.tiles.supply() == covered => "every copy is laid",
                    _ => "the most, so there is no full tiling",
                },
            )
        }
        Question::Colour(_) => (counted(size, "cell") + " coloured", "every rule holds"),
        Question::CoverPieces(cover) => {
            (counted(size, cover.piece.name()), "the fewest that stand on or attack every open cell")
        }
        Question::CoverLines(_) => (counted(size, "line"), "the fewest that cover every open cell"),
        Question::CoverDominoes(_) => (counted(size, "domino"), "the fewest that cover every open cell"),
        Question::Graph(goal, _) => match goal {
            GraphGoal::Match => (counted(size, "pair"), "a largest matching"),
            GraphGoal::Cover => (counted(size, "vertex"), "a smallest vertex cover"),
            GraphGoal::Independent => (counted(size, "vertex"), "a largest independent set"),
            GraphGoal::EdgeCover => (counted(size, "edge"), "a smallest edge cover"),
            GraphGoal::Paths => (counted(size, "path"), "the fewest that hold every vertex once"),
            GraphGoal::Chains => (counted(size, "chain"), "the fewest that hold every vertex"),
            GraphGoal::Antichain => (counted(size, "vertex"), "a largest antichain"),
        },
        Question::Assign(assign) => (
            format!("Total {value} for {}", counted(size, "pair")),
            match assign.cost_limit {
                Some(_) => "the best once each pair short is counted at the limit",
                None if assign.maximize => "the largest possible",
                None => "the smallest possible",
            },
        ),
        _ => (counted(size, "option"), "an exact cover"),
    };
    match answer.bound {
        Some(bound) => format!("{what}: the best found, not proved optimal. No value is {} {bound}.", beyond(question)),
        None => format!("{what}: {best}."),
    }
}

/// The side on which better values would lie.
fn beyond(question: &Question) -> &'static str {
    if question.seeks_fewest() { "below" } else { "above" }
}

/// " of 8 queens, the most that fit", if the count is of one size.
fn of_size(asked: &Count, answer: &Answer, noun: &str) -> Option<String> {
    match (asked.subject.sizes(), answer.value) {
        (Sizes::Exactly(pieces), _) => Some(format!(" of {}", counted(pieces, noun))),
        (Sizes::Minimum, Some(fewest)) => Some(format!(" of {}, the fewest possible", counted(fewest, noun))),
        (_, Some(most)) => Some(format!(" of {}, the most that fit", counted(most, noun))),
        _ => None,
    }
}

fn counted_line(question: Option<&Question>, answer: &Answer, count: &num_bigint::BigUint) -> String {
    let Some(Question::Count(asked)) = question else {
        return counted(count, "solution")
            + &answer.modulus.map_or(".".into(), |modulus| format!(", modulo {modulus}."));
    };
    let mut line = match &asked.subject {
        Subject::Colourings(colourings) => {
            let total = match (colourings.total, answer.value) {
                (Total::Exactly(total), _) => format!(" with a total of {total}"),
                (Total::Minimum, Some(total)) => format!(" with the least total, {total}"),
                (Total::Maximum, Some(total)) => format!(" with the greatest total, {total}"),
                _ => String::new(),
            };
            let renaming = if colourings.up_to_renaming { ", up to renaming the colours" } else { "" };
            counted(count, "colouring") + &total + renaming
        }
        Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) => {
            let is_packing = tiles.leaves_bare(asked.board.tally(Terrain::Open).try_into().unwrap_or(usize::MAX));
            let what = if is_packing { counted(count, "way") + " to lay every copy" } else { counted(count, "tiling") };
            what + &of_size(asked, answer, "tile").unwrap_or_default()
        }
        Subject::Placements(piece, _) => {
            let has_empty = asked.board.fixed().is_empty() && asked.each.is_empty();
            let any_size = || ", the empty one included".repeat(has_empty.into());
            counted(count, "placement") + &of_size(asked, answer, piece.name()).unwrap_or_else(any_size)
        }
        Subject::Covers(piece, _) => {
            counted(count, "cover") + &of_size(asked, answer, piece.name()).unwrap_or_default()
        }
    };
    line += if asked.distinct { ", up to the board's symmetries" } else { "" };
    line + &answer.modulus.map_or(".".into(), |modulus| format!(", modulo {modulus}."))
}

fn hall(set: &HallSet, is_matrix: bool) -> String {
    let noun = |side: Hand| if is_matrix { ["row", "column"][side as usize] } else { "vertex" };
    let (members, near) = (set.vertices.len(), set.neighbours.len());
    let side = if is_matrix { String::new() } else { format!(" on the {}", set.side.word()) };
    let have = if is_matrix { verb(members, "can use", "share") } else { verb(members, "has", "have") };
    let neighbours = counted(near, if is_matrix { noun(set.side.other()) } else { "neighbour" });
    let neighbours = if near == 0 {
        neighbours.replacen('0', "no", 1)
    } else {
        format!("only {neighbours} ({})", listing(&set.neighbours))
    };
    format!("{}{side} ({}) {have} {neighbours}", these(members, noun(set.side)), listing(&set.vertices))
}

/// Why the members of a Hall set cannot all be served.
fn shortage(question: &Question, set: &HallSet) -> String {
    match question {
        Question::Assign(assign) if assign.has_capacities() => {
            let [own, other] = [set.side, set.side.other()].map(|side| ["row", "column"][side as usize]);
            let members = format!("{} ({})", these(set.vertices.len(), own), listing(&set.vertices));
            match set.neighbours.len() {
                0 => format!("{members} cannot be filled even with every allowed pair"),
                full => format!(
                    "{members} cannot be filled even with all the capacity of {} ({}) and every other allowed pair",
                    counted(full, other),
                    listing(&set.neighbours)
                ),
            }
        }
        _ => hall(set, matches!(question, Question::Assign(_))),
    }
}

/// Why the answer cannot be beaten, or what that claim rests on. Empty for a count.
pub fn proof(question: &Question, answer: &Answer) -> String {
    let Some(proof) = &answer.proof else {
        return match answer.basis {
            _ if matches!(question, Question::Colour(_)) && answer.solution.is_some() => "",
            _ if answer.status == Status::Infeasible && answer.reason.is_some() => "",
            Some(Basis::FloatingPointSearch) => {
                "No short proof: optimality rests on branch and bound in floating point."
            }
            Some(_) if answer.status == Status::Bounded => {
                "The bound comes from exact arithmetic, but has no short proof."
            }
            Some(_) => "No short proof: this rests on a search in exact arithmetic.",
            None => "",
        }
        .into();
    };
    let limit = answer.bound.or(answer.value).unwrap_or(Number::ZERO);
    let (piece, fixed, weighted) = match question {
        Question::Place(place) => (place.piece.name(), place.board.fixed().len(), place.weights.is_some()),
        Question::CoverPieces(cover) => (cover.piece.name(), cover.board.fixed().len(), false),
        _ => ("piece", 0, false),
    };
    let every = if fixed > 0 { "every cell that the fixed pieces leave free" } else { "every open cell" };
    let no_more = if weighted {
        format!("no placement weighs more than {limit}")
    } else {
        format!("{} cannot fit", counted(limit + 1.into(), piece))
    };
    let is_cover = matches!(question, Question::CoverPieces(_));
    let besides = if fixed > 0 { format!(", besides the {fixed} fixed") } else { String::new() };
    let text = match proof {
        Proof::Totals { group } => format!("the rules limit the pieces in each {}, so {no_more}", group.name()),
        Proof::TutteBerge { vertices } if vertices.is_empty() => {
            "each component of odd size must leave a vertex unmatched".into()
        }
        Proof::TutteBerge { vertices } => format!(
            "without {} ({}), each component of odd size has a vertex to spare, and each of these can take only one, so no more pairs fit",
            these(vertices.len(), "vertex"),
            listing(vertices)
        ),
        Proof::Barrier { cells } if cells.is_empty() => {
            "each separate area of odd size must leave a cell uncovered".into()
        }
        Proof::Barrier { cells } => format!(
            "without {} (@), each separate area of odd size has a cell to spare, and each @ can take only one, so no more dominoes fit",
            these(cells.len(), "cell")
        ),
        Proof::EmptyLines {} => "fewer leave a row and a column empty, and miss the cell where those cross".into(),
        Proof::Apart { cells } if is_cover => {
            format!("no {piece} covers two of {} (@), so each needs its own{besides}", these(cells.len(), "cell"))
        }
        Proof::Prices { cells, scale, .. } if is_cover => format!(
            "{} (@) {} prices that add up to {}, and no {piece} covers more than {scale} of that, so it takes {}{besides}",
            these(cells.len(), "cell"),
            verb(cells.len(), "has", "have"),
            cells.iter().map(|priced| priced.1).sum::<Number>(),
            limit + -Number::from(fixed),
        ),
        Proof::Area {} if question.seeks_fewest() => {
            "fewer tiles have too few cells, even of the largest shapes".into()
        }
        Proof::Segments { segments } => format!(
            "{} {} {every}, and each holds one {piece} at most, so {no_more}",
            these(segments.len(), "segment"),
            verb(segments.len(), "covers", "cover")
        ),
        Proof::Pairs { pairs, singles } => {
            let pairs = (!pairs.is_empty()).then(|| counted(pairs.len(), "pair") + " of cells that attack each other");
            let singles = (!singles.is_empty() || pairs.is_none()).then(|| counted(singles.len(), "single cell"));
            let groups = pairs.into_iter().chain(singles).collect::<Vec<_>>().join(" and ");
            format!("{groups} make up {every}; each holds one {piece} at most, so {no_more}")
        }
        Proof::Flow { flow } => format!(
            "a flow on {} that attack each other charges no cell more than its weight; one of each pair is empty and loses that charge, so {no_more}",
            counted(flow.len(), "pair")
        ),
        Proof::Cliques { cliques, prices, scale }
            if *scale == 1 && !weighted && prices.iter().all(|&price| price == 1.into()) =>
        {
            format!(
                "{} {} {every}, and within each all cells attack each other, so {no_more}",
                these(cliques.len(), "group"),
                verb(cliques.len(), "covers", "cover")
            )
        }
        Proof::Cliques { cliques, .. } => format!(
            "{} that hold one {piece} each have prices that pay for {every}; by their sum, {no_more}",
            counted(cliques.len(), "group")
        ),
        Proof::Area {} if answer.complete == Some(true) => "every open cell is covered".into(),
        Proof::Area {} => format!("the shapes' sizes and the board's area allow no value above {limit}"),
        Proof::Crowded { cells, neighbours } => format!(
            "{} (@) {} only {} (+), so at least {} uncovered and there is no tiling",
            these(cells.len(), "cell"),
            verb(cells.len(), "has", "have"),
            counted(neighbours.len(), "neighbour"),
            match cells.len().saturating_sub(neighbours.len()) {
                1 => "1 stays".into(),
                bare => format!("{bare} stay"),
            },
        ),
        Proof::Prices { cells, .. } => format!(
            "no tile is worth more than the prices of what it uses; by the sum over {} (@) and any limited shapes, no value is above {limit}",
            counted(cells.len(), "cell")
        ),
        Proof::Apart { cells } => {
            let cover = if matches!(question, Question::CoverLines(_)) { "line" } else { "domino" };
            format!("no {cover} covers two of {} (@), so each needs its own", these(cells.len(), "cell"))
        }
        Proof::Cover { vertices, .. } if matches!(question, Question::Graph(GraphGoal::Paths, _)) => {
            let ends = |wanted: Hand, action: &str| {
                let names: Vec<_> = vertices
                    .iter()
                    .filter_map(|vertex| match vertex {
                        Vertex::Sided { side, name } if *side == wanted => Some(name),
                        _ => None,
                    })
                    .collect();
                (!names.is_empty())
                    .then(|| format!("{action} {}({})", verb(names.len(), "", "one of "), listing(names)))
            };
            match ends(Hand::Left, "leaves").into_iter().chain(ends(Hand::Right, "enters")).collect::<Vec<_>>() {
                ends if ends.is_empty() => "there are no arcs, so each vertex is a path".into(),
                ends => format!(
                    "every arc {}, so the paths use at most {}, and each arc saves one path",
                    ends.join(" or "),
                    counted(vertices.len(), "arc")
                ),
            }
        }
        Proof::Cover { vertices, hall: sets } => {
            let crowds: String =
                sets.iter().map(|set| format!(".\nNot all can be matched: {}", hall(set, false))).collect();
            format!(
                "every edge touches {} ({}), so no more pairs fit{crowds}",
                these(vertices.len(), "vertex"),
                listing(vertices)
            )
        }
        Proof::Matching { pairs } => {
            let effect = if matches!(question, Question::Graph(GraphGoal::Cover, _)) {
                "a cover takes"
            } else {
                "an independent set loses"
            };
            format!(
                "no vertex is on two of {} ({}), and {effect} an end of each",
                these(pairs.len(), "edge"),
                listing(pairs.iter().map(|(a, b)| format!("{a} - {b}")))
            )
        }
        Proof::Independent { vertices } => {
            let holder = if matches!(question, Question::Graph(GraphGoal::EdgeCover, _)) { "edge" } else { "chain" };
            format!(
                "no {holder} has two of {} ({}), so each needs its own",
                these(vertices.len(), "vertex"),
                listing(vertices)
            )
        }
        Proof::Chains { paths } => format!(
            "every vertex is in one of {}, and an antichain takes one from each at most",
            counted(paths.len(), "chain")
        ),
        Proof::Hall(set) => shortage(question, set),
        Proof::Potentials { rows, columns, hall: set } => {
            let assign = if let Question::Assign(assign) = question { Some(assign) } else { None };
            let side = if assign.is_some_and(|assign| assign.maximize) { "above" } else { "below" };
            let size =
                set.as_ref().map_or(String::new(), |set| format!(".\nNo more pairs fit: {}", shortage(question, set)));
            let potentials =
                format!("its row's potential ({}) plus its column's ({})", listing(rows), listing(columns));
            let penalty =
                assign.and_then(|assign| assign.cost_limit).map_or("", |_| " and the limit for each pair short");
            match assign.is_some_and(|assign| assign.has_capacities()) {
                true => format!(
                    "only a chosen pair's cost is {side} {potentials}; those differences, and the potentials times the capacities, add up to the total{penalty}{size}"
                ),
                false => format!("no usable cost is {side} {potentials}, and these add up to the total{penalty}{size}"),
            }
        }
    };
    format!("Proof: {text}.")
}
