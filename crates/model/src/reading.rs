//! How a file was understood, so that an answer can say so.

use crate::{Board, Costs, ExactCover, Phrase, Question, counted, phrase};

/// Skipped lines are named up to this many, and counted beyond.
const NAMED_LINES: usize = 5;

/// The parts of a file that are no part of the question.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skipped {
    /// Titles, notes and comments.
    lines: usize,
    /// The numbers of the first few of those, ascending.
    first_lines: [usize; NAMED_LINES],
    /// Columns that hold no cost, label or vertex.
    pub columns: usize,
    /// The rows and the columns of totals.
    pub totals: [usize; 2],
}

impl Skipped {
    /// Lines may be added in any order.
    pub fn add_line(&mut self, number: usize) {
        let named = self.lines.min(NAMED_LINES);
        let place = self.first_lines[..named].partition_point(|&earlier| earlier < number);
        if place < NAMED_LINES {
            self.first_lines[place..].rotate_right(1);
            self.first_lines[place] = number;
        }
        self.lines += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.phrases().is_empty()
    }

    /// Each part in a few words.
    pub fn phrases(&self) -> Vec<Phrase> {
        let named = self.first_lines.iter().take(self.lines).map(Phrase::text);
        let numbers = Phrase::joined(named, &Phrase::text(", "));
        let lines = match self.lines {
            0 => None,
            1 => Some(phrase!("line {numbers}", numbers)),
            2..=NAMED_LINES => Some(phrase!("lines {numbers}", numbers)),
            _ => Some(phrase!("lines {numbers} and {more} more", numbers, more = self.lines - NAMED_LINES)),
        };
        let columns = (self.columns > 0).then(|| counted(self.columns, "other column"));
        let totals = self.totals.into_iter().zip(["row", "column"]).filter(|(amount, _)| *amount > 0);
        let totals = totals.map(|(amount, noun)| phrase!("{lines} of totals", lines = counted(amount, noun)));
        lines.into_iter().chain(columns).chain(totals).collect()
    }
}

/// How a file of costs was understood.
#[derive(Clone, Copy, Debug, Default)]
pub struct CostReading {
    pub layout: CostLayout,
    pub skipped: Skipped,
    /// The first pair whose repeated entries were added up.
    pub summed: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum CostLayout {
    /// From a program, or from a format that leaves nothing to decide.
    #[default]
    Plain,
    /// A table with a cell for each pair.
    Matrix {
        /// The file's column that labels the rows, counted from 0.
        label_column: Option<usize>,
    },
    /// A table with a line for each pair.
    Pairs { header: bool },
}

/// How an edge list was understood.
#[derive(Clone, Copy, Debug, Default)]
pub struct GraphReading {
    pub first_line: FirstLine,
    pub skipped: Skipped,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FirstLine {
    #[default]
    Edge,
    Header,
    Sizes,
}

impl Question {
    /// Its matrix, or its cells' weights.
    #[doc(hidden)]
    pub fn costs(&self) -> Option<&Costs> {
        match self {
            Self::Assign(assign) => Some(&assign.costs),
            Self::Place(place) => place.weights.as_ref(),
            Self::Tile(tile) => tile.weights.as_ref(),
            Self::Route(route) => route.weights.as_ref(),
            _ => None,
        }
    }

    /// A sentence for each of its files of which something was skipped.
    #[doc(hidden)]
    pub fn skipped(&self) -> Vec<Phrase> {
        let graph = if let Self::Graph(_, graph) = self {
            Some(graph)
        } else {
            self.board().and_then(Board::network).map(|own| own.graph())
        };
        let files = [
            (phrase!("the board's file"), self.board().map(Board::skipped)),
            (phrase!("the table"), self.costs().map(|costs| costs.reading().skipped)),
            (phrase!("the graph's file"), graph.map(|graph| graph.reading().skipped)),
        ];
        let sentence = |(file, skipped): (Phrase, Option<Skipped>)| {
            let parts = Some(skipped?.phrases()).filter(|parts| !parts.is_empty())?;
            Some(phrase!("Skipped in {file}: {parts}.", file, parts = Phrase::joined(parts, &Phrase::text("; "))))
        };
        files.into_iter().filter_map(sentence).collect()
    }

    /// What a format's own rules did with the input, where its author may not expect it.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<Phrase> {
        let of_problem = if let Self::ExactCover(problem) = self { problem.warning() } else { None };
        self.costs().and_then(Costs::warning).into_iter().chain(of_problem).collect()
    }
}

impl Costs {
    #[doc(hidden)]
    pub fn warning(&self) -> Option<Phrase> {
        let (row, column) = self.reading().summed?;
        Some(phrase!(
            "row {row}, column {column} is listed more than once; repeated entries were added up",
            row = row + 1,
            column = column + 1
        ))
    }
}

impl ExactCover {
    #[doc(hidden)]
    pub fn warning(&self) -> Option<Phrase> {
        let has_primary = |option: &[(u32, u32)]| option.iter().any(|&(item, _)| (item as usize) < self.primary);
        let mut unusable = self.options.iter().zip(1..).filter(|(option, _)| !has_primary(option));
        let (_, first): (_, usize) = unusable.next()?;
        Some(phrase!(
            "{options} with no primary item cannot be chosen, the first being option {first}",
            options = counted(1 + unusable.count(), "option"),
            first
        ))
    }
}
