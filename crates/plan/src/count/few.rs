//! A few pieces on a large board: by clusters for leapers, and by a search on bit sets for any piece.

use std::collections::BTreeSet;

use super::counting::{Counting, average};
use super::planner::Planner;
use crate::emit::{Candidates, free_cells};
use qipan_model::{
    Board, Cell, Control, Groups, Options, Phrase, Piece, Recipe, Result, Sizes, Step, Subject, Symmetry, Tally,
    Terrain, Wrap, phrase,
};
use qipan_solver::few::bit_sets::{self, BitSets};
use qipan_solver::few::clusters::{self, Clusters};
use qipan_solver::job::{Cost, Monitor, Whole, identity};

/// For so few leapers, clusters always win.
const ALWAYS_BY_CLUSTERS: usize = 3;
/// Holes or a quarter turn may leave a vertex for every so many cells. A larger board is not tried.
const CELLS_PER_VERTEX: u128 = 4;

/// A way to count the placements that one symmetry keeps.
enum Method {
    Clusters(Clusters),
    BitSets(BitSets),
    /// One or two pieces: all the choices less those that attack.
    Pairs(u128),
}

struct Few<'a> {
    board: &'a Board,
    piece: &'a Piece,
    /// Beside the fixed ones.
    pieces: usize,
    options: &'a Options,
    control: &'a Control,
}

pub fn plan(Planner { count, options, control, .. }: Planner) -> Result<Option<Counting>> {
    let (Subject::Placements(piece, Sizes::Exactly(pieces)), []) = (&count.subject, &count.each[..]) else {
        return Ok(None);
    };
    let board = &count.board;
    let pieces = pieces.saturating_sub(board.fixed().len() as u64);
    let fills_lines = piece.rides().contains(&Step::ROW) && pieces >= board.rows().min(board.columns());
    if !(1..=bit_sets::MAX_SIZE as u64).contains(&pieces) || fills_lines || board.area() == 0 {
        return Ok(None);
    }
    let few = Few { board, piece, pieces: pieces as usize, options, control };
    let mut symmetries = vec![None];
    if count.distinct {
        board.checked_len()?;
        symmetries.extend(few.group().into_iter().skip(1).map(Some));
    }
    let mut counting = Counting::new(phrase!("sets of a few cells, of which no two attack"));
    let mut terms = Vec::new();
    for &symmetry in &symmetries {
        let priced = few.methods(symmetry)?.into_iter().map(|method| (method.cost(), method));
        let Some((cost, method)) = priced.min_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds)) else { return Ok(None) };
        if symmetry.is_none() {
            counting.notes.push(method.describe());
        }
        let identity = method.identity();
        terms.push(Recipe::Part(counting.job.add(Whole {
            identity,
            cost,
            run: move |monitor: &Monitor| method.count(monitor),
        })));
    }
    Ok(Some(counting.with_recipe(average(terms, &symmetries.len().into()), count.modulus)))
}

impl Method {
    fn cost(&self) -> Cost {
        match self {
            Self::Clusters(clusters) => clusters.cost(),
            Self::BitSets(sets) => sets.cost(),
            Self::Pairs(_) => Cost::default(),
        }
    }

    fn describe(&self) -> Phrase {
        match self {
            Self::Clusters(_) => phrase!("inclusion and exclusion over clusters of pieces that attack each other"),
            Self::BitSets(_) => {
                phrase!("a search on bit sets, which counts the last piece's cells without visiting them")
            }
            Self::Pairs(_) => phrase!("all the choices of cells, less the pairs that attack"),
        }
    }

    fn identity(&self) -> String {
        match self {
            Self::Clusters(clusters) => identity(&("clusters", clusters)),
            Self::BitSets(sets) => identity(&("bit sets", sets)),
            Self::Pairs(count) => format!("pairs {count}"),
        }
    }

    fn count(&self, monitor: &Monitor) -> Result<Tally> {
        Ok(vec![match self {
            Self::Clusters(clusters) => clusters.count(monitor)?,
            Self::BitSets(sets) => sets.count(monitor)?.into(),
            Self::Pairs(count) => (*count).into(),
        }])
    }
}

