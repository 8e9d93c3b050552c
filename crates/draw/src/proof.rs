//! An answer's proof in a sentence or two.

use num_integer::Integer;

use crate::listing;
use qipan_model::{
    Answer, Basis, Cell, GraphGoal, Grouping, HallSet, Hand, Name, Number, Phrase, Proof, Question, Shape, Status,
    Vertex, counted, phrase,
};

/// "this 1 cell" reads badly, so one thing is just "this cell".
fn these(amount: usize, noun: &str) -> Phrase {
    if amount == 1 {
        phrase!("this {noun}", noun = Phrase::noun(noun))
    } else {
        phrase!("these {things}", things = counted(amount, noun))
    }
}

/// The English verb for one thing or several. Other languages word the pattern without it.
fn verb<'a>(amount: usize, one: &'a str, several: &'a str) -> &'a str {
    if amount == 1 { one } else { several }
}

/// How the cells that a proof singles out are drawn.
fn mark() -> Phrase {
    phrase!("@")
}

/// Exactly, if that is short, and otherwise to so many digits.
fn amount_in_words(amount: Number, scale: u64, digits: usize) -> String {
    const SHORT: i128 = 100;
    let lowest_terms = amount.as_integer().map(|top| [top, scale.into()].map(|own| own / top.gcd(&scale.into())));
    match lowest_terms {
        Some([top, bottom]) if SHORT % bottom == 0 => (top as f64 / bottom as f64).to_string(),
        Some([top, bottom]) if bottom < SHORT => format!("{top}/{bottom}"),
        _ => {
            let rounded = format!("{:.*e}", digits - 1, amount.to_f64() / scale as f64);
            format!("~{}", rounded.parse::<f64>().unwrap_or_default())
        }
    }
}

/// Short enough for a cell.
pub fn price(amount: Number, scale: u64) -> String {
    amount_in_words(amount, scale, 3)
}

/// With enough digits to show how it compares with the bound.
fn total(prices: impl Iterator<Item = Number>, scale: u64) -> String {
    amount_in_words(prices.sum(), scale, 10)
}

fn of_tiles(question: &Question, (cells, shapes, scale): (&[(Cell, Number)], &[Number], u64), limit: Number) -> Phrase {
    let Question::Tile(tile) = question else { return Phrase::EMPTY };
    let priced = || tile.tiles.shapes.iter().zip(shapes).filter(|(_, amount)| **amount > Number::ZERO);
    let of_shape =
        |(shape, &amount): (&Shape, &Number)| format!("{} {}", Name::Text(shape.label()), price(amount, scale));
    let on_cells = phrase!("some cells have a price");
    let on_shapes = phrase!("each copy of a shape has a price ({list})", list = listing(priced().map(of_shape)));
    let prices = [(!cells.is_empty()).then_some(on_cells), priced().next().map(|_| on_shapes)];
    let of_copies = |(shape, &amount): (&Shape, &Number)| {
        amount * tile.board.len().min(tile.tiles.limit(shape).map_or(usize::MAX, |copies| copies as usize)).into()
    };
    let total = total(cells.iter().map(|priced| priced.1).chain(priced().map(of_copies)), scale);
    let (worth, no_more) = match tile.tiles.common_size() {
        _ if tile.weights.is_some() => (phrase!("its weight"), phrase!("no packing weighs more than {limit}", limit)),
        Some(_) => (Phrase::text(1), phrase!("{pieces} cannot fit", pieces = counted(limit + 1.into(), "tile"))),
        None => (
            phrase!("its number of cells"),
            phrase!("no packing covers more than {cells}", cells = counted(limit, "cell")),
        ),
    };
    match &prices {
        [None, None] => phrase!("no tile fits that is worth anything"),
        _ => phrase!(
            "{prices}. A tile pays for what it uses, which is at least {worth} wherever it lies. No price is paid twice and they add up to {total}, so {no_more}",
            prices = Phrase::joined(prices.into_iter().flatten(), &phrase!(", and ")),
            worth,
            total,
            no_more
        ),
    }
}

fn hall(set: &HallSet, is_matrix: bool) -> Phrase {
    let noun = |side: Hand| if is_matrix { ["row", "column"][side as usize] } else { "vertex" };
    let members = set.vertices.len();
    let near = set.neighbours.len();
    let neighbour = if is_matrix { noun(set.side.other()) } else { "neighbour" };
    let neighbours = match near {
        0 => phrase!("no {neighbour}s", neighbour = Phrase::noun(neighbour)),
        _ => phrase!(
            "only {neighbours} ({list})",
            neighbours = counted(near, neighbour),
            list = listing(&set.neighbours)
        ),
    };
    let things = these(members, noun(set.side));
    let list = listing(&set.vertices);
    if is_matrix {
        return phrase!(
            "{things} ({list}) {share} {neighbours}",
            things,
            list,
            share = verb(members, "can use", "share"),
            neighbours
        );
    }
    let side = Phrase::noun(set.side.word());
    let have = verb(members, "has", "have");
    phrase!("{things} on the {side} ({list}) {have} {neighbours}", things, side, list, have, neighbours)
}

