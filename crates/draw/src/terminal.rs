//! Boards as grids of characters.

use std::collections::BTreeSet;
use std::ops::Range;

use textwrap::core::display_width;

use crate::letters::Letters;
use crate::route::{Trace, letter};
use crate::scene::Scene;
use crate::{Printer, Style};
use qipan_model::{Board, Cell, Groups, Phrase, Terrain, phrase, visible};

/// The largest board that is drawn rather than summarised, unless the terminal is wider.
const MAX_ROWS: u64 = 64;
const MAX_COLUMNS: u64 = 60;
/// Panels stand side by side up to this width, unless the terminal's is known.
const USUAL_WIDTH: usize = 100;
/// More would be no easier to follow than one.
const MAX_PROOF_PANELS: usize = 6;
const BETWEEN_PANELS: usize = 4;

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
    title: Phrase,
    board: &'a Board,
    cells: Vec<(String, Ink)>,
    /// Whether fixed cells are in brackets, or in colour reversed.
    marks_givens: bool,
    /// Whether a step leads right from each cell, and down. It is empty if no steps are drawn.
    links: Vec<[bool; 2]>,
}

impl<'a> Panel<'a> {
    pub fn new(title: Phrase, board: &'a Board) -> Self {
        let bare = |cell| match board.terrain(cell) {
            _ if board.is_padding(cell) && board.layer_rows().is_none() => (" ".into(), Ink::Faint),
            Some(Terrain::Wall) => ("#".into(), Ink::Wall),
            Some(Terrain::Hole) => ("*".into(), Ink::Faint),
            _ => (".".into(), Ink::Faint),
        };
        Self { title, board, cells: board.cells().map(bare).collect(), marks_givens: false, links: Vec::new() }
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

    /// Joins the visited cells by lines or, where a step is a longer leap, numbers them in order.
    fn trace(&mut self, trace: &Trace) {
        let is_orthogonal = trace.fits_text(self.board);
        for (route, cells) in trace.visited.iter().enumerate() {
            let name = if trace.visited.len() > 1 { letter(route) } else { String::new() };
            for (&cell, number) in cells.iter().zip(1u32..) {
                self.set(cell, if is_orthogonal { "o".into() } else { format!("{name}{number}") }, Ink::Strong);
            }
        }
        if !is_orthogonal {
            return;
        }
        for &cell in self.board.fixed().keys() {
            self.set(cell, '!', Ink::Strong);
        }
        for &(cell, pair) in &trace.ends {
            self.set(cell, letter(pair), Ink::Shade(pair));
        }
        self.links = vec![[false; 2]; self.board.len()];
        for &(from, leap, to) in &trace.steps {
            let first = if leap == leap.forward() { from } else { to };
            self.links[self.board.index(first)][usize::from(leap.1 == 0)] = true;
        }
    }

    fn cell_width(&self) -> usize {
        self.cells.iter().map(|cell| cell.0.chars().count()).max().unwrap_or(1)
    }
}

/// A panel, or some of its columns, as it will be printed.
struct Grid<'a> {
    panel: &'a Panel<'a>,
    style: Style,
    columns: Range<usize>,
    cell_width: usize,
    /// Whether there is a space after each cell.
    is_spaced: bool,
    has_coordinates: bool,
}

impl<'a> Grid<'a> {
    fn new(panel: &'a Panel, style: Style, has_coordinates: bool) -> Self {
        let columns = 0..panel.board.columns() as usize;
        let has_coordinates = has_coordinates && panel.board.is_square();
        let mut grid = Self { panel, style, columns, cell_width: panel.cell_width(), is_spaced: true, has_coordinates };
        // A row can shift by half a cell only if that is a whole number of characters.
        grid.cell_width += usize::from(grid.leans()) * (grid.pitch() % 2);
        grid
    }

    /// Whether each row lies half a cell left of the one above.
    fn leans(&self) -> bool {
        let centre = self.panel.board.lattice().geometry().centre;
        centre([1, 0, 0]).0 < centre([0, 0, 0]).0
    }

    fn indent(&self, row: u32) -> usize {
        if self.leans() { (self.panel.board.rows() as usize - 1 - row as usize) * self.pitch() / 2 } else { 0 }
    }

    fn has_brackets(&self) -> bool {
        self.panel.marks_givens && self.style == Style::Plain
    }

    /// From one cell to the next.
    fn pitch(&self) -> usize {
        self.cell_width + usize::from(self.is_spaced) + usize::from(self.has_brackets())
    }

