//! The few layouts that contest inputs come in, read and written.

use super::Judge;
use super::tokens::Tokens;
use crate::model::{Board, Costs, Graph, Result, Terrain};

/// The most cells, or vertices, that a case may state.
const MAX_SIZE: i64 = 25_000_000;

/// How cases follow each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Single,
    /// Their number comes first.
    Counted,
    UntilEnd,
    /// Until a size of 0.
    UntilZero,
}

/// How a case states its size.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    RowsAndColumns,
    Square,
    /// It does not: the board has this side.
    Fixed(usize),
}

#[derive(Clone, Copy)]
pub enum Layout {
    /// Rows of these symbols, which stand for these terrains.
    Grid(Size, &'static str, &'static [Terrain]),
    /// A number of cells and their positions from 1. The terrains are for unlisted and listed cells.
    Cells { size: Size, terrains: [Terrain; 2], column_first: bool },
    /// Integers, generated within this range.
    Matrix(Size, i64, i64),
    /// Vertices, a number of arcs on the same line or the next, and arcs from 1.
    Dag { one_line: bool },
    /// Left and right vertices, a number of edges, and edges from 0.
    Bipartite,
    /// The size alone, or with one more number, generated within this range.
    Numbers(Size, Option<(usize, usize)>),
}

#[derive(Clone, Default)]
pub struct Case {
    pub rows: usize,
    pub columns: usize,
    pub parameter: usize,
    /// In reading order: a matrix's numbers, or each cell's place in `terrains`.
    pub values: Vec<i64>,
    pub terrains: &'static [Terrain],
    pub edges: Vec<(u32, u32)>,
}

impl Layout {
    pub fn size(self) -> Size {
        match self {
            Self::Grid(size, ..) | Self::Cells { size, .. } | Self::Matrix(size, ..) | Self::Numbers(size, _) => size,
            Self::Dag { .. } => Size::Square,
            Self::Bipartite => Size::RowsAndColumns,
        }
    }

    /// A case of this size with nothing in it yet.
    pub fn blank(self, rows: usize, columns: usize) -> Case {
        let terrains = match self {
            Self::Grid(_, _, terrains) => terrains,
            Self::Cells { terrains: [Terrain::Open, _], .. } => &[Terrain::Open, Terrain::Hole],
            Self::Cells { .. } => &[Terrain::Hole, Terrain::Open],
            _ => &[][..],
        };
        Case { rows, columns, terrains, ..Case::default() }
    }

    fn read(self, tokens: &mut Tokens) -> Result<Case> {
        let has_cells = matches!(self, Self::Grid(..) | Self::Cells { .. } | Self::Matrix(..));
        let (rows, columns) = match self.size() {
            Size::Fixed(side) => (side, side),
            Size::Square => tokens
                .number(1..=if has_cells { MAX_SIZE.isqrt() } else { MAX_SIZE })
                .map(|side| (side as usize, side as usize))?,
            Size::RowsAndColumns => {
                let rows = tokens.number(1..=MAX_SIZE)?;
                (rows as usize, tokens.number(1..=if has_cells { MAX_SIZE / rows } else { MAX_SIZE })? as usize)
            }
        };
        let mut case = self.blank(rows, columns);
        let mut pairs = |first: i64, swapped: bool| {
            let pair = |tokens: &mut Tokens| match swapped {
                true => {
                    Ok((tokens.index(first, columns)?, tokens.index(first, rows)?)).map(|(column, row)| (row, column))
                }
                false => Ok((tokens.index(first, rows)?, tokens.index(first, columns)?)),
            };
            (0..tokens.number(0..=i64::MAX)?).map(|_| pair(tokens)).collect::<Result<Vec<(u32, u32)>>>()
        };
        match self {
            Self::Cells { column_first, .. } => {
                let listed = pairs(1, column_first)?;
                case.values = vec![0; rows * columns];
                listed.into_iter().for_each(|(row, column)| case.values[row as usize * columns + column as usize] = 1);
            }
            Self::Dag { .. } => case.edges = pairs(1, false)?,
            Self::Bipartite => case.edges = pairs(0, false)?,
            Self::Grid(_, symbols, _) => {
                case.values = (0..rows).map(|_| tokens.row(columns, symbols)).collect::<Result<Vec<_>>>()?.concat()
            }
            Self::Matrix(..) => {
                case.values = (0..rows * columns).map(|_| tokens.number(i64::MIN..=i64::MAX)).collect::<Result<_>>()?
            }
            Self::Numbers(_, Some(_)) => case.parameter = tokens.number(0..=u32::MAX.into())? as usize,
            Self::Numbers(_, None) => {}
        }
        Ok(case)
    }

