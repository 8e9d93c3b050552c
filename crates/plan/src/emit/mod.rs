//! Each subject's constraints are built here, for every verb: count, list, sample, sequence and solve.
//! The tuned searches and symmetric counts take `Candidates` and `Layouts` directly, and shape their own systems.

mod candidates;
mod colourings;
mod connected;
mod covers;
mod free;
pub mod joints;
mod kinds;
mod layouts;
mod lines;
mod memo;
mod owners;
pub mod packings;
pub mod routes;
mod sites;
pub mod totals;
mod windows;
mod words;

pub use candidates::Candidates;
pub use colourings::{Role, RuleTables};
pub use free::free_cells;
pub use kinds::Kind;
pub use layouts::Layouts;
pub use memo::Memo;
pub use windows::LARGE_TABLE;

use crate::models::RouteGraph;
use colourings::SystemBuilder;
use covers::Covers;
use qipan_model::{
    Board, Cell, Control, Count, Each, Error, Extent, Grouping, Groups, Phrase, Result, Sizes, Solution, Subject,
    Symmetry, Total, counted, phrase,
};
use qipan_solver::linear::chosen;
use qipan_solver::system::System;

/// What there is to emit.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub subject: &'a Subject,
    pub board: &'a Board,
    pub each: &'a [Each],
}

impl<'a> From<&'a Count> for Source<'a> {
    fn from(count: &'a Count) -> Self {
        Self { subject: &count.subject, board: &count.board, each: &count.each }
    }
}

/// A form of the system other than the usual one.
#[derive(Clone, Copy, Default)]
pub struct Form {
    /// Only this many of the colours.
    pub colours: Option<u8>,
    /// Tiles in reading order, though the board be wide.
    pub by_rows: bool,
    /// Pieces' attacks as cliques.
    pub cliques: bool,
    /// A rule against equal neighbours as one constraint, however large.
    pub whole_rules: bool,
    /// A rule against equal neighbours as a constraint on each pair, however small. That suits clause learning.
    pub by_pairs: bool,
    /// Each score as a test, which takes any numbers as colours.
    pub as_tests: bool,
    /// For a sweep of residuals, in which diagrams and tests stay as they are.
    pub sweep: Option<Direction>,
}

/// Which way a sweep of residuals goes.
#[derive(Clone, Copy)]
pub struct Direction {
    /// By columns.
    pub sideways: bool,
    /// Whether the board stands for a strip of any length.
    pub is_strip: bool,
}

impl Direction {
    /// Whether such a line runs the whole length of the sweep.
    pub fn is_along(self, grouping: Grouping) -> bool {
        grouping == Grouping::Board || grouping == if self.sideways { Grouping::Row } else { Grouping::Column }
    }
}

/// What the variables stand for.
pub enum Meaning {
    Colours,
    Placed(Candidates),
    /// With each item's cell.
    Covering(Vec<Cell>),
    /// With each variable's options.
    Tiles(Layouts, Groups<u32>),
    /// As `packings` lays them out, for tiles under rules on totals.
    Packed(Layouts),
    /// The variables of the steps follow those of the cells.
    Routes(RouteGraph),
}

pub struct Model<'a> {
    pub source: Source<'a>,
    pub system: System,
    pub sweep: Option<Direction>,
    pub meaning: Meaning,
    /// Each variable's cell, ascending. Tiles have none, and nor do the later variables that hold a rule's states.
    /// In a packing, these are the cells of the variables that follow the options.
    pub cells: Vec<Cell>,
}

