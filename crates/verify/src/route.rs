//! Paths and loops, step by step, and the proofs that none is better.

use std::collections::BTreeSet;

use crate::geometry::{components, neighbours};
use crate::{Arithmetic, Check, Rules, THE_PROOF, THE_SOLUTION, mark, require, totals, wrong_proof, wrong_solution};
use qipan_model::{Answer, Cell, Figure, Number, Phrase, Proof, Route, Solution, counted, phrase};

fn ends(route: &Route) -> Check<Vec<[Cell; 2]>> {
    Ok(route.routes.end_cells(&route.board)?)
}

fn check_ends(route: &Route, paths: &[&[Cell]]) -> Check {
    let pairs = ends(route)?;
    let wanted = pairs.len().max(1);
    let noun = route.routes.figure.noun();
    require!(
        paths.len() == wanted,
        phrase!("the solution has {found}, not {wanted}", found = counted(paths.len(), noun), wanted)
    );
    for &[from, to] in &pairs {
        let joins = |path: &&[Cell]| {
            let own = (path.first(), path.last());
            own == (Some(&from), Some(&to)) || own == (Some(&to), Some(&from))
        };
        require!(paths.iter().any(joins), phrase!("no path leads from {from} to {to}", from, to));
    }
    let least = if route.routes.figure == Figure::Loop { 3 } else { 2 };
    require!(
        !pairs.is_empty() || paths[0].len() >= least,
        phrase!("a {route} has {least} cells or more", route = Phrase::noun(noun), least)
    );
    Ok(())
}

/// The value if every cell were visited that helps or must be, and no other.
fn best_conceivable(route: &Route) -> Check<Number> {
    let Route { routes, board, minimum, .. } = route;
    let ends: BTreeSet<Cell> = ends(route)?.into_iter().flatten().collect();
    let must_be_visited = |cell: Cell| routes.visit_all || board.fixed_at(cell).is_some() || ends.contains(&cell);
    let helps = |cell: Cell| (route.weight(cell) < Number::ZERO) == *minimum;
    Ok(board.open_cells().filter(|&cell| must_be_visited(cell) || helps(cell)).map(|cell| route.weight(cell)).sum())
}

/// The most cells on a route, or `None` if there is none, from the parts that the board has without a barrier.
///
/// A route goes from one part to another only through the barrier. So a loop through b barrier cells visits b parts at
/// most, or one if b is 0. A path visits b - 1 that hold neither of its ends, and so b + 1 in all. A *crossing* pair, whose
/// ends are not in one part, needs a barrier cell in any case.
fn most_cells(route: &Route, barrier: &[Cell]) -> Check<Option<usize>> {
    let board = &route.board;
    let is_barrier = mark(board, barrier.iter().copied(), THE_PROOF)?;
    let parts = components(board, &route.routes.piece, |cell| !is_barrier[board.index(cell)]);
    let mut part_of = vec![None; board.len()];
    for (number, part) in parts.iter().enumerate() {
        for &cell in part {
            part_of[board.index(cell)] = Some(number);
        }
    }
    let pairs: Vec<[Option<usize>; 2]> =
        ends(route)?.iter().map(|pair| pair.map(|end| part_of[board.index(end)])).collect();
    let crossing_pairs = pairs.iter().filter(|[from, to]| from.is_none() || from != to).count();
    let most_parts_without_an_end = match route.routes.figure {
        Figure::Loop => barrier.len().max(1),
        _ if pairs.is_empty() => barrier.len() + 1,
        _ if crossing_pairs > barrier.len() => return Ok(None),
        // If no pair crosses, some path must still use the barrier to reach such a part.
        _ => barrier.len().saturating_sub(crossing_pairs.max(1)),
    };
    let with_ends: BTreeSet<usize> = pairs.into_iter().flatten().flatten().collect();
    let mut others: Vec<usize> =
        (0..parts.len()).filter(|part| !with_ends.contains(part)).map(|part| parts[part].len()).collect();
    others.sort_unstable();
    let reached =
        with_ends.iter().map(|&part| parts[part].len()).chain(others.into_iter().rev().take(most_parts_without_an_end));
    Ok(Some(barrier.len() + reached.sum::<usize>()))
}

