//! The places where any piece may stand, and what conflicts with what.

use crate::engine::exact_cover::Problem;
use crate::engine::frontier::{Choice, System};
use crate::model::{Board, Cell, Control, Error, Groups, Piece, Range, Result, Step, Symmetry, phrase};
use crate::solve::models::Segments;

const NONE: u32 = u32::MAX;
/// A leap or a line of one cell, here and in the cliques, with room for the lists to grow.
const BYTES_PER_ATTACK: f64 = 24.0;

pub struct Stands {
    /// Each stand is a cell or, where only symmetric placements count, a cell with all its images.
    pub cells: Groups<Cell>,
    /// The lines that each stand takes, ascending. Lines along rows are numbered first.
    pub lines: Groups<u32>,
    pub line_count: usize,
    /// How many of the lines go along rows.
    pub row_lines: usize,
    /// Pairs of stands a leap apart, each once.
    pub leaps: Vec<(u32, u32)>,
}

impl Stands {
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
        let mut stands = Self {
            cells: Groups::default(),
            lines: Groups::default(),
            line_count: firsts[families.len()],
            row_lines,
            leaps: Vec::new(),
        };

        let attacked = |cell| piece.all_leaps().filter_map(move |leap| board.open_step(cell, leap));
        let (mut stand_of, mut orbit, mut lines) = (vec![NONE; board.len()], Vec::new(), Vec::new());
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
                orbit.iter().for_each(|&at| stand_of[board.index(at)] = stands.cells.len() as u32);
                stands.cells.push(orbit.iter().copied());
                stands.lines.push(lines.iter().copied());
            }
        }
        for (cells, stand) in stands.cells.iter().zip(0..) {
            control.check_at(stand as usize)?;
            lines.clear();
            lines.extend(
                attacked(cells[0])
                    .map(|other| stand_of[board.index(other)])
                    .filter(|&other| other != NONE && other > stand),
            );
            lines.sort_unstable();
            lines.dedup();
            stands.leaps.extend(lines.iter().map(|&other| (stand, other)));
        }
        Ok(stands)
    }

    /// The cells of some stands, in reading order.
    pub fn placement(&self, stands: impl Iterator<Item = u32>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = stands.flat_map(|stand| &self.cells[stand as usize]).copied().collect();
        cells.sort_unstable();
        cells
    }

    /// Each stand in turn that no earlier one attacks.
    pub fn greedy(&self) -> Vec<u32> {
        let mut is_line_held = vec![false; self.line_count];
        let mut is_leapt_on = vec![false; self.cells.len()];
        let mut chosen = Vec::new();
        for (lines, stand) in self.lines.iter().zip(0..) {
            if is_leapt_on[stand as usize] || lines.iter().any(|&line| is_line_held[line as usize]) {
                continue;
            }
            chosen.push(stand);
            for &line in lines {
                is_line_held[line as usize] = true;
            }
            let leaps = &self.leaps[self.leaps.partition_point(|&(from, _)| from < stand)..];
            for &(_, to) in leaps.iter().take_while(|&&(from, _)| from == stand) {
                is_leapt_on[to as usize] = true;
            }
        }
        chosen
    }

    /// One variable for each stand, whose value 1 is a piece.
    pub fn system(&self, control: &Control) -> Result<System> {
        control.reserve(
            System::bytes(self.cells.len(), self.lines.items().len() + 2 * self.leaps.len()),
            phrase!("the constraints"),
        )?;
        let mut system = System { items: vec![Range::AT_MOST_ONE; self.line_count], ..System::default() };
        for (cells, lines) in self.cells.iter().zip(self.lines.iter()) {
            system.add_choices(
                cells[0].into(),
                vec![Choice::default(), Choice { size: cells.len() as i64, claims: lines.to_vec() }],
            );
        }
        self.leaps.iter().for_each(|&(a, b)| system.nogoods.push([(a, 1), (b, 1)]));
        control.check_after(system.len())?;
        Ok(system)
    }

    /// As `system`, with an item for each clique, which gives a stronger linear program.
    pub fn clique_system(&self, control: &Control) -> Result<System> {
        let cliques = self.cliques(control)?;
        control.reserve(System::bytes(self.cells.len(), cliques.items().len()), phrase!("the constraints"))?;
        let mut system = System { items: vec![Range::AT_MOST_ONE; cliques.len()], ..System::default() };
        for (cells, own) in self.cells.iter().zip(cliques.transposed(self.cells.len()).iter()) {
            system.add_choices(cells[0].into(), vec![Choice::default(), Choice { size: 1, claims: own.to_vec() }]);
        }
        Ok(system)
    }

    /// The placements with a piece on every row line, as exact cover. The options are the stands.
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

    /// Sets of stands that hold at most one piece: the lines, then each leap grown as far as it goes,
    /// then any stand that is in none.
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
            // Later stands first: the earlier ones' leaps are mostly covered already.
            for &other in near[a as usize].iter().rev().filter(|&&other| other != b) {
                if clique[1..].iter().all(|&member| conflict(member, other)) {
                    clique.push(other);
                }
            }
            clique.sort_unstable();
            for (at, &first) in clique.iter().enumerate() {
                clique[at + 1..]
                    .iter()
                    .filter_map(|&second| self.leaps.binary_search(&(first, second)).ok())
                    .for_each(|leap| covered[leap] = true);
            }
            cliques.push(clique);
        }
        let is_lone = |&stand: &u32| near[stand as usize].is_empty() && self.lines[stand as usize].is_empty();
        (0..self.cells.len() as u32).filter(is_lone).for_each(|stand| cliques.push([stand]));
        Ok(cliques)
    }
}