    fn write(self, case: &Case) -> String {
        let size = match self.size() {
            Size::RowsAndColumns => format!("{} {}", case.rows, case.columns),
            Size::Square => case.rows.to_string(),
            Size::Fixed(_) => String::new(),
        };
        let rows = |cell: &dyn Fn(i64) -> String, gap: &str| {
            case.values
                .chunks(case.columns)
                .map(|row| format!("\n{}", row.iter().map(|&value| cell(value)).collect::<Vec<_>>().join(gap)))
                .collect::<String>()
        };
        let pairs = |pairs: &[(u32, u32)], first: u32| {
            pairs
                .iter()
                .fold(pairs.len().to_string(), |text, pair| text + &format!("\n{} {}", pair.0 + first, pair.1 + first))
        };
        let rest = match self {
            Self::Grid(_, symbols, _) => {
                rows(&|place| symbols[place as usize..][..1].into(), if symbols.contains('1') { " " } else { "" })
            }
            Self::Matrix(..) => rows(&|value| value.to_string(), " "),
            Self::Cells { column_first, .. } => {
                let position = |index: usize| ((index / case.columns) as u32, (index % case.columns) as u32);
                let listed = (0..case.values.len()).filter(|&index| case.values[index] == 1).map(position);
                format!(
                    " {}",
                    pairs(
                        &listed
                            .map(|(row, column)| if column_first { (column, row) } else { (row, column) })
                            .collect::<Vec<_>>(),
                        1
                    )
                )
            }
            Self::Dag { one_line } => format!("{}{}", if one_line { ' ' } else { '\n' }, pairs(&case.edges, 1)),
            Self::Bipartite => format!(" {}", pairs(&case.edges, 0)),
            Self::Numbers(_, range) => range.map_or(String::new(), |_| format!(" {}", case.parameter)),
        };
        format!("{}\n", (size + &rest).trim_start())
    }
}

impl Case {
    pub fn board(&self) -> Result<Board> {
        let (rows, columns) = (self.rows as u64, self.columns as u64);
        match self.terrains {
            [] => Ok(Board::full(rows, columns)),
            terrains => Board::new(rows, columns, self.values.iter().map(|&place| terrains[place as usize]).collect()),
        }
    }

    pub fn costs(&self) -> Result<Costs> {
        Costs::dense(self.rows, self.columns, self.values.clone())
    }

    pub fn graph(&self) -> Result<Graph> {
        Graph::new(self.rows, self.columns, self.edges.clone())
    }

    /// The number of cells that are listed, or have the second symbol.
    pub fn listed(&self) -> usize {
        self.values.iter().filter(|&&value| value == 1).count()
    }
}

impl Judge {
    pub(super) fn read(&self, input: &str) -> Result<Vec<Case>> {
        let (mut tokens, mut cases) = (Tokens::new(input), Vec::new());
        let promised = match self.framing {
            Framing::Single => Some(1),
            Framing::Counted => Some(tokens.number(0..=MAX_SIZE)? as usize),
            _ => None,
        };
        while promised.map_or_else(|| tokens.peek().is_some(), |promised| cases.len() < promised) {
            if self.framing == Framing::UntilZero && tokens.peek() == Some("0") {
                while tokens.peek() == Some("0") {
                    tokens.word("")?;
                }
                break;
            }
            cases.push(self.layout.read(&mut tokens)?);
        }
        tokens.end().map(|()| cases)
    }

    pub(super) fn write(&self, cases: &[Case]) -> String {
        let body: String = cases.iter().map(|case| self.layout.write(case)).collect();
        match (self.framing, self.layout) {
            (Framing::Counted, _) => format!("{}\n{body}", cases.len()),
            (Framing::UntilZero, Layout::Grid(..)) => body + "0\n",
            (Framing::UntilZero, _) => body + "0 0\n",
            _ => body,
        }
    }

    /// Whether a case keeps the limits of the problem's statement.
    pub(super) fn is_valid(&self, case: &Case) -> bool {
        let in_range = !matches!(self.layout, Layout::Numbers(_, Some((least, _))) if case.parameter < least);
        case.rows.min(case.columns) > 0 && in_range && (self.allows)(case)
    }
}