    /// A row's number, or its vertex's name.
    fn heading(&self, row: u32) -> String {
        match self.panel.board.network() {
            Some(network) => format!("{} ", visible(&network.name(row).to_string())),
            None if self.has_coordinates => format!("{} ", row + 1),
            None => String::new(),
        }
    }

    fn margin(&self) -> usize {
        (0..self.panel.board.rows() as u32).map(|row| display_width(&self.heading(row))).max().unwrap_or(0)
    }

    fn width(&self) -> usize {
        let cells = self.margin() + self.indent(0) + self.pitch() * self.columns.len();
        match self.style {
            // A step across a joined edge takes the place of the last space.
            Style::Plain if !self.panel.links.is_empty() => cells,
            Style::Plain => cells - usize::from(self.is_spaced && !self.has_brackets()),
            Style::Colour => cells + 2,
        }
    }

    /// Without its spaces if that is enough, and otherwise cut into bands of columns.
    fn fitted(self, width: usize) -> Vec<Self> {
        let unspaced = Self { is_spaced: false, columns: self.columns.clone(), ..self };
        if self.width() <= width {
            return vec![self];
        } else if self.cell_width == 1
            && !self.has_brackets()
            && self.panel.links.is_empty()
            && !self.leans()
            && unspaced.width() <= width
        {
            return vec![unspaced];
        }
        let most = self.columns.len().saturating_sub((self.width() - width).div_ceil(self.pitch())).max(1);
        let band = |first: usize| Self { columns: first..self.columns.end.min(first + most), ..self };
        self.columns.clone().step_by(most).map(band).collect()
    }

    fn title(&self) -> Phrase {
        let title = self.panel.title.clone();
        if self.columns.len() as u64 == self.panel.board.columns() {
            return title;
        }
        title + phrase!(" (columns {first} to {last})", first = self.columns.start + 1, last = self.columns.end)
    }

    /// What stands right of a cell for the direction 0, and below it for 1.
    fn link(&self, cell: Cell, direction: usize) -> &'static str {
        let is_linked = self.panel.links.get(self.panel.board.index(cell)).is_some_and(|links| links[direction]);
        match self.style {
            _ if !is_linked => " ",
            Style::Plain => ["-", "|"][direction],
            Style::Colour => ["─", "│"][direction],
        }
    }

    /// The steps down from a row, if a line is needed for them.
    fn links_below(&self, row: u32) -> Option<String> {
        let links: String =
            self.columns.clone().flat_map(|column| [self.link((row, column as u32).into(), 1), " "]).collect();
        let is_last = u64::from(row) + 1 == self.panel.board.rows();
        let is_needed = !self.panel.links.is_empty() && (!is_last || !links.trim().is_empty());
        is_needed.then(|| if self.style == Style::Colour { format!("\x1b[1;38;5;166m{links}\x1b[0m") } else { links })
    }

    fn cell(&self, cell: Cell) -> String {
        let Panel { board, cells, marks_givens, .. } = self.panel;
        let (text, ink) = &cells[board.index(cell)];
        let width = self.cell_width;
        let gap = if self.is_spaced { self.link(cell, 0) } else { "" };
        let is_given = *marks_givens && board.fixed_at(cell).is_some();
        match (self.style, ink) {
            (Style::Plain, _) if is_given => format!("[{text:>width$}]"),
            (Style::Plain, _) if *marks_givens => format!(" {text:>width$} "),
            (Style::Plain, _) => format!("{text:>width$}{gap}"),
            _ if is_given => format!("\x1b[1;7m{text:>width$}{gap}\x1b[0m"),
            (_, Ink::Faint) => format!("\x1b[2m{:>width$}{gap}\x1b[0m", text.replace('.', "·")),
            (_, Ink::Wall) => "█".repeat(self.pitch()),
            (_, Ink::Strong) => format!("\x1b[1;38;5;166m{text:>width$}{gap}\x1b[0m"),
            (_, Ink::Shade(shade)) => {
                format!("\x1b[38;5;16;48;5;{}m{text:>width$}{gap}\x1b[0m", SHADES[shade % SHADES.len()])
            }
        }
    }

    /// A line for each digit, so that a number stands above its own column however narrow that is.
    fn column_numbers(&self) -> Vec<String> {
        let digits = if self.has_coordinates { self.columns.end.to_string().len() } else { 0 };
        let before =
            self.margin() + self.cell_width - 1 + usize::from(self.has_brackets() || self.style == Style::Colour);
        let line = |place: usize| {
            let digit =
                |column: usize| format!("{:1$}", &format!("{:digits$}", column + 1)[place..=place], self.pitch());
            " ".repeat(before) + self.columns.clone().map(digit).collect::<String>().trim_end()
        };
        (0..digits).map(line).collect()
    }

    fn lines(&self) -> Vec<String> {
        let margin = self.margin();
        let is_boxed = self.style == Style::Colour;
        let rule =
            |left: char, right: char| format!("{:margin$}{left}{}{right}", "", "─".repeat(self.width() - margin - 2));
        let mut lines = self.column_numbers();
        lines.extend(is_boxed.then(|| rule('┌', '┐')));
        for row in 0..self.panel.board.rows() as u32 {
            let heading = self.heading(row);
            let heading = " ".repeat(margin - display_width(&heading)) + &heading;
            let cells: String = self.columns.clone().map(|column| self.cell((row, column as u32).into())).collect();
            let side = if is_boxed { "│" } else { "" };
            let is_new_layer = self.panel.board.layer_rows().is_some_and(|rows| row > 0 && u64::from(row) % rows == 0);
            if is_new_layer {
                lines.push(if is_boxed { rule('├', '┤') } else { String::new() });
            }
            let [before, after] = [self.indent(row), self.indent(0) - self.indent(row)].map(|width| " ".repeat(width));
            lines.push(format!("{heading}{side}{before}{cells}{after}{side}"));
            lines.extend(self.links_below(row).map(|links| format!("{:margin$}{side}{links}{side}", "")));
        }
        lines.extend(is_boxed.then(|| rule('└', '┘')));
        lines
    }
}

