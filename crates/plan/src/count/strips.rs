//! A count under plain rules on a full strip of one width, as one sweep that passes every length.

use num_bigint::BigUint;

use super::renamings::{Renaming, renamings};
use super::sizes::measure;
use crate::emit::{Form, Model, RuleTables, Source};
use qipan_graph::digraph::Partition;
use qipan_model::{Board, Colourings, Control, Count, Grouping, Result, Rule, Score, Sizes, Step, Subject, Wrap};
use qipan_solver::frontier::Measure;
use qipan_solver::frontier::sparse::Strip;
use qipan_solver::system::System;

/// The most cells in the shortest strip that has a middle.
const MAX_SAMPLE_CELLS: u64 = 20_000;

/// The count is a sum of multiples of products of components, divided by `divisor`.
pub struct Strips {
    /// The length from which the components apply.
    pub shortest: u64,
    pub terms: Vec<(BigUint, Vec<Strip>)>,
    pub divisor: BigUint,
    pub measure: Measure,
}

impl Strips {
    /// `sideways` says that the columns grow, not the rows. `None` if the question does not repeat along the strip.
    pub fn new(
        count: &Count,
        width: u64,
        sideways: bool,
        rule_tables: &RuleTables,
        control: &Control,
    ) -> Result<Option<Self>> {
        let is_plain = count.subject.colourings().is_none_or(Colourings::is_plain);
        if !is_plain || matches!(count.subject.sizes(), Sizes::BySize | Sizes::Minimum) {
            return Ok(None);
        }
        let wrap = count.board.wrap();
        // Only the totals of a line across the strip are the same at every length.
        let across = if sideways { Grouping::Column } else { Grouping::Row };
        let mut each = count.each.clone();
        for rule in &mut each {
            if std::mem::replace(&mut rule.groupings, vec![Grouping::Row]) != [across]
                || rule.reads_sides.contains(&true)
            {
                return Ok(None);
            }
        }
        let subject = if sideways { transposed(&count.subject) } else { count.subject.clone() };
        let Some(reach) =
            reach(&subject, width, wrap).filter(|_| wrap == Wrap::Flat || (wrap == Wrap::Cylinder && !sideways))
        else {
            return Ok(None);
        };
        let shortest = margin_for(reach);
        if width == 0 || shortest.saturating_mul(width) > MAX_SAMPLE_CELLS {
            return Ok(None);
        }
        let palettes = renamings(&subject, 1)?;
        let divisor = palettes.iter().map(|palette| &palette.times).sum();
        let measure = measure(subject.sizes(), 0);
        let mut terms = Vec::new();
        for Renaming { images, times } in palettes {
            let colours = subject.is_up_to_renaming().then_some(images.len() as u8);
            let sample = |extra: u64| {
                let board = Board::full(shortest + extra, width).wrapped(wrap);
                let source = Source { subject: &subject, board: &board, each: &each };
                Ok(Model::emit(source, Form { colours, by_rows: true, ..Form::default() }, rule_tables, control)?
                    .system)
            };
            let samples = (0..Strip::SAMPLES as u64).map(sample).collect::<Result<Vec<System>>>()?;
            let Some(components) = components(samples, width as u32, control)? else { return Ok(None) };
            terms.push((times, components));
        }
        Ok(Some(Self { shortest, terms, divisor, measure }))
    }

    /// The widest frontier.
    pub fn bits(&self) -> u32 {
        self.terms.iter().flat_map(|term| &term.1).map(Strip::bits).max().unwrap_or(0)
    }
}

/// Splits by column and row parity, so that the split is the same at every length.
fn components(samples: Vec<System>, width: u32, control: &Control) -> Result<Option<Vec<Strip>>> {
    if samples.iter().any(System::is_void) {
        return Ok(Strip::new(&samples, control)?.map(|strip| vec![strip]));
    }
    let class = |system: &System, variable: u32| {
        let site = system.variables[variable as usize].site.0;
        site.0 as u32 % 2 * width + site.1 as u32
    };
    let mut classes = Partition::new(2 * width as usize);
    for system in &samples {
        system.for_each_tie(|scope| classes.join(scope.iter().map(|&variable| class(system, variable))));
    }
    let (part_of, parts) = classes.numbered();
    let mut split = vec![Vec::new(); parts];
    for system in &samples {
        let own: Vec<u32> =
            (0..system.len() as u32).map(|variable| part_of[class(system, variable) as usize]).collect();
        for (samples, part) in split.iter_mut().zip(system.partitioned(parts, &own)) {
            samples.push(part);
        }
    }
    split.iter().map(|samples| Strip::new(samples, control)).collect()
}

/// How far from the ends a row must be to be swept as any other is.
///
/// Its steps depend on the rows within one reach above it, and two below. The rest allows for rows that take turns.
pub fn margin_for(reach: u64) -> u64 {
    reach.saturating_mul(3).saturating_add(4)
}

/// The most rows between cells that constrain each other, other than along a whole column.
pub fn reach(subject: &Subject, width: u64, wrap: Wrap) -> Option<u64> {
    let rows = |step: &Step| u64::from(step.0.unsigned_abs());
    match subject {
        Subject::Colourings(colourings) => {
            let of_tallies = colourings.tallies.iter().map(Score::reach);
            Some(colourings.rules.iter().map(Rule::reach).chain(of_tallies).max().unwrap_or(0))
        }
        // Two pieces may reach one cell from either side.
        Subject::Covers(piece, _) => {
            piece.rides().is_empty().then(|| 2 * piece.leaps().iter().map(rows).max().unwrap_or(0))
        }
        Subject::Placements(piece, _)
            if wrap != Wrap::Flat && piece.rides().iter().any(|step| step.0 != 0 && step.1 != 0) =>
        {
            None
        }
        Subject::Placements(piece, _) => {
            let ridden =
                piece.rides().iter().map(|step| rows(step).saturating_mul(if step.1 == 0 { 1 } else { width }));
            Some(piece.leaps().iter().map(rows).chain(ridden).max().unwrap_or(0))
        }
        Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) if tiles.is_limited() => None,
        Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) => tiles
            .shapes
            .iter()
            .flat_map(|shape| tiles.orientations(shape))
            .filter_map(|way| way.cells().last().map(rows))
            .max(),
    }
}

pub fn transposed(subject: &Subject) -> Subject {
    let mut subject = subject.clone();
    match &mut subject {
        Subject::Colourings(colourings) => {
            for rule in &mut colourings.rules {
                *rule = rule.transposed();
            }
            colourings.tallies.iter_mut().for_each(Score::transpose_steps);
        }
        Subject::Placements(piece, _) | Subject::Covers(piece, _) => *piece = piece.mapped(Step::transposed),
        Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) => {
            let ways = tiles.shapes.iter().flat_map(|shape| tiles.orientations(shape));
            tiles.shapes = ways.map(|way| way.mapped(Step::transposed)).collect();
            tiles.turn = false;
            tiles.flip = false;
        }
    }
    subject
}
