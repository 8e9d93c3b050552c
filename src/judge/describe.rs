//! A problem's input and output formats in words.

use super::Judge;
use super::case::{Framing, Layout, Size};
use crate::model::{Control, Result, Terrain};

impl Judge {
    /// The problem, its input and output formats, and an example of each.
    ///
    /// # Errors
    /// If the example is stopped, or is past the budget.
    pub fn describe(&self, control: &Control) -> Result<String> {
        let framing = match self.framing {
            Framing::Single => "One case",
            Framing::Counted => "The number of cases, then each case",
            Framing::UntilEnd if self.may_have_one_case => "One case, or several until the input ends",
            Framing::UntilEnd => "Cases until the input ends",
            Framing::UntilZero => "Cases until a size of 0",
        };
        let limits = match (self.layout.size(), self.most) {
            (Size::Fixed(_), _) => String::new(),
            (Size::Square, (most, _)) => format!(" N is at most {most}."),
            (Size::RowsAndColumns, (rows, columns)) => format!(" R is at most {rows}, and C at most {columns}."),
        };
        let example = self.generate_one(2, 3);
        let indented = |text: &str| text.lines().map(|line| format!("  {line}\n")).collect::<String>();
        Ok(format!(
            "{}: qipan {}\n\nInput: {framing}: {}.{limits}\nOutput, for each case: {}.\n\nExample input:\n{}Its output:\n{}",
            self.name,
            self.command,
            self.layout.words(),
            self.output,
            indented(&example),
            indented(&self.solve(&example, control)?),
        ))
    }
}

impl Layout {
    fn words(self) -> String {
        let (size, board) = match self.size() {
            Size::RowsAndColumns => ("R C, then ", "R rows of C".into()),
            Size::Square => ("N, then ", "N rows of N".into()),
            Size::Fixed(side) => ("", format!("{side} rows of {side}")),
        };
        match self {
            Self::Grid(_, symbols, terrains) => {
                let meanings = symbols.chars().zip(terrains).map(|(symbol, &own)| format!("{symbol} is {}", noun(own)));
                format!("{size}{board} symbols, where {}", meanings.collect::<Vec<_>>().join(", "))
            }
            Self::Cells { terrains: [_, listed], column_first, .. } => format!(
                "{size}K, then K lines \"{}\", counted from 1; each of these cells, and no other, is {}",
                if column_first { "column row" } else { "row column" },
                noun(listed)
            ),
            Self::Matrix(_, least, most) => format!("{size}{board} integers from {least} to {most}"),
            Self::Dag { .. } => "N vertices, then M, then M arcs \"from to\", counted from 1, with no cycle".into(),
            Self::Bipartite => {
                "R left and C right vertices, then M, then M edges \"left right\", counted from 0".into()
            }
            Self::Numbers(_, Some(_)) => format!("{size}K; the board has {board} cells"),
            Self::Numbers(_, None) => format!("{}; the board has {board} cells", size.trim_end_matches(", then ")),
        }
    }
}

fn noun(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Open => "open",
        Terrain::Hole => "a hole",
        Terrain::Wall => "a wall",
    }
}
