//! The solutions that follow an output, written and read back.

use crate::case::{Body, Case, Layout, Size};
use crate::command::Command;
use crate::tokens::Tokens;
use qipan_format::{Source, Task};
use qipan_model::{Answer, Cell, Groups, Name, Phrase, Result, Segment, Solution, Step, Terrain, TileSet, phrase};

/// The left and right halves of a domino, and the upper and lower halves.
const HALVES: [char; 4] = ['>', '<', 'v', '^'];

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Witness {
    Cells,
    Lines,
    Dominoes,
    Pairs,
    Permutation,
}

impl Witness {
    pub fn words(self) -> &'static str {
        match self {
            Self::Cells => "\"row column\" for each piece",
            Self::Lines => "\"1 row\" or \"2 column\" for each line",
            Self::Dominoes => "the board with each domino drawn as >< or as v above ^",
            Self::Pairs => "the two vertices of each pair",
            Self::Permutation => "each row's column",
        }
    }

    /// What it needs, if the problem is not of that kind.
    pub fn misfit(self, command: &Command, layout: &Layout) -> Option<Phrase> {
        let request = &command.request;
        let is_plain = !command.has_weights && request.wrap.is_none();
        let (fits, needs) = match self {
            Self::Cells => (
                matches!(request.task, Task::Place | Task::Cover) && !command.has_weights,
                phrase!("cells needs place or cover with a piece, and no weights"),
            ),
            Self::Lines => {
                let has_walls = layout.meanings.iter().any(|meaning| meaning.0 == Terrain::Wall);
                (
                    request.task == Task::CoverLines && is_plain && !has_walls,
                    phrase!("lines needs cover lines, on a flat board with no walls"),
                )
            }
            Self::Dominoes => {
                let is_dominoes = |names: &str| names.parse().is_ok_and(|tiles: TileSet| tiles.is_dominoes());
                let has_dominoes = matches!(&request.shapes, Some(Source::Spelt(names)) if is_dominoes(names));
                let is_drawable =
                    matches!(layout.body, Body::Grid { .. }) && !layout.symbols.iter().any(|own| HALVES.contains(own));
                (
                    request.task == Task::Tile && has_dominoes && is_plain && is_drawable,
                    phrase!(
                        "dominoes needs tile domino with input = \"grid\", no weights, no wrap, and none of the symbols ><v^"
                    ),
                )
            }
            Self::Pairs => (request.goal.as_deref() == Some("match"), phrase!("pairs needs graph match")),
            Self::Permutation => {
                let has_capacities = request.row_capacity.is_some() || request.column_capacity.is_some();
                let is_full = !(request.any_size || request.cost_limit.is_some() || has_capacities);
                (
                    request.task == Task::Assign && is_full && layout.size() == Size::Square,
                    phrase!("permutation needs a plain assign, with side in the header"),
                )
            }
        };
        (!fits).then_some(needs)
    }

    /// Each line starts with its line break.
    pub fn write(self, layout: &Layout, case: &Case, answer: &Answer) -> String {
        let numbered = |index: u32| i64::from(index) + layout.first;
        let named = |name: &Name| if let Name::Index(index) = name { numbered(*index) } else { 0 };
        let line = |line: &Segment| match line.step == Step::ROW {
            true => format!("\n1 {}", numbered(line.start.row)),
            false => format!("\n2 {}", numbered(line.start.column)),
        };
        match (self, &answer.solution) {
            (_, Some(Solution::Cells(cells))) => {
                cells.iter().map(|cell| format!("\n{} {}", numbered(cell.row), numbered(cell.column))).collect()
            }
            (_, Some(Solution::Lines(lines))) => lines.iter().map(line).collect(),
            (_, Some(Solution::Tiles(tiles))) => write_dominoes(layout, case, tiles),
            (Self::Permutation, Some(Solution::Pairs(pairs))) => {
                let columns: Vec<String> = pairs.iter().map(|pair| named(&pair.1).to_string()).collect();
                format!("\n{}", columns.join(" "))
            }
            (_, Some(Solution::Pairs(pairs))) => {
                pairs.iter().map(|(left, right)| format!("\n{} {}", named(left), named(right))).collect()
            }
            _ => String::new(),
        }
    }

    /// The claimed value, and the solution after it.
    pub fn read(self, layout: &Layout, case: &Case, tokens: &mut Tokens) -> Result<(i64, Solution)> {
        let least = if matches!(self, Self::Permutation) { i64::MIN } else { 0 };
        let claim = tokens.number(least..=i64::MAX)?;
        let Case { rows, columns, .. } = *case;
        let indices = |(left, right): (u32, u32)| (Name::Index(left), Name::Index(right));
        let solution = match self {
            Self::Cells => {
                let cell = |_| tokens.pair(layout.first, rows, columns).map(Cell::from);
                Solution::Cells((0..claim).map(cell).collect::<Result<_>>()?)
            }
            Self::Lines => Solution::Lines((0..claim).map(|_| read_line(layout, case, tokens)).collect::<Result<_>>()?),
            Self::Dominoes => Solution::Tiles(read_dominoes(layout, case, tokens)?),
            Self::Pairs => {
                let pair = |_| tokens.pair(layout.first, rows, columns).map(indices);
                Solution::Pairs((0..claim).map(pair).collect::<Result<_>>()?)
            }
            Self::Permutation => {
                let pair = |row| Ok(indices((row, tokens.index(layout.first, columns)?)));
                Solution::Pairs((0..rows as u32).map(pair).collect::<Result<_>>()?)
            }
        };
        Ok((claim, solution))
    }
}

