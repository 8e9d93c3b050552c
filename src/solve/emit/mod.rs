//! Each subject's constraints are built here, for every verb: count, list, sample, sequence and solve.
//! The tuned searches and symmetric counts take `Candidates` and `Layouts` directly, and shape their own systems.

mod auxiliary;
mod candidates;
mod colourings;
mod covers;
mod free;
mod kinds;
mod layouts;
mod lines;
mod memo;
pub mod totals;
mod windows;

pub use candidates::Candidates;
pub use colourings::{Role, RuleTables};
pub use free::free_cells;
pub use layouts::Layouts;
pub use windows::LARGE_TABLE;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::frontier::{System, Table};
use crate::engine::linear::chosen;
use crate::engine::transfer::{Extras, Network};
use crate::model::{
    Board, Cell, Control, Count, Each, Error, Grouping, Groups, Phrase, Result, Sizes, Solution, Subject, Symmetry,
    Total, counted, phrase,
};
use colourings::SystemBuilder;
use covers::Covers;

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
    /// For a network, in which diagrams and tests stay as they are.
    pub sweep: Option<Sweep>,
}

/// How a network will be swept.
#[derive(Clone, Copy)]
pub struct Sweep {
    /// By columns.
    pub sideways: bool,
    /// Whether the board stands for a strip of any length.
    pub is_strip: bool,
}

impl Sweep {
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
}

pub struct Model<'a> {
    pub source: Source<'a>,
    pub system: System,
    /// Empty unless the form has a sweep.
    extras: Extras,
    pub meaning: Meaning,
    /// Each variable's cell, ascending. Tiles have none, and nor do the later variables that hold a rule's states.
    pub cells: Vec<Cell>,
}

impl<'a> Model<'a> {
    /// `rule_tables` keeps the tables of a colouring's rules from one board to the next.
    pub fn emit(source: Source<'a>, form: Form, rule_tables: &RuleTables, control: &Control) -> Result<Self> {
        let Source { subject, board, each } = source;
        board.checked_len()?;
        let mut colours = 0..2;
        let mut extras = Extras::default();
        let (mut system, meaning, cells) = match subject {
            Subject::Colourings(colourings) => {
                colours = form.colours.map_or(colourings.range(), |colours| 0..colours.into());
                let mut builder = SystemBuilder {
                    board,
                    colourings,
                    colours: colours.end as u8,
                    sweep: form.sweep,
                    tables: rule_tables,
                    control,
                    system: System::default(),
                    extras,
                    variable_of: Vec::new(),
                };
                builder.fill()?;
                extras = builder.extras;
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
            Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) => {
                let layouts = match form.by_rows {
                    true => Layouts::new(board, tiles, false, control)?,
                    false => Layouts::narrow(board, tiles, control)?,
                };
                let (system, starting) = layouts.system(|_| (subject.sizes() != Sizes::Any).into());
                (system, Meaning::Tiles(layouts, starting), Vec::new())
            }
        };
        let totals = totals::Emitter { board, cells: &cells, colours: colours.clone(), control };
        if !colours.is_empty() {
            totals.emit(each, &mut system)?;
        }
        if subject.is_up_to_renaming() && colours.end > 1 {
            // These two generate all renamings.
            let swap = |colour: u32| if colour < 2 { 1 - colour } else { colour };
            let turn = |colour: u32| (colour + 1) % colours.end;
            if let Some((scope, _)) = extras.tests.first() {
                Table::len(colours.len(), scope.len())?;
            }
            let diagrams: FxHashMap<_, _> = extras.diagrams.iter().map(|(_, own)| (Arc::as_ptr(own), own)).collect();
            for rename in [&swap as &dyn Fn(u32) -> u32, &turn] {
                let survives = system.survives_renaming(rename)
                    && diagrams.values().all(|diagram| diagram.survives_renaming(colours.len(), rename))
                    && totals.survive_renaming(each, rename)?;
                if !survives {
                    return Err(Error::input(phrase!("--up-to-renaming needs rules that treat all colours alike")));
                }
            }
        }
        if form.sweep.is_none() && subject.colourings().is_some() {
            auxiliary::add(&mut system, &std::mem::take(&mut extras), colours.end as usize, subject.total(), control)?;
        }
        let model = Self { source, system, extras, meaning, cells };
        if subject.is_up_to_renaming() {
            model.refuse_states(phrase!("--up-to-renaming, except in a plain count,"))?;
        }
        Ok(model)
    }

