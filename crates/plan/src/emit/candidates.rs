//! The places where any piece may stand, and what conflicts with what.

use super::sites::Sites;
use crate::models::Segments;
use qipan_model::{Board, Cell, Control, Error, Groups, Piece, Range, Result, Step, Symmetry, phrase};
use qipan_solver::exact_cover::Problem;
use qipan_solver::system::{Choice, System};

const NONE: u32 = u32::MAX;
/// A leap or a line of one cell, here and in the cliques, with room for the lists to grow.
const BYTES_PER_ATTACK: f64 = 24.0;

pub struct Candidates {
    /// Each candidate is a cell or, where only symmetric placements count, a cell with all its images.
    pub cells: Groups<Cell>,
    /// The lines that each candidate takes, ascending. Lines along rows are numbered first.
    pub lines: Groups<u32>,
    pub line_count: usize,
    /// How many of the lines go along rows.
    pub row_lines: usize,
    /// Pairs of candidates a leap apart, each once.
    pub leaps: Vec<(u32, u32)>,
    pub sites: Sites,
}

impl Candidates {
    /// The board's open cells must all be free.
    pub fn new(board: &Board, piece: &Piece, symmetry: Option<Symmetry>, control: &Control) -> Result<Self> {
        let entries = board.checked_len()? as f64 * (piece.leaps().len() + piece.rides().len() + 1) as f64;
        control.reserve(BYTES_PER_ATTACK * entries, phrase!("the board's conflicts"))?;
        if entries > f64::from(u32::MAX / 4) {
            return Err(Error::limit(phrase!("the board has more than 2^30 attacks")));
        }
        let mut rides = piece.rides().to_vec();
        rides.sort_by_key(|&step| (step != Step::ROW, step != Step::COLUMN));
        let families: Vec<Segments> = rides.iter().map(|&step| Segments::new(board, step)).collect();
        let firsts: Vec<usize> =
            (0..=families.len()).map(|family| families[..family].iter().map(Segments::len).sum()).collect();
        let row_lines = if rides.first() == Some(&Step::ROW) { firsts[1] } else { 0 };
        let mut candidates = Self {
            cells: Groups::default(),
            lines: Groups::default(),
            line_count: firsts[families.len()],
            row_lines,
            leaps: Vec::new(),
            sites: Sites::new(board),
        };

        let attacked = |cell| piece.all_leaps().filter_map(move |leap| board.open_step(cell, leap));
        let mut candidate_of = vec![NONE; board.len()];
        let mut orbit = Vec::new();
        let mut lines = Vec::new();
        for (step, cell) in board.open_cells().enumerate() {
            control.check_at(step)?;
            orbit.clear();
            orbit.extend(std::iter::successors(Some(cell), |&at| {
                Some(board.image(at, symmetry?)).filter(|&next| next != cell)
            }));
            lines.clear();
            for (family, &first) in families.iter().zip(&firsts) {
                lines.extend(orbit.iter().map(|&at| family.of_cell[board.index(at)] + first as u32));
            }
            lines.sort_unstable();
            let is_peaceful = lines.is_sorted_by(|a, b| a < b) && attacked(cell).all(|other| !orbit.contains(&other));
            if is_peaceful && orbit.iter().all(|&image| image >= cell) {
                for &at in &orbit {
                    candidate_of[board.index(at)] = candidates.cells.len() as u32;
                }
                candidates.cells.push(orbit.iter().copied());
                candidates.lines.push(lines.iter().copied());
            }
        }
        for (cells, candidate) in candidates.cells.iter().zip(0..) {
            control.check_at(candidate as usize)?;
            lines.clear();
            lines.extend(
                attacked(cells[0])
                    .map(|other| candidate_of[board.index(other)])
                    .filter(|&other| other != NONE && other > candidate),
            );
            lines.sort_unstable();
            lines.dedup();
            candidates.leaps.extend(lines.iter().map(|&other| (candidate, other)));
        }
        Ok(candidates)
    }

    /// The cells of some candidates, in reading order.
    pub fn placement(&self, candidates: impl Iterator<Item = u32>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = candidates.flat_map(|candidate| &self.cells[candidate as usize]).copied().collect();
        cells.sort_unstable();
        cells
    }

