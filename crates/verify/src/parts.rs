//! The parts of a solution, so that any two solutions can be compared.

use std::collections::BTreeSet;

use qipan_model::{Cell, Name, Phrase, Solution, Step, ToPhrase, Vertex, phrase};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Cell(Cell),
    /// Those of a tile, or the two of a step, in order.
    Cells(Vec<Cell>),
    Line(Cell, Step),
    Pair(Name, Name),
    Vertex(Vertex),
    Option(u32),
    Colour(Cell, u8),
}

pub fn parts(solution: &Solution) -> BTreeSet<Part> {
    let sorted = |cells: &[Cell]| {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        Part::Cells(cells)
    };
    let pair = |from: &Name, to: &Name| Part::Pair(from.clone(), to.clone());
    match solution {
        Solution::Cells(cells) => cells.iter().copied().map(Part::Cell).collect(),
        Solution::Tiles(tiles) => tiles.iter().map(sorted).collect(),
        Solution::Routes(_) | Solution::Loops(_) => solution.steps().map(|step| sorted(&step)).collect(),
        Solution::Lines(lines) => lines.iter().map(|line| Part::Line(line.start, line.step)).collect(),
        Solution::Pairs(pairs) => pairs.iter().map(|(from, to)| pair(from, to)).collect(),
        Solution::Paths(paths) => {
            paths.iter().flat_map(|path| path.windows(2)).map(|arc| pair(&arc[0], &arc[1])).collect()
        }
        Solution::Vertices(vertices) => vertices.iter().cloned().map(Part::Vertex).collect(),
        Solution::Options(options) => options.iter().copied().map(Part::Option).collect(),
        Solution::Colours(rows) => {
            let cells = rows
                .iter()
                .zip(0..)
                .flat_map(|(colours, row)| colours.iter().zip((0..).map(move |column| Cell { row, column })));
            cells.filter_map(|(colour, cell)| Some(Part::Colour(cell, (*colour)?))).collect()
        }
    }
}

impl ToPhrase for Part {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Cell(cell) => Phrase::text(cell),
            Self::Cells(cells) => Phrase::text(cells.iter().map(Cell::to_string).collect::<String>()),
            Self::Line(cell, Step(0, _)) => phrase!("the row through {cell}", cell),
            Self::Line(cell, _) => phrase!("the column through {cell}", cell),
            Self::Pair(from, to) => Phrase::text(format!("{from} -> {to}")),
            Self::Vertex(vertex) => vertex.in_words(),
            Self::Option(option) => phrase!("option {number}", number = u64::from(*option) + 1),
            Self::Colour(cell, colour) => phrase!("{colour} at {cell}", colour, cell),
        }
    }
}