/// The lines of one drawing, and their width.
struct Block {
    lines: Vec<String>,
    width: usize,
}

impl Printer {
    pub(super) fn fits(&self, board: &Board) -> bool {
        let most_columns = MAX_COLUMNS.max(self.width.unwrap_or(0) as u64 / 2);
        board.rows() <= MAX_ROWS && board.columns() <= most_columns && board.area() > 0
    }

    /// The panels side by side if they fit, and otherwise one under another.
    pub(super) fn panels(&self, panels: &[Panel]) -> String {
        let grids = panels.iter().map(|panel| Grid::new(panel, self.style, self.layers.coordinates));
        let block = |grid: Grid| {
            let title = self.voice.say(&grid.title()).trim_start().to_owned();
            Block { width: grid.width().max(display_width(&title)), lines: [vec![title], grid.lines()].concat() }
        };
        let blocks: Vec<Block> =
            grids.flat_map(|grid| grid.fitted(self.width.unwrap_or(usize::MAX))).map(block).collect();
        let abreast: usize = blocks.iter().map(|block| block.width + BETWEEN_PANELS).sum();
        let fit_abreast = abreast <= self.width.map_or(USUAL_WIDTH, |width| width.saturating_add(BETWEEN_PANELS));
        blocks
            .chunks(if fit_abreast { blocks.len().max(1) } else { 1 })
            .map(side_by_side)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

fn side_by_side(blocks: &[Block]) -> String {
    let mut text = String::new();
    for place in 0..blocks.iter().map(|block| block.lines.len()).max().unwrap_or(0) {
        let mut line = String::new();
        for block in blocks {
            let own = block.lines.get(place).map_or("", String::as_str);
            line += own;
            line += &" ".repeat((block.width + BETWEEN_PANELS).saturating_sub(display_width(own)));
        }
        // An empty title takes no line, but a row with no steps below it does.
        if place > 0 || !line.trim_end().is_empty() {
            text += line.trim_end();
            text += "\n";
        }
    }
    text
}

impl<'a> Scene<'a> {
    pub fn solution_panel(&self, title: Phrase, letters: &mut Letters) -> Panel<'a> {
        let marks_givens = self.marks_givens && !self.board.fixed().is_empty();
        let mut panel = Panel { marks_givens, ..Panel::new(title, self.board) };
        for &cell in &self.pieces {
            panel.set(cell, self.glyph(), Ink::Strong);
        }
        for &(cell, colour) in &self.colours {
            panel.set(cell, colour, Ink::Shade(colour.into()));
        }
        if let Some(trace) = &self.trace {
            panel.trace(trace);
        }
        panel.strokes(&self.lines, false, &[]);
        let shades = self.tile_shades(SHADES.len());
        let is_domino =
            |tile: &[Cell]| matches!(tile, [a, b] if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1);
        let are_dominoes = self.overlaps || (self.shape_names.len() <= 1 && self.tiles.iter().all(is_domino));
        if are_dominoes && self.board.is_square() {
            panel.strokes(&self.tiles, true, &shades);
        } else {
            for ((tile, letter), &shade) in self.tiles.iter().zip(letters.of_tiles(self)).zip(&shades) {
                for &cell in tile {
                    panel.set(cell, &letter, Ink::Shade(shade));
                }
            }
        }
        panel
    }

    /// None if the proof has nothing to show, or more than can be read.
    pub fn proof_panels(&self) -> Vec<Panel<'a>> {
        let mut panels: Vec<Panel> = self.groups_apart().into_iter().map(|groups| self.groups_panel(groups)).collect();
        let panel = &mut panels[0];
        for &cell in &self.marked.0 {
            panel.set(cell, '@', Ink::Shade(0));
        }
        for &cell in &self.neighbours {
            panel.set(cell, '+', Ink::Shade(1));
        }
        for (cell, price) in &self.prices {
            panel.set(*cell, price, Ink::Shade(0));
        }
        let is_blank = self.groups.is_empty() && self.marked.0.is_empty() && self.prices.is_empty();
        let is_too_wide = |panel| Grid::new(panel, Style::Plain, false).width() > 2 * MAX_COLUMNS as usize;
        if is_blank || panels.iter().any(is_too_wide) { Vec::new() } else { panels }
    }