    /// Each candidate in turn that no earlier one attacks.
    pub fn greedy(&self) -> Vec<u32> {
        let mut is_line_held = vec![false; self.line_count];
        let mut is_leapt_on = vec![false; self.cells.len()];
        let mut chosen = Vec::new();
        for (lines, candidate) in self.lines.iter().zip(0..) {
            if is_leapt_on[candidate as usize] || lines.iter().any(|&line| is_line_held[line as usize]) {
                continue;
            }
            chosen.push(candidate);
            for &line in lines {
                is_line_held[line as usize] = true;
            }
            let leaps = &self.leaps[self.leaps.partition_point(|&(from, _)| from < candidate)..];
            for &(_, to) in leaps.iter().take_while(|&&(from, _)| from == candidate) {
                is_leapt_on[to as usize] = true;
            }
        }
        chosen
    }

    /// One variable for each candidate, whose value 1 is a piece.
    pub fn system(&self, control: &Control) -> Result<System> {
        control.reserve(
            System::bytes(self.cells.len(), self.lines.items().len() + 2 * self.leaps.len()),
            phrase!("the constraints"),
        )?;
        let mut system = System { items: vec![Range::AT_MOST_ONE; self.line_count], ..System::default() };
        for (cells, lines) in self.cells.iter().zip(self.lines.iter()) {
            system.add_choices(
                self.sites.of(cells[0]),
                vec![Choice::default(), Choice { size: cells.len() as i64, claims: lines.to_vec() }],
            );
        }
        for &(a, b) in &self.leaps {
            system.nogoods.push([(a, 1), (b, 1)]);
        }
        control.check_after(system.len())?;
        Ok(system)
    }

    /// As `system`, with an item for each clique, which gives a stronger linear program.
    pub fn clique_system(&self, control: &Control) -> Result<System> {
        let cliques = self.cliques(control)?;
        control.reserve(System::bytes(self.cells.len(), cliques.items().len()), phrase!("the constraints"))?;
        let mut system = System { items: vec![Range::AT_MOST_ONE; cliques.len()], ..System::default() };
        for (cells, own) in self.cells.iter().zip(cliques.transposed(self.cells.len()).iter()) {
            system.add_choices(
                self.sites.of(cells[0]),
                vec![Choice::default(), Choice { size: 1, claims: own.to_vec() }],
            );
        }
        Ok(system)
    }

    /// The placements with a piece on every row line, as exact cover. The options are the candidates.
    pub fn exact_cover(&self) -> Problem {
        let pairs = self.leaps.iter().zip(self.line_count as u32..).flat_map(|(&(a, b), item)| [(a, item), (b, item)]);
        let pairs = Groups::gather(self.cells.len(), pairs);
        let options =
            self.lines.iter().zip(pairs.iter()).map(|(lines, pairs)| lines.iter().chain(pairs).map(|&item| (item, 0)));
        Problem {
            primary: self.row_lines,
            items: self.line_count + self.leaps.len(),
            options: options.collect(),
            ranges: Vec::new(),
        }
    }

    /// Sets of candidates that hold at most one piece: the lines, then each leap grown as far as it goes,
    /// then any candidate that is in none.
    pub fn cliques(&self, control: &Control) -> Result<Groups<u32>> {
        let mut cliques = self.lines.transposed(self.line_count);
        let near = Groups::gather(self.cells.len(), self.leaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
        let conflict = |a: u32, b: u32| {
            near[a as usize].binary_search(&b).is_ok()
                || self.lines[a as usize].iter().any(|line| self.lines[b as usize].contains(line))
        };
        let mut covered = vec![false; self.leaps.len()];
        for (leap, &(a, b)) in self.leaps.iter().enumerate() {
            control.check_at(leap)?;
            if covered[leap] {
                continue;
            }
            let mut clique = vec![a, b];
            // Later candidates first: the earlier ones' leaps are mostly covered already.
            for &other in near[a as usize].iter().rev().filter(|&&other| other != b) {
                if clique[1..].iter().all(|&member| conflict(member, other)) {
                    clique.push(other);
                }
            }
            clique.sort_unstable();
            for (at, &first) in clique.iter().enumerate() {
                for leap in
                    clique[at + 1..].iter().filter_map(|&second| self.leaps.binary_search(&(first, second)).ok())
                {
                    covered[leap] = true;
                }
            }
            cliques.push(clique);
        }
        let is_lone =
            |&candidate: &u32| near[candidate as usize].is_empty() && self.lines[candidate as usize].is_empty();
        for candidate in (0..self.cells.len() as u32).filter(is_lone) {
            cliques.push([candidate]);
        }
        Ok(cliques)
    }
}
