//! Boards as grids of characters.

use super::Style;
use super::letters::Letters;
use super::scene::Scene;
use crate::model::{Board, Cell, Groups, Terrain};

/// The largest board that is drawn rather than summarised.
pub const MAX_ROWS: u64 = 64;
pub const MAX_COLUMNS: u64 = 60;
/// Panels stand side by side up to this width.
const SCREEN: usize = 100;

/// Backgrounds from the 256-colour palette, near Okabe and Ito's colour-blind-safe set.
const SHADES: [u8; 7] = [214, 117, 36, 227, 33, 166, 175];

#[derive(Clone, Copy, Default)]
pub enum Ink {
    #[default]
    Faint,
    Wall,
    Strong,
    Shade(usize),
}

/// One titled drawing of the board.
pub struct Panel<'a> {
    title: String,
    board: &'a Board,
    cells: Vec<(String, Ink)>,
    /// Whether fixed cells are in brackets, or in colour reversed.
    marks_givens: bool,
}

impl<'a> Panel<'a> {
    pub fn new(title: &str, board: &'a Board) -> Self {
        let bare = |cell| match board.terrain(cell) {
            Some(Terrain::Wall) => ("#".into(), Ink::Wall),
            Some(Terrain::Hole) => ("*".into(), Ink::Faint),
            _ => (".".into(), Ink::Faint),
        };
        Self { title: title.into(), board, cells: board.cells().map(bare).collect(), marks_givens: false }
    }

    pub fn set(&mut self, cell: Cell, text: impl ToString, ink: Ink) {
        self.cells[self.board.index(cell)] = (text.to_string(), ink);
    }

    /// Labels the open cells of each group. A cell in several shows the first.
    pub fn labelled<'g>(mut self, groups: impl Iterator<Item = (String, &'g [Cell])>) -> Self {
        for (number, (label, cells)) in groups.enumerate() {
            for &cell in cells {
                if self.cells[self.board.index(cell)].0 == "." {
                    self.set(cell, &label, Ink::Shade(number));
                }
            }
        }
        self
    }

    /// Draws lines with `-` and `|`, and dominoes with `<>` and `^v`. Crossings and overlaps show `+`.
    fn strokes(&mut self, groups: &Groups<Cell>, are_dominoes: bool, shades: &[usize]) {
        for (number, cells) in groups.iter().enumerate() {
            let is_flat = cells.windows(2).all(|two| two[0].row == two[1].row);
            for (at, &cell) in cells.iter().enumerate() {
                let symbol = match (cells.len(), are_dominoes) {
                    _ if !matches!(self.cells[self.board.index(cell)].1, Ink::Faint) => '+',
                    (1, _) => '@',
                    (_, true) => [['^', 'v'], ['<', '>']][usize::from(is_flat)][at % 2],
                    _ => ['|', '-'][usize::from(is_flat)],
                };
                self.set(cell, symbol, Ink::Shade(shades.get(number).copied().unwrap_or(usize::from(is_flat))));
            }
        }
    }

    fn cell_width(&self) -> usize {
        self.cells.iter().map(|cell| cell.0.chars().count()).max().unwrap_or(1)
    }

    fn width(&self, style: Style) -> usize {
        if self.marks_givens && style == Style::Plain {
            return (self.cell_width() + 2) * self.board.columns() as usize;
        }
        (self.cell_width() + 1) * self.board.columns() as usize + if style == Style::Colour { 3 } else { 0 } - 1
    }

    fn rows(&self, style: Style) -> Vec<String> {
        let width = self.cell_width();
        let is_given = |cell| self.marks_givens && self.board.fixed_at(cell).is_some();
        let draw = |((text, ink), cell): (&(String, Ink), Cell)| match (style, ink) {
            (Style::Plain, _) if is_given(cell) => format!("[{text:>width$}]"),
            (Style::Plain, _) if self.marks_givens => format!(" {text:>width$} "),
            (_, _) if is_given(cell) => format!("\x1b[1;7m{text:>width$} \x1b[0m"),
            (Style::Plain, _) => format!("{text:>width$} "),
            (_, Ink::Faint) => format!("\x1b[2m{:>width$} \x1b[0m", text.replace('.', "·")),
            (_, Ink::Wall) => "█".repeat(width + 1),
            (_, Ink::Strong) => format!("\x1b[1;38;5;166m{text:>width$} \x1b[0m"),
            (_, Ink::Shade(shade)) => {
                format!("\x1b[38;5;16;48;5;{}m{text:>width$} \x1b[0m", SHADES[shade % SHADES.len()])
            }
        };
        let cells: Vec<String> = self.cells.iter().zip(self.board.cells()).map(draw).collect();
        let rows = cells.chunks(self.board.columns() as usize).map(<[String]>::concat);
        if style == Style::Plain {
            return rows.map(|row| row[..row.len() - usize::from(!self.marks_givens)].into()).collect();
        }
        let rule = "─".repeat(self.width(style) - 2);
        [format!("┌{rule}┐")]
            .into_iter()
            .chain(rows.map(|row| format!("│{row}│")))
            .chain([format!("└{rule}┘")])
            .collect()
    }
}