impl Few<'_> {
    fn group(&self) -> Vec<Symmetry> {
        self.board.symmetries().filter(|&symmetry| self.piece.is_kept_by(symmetry)).collect()
    }

    /// Those that apply to the placements that a symmetry keeps, or to all.
    fn methods(&self, symmetry: Option<Symmetry>) -> Result<Vec<Method>> {
        let mut methods = Vec::new();
        let has_clusters = symmetry.is_none() && self.piece.rides().is_empty() && self.pieces <= clusters::MAX_SIZE;
        if has_clusters {
            methods.push(Method::Clusters(self.clusters()?));
        }
        let has_pairs = symmetry.is_none() && !has_clusters && self.pieces <= 2 && self.lines_cross_once();
        let is_one_for_one = symmetry.is_none() && self.board.fixed().is_empty();
        let most_cells = bit_sets::MAX_VERTICES as u128 * if is_one_for_one { 1 } else { CELLS_PER_VERTEX };
        let may_fit = self.board.area() <= CELLS_PER_VERTEX * bit_sets::MAX_VERTICES as u128
            && self.board.tally(Terrain::Open) <= most_cells;
        let clusters_suffice = has_clusters && self.pieces <= ALWAYS_BY_CLUSTERS;
        let wants_bit_sets = may_fit && !clusters_suffice;
        if has_pairs || wants_bit_sets {
            self.board.checked_len()?;
            let candidates =
                Candidates::new(&*free_cells(self.board, self.piece)?, self.piece, symmetry, self.control)?;
            if has_pairs {
                methods.push(Method::Pairs(self.pairs(&candidates)));
            } else if candidates.cells.len() <= bit_sets::MAX_VERTICES {
                methods.push(Method::BitSets(self.bit_sets(&candidates, symmetry.is_none() && self.options.symmetry)));
            }
        }
        Ok(methods)
    }

    fn lines_cross_once(&self) -> bool {
        let rides = self.piece.rides();
        let is_parallel = |a: &Step, b: &Step| i64::from(a.0) * i64::from(b.1) == i64::from(a.1) * i64::from(b.0);
        self.board.is_flat_square() && rides.iter().all(|a| rides.iter().all(|b| a == b || !is_parallel(a, b)))
    }

    fn pairs(&self, candidates: &Candidates) -> u128 {
        if self.pieces == 1 {
            return candidates.cells.len() as u128;
        }
        let among = |cells: usize| num_integer::binomial(cells as u128, 2);
        let on_lines: u128 =
            candidates.lines.transposed(candidates.line_count).iter().map(|line| among(line.len())).sum();
        let shares_no_line = |&&(a, b): &&(u32, u32)| {
            candidates.lines[a as usize].iter().all(|line| !candidates.lines[b as usize].contains(line))
        };
        among(candidates.cells.len()) - on_lines - candidates.leaps.iter().filter(shares_no_line).count() as u128
    }

    /// With `by_orbits`, each candidate must be one cell.
    fn bit_sets(&self, candidates: &Candidates, by_orbits: bool) -> BitSets {
        let mut cliques = candidates.lines.transposed(candidates.line_count);
        for &(a, b) in &candidates.leaps {
            cliques.push([a, b]);
        }
        let group = if by_orbits { self.group() } else { Vec::new() };
        let cells = candidates.cells.items();
        let mut orbits = Groups::default();
        for candidate in 0..candidates.cells.len() {
            let images = group
                .iter()
                .filter_map(|&symmetry| cells.binary_search(&self.board.image(cells[candidate], symmetry)).ok());
            let orbit: BTreeSet<usize> = images.chain([candidate]).collect();
            if orbit.first() == Some(&candidate) {
                orbits.push(orbit.into_iter().map(|candidate| candidate as u32));
            }
        }
        BitSets {
            cliques,
            // An orbit that is cut short here is still far too large to be chosen.
            weights: candidates.cells.iter().map(|cells| cells.len().min(u8::MAX.into()) as u8).collect(),
            orbits,
            size: self.pieces,
        }
    }

    /// A cluster stays within some reach of its root. So a full board's middle rows are all alike, and one can
    /// stand for the rest; and so can one column.
    fn clusters(&self) -> Result<Clusters> {
        let Self { board, piece, .. } = *self;
        let reach = |length: fn(Step) -> i32| {
            let longest = piece.all_leaps().map(length).max().unwrap_or(0) as u64;
            if board.is_full() { longest * (self.pieces as u64 - 1).max(1) } else { u64::MAX }
        };
        let rows = Shortened::new(board.rows(), reach(|leap| leap.0), board.wrap() == Wrap::Torus);
        let columns = Shortened::new(board.columns(), reach(|leap| leap.1), board.wrap() != Wrap::Flat);
        let small = Board::full(rows.kept, columns.kept).wrapped(board.wrap());
        let board = if board.is_full() { &small } else { board };
        board.checked_len()?;
        let candidates = Candidates::new(&*free_cells(board, piece)?, piece, None, self.control)?;
        let loops = (0..candidates.cells.len() as u32).map(|candidate| (candidate, candidate));
        let arcs = candidates.leaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).chain(loops);
        let times = |cell: &Cell| u128::from(rows.times(cell.row)) * u128::from(columns.times(cell.column));
        let roots = (0..).zip(candidates.cells.items().iter().map(times)).filter(|&(_, times)| times > 0).collect();
        Ok(Clusters { near: Groups::gather(candidates.cells.len(), arcs), roots, size: self.pieces })
    }
}

/// A side of the board, less the lines that are like the middle one.
struct Shortened {
    whole: u64,
    kept: u64,
    /// Whether every line is like the middle one.
    is_uniform: bool,
}

impl Shortened {
    fn new(whole: u64, reach: u64, is_joined: bool) -> Self {
        let kept = whole.min(reach.saturating_mul(2).saturating_add(1));
        Self { whole, kept, is_uniform: is_joined && reach < u64::MAX }
    }

    /// How many lines of the whole side this one stands for.
    fn times(&self, line: u32) -> u64 {
        match (u64::from(line) == self.kept / 2, self.is_uniform) {
            (true, true) => self.whole,
            (true, false) => self.whole - self.kept + 1,
            (false, true) => 0,
            (false, false) => 1,
        }
    }
}
