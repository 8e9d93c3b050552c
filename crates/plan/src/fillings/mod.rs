//! A puzzle's solutions one at a time, by clause learning: a colouring, which tiles or paths may have to make.

mod paths;
mod tiles;

use std::ops::ControlFlow;

pub use tiles::Tiles;

use crate::emit::{Form, Model, RuleTables, Source};
use crate::named_colours;
use paths::Paths;
use qipan_model::{Colour, Control, Question, Result, Subject};
use qipan_solver::clauses::Clauses;
use qipan_solver::random::Random;
use qipan_solver::system::System;

/// What the cells that are not colour 0 must make.
#[derive(Clone, Copy)]
pub enum Figures<'a> {
    Anything,
    Tiles(&'a Tiles),
    /// A path between each two equal clues. The board has a cell for each step, between those of the grid.
    Paths,
}

/// A solution, or what all solutions share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filling {
    /// For each of the board's cells in reading order, unless it is closed or unknown.
    pub colours: Vec<Option<u8>>,
    /// The places of the tiles that are laid.
    pub tiles: Vec<u32>,
}

pub struct Fillings {
    clauses: Clauses,
    /// Set while `clauses` have only the tight paths.
    slack: Option<Slack>,
    /// The index on the board of each of the first variables.
    indices: Vec<usize>,
    board_len: usize,
    /// The variables of the tiles.
    tiles: std::ops::Range<u32>,
    shows_tiles: bool,
}

/// What is needed to go on from the tight paths to all.
struct Slack {
    /// With the nogoods of all that has been excluded.
    system: System,
    /// The variables of the grid's cells.
    cells: Vec<u32>,
    /// Whether each solution that has been excluded fills the grid. Then there are none but the tight ones.
    is_filled: bool,
}

impl Fillings {
    /// With a seed, solutions come in an order that depends on it.
    pub fn new(colour: &Colour, figures: Figures, seed: Option<u64>, control: &Control) -> Result<Self> {
        let question = Question::Colour(colour.clone());
        question.validate()?;
        named_colours::check(&question)?;
        let Colour { colourings, board, each, .. } = colour;
        let source = Source { subject: &Subject::Colourings(colourings.clone()), board, each };
        let form = Form { by_pairs: true, ..Form::default() };
        let Model { mut system, cells, .. } = Model::emit(source, form, &RuleTables::default(), control)?;
        let mut tiles = system.len() as u32..system.len() as u32;
        let mut slack = None;
        match figures {
            Figures::Anything => {}
            Figures::Tiles(own) => {
                tiles::add(&mut system, board, &cells, own, control)?;
                tiles.end = system.len() as u32;
            }
            Figures::Paths => {
                // A further rule could hold only of paths that are not tight.
                let may_be_tight = system.constraints().next().is_none() && seed.is_none();
                let paths = Paths::add(&mut system, board, &cells, control)?;
                if may_be_tight {
                    slack = Some(Slack { system: system.clone(), cells: paths.cell_variables(), is_filled: true });
                    paths.tighten(&mut system);
                }
            }
        }
        Ok(Self {
            clauses: Clauses::with_chance(&system, seed.map(Random::new), control)?,
            slack,
            indices: cells.iter().map(|&cell| board.index(cell)).collect(),
            board_len: board.len(),
            tiles,
            shows_tiles: matches!(figures, Figures::Tiles(tiles) if tiles.are_shown),
        })
    }

    /// A solution that has not been given or excluded yet.
    pub fn another(&mut self, control: &Control) -> Result<Option<Filling>> {
        let mut found = None;
        self.clauses.search_to_end(control, |_, values| {
            found = Some(values);
            ControlFlow::Break(())
        })?;
        if let Some(slack) = self.slack.take_if(|slack| found.is_none() && !slack.is_filled) {
            self.clauses = Clauses::new(&slack.system, control)?;
            return self.another(control);
        }
        let filling = found.map(|values| self.filling(&values));
        filling.iter().for_each(|filling| self.exclude(filling));
        Ok(filling)
    }

    /// With a seed: a solution that has all of `kept`, unless none is found within so many conflicts.
    pub fn draw(mut self, kept: Option<&Filling>, conflicts: u64, control: &Control) -> Result<Option<Filling>> {
        for assignment in kept.map(|kept| self.assignments(kept, true)).unwrap_or_default() {
            self.clauses.require(assignment);
        }
        let mut found = None;
        self.clauses.search(conflicts, control, |_, values| {
            found = Some(values);
            ControlFlow::Break(())
        })?;
        Ok(found.map(|values| self.filling(&values)))
    }

    /// Rules out every solution that has all of this.
    pub fn exclude(&mut self, filling: &Filling) {
        let mut nogood = self.assignments(filling, self.shows_tiles);
        self.clauses.forbid(nogood.iter().copied());
        if let Some(slack) = &mut self.slack {
            slack.is_filled &= slack.cells.iter().all(|&cell| filling.colours[self.indices[cell as usize]] == Some(1));
            slack.is_filled &= nogood.len() == self.indices.len();
            slack.system.forbid(&mut nogood);
        }
    }

    /// Cuts `shared` down to what the remaining solutions all have too. It leaves none remaining.
    pub fn narrow(&mut self, shared: &mut Filling, control: &Control) -> Result<()> {
        self.exclude(shared);
        while let Some(other) = self.another(control)? {
            shared.keep_shared(&other);
            self.exclude(shared);
        }
        Ok(())
    }

    fn assignments(&self, filling: &Filling, with_tiles: bool) -> Vec<(u32, u32)> {
        let colour = |(&index, variable): (&usize, u32)| Some((variable, filling.colours[index]?.into()));
        let tiles = filling.tiles.iter().filter(|_| with_tiles).map(|tile| (self.tiles.start + tile, 1));
        self.indices.iter().zip(0..).filter_map(colour).chain(tiles).collect()
    }

    fn filling(&self, values: &[u32]) -> Filling {
        let mut colours = vec![None; self.board_len];
        for (&index, &value) in self.indices.iter().zip(values) {
            colours[index] = Some(value as u8);
        }
        let laid = self.tiles.clone().filter(|&variable| values[variable as usize] == 1);
        Filling { colours, tiles: laid.map(|variable| variable - self.tiles.start).collect() }
    }
}

impl Filling {
    pub fn keep_shared(&mut self, other: &Self) {
        for (own, its) in self.colours.iter_mut().zip(&other.colours) {
            *own = own.filter(|_| own == its);
        }
        self.tiles.retain(|tile| other.tiles.binary_search(tile).is_ok());
    }
}