    fn groups_panel(&self, groups: Vec<usize>) -> Panel<'a> {
        let numbered = groups.into_iter().map(|group| ((group + 1).to_string(), &self.groups[group]));
        Panel::new(phrase!("Proof"), self.board).labelled(numbered)
    }

    /// The groups of each panel. A cell's prices add up, so groups with prices must not hide each other.
    fn groups_apart(&self) -> Vec<Vec<usize>> {
        let together = || vec![(0..self.groups.len()).collect()];
        if self.group_prices.is_empty() {
            return together();
        }
        let mut panels: Vec<(BTreeSet<Cell>, Vec<usize>)> = Vec::new();
        for (group, cells) in self.groups.iter().enumerate() {
            let has_room = |(taken, _): &(BTreeSet<Cell>, _)| !cells.iter().any(|cell| taken.contains(cell));
            let place = panels.iter().position(has_room).unwrap_or(panels.len());
            panels.resize_with(panels.len().max(place + 1), Default::default);
            panels[place].0.extend(cells);
            panels[place].1.push(group);
        }
        if panels.len() > MAX_PROOF_PANELS {
            together()
        } else {
            panels.into_iter().map(|(_, groups)| groups).collect()
        }
    }

    pub fn reason_panel(&self) -> Option<Panel<'a>> {
        let mut panel = Panel::new(phrase!("Shaded"), self.board);
        for &cell in &self.shaded {
            panel.set(cell, '/', Ink::Shade(1));
        }
        (!self.shaded.is_empty()).then_some(panel)
    }

    pub fn regions_panel(&self) -> Option<Panel<'a>> {
        let mut panel = Panel::new(phrase!("Regions"), self.board);
        for cell in self.board.open_cells() {
            let region = self.board.region(cell)? as usize;
            let name = if region < 26 { char::from(b'a' + region as u8).to_string() } else { region.to_string() };
            panel.set(cell, name, Ink::Shade(region));
        }
        self.board.has_regions().then_some(panel)
    }

    pub fn forced_panel(&self) -> Option<Panel<'a>> {
        if !self.has_structure {
            return None;
        } else if !self.colours.is_empty() {
            let mut panel = Panel::new(phrase!("Forced"), self.board);
            for &(cell, colour) in
                self.colours.iter().filter(|(cell, _)| self.forced.items().binary_search(cell).is_ok())
            {
                panel.set(cell, colour.to_string(), Ink::Shade(colour.into()));
            }
            return Some(panel);
        }
        let of_cells = self.lines.is_empty() && self.tiles.is_empty();
        let mut panel = Panel::new(
            if of_cells { phrase!("Always (!), never (-)") } else { phrase!("In every optimum") },
            self.board,
        );
        if of_cells {
            for &cell in self.forced.items() {
                panel.set(cell, '!', Ink::Strong);
            }
            for &cell in self.never.items() {
                panel.set(cell, '-', Ink::Shade(1));
            }
        } else if !self.board.is_square() {
            return Some(
                panel.labelled(self.forced.iter().zip(1..).map(|(cells, number)| (format!("{number}"), cells))),
            );
        } else {
            panel.strokes(&self.forced, self.lines.is_empty(), &[]);
        }
        Some(panel)
    }
}