fn read_line(layout: &Layout, case: &Case, tokens: &mut Tokens) -> Result<Segment> {
    Ok(if tokens.number(1..=2)? == 1 {
        let start = (tokens.index(layout.first, case.rows)?, 0).into();
        Segment { start, step: Step::ROW, length: case.columns as u32 }
    } else {
        let start = (0, tokens.index(layout.first, case.columns)?).into();
        Segment { start, step: Step::COLUMN, length: case.rows as u32 }
    })
}

fn write_dominoes(layout: &Layout, case: &Case, tiles: &Groups<Cell>) -> String {
    let mut grid: Vec<char> = case.values.iter().map(|&place| layout.symbols[place as usize]).collect();
    for tile in tiles.iter() {
        let halves = if tile[0].row == tile[1].row { &HALVES[..2] } else { &HALVES[2..] };
        for (cell, &half) in tile.iter().zip(halves) {
            grid[cell.row as usize * case.columns + cell.column as usize] = half;
        }
    }
    grid.chunks(case.columns).map(|row| format!("\n{}", String::from_iter(row))).collect()
}

/// A half without its partner, or a symbol out of place, becomes a one-cell tile, which the checker rejects.
fn read_dominoes(layout: &Layout, case: &Case, tokens: &mut Tokens) -> Result<Groups<Cell>> {
    let board = layout.board(case)?;
    let symbols = [&layout.symbols[..], &HALVES].concat();
    let grid = (0..case.rows).map(|_| tokens.row(case.columns, &symbols)).collect::<Result<Vec<_>>>()?.concat();
    let half_at = |cell: Cell| (grid[board.index(cell)] as usize).checked_sub(layout.symbols.len());
    let partner = |cell: Cell| {
        let half = half_at(cell)?;
        let step = [Step::ROW, Step::ROW.reversed(), Step::COLUMN, Step::COLUMN.reversed()][half];
        board.step(cell, step).filter(|&other| half_at(other) == Some(half ^ 1))
    };
    let mut tiles = Groups::default();
    for (index, cell) in board.cells().enumerate() {
        match partner(cell) {
            Some(other) if other > cell => tiles.push([cell, other]),
            None if grid[index] != case.values[index] => tiles.push([cell]),
            _ => {}
        }
    }
    Ok(tiles)
}