/// Checks that no path between the two ends costs less than `claim`.
fn check_distances(route: &Route, cells: &[(Cell, Number)], claim: Number) -> Check {
    let board = &route.board;
    let [[from, to]] = ends(route)?[..] else { return wrong_proof() };
    mark(board, cells.iter().map(|&(cell, _)| cell), THE_PROOF)?;
    let mut distances = vec![claim; board.len()];
    for &(cell, distance) in cells {
        distances[board.index(cell)] = Arithmetic::EXACT.amount(distance)?;
    }
    let distance = |cell: Cell| distances[board.index(cell)];
    require!(distance(from) <= route.weight(from), phrase!("the proof puts the first end, {from}, too far away", from));
    require!(distance(to) >= claim, phrase!("the proof puts the second end, {to}, nearer than {claim}", to, claim));
    for cell in board.open_cells() {
        for next in neighbours(board, &route.routes.piece, cell) {
            let by_this_step = distance(cell) + route.weight(next);
            require!(
                distance(next) <= by_this_step,
                phrase!("the step from {cell} to {next} beats the proof's distances", cell, next)
            );
        }
    }
    Ok(())
}

impl Rules for &Route {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Route { routes, board, each, .. } = self;
        let ((Figure::Path, Solution::Routes(found)) | (Figure::Loop, Solution::Loops(found))) =
            (routes.figure, solution)
        else {
            return wrong_solution();
        };
        let is_visited = mark(board, found.items().iter().copied(), THE_SOLUTION)?;
        check_ends(self, &found.iter().collect::<Vec<_>>())?;
        for cells in found.iter() {
            let closing = (routes.figure == Figure::Loop).then(|| (cells[cells.len() - 1], cells[0]));
            for (from, to) in cells.windows(2).map(|two| (two[0], two[1])).chain(closing) {
                let is_step = neighbours(board, &routes.piece, from).any(|next| next == to);
                require!(
                    is_step,
                    phrase!(
                        "a {piece} cannot step from {from} to {to}",
                        piece = Phrase::noun(routes.piece.name()),
                        from,
                        to
                    )
                );
            }
        }
        for cell in board.open_cells().filter(|&cell| routes.visit_all || board.fixed_at(cell).is_some()) {
            require!(is_visited[board.index(cell)], phrase!("{cell} must be visited, but is not", cell));
        }
        totals::check(each, board, 2, |cell| is_visited[board.index(cell)].into())?;
        Ok(found.items().iter().map(|&cell| self.weight(cell)).sum())
    }

    fn is_maximum(&self) -> Option<bool> {
        Some(!self.minimum)
    }

    fn limit(&self, answer: &Answer, arithmetic: Arithmetic) -> Check<Number> {
        match &answer.proof {
            Some(Proof::Distances { cells }) if self.minimum && arithmetic.is_exact() => {
                let claim = answer.bound.or(answer.value).unwrap_or(Number::ZERO);
                check_distances(self, cells, claim).map(|()| claim)
            }
            Some(Proof::Area {}) => best_conceivable(self),
            Some(Proof::Barrier { cells }) if self.weights.is_none() && !self.minimum => {
                Ok(most_cells(self, cells)?.unwrap_or(0).into())
            }
            _ => wrong_proof(),
        }
    }

    fn infeasible(&self, answer: &Answer) -> Check {
        let Some(Proof::Barrier { cells }) = &answer.proof else { return wrong_proof() };
        let Some(most) = most_cells(self, cells)? else { return Ok(()) };
        let is_too_few = self.routes.visit_all && most < self.board.open_cells().count();
        require!(is_too_few, phrase!("the proof allows a solution of {most} cells", most));
        Ok(())
    }

    fn arithmetic(&self, solution: &Solution, _: Number) -> Arithmetic {
        let cells = solution.routes().into_iter().flat_map(|routes| routes.items());
        match self.weights.as_ref().is_some_and(|weights| weights.is_float()) {
            true => Arithmetic::relative_to(cells.map(|&cell| self.weight(cell).to_f64())),
            false => Arithmetic::EXACT,
        }
    }
}
