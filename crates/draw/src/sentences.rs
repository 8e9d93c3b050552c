//! A question and its answer in a sentence.

use crate::route;
use qipan_model::{
    Answer, Count, GraphGoal, Phrase, Question, Sizes, Solution, Status, Subject, Terrain, Total, counted, phrase,
};

/// What a puzzle asks of its solver.
pub fn task(question: &Question) -> Phrase {
    let piece = Phrase::noun(question.piece().map_or("piece", |piece| piece.name()));
    match question {
        Question::Place(place) if place.each.is_empty() => {
            phrase!("Place the most, with no {piece} attacking another.", piece)
        }
        Question::Place(_) => phrase!("Keep every rule, with no {piece} attacking another.", piece),
        Question::Tile(tile) if !tile.each.is_empty() => phrase!("Keep every rule, with tiles that do not overlap."),
        Question::Colour(colour) if colour.seeks_best() => match question.seeks_fewest() {
            true => phrase!("Fill the open cells so that every rule holds, with the least total."),
            false => phrase!("Fill the open cells so that every rule holds, with the greatest total."),
        },
        Question::Tile(_) => phrase!("Cover the open cells with tiles that do not overlap."),
        Question::Colour(_) => phrase!("Fill the open cells so that every rule holds."),
        Question::CoverPieces(_) => phrase!("With the fewest, have a {piece} on or attacking every open cell.", piece),
        Question::Route(own) => route::task(own),
        Question::CoverLines(_) => phrase!("Cover the open cells with the fewest lines."),
        Question::CoverDominoes(_) => phrase!("Cover the open cells with the fewest dominoes."),
        _ => phrase!("How many ways are there?"),
    }
}

/// The answer in one line. Without its question, only a count can be described.
pub fn headline(question: Option<&Question>, answer: &Answer) -> Phrase {
    if let Some(count) = &answer.count {
        return counted_line(question, answer, count);
    }
    let (Some(question), Some(value)) = (question, answer.value) else {
        return match (answer.status, &answer.terms) {
            (Status::Infeasible, _) => phrase!("Infeasible: there is no solution."),
            (_, Some(terms)) => counted(terms.len(), "term") + phrase!("."),
            _ => phrase!("This shard's parts are done."),
        };
    };
    let size = answer.solution.as_ref().map_or(0, Solution::len);
    let weighed = |noun: &str, weighted: bool| {
        counted(size, noun) + if weighted { phrase!(" of total weight {value}", value) } else { Phrase::EMPTY }
    };
    let (what, best) = match question {
        Question::Place(place) => (
            weighed(place.piece.name(), place.weights.is_some()),
            if place.weights.is_some() { phrase!("the heaviest placement") } else { phrase!("the most that fit") },
        ),
        Question::Tile(tile) => {
            let covered = if let Some(Solution::Tiles(tiles)) = &answer.solution { tiles.items().len() } else { 0 };
            let what = weighed(if tile.tiles.is_dominoes() { "domino" } else { "tile" }, tile.weights.is_some());
            let what = phrase!(
                "{what} on {covered} of {cells}",
                what,
                covered,
                cells = counted(tile.board.tally(Terrain::Open), "open cell")
            );
            (
                what,
                match answer.complete {
                    _ if tile.weights.is_some() => phrase!("the heaviest packing"),
                    _ if tile.fewest => phrase!("the fewest in a full tiling"),
                    Some(true) => phrase!("a full tiling"),
                    _ if tile.tiles.use_all && tile.tiles.supply() == covered => phrase!("every copy is laid"),
                    _ if !tile.each.is_empty() => phrase!("the most that the rules allow"),
                    _ => phrase!("the most, so there is no full tiling"),
                },
            )
        }
        Question::Colour(colour) if colour.seeks_best() => (
            counted(size, "cell") + phrase!(" coloured") + phrase!(", with a total of {value}", value),
            if question.seeks_fewest() { phrase!("the smallest possible") } else { phrase!("the largest possible") },
        ),
        Question::Colour(_) => (counted(size, "cell") + phrase!(" coloured"), phrase!("every rule holds")),
        Question::CoverPieces(cover) => {
            (counted(size, cover.piece.name()), phrase!("the fewest that stand on or attack every open cell"))
        }
        Question::Route(own) => route::found(own, size, value),
        Question::CoverLines(_) => (counted(size, "line"), phrase!("the fewest that cover every open cell")),
        Question::CoverDominoes(_) => (counted(size, "domino"), phrase!("the fewest that cover every open cell")),
        Question::Graph(goal, _) => match goal {
            GraphGoal::Match => (counted(size, "pair"), phrase!("a largest matching")),
            GraphGoal::Cover => (counted(size, "vertex"), phrase!("a smallest vertex cover")),
            GraphGoal::Independent => (counted(size, "vertex"), phrase!("a largest independent set")),
            GraphGoal::EdgeCover => (counted(size, "edge"), phrase!("a smallest edge cover")),
            GraphGoal::Paths => (counted(size, "path"), phrase!("the fewest that hold every vertex once")),
            GraphGoal::Chains => (counted(size, "chain"), phrase!("the fewest that hold every vertex")),
            GraphGoal::Antichain => (counted(size, "vertex"), phrase!("a largest antichain")),
        },
        Question::Assign(assign) => (
            phrase!("Total {value} for {pairs}", value, pairs = counted(size, "pair")),
            match assign.cost_limit {
                Some(_) => phrase!("the best once each pair short is counted at the limit"),
                None if assign.maximize => phrase!("the largest possible"),
                None => phrase!("the smallest possible"),
            },
        ),
        _ => (counted(size, "option"), phrase!("an exact cover")),
    };
    match answer.bound {
        Some(bound) if matches!(question, Question::Tile(tile) if tile.is_ruled_out_by(answer)) => phrase!(
            "There is no full tiling. The best found is {what}, which is not proved optimal. No value is above {bound}.",
            what,
            bound
        ),
        Some(bound) => phrase!(
            "{what}: the best found, not proved optimal. No value is {beyond} {bound}.",
            what,
            beyond = beyond(question),
            bound
        ),
        None => phrase!("{what}: {best}.", what, best),
    }
}