pub fn fits(board: &Board) -> bool {
    board.rows() <= MAX_ROWS && board.columns() <= MAX_COLUMNS && board.area() > 0
}

/// The panels side by side if they fit, and otherwise one under another.
pub fn render(panels: &[Panel], style: Style) -> String {
    let span = |panel: &Panel| panel.width(style).max(panel.title.len()) + 4;
    let abreast = if panels.iter().map(span).sum::<usize>() <= SCREEN { panels.len().max(1) } else { 1 };
    let block = |panels: &[Panel]| {
        let mut lines = vec![panels.iter().map(|panel| format!("{:1$}", panel.title, span(panel))).collect::<String>()];
        for panel in panels {
            let (rows, gap) = (panel.rows(style), " ".repeat(span(panel) - panel.width(style)));
            lines.resize(rows.len() + 1, String::new());
            lines[1..].iter_mut().zip(rows).for_each(|(line, row)| line.extend([&row, &gap].map(String::as_str)));
        }
        lines
            .iter()
            .map(|line| line.trim_end())
            .filter(|line| !line.is_empty())
            .flat_map(|line| [line, "\n"])
            .collect::<String>()
    };
    panels.chunks(abreast).map(block).collect::<Vec<_>>().join("\n")
}

impl<'a> Scene<'a> {
    pub fn solution_panel(&self, title: &str, letters: &mut Letters) -> Panel<'a> {
        let marks_givens = self.marks_givens && !self.board.fixed().is_empty();
        let mut panel = Panel { marks_givens, ..Panel::new(title, self.board) };
        self.pieces.iter().for_each(|&cell| panel.set(cell, self.glyph, Ink::Strong));
        self.colours.iter().for_each(|&(cell, colour)| panel.set(cell, colour, Ink::Shade(colour.into())));
        panel.strokes(&self.lines, false, &[]);
        let shades = self.tile_shades(SHADES.len());
        let is_domino =
            |tile: &[Cell]| matches!(tile, [a, b] if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1);
        if self.overlaps || (self.shape_names.len() <= 1 && self.tiles.iter().all(is_domino)) {
            panel.strokes(&self.tiles, true, &shades);
        } else {
            for ((tile, letter), &shade) in self.tiles.iter().zip(letters.of_tiles(self)).zip(&shades) {
                tile.iter().for_each(|&cell| panel.set(cell, &letter, Ink::Shade(shade)));
            }
        }
        panel
    }

    /// `None` if the proof has nothing to show, or more than can be read.
    pub fn proof_panel(&self) -> Option<Panel<'a>> {
        let mut panel = Panel::new("Proof", self.board)
            .labelled(self.groups.iter().zip(1..).map(|(cells, number)| (format!("{number}"), cells)));
        self.marked.0.iter().for_each(|&cell| panel.set(cell, '@', Ink::Shade(0)));
        self.neighbours.iter().for_each(|&cell| panel.set(cell, '+', Ink::Shade(1)));
        Some(panel).filter(|panel| {
            !(self.groups.is_empty() && self.marked.0.is_empty())
                && panel.width(Style::Plain) <= 2 * MAX_COLUMNS as usize
        })
    }

    pub fn regions_panel(&self) -> Option<Panel<'a>> {
        let mut panel = Panel::new("Regions", self.board);
        for cell in self.board.open_cells() {
            let region = self.board.region(cell)? as usize;
            let name = if region < 26 { char::from(b'a' + region as u8).to_string() } else { region.to_string() };
            panel.set(cell, name, Ink::Shade(region));
        }
        self.board.has_regions().then_some(panel)
    }

    pub fn forced_panel(&self) -> Option<Panel<'a>> {
        let of_cells = self.lines.is_empty() && self.tiles.is_empty();
        let mut panel = Panel::new(if of_cells { "Always (!), never (-)" } else { "In every optimum" }, self.board);
        if of_cells {
            self.forced.items().iter().for_each(|&cell| panel.set(cell, '!', Ink::Strong));
            self.never.items().iter().for_each(|&cell| panel.set(cell, '-', Ink::Shade(1)));
        } else {
            panel.strokes(&self.forced, self.lines.is_empty(), &[]);
        }
        self.has_structure.then_some(panel)
    }
}