impl<'a> Model<'a> {
    /// `rule_tables` keeps the tables of a colouring's rules from one board to the next.
    pub fn emit(source: Source<'a>, form: Form, rule_tables: &RuleTables, control: &Control) -> Result<Self> {
        let Source { subject, board, each } = source;
        board.checked_len()?;
        let mut colours = 0..2;
        let (mut system, meaning, cells) = match subject {
            Subject::Colourings(colourings) => {
                colours = form.colours.map_or(colourings.range(), |colours| 0..colours.into());
                let mut builder = SystemBuilder {
                    board,
                    colourings,
                    colours: colours.end as u8,
                    form,
                    tables: rule_tables,
                    control,
                    system: System::default(),
                    variable_of: Vec::new(),
                };
                builder.fill()?;
                (builder.system, Meaning::Colours, board.open_cells().collect())
            }
            Subject::Placements(piece, _) => {
                let candidates = Candidates::new(&*free_cells(board, piece)?, piece, None, control)?;
                let system =
                    if form.cliques { candidates.clique_system(control)? } else { candidates.system(control)? };
                let cells = candidates.cells.items().to_vec();
                (system, Meaning::Placed(candidates), cells)
            }
            Subject::Covers(piece, _) => {
                let Covers { candidates, targets, system } = Covers::new(board, piece, control)?;
                (system, Meaning::Covering(targets), candidates)
            }
            Subject::Routes(own, _) => {
                let graph = RouteGraph::new(board, own, control)?;
                let cells = graph.steps.cells.clone();
                (routes::system(&graph, own.many, board, form.sweep, control)?, Meaning::Routes(graph), cells)
            }
            Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) => {
                let layouts = Layouts::new(board, tiles, !form.by_rows, control)?;
                if !each.is_empty() {
                    let mut system = layouts.problem.to_binary_system(|item| layouts.site(item));
                    let may_be_bare = tiles.leaves_bare(layouts.cells.len());
                    let cells = packings::add_totals(&mut system, (board, &layouts), each, may_be_bare, control)?;
                    (system, Meaning::Packed(layouts), cells)
                } else {
                    let (system, starting) = layouts.system(|_| (subject.sizes() != Sizes::Any).into());
                    (system, Meaning::Tiles(layouts, starting), Vec::new())
                }
            }
        };
        let extent = subject.colourings().map_or(Extent::of_pieces(board), |own| Extent::new(board, own.colours));
        let totals =
            totals::Emitter { board, cells: &cells, first_variable: 0, colours: colours.clone(), extent, control };
        if !colours.is_empty() && subject.tiles().is_none() {
            totals.emit(each, &mut system)?;
            connected::emit(each, (board, &cells), colours.end, &mut system, control)?;
        }
        if subject.is_up_to_renaming() && colours.end > 1 {
            // These two generate all renamings.
            let swap = |colour: u32| if colour < 2 { 1 - colour } else { colour };
            let turn = |colour: u32| (colour + 1) % colours.end;
            for rename in [&swap as &dyn Fn(u32) -> u32, &turn] {
                let survives = system.survives_renaming(colours.len(), rename)?
                    && totals.survive_renaming(each, rename)?
                    && connected::survive_renaming(each, colours.clone());
                if !survives {
                    return Err(Error::input(phrase!("--up-to-renaming needs rules that treat all colours alike")));
                }
            }
        }
        if subject.total() == Total::Image {
            form.sweep.ok_or_else(|| Error::input(phrase!("--image takes no --algorithm or --distinct")))?;
            system.show_sizes()?;
        }
        if form.sweep.is_none() && subject.colourings().is_some() {
            system.tabulate(colours.end as usize, subject.total(), control)?;
        }
        for rule in each {
            words::emit(rule, &totals, &mut system)?;
            owners::emit(rule, &totals, &mut system)?;
        }
        if form.sweep.is_some() && subject.total() == Total::Any {
            system.drop_sizes();
        }
        Ok(Self { source, system, sweep: form.sweep, meaning, cells })
    }

    /// Whether it has variables for the states of rules, after those for the cells.
    pub fn has_states(&self) -> bool {
        matches!(self.meaning, Meaning::Colours) && self.system.len() > self.cells.len()
    }

    /// The pieces that stand already, and so have no variable.
    pub fn fixed_pieces(&self) -> usize {
        if self.source.subject.piece().is_some() { self.source.board.fixed().len() } else { 0 }
    }

    pub fn describe_size(&self) -> Phrase {
        let constraints = self.system.constraints().count();
        counted(self.system.len(), "variable") + phrase!(", ") + counted(constraints, "constraint")
    }

    /// The solution in which the variables have these values.
    pub fn solution(&self, values: &[u32]) -> Solution {
        match &self.meaning {
            Meaning::Colours => self.painted((0..).zip(values.iter().copied()).take(self.cells.len())),
            Meaning::Tiles(layouts, starting) => layouts.solution(Layouts::options(starting, values)),
            Meaning::Packed(layouts) => layouts.chosen(values),
            Meaning::Routes(graph) => graph.solution(&routes::edges(graph, values)),
            Meaning::Placed(_) | Meaning::Covering(_) => self.pieces(&chosen(values)),
        }
    }

    /// The colouring in which just these of the cells' variables have values.
    pub fn painted(&self, assignments: impl IntoIterator<Item = (u32, u32)>) -> Solution {
        let colour = |(variable, value): (u32, u32)| (self.cells[variable as usize], value as u8);
        self.source.board.painted(assignments.into_iter().map(colour))
    }

    /// The fixed pieces, and those of these variables.
    pub fn pieces(&self, variables: &[u32]) -> Solution {
        let mut cells: Vec<Cell> = variables.iter().map(|&variable| self.cells[variable as usize]).collect();
        cells.extend(self.source.board.fixed().keys());
        cells.sort_unstable();
        Solution::Cells(cells)
    }

    /// The board's symmetries that keep the piece and the rules, the identity first, each with the
    /// images of the variables. Not for tiles with no rule on totals.
    pub fn symmetries(&self, control: &Control) -> Result<Vec<(Symmetry, Vec<u32>)>> {
        let Source { subject, board, each } = self.source;
        if self.has_states() {
            // States have no mirror images, so the rules are compared before they get any.
            let form = Form { sweep: Some(Direction { sideways: false, is_strip: false }), ..Form::default() };
            return Model::emit(self.source, form, &RuleTables::default(), control)?.symmetries(control);
        }
        // Each symmetry, with the images of the variables that come before the cells'.
        let candidates = match &self.meaning {
            Meaning::Packed(layouts) => layouts.symmetries(board),
            _ => {
                let pieces = || Each::connected_colours(each).map(|(piece, _)| piece).chain(subject.piece());
                let keeps_pieces = |&symmetry: &Symmetry| pieces().all(|piece| piece.is_kept_by(symmetry));
                board.symmetries().filter(keeps_pieces).map(|symmetry| (symmetry, Vec::new())).collect()
            }
        };
        let mut kept = Vec::new();
        for (symmetry, mut images) in candidates {
            let first = images.len();
            let image =
                |&cell: &Cell| Some((first + self.cells.binary_search(&board.image(cell, symmetry)).ok()?) as u32);
            let Some(of_cells) = self.cells.iter().map(image).collect::<Option<Vec<u32>>>() else { continue };
            images.extend(of_cells);
            if let (Meaning::Routes(graph), Some(own)) = (&self.meaning, subject.routes()) {
                let Some(of_steps) = routes::images(graph, own, board, symmetry) else { continue };
                images.extend(of_steps);
            }
            if self.system.survives_moving(&images, control)? {
                kept.push((symmetry, images));
            }
        }
        Ok(kept)
    }
}