    /// The network of a form that has this sweep.
    pub fn network(
        source: Source,
        form: Form,
        sweep: Sweep,
        tables: &RuleTables,
        control: &Control,
    ) -> Result<Network> {
        let mut model = Model::emit(source, Form { sweep: Some(sweep), ..form }, tables, control)?;
        if source.subject.total() == Total::Any {
            model.system.drop_sizes();
        }
        let rows = if sweep.sideways { source.board.columns() } else { source.board.rows() } as usize;
        Network::new(&model.system, &model.extras, (rows, sweep.sideways), &mut tables.diagrams.borrow_mut(), control)
    }

    /// For what takes every variable of a colouring to be a cell.
    fn refuse_states(&self, what: Phrase) -> Result<()> {
        if matches!(self.meaning, Meaning::Colours) && self.system.len() > self.cells.len() {
            return Err(Error::input(phrase!(
                "{what} does not go with lines, orders, tallies or very large rules",
                what
            )));
        }
        Ok(())
    }

    /// The pieces that stand already, and so have no variable.
    pub fn fixed_pieces(&self) -> usize {
        if self.source.subject.piece().is_some() { self.source.board.fixed().len() } else { 0 }
    }

    pub fn describe_size(&self) -> Phrase {
        let System { nogoods, tables, items, automata, .. } = &self.system;
        let constraints = nogoods.len() + tables.len() + items.len() + automata.len();
        counted(self.system.len(), "variable") + phrase!(", ") + counted(constraints, "constraint")
    }

    /// The solution in which the variables have these values.
    pub fn solution(&self, values: &[u32]) -> Solution {
        let board = self.source.board;
        match &self.meaning {
            Meaning::Colours => {
                let mut values = values.iter();
                let colour = |cell| board.is_open(cell).then(|| values.next().map_or(0, |&value| value as u8));
                let colours: Vec<Option<u8>> = board.cells().map(colour).collect();
                Solution::Colours(colours.chunks(board.columns().max(1) as usize).map(<[_]>::to_vec).collect())
            }
            Meaning::Tiles(layouts, starting) => layouts.solution(Layouts::options(starting, values)),
            Meaning::Placed(_) | Meaning::Covering(_) => self.pieces(&chosen(values)),
        }
    }

    /// The fixed pieces, and those of these variables.
    pub fn pieces(&self, variables: &[u32]) -> Solution {
        let mut cells: Vec<Cell> = variables.iter().map(|&variable| self.cells[variable as usize]).collect();
        cells.extend(self.source.board.fixed().keys());
        cells.sort_unstable();
        Solution::Cells(cells)
    }

    /// The board's symmetries that keep the piece and the rules, the identity first, each with the
    /// images of the variables. Not for tiles.
    pub fn symmetries(&self) -> Result<Vec<(Symmetry, Vec<u32>)>> {
        self.refuse_states(phrase!("--distinct"))?;
        let Source { subject, board, .. } = self.source;
        let kept = |symmetry: Symmetry| {
            let image = |&cell: &Cell| self.cells.binary_search(&board.image(cell, symmetry)).ok().map(|at| at as u32);
            let images: Vec<u32> = self.cells.iter().map(image).collect::<Option<_>>()?;
            let keeps_piece = subject.piece().is_none_or(|piece| piece.is_kept_by(symmetry));
            (keeps_piece && self.system.survives_moving(&images)).then_some((symmetry, images))
        };
        Ok(board.symmetries().filter_map(kept).collect())
    }
}