/// Why the members of a Hall set cannot all be served.
fn shortage(question: &Question, set: &HallSet) -> Phrase {
    match question {
        Question::Assign(assign) if assign.has_capacities() => {
            let [own, other] = [set.side, set.side.other()].map(|side| ["row", "column"][side as usize]);
            let members =
                phrase!("{things} ({list})", things = these(set.vertices.len(), own), list = listing(&set.vertices));
            match set.neighbours.len() {
                0 => phrase!("{members} cannot be filled even with every allowed pair", members),
                full => phrase!(
                    "{members} cannot be filled even with all the capacity of {lines} ({list}) and every other allowed pair",
                    members,
                    lines = counted(full, other),
                    list = listing(&set.neighbours)
                ),
            }
        }
        _ => hall(set, matches!(question, Question::Assign(_))),
    }
}

/// Why the answer cannot be beaten, or what that claim rests on. Empty for a count.
pub fn proof(question: &Question, answer: &Answer) -> Phrase {
    let is_bounded = answer.status == Status::Bounded;
    let Some(proof) = &answer.proof else {
        return match answer.basis {
            _ if matches!(question, Question::Colour(colour) if !colour.seeks_best()) && answer.solution.is_some() => {
                Phrase::EMPTY
            }
            _ if answer.status == Status::Infeasible && answer.reason.is_some() => Phrase::EMPTY,
            Some(Basis::FloatingPointSearch) if is_bounded => {
                phrase!("The bound comes from floating point arithmetic, and has no short proof.")
            }
            Some(Basis::FloatingPointSearch) => {
                phrase!("No short proof: optimality rests on branch and bound in floating point.")
            }
            Some(_) if is_bounded => {
                phrase!("The bound comes from exact arithmetic, and no short proof of it was found.")
            }
            Some(_) if answer.reason.is_some() => {
                phrase!("That no packing is better rests on a search in exact arithmetic.")
            }
            Some(_) => phrase!("No short proof was found: this rests on a search in exact arithmetic."),
            None => Phrase::EMPTY,
        };
    };
    if let Question::Route(route) = question {
        return crate::route::proof(route, answer, proof);
    }
    let limit = answer.bound.or(answer.value).unwrap_or(Number::ZERO);
    let (piece, fixed, weighted) = match question {
        Question::Place(place) => (place.piece.name(), place.board.fixed().len(), place.weights.is_some()),
        Question::CoverPieces(cover) => (cover.piece.name(), cover.board.fixed().len(), false),
        _ => ("piece", 0, false),
    };
    let every =
        if fixed > 0 { phrase!("every cell that the fixed pieces leave free") } else { phrase!("every open cell") };
    let no_more = if weighted {
        phrase!("no placement weighs more than {limit}", limit)
    } else {
        phrase!("{pieces} cannot fit", pieces = counted(limit + 1.into(), piece))
    };
    let piece = Phrase::noun(piece);
    let is_cover = matches!(question, Question::CoverPieces(_));
    let besides = if fixed > 0 { phrase!(", besides the {fixed} fixed", fixed) } else { Phrase::EMPTY };
    let text = match proof {
        Proof::Totals { group: Grouping::Board } => {
            phrase!("the rules limit the pieces on the board, so {no_more}", no_more)
        }
        Proof::Totals { group } => phrase!(
            "the rules limit the pieces in each {group}, so {no_more}",
            group = Phrase::noun(group.name()),
            no_more
        ),
        // Only a path has this.
        Proof::Distances { .. } => return Phrase::EMPTY,
        Proof::TutteBerge { vertices } if vertices.is_empty() => {
            phrase!("each component of odd size must leave a vertex unmatched")
        }
        Proof::TutteBerge { vertices } => phrase!(
            "without {vertices} ({list}), each component of odd size has a vertex to spare, and each of these can take only one, so no more pairs fit",
            vertices = these(vertices.len(), "vertex"),
            list = listing(vertices)
        ),
        Proof::Barrier { cells } if matches!(question, Question::CoverDominoes(_)) => match cells.len() {
            0 => phrase!("each separate area needs a domino for every two cells, and one more if its size is odd"),
            len => phrase!(
                "without {cells} ({mark}), each separate area of odd size has a cell to spare, and each @ can pair with only one, so the others need a domino each",
                mark = mark(),
                cells = these(len, "cell")
            ),
        },
        Proof::Barrier { cells } if cells.is_empty() => {
            phrase!("each separate area of odd size must leave a cell uncovered")
        }
        Proof::Barrier { cells } => phrase!(
            "without {cells} ({mark}), each separate area of odd size has a cell to spare, and each @ can take only one, so no more dominoes fit",
            mark = mark(),
            cells = these(cells.len(), "cell")
        ),
        Proof::Bends { bends } => phrase!(
            "each pair of neighbours in one bar saves a bar, but the board has {bends} of three cells that share no such pair, and each loses one",
            bends = counted(bends.len(), "bend")
        ),
        Proof::EmptyLines {} => phrase!("fewer leave a row and a column empty, and miss the cell where those cross"),
        Proof::Apart { cells } if is_cover => {
            phrase!(
                "no {piece} covers two of {cells} ({mark}), so each needs its own{besides}",
                mark = mark(),
                piece,
                cells = these(cells.len(), "cell"),
                besides
            )
        }
        Proof::Prices { cells, scale, .. } if is_cover => phrase!(
            "the cells have prices that add up to {sum}. No {piece} covers more than 1 of that, so it takes at least {needed}{besides}",
            sum = total(cells.iter().map(|priced| priced.1), *scale),
            piece,
            needed = limit + -Number::from(fixed),
            besides
        ),
        Proof::Area {} if question.seeks_fewest() => {
            phrase!("any number of tiles below {limit} has too few cells, even of the largest shapes", limit)
        }
        Proof::Segments { segments } => phrase!(
            "{segments} {cover} {every}, and each holds one {piece} at most, so {no_more}",
            segments = these(segments.len(), "segment"),
            cover = verb(segments.len(), "covers", "cover"),
            every,
            piece,
            no_more
        ),
        Proof::Pairs { pairs, singles } => {
            let pairs =
                (!pairs.is_empty()).then(|| counted(pairs.len(), "pair") + phrase!(" of cells that attack each other"));
            let singles = (!singles.is_empty() || pairs.is_none()).then(|| counted(singles.len(), "single cell"));
            let groups = Phrase::joined(pairs.into_iter().chain(singles), &phrase!(" and "));
            phrase!(
                "{groups} make up {every}; each holds one {piece} at most, so {no_more}",
                groups,
                every,
                piece,
                no_more
            )
        }
        Proof::Cut { flow } if flow.is_empty() => phrase!("each cell and each pair of cells adds the best that it can"),
        Proof::Cut { flow } => phrase!(
            "a flow through {pairs} of cells shows how much every colouring must give up, so no total beats {limit}",
            pairs = counted(flow.len(), "pair"),
            limit
        ),
        Proof::Flow { flow } => phrase!(
            "a flow on {pairs} that attack each other charges no cell more than its weight; one of each pair is empty and loses that charge, so {no_more}",
            pairs = counted(flow.len(), "pair"),
            no_more
        ),
        Proof::Cliques { cliques, prices, scale }
            if *scale == 1 && !weighted && prices.iter().all(|&price| price == 1.into()) =>
        {
            phrase!(
                "{groups} {cover} {every}, and within each all cells attack each other, so {no_more}",
                groups = these(cliques.len(), "group"),
                cover = verb(cliques.len(), "covers", "cover"),
                every,
                no_more
            )
        }
        Proof::Cliques { cliques, prices, scale } => phrase!(
            "each of {groups} holds one {piece} at most, and has a price ({list}). For {every}, its groups cost at least {worth}. The prices add up to {total}{besides}, so {no_more}",
            groups = counted(cliques.len(), "group"),
            piece,
            list = listing(prices.iter().map(|&own| price(own, *scale))),
            every,
            worth = if weighted { phrase!("its weight") } else { Phrase::text(1) },
            total = total(prices.iter().copied(), *scale),
            besides,
            no_more
        ),
        Proof::Area {} if answer.complete == Some(true) => phrase!("every open cell is covered"),
        Proof::Area {} => phrase!("the shapes' sizes and the board's area allow no value above {limit}", limit),
        Proof::Crowded { cells, neighbours } => phrase!(
            "{cells} ({mark}) {have} only {neighbours} ({neighbour_mark}), so at least {bare} uncovered and there is no tiling",
            mark = mark(),
            neighbour_mark = phrase!("+"),
            cells = these(cells.len(), "cell"),
            have = verb(cells.len(), "has", "have"),
            neighbours = counted(neighbours.len(), "neighbour"),
            bare = match cells.len().saturating_sub(neighbours.len()) {
                1 => phrase!("1 stays"),
                bare => phrase!("{bare} stay", bare),
            }
        ),
        Proof::Prices { cells, shapes, scale } => of_tiles(question, (cells, shapes, *scale), limit),
        Proof::Apart { cells } => {
            let cover = Phrase::noun(if matches!(question, Question::CoverLines(_)) { "line" } else { "domino" });
            phrase!(
                "no {cover} covers two of {cells} ({mark}), so each needs its own",
                mark = mark(),
                cover,
                cells = these(cells.len(), "cell")
            )
        }
        Proof::Cover { vertices, .. } if matches!(question, Question::Graph(GraphGoal::Paths, _)) => {
            let ends = |wanted: Hand, action: Phrase| {
                let names: Vec<_> = vertices
                    .iter()
                    .filter_map(|vertex| match vertex {
                        Vertex::Sided { side, name } if *side == wanted => Some(name),
                        _ => None,
                    })
                    .collect();
                (!names.is_empty()).then(|| match names.len() {
                    1 => phrase!("{action} ({name})", action, name = names[0]),
                    _ => phrase!("{action} one of ({names})", action, names = listing(names)),
                })
            };
            match ends(Hand::Left, phrase!("leaves"))
                .into_iter()
                .chain(ends(Hand::Right, phrase!("enters")))
                .collect::<Vec<_>>()
            {
                ends if ends.is_empty() => phrase!("there are no arcs, so each vertex is a path"),
                ends => phrase!(
                    "every arc {ends}, so the paths use at most {arcs}, and each arc saves one path",
                    ends = Phrase::joined(ends, &phrase!(" or ")),
                    arcs = counted(vertices.len(), "arc")
                ),
            }
        }
        Proof::Cover { vertices, hall: sets } => {
            let crowd = |set| phrase!(".\nNot all can be matched: {shortage}", shortage = hall(set, false));
            let crowds = Phrase::joined(sets.iter().map(crowd), &Phrase::EMPTY);
            phrase!(
                "every edge touches {vertices} ({list}), so no more pairs fit{crowds}",
                vertices = these(vertices.len(), "vertex"),
                list = listing(vertices.iter().map(Vertex::in_words)),
                crowds
            )
        }
        Proof::Matching { pairs } => {
            let effect = if matches!(question, Question::Graph(GraphGoal::Cover, _)) {
                phrase!("a cover takes")
            } else {
                phrase!("an independent set loses")
            };
            phrase!(
                "no vertex is on two of {edges} ({list}), and {effect} an end of each",
                edges = these(pairs.len(), "edge"),
                list = listing(pairs.iter().map(|(a, b)| format!("{a} - {b}"))),
                effect
            )
        }
        Proof::Independent { vertices } => {
            let is_edge_cover = matches!(question, Question::Graph(GraphGoal::EdgeCover, _));
            let holder = Phrase::noun(if is_edge_cover { "edge" } else { "chain" });
            phrase!(
                "no {holder} has two of {vertices} ({list}), so each needs its own",
                holder,
                vertices = these(vertices.len(), "vertex"),
                list = listing(vertices.iter().map(Vertex::in_words))
            )
        }
        Proof::Chains { paths } => phrase!(
            "every vertex is in one of {chains}, and an antichain takes one from each at most",
            chains = counted(paths.len(), "chain")
        ),
        Proof::Hall(set) => shortage(question, set),
        Proof::Potentials { rows, columns, hall: set } => {
            let assign = if let Question::Assign(assign) = question { Some(assign) } else { None };
            let side = if assign.is_some_and(|assign| assign.maximize) { phrase!("above") } else { phrase!("below") };
            let size = set.as_ref().map_or(Phrase::EMPTY, |set| {
                phrase!(".\nNo more pairs fit: {shortage}", shortage = shortage(question, set))
            });
            let potentials = phrase!(
                "its row's potential ({rows}) plus its column's ({columns})",
                rows = listing(rows),
                columns = listing(columns)
            );
            let penalty = assign
                .and_then(|assign| assign.cost_limit)
                .map_or(Phrase::EMPTY, |_| phrase!(" and the limit for each pair short"));
            match assign.is_some_and(|assign| assign.has_capacities()) {
                true => phrase!(
                    "only a chosen pair's cost is {side} {potentials}; those differences, and the potentials times the capacities, add up to the total{penalty}{size}",
                    side,
                    potentials,
                    penalty,
                    size
                ),
                false => phrase!(
                    "no usable cost is {side} {potentials}, and these add up to the total{penalty}{size}",
                    side,
                    potentials,
                    penalty,
                    size
                ),
            }
        }
    };
    if is_bounded { phrase!("Proof of the bound: {text}.", text) } else { phrase!("Proof: {text}.", text) }
}