/// The side on which better values would lie.
fn beyond(question: &Question) -> Phrase {
    if question.seeks_fewest() { phrase!("below") } else { phrase!("above") }
}

/// " of 8 queens, the most that fit", if the count is of one size.
fn of_size(asked: &Count, answer: &Answer, noun: &str) -> Option<Phrase> {
    match (asked.subject.sizes(), answer.value) {
        (Sizes::Exactly(pieces), _) => Some(phrase!(" of {things}", things = counted(pieces, noun))),
        (Sizes::Minimum, Some(fewest)) => {
            Some(phrase!(" of {things}, the fewest possible", things = counted(fewest, noun)))
        }
        (_, Some(most)) => Some(phrase!(" of {things}, the most that fit", things = counted(most, noun))),
        _ => None,
    }
}

fn counted_line(question: Option<&Question>, answer: &Answer, count: &num_bigint::BigUint) -> Phrase {
    let Some(Question::Count(asked)) = question else {
        return counted(count, "solution")
            + answer.modulus.map_or(phrase!("."), |modulus| phrase!(", modulo {modulus}.", modulus));
    };
    let mut line = match &asked.subject {
        Subject::Colourings(colourings) if colourings.total == Total::Image => counted(count, "image"),
        Subject::Colourings(colourings) => {
            let total = match (colourings.total, answer.value) {
                (Total::Exactly(total), _) => phrase!(" with a total of {total}", total),
                (Total::Minimum, Some(total)) => phrase!(" with the least total, {total}", total),
                (Total::Maximum, Some(total)) => phrase!(" with the greatest total, {total}", total),
                _ => Phrase::EMPTY,
            };
            let renaming =
                if colourings.up_to_renaming { phrase!(", up to renaming the colours") } else { Phrase::EMPTY };
            counted(count, "colouring") + total + renaming
        }
        Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) => {
            let is_packing = tiles.leaves_bare(asked.board.tally(Terrain::Open).try_into().unwrap_or(usize::MAX));
            let what = if is_packing {
                counted(count, "way") + phrase!(" to lay every copy")
            } else {
                counted(count, "tiling")
            };
            what + of_size(asked, answer, "tile").unwrap_or_default()
        }
        Subject::Placements(piece, _) => {
            let has_empty = asked.board.fixed().is_empty() && asked.each.is_empty();
            let any_size = || phrase!(", the empty one included").when(has_empty);
            counted(count, "placement") + of_size(asked, answer, piece.name()).unwrap_or_else(any_size)
        }
        Subject::Routes(routes, _) => route::counted_line(asked, routes, answer, count),
        Subject::Covers(piece, _) => counted(count, "cover") + of_size(asked, answer, piece.name()).unwrap_or_default(),
    };
    line += if asked.distinct { phrase!(", up to the board's symmetries") } else { Phrase::EMPTY };
    line + answer.modulus.map_or(phrase!("."), |modulus| phrase!(", modulo {modulus}.", modulus))
}
