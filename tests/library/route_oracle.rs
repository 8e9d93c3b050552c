//! Small random boards, and all their paths, loops and trees by trying every set of steps.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::Dice;

pub type Spot = (usize, usize);
/// Each step has its lower cell first.
pub type Steps = BTreeSet<[Spot; 2]>;

pub const LEAPERS: [(&str, &[(i32, i32)]); 5] = [
    ("wazir", &[(0, 1), (1, 0)]),
    ("wazir", &[(0, 1), (1, 0)]),
    ("king", &[(0, 1), (1, 0), (1, 1), (1, -1)]),
    ("knight", &[(1, 2), (2, 1), (1, -2), (2, -1)]),
    ("offsets:0,1/1,0/1,1", &[(0, 1), (1, 0), (1, 1)]),
];

pub struct Grid {
    /// `.` is open and `@` fixed.
    pub rows: Vec<Vec<char>>,
    pub wrap: Option<&'static str>,
}

impl Grid {
    pub fn random(dice: &mut Dice, longest_side: usize, symbols: &[char]) -> Self {
        let [rows, columns] = [0; 2].map(|_| longest_side - dice.below(longest_side).min(dice.below(longest_side)));
        let mut cells = vec![vec!['.'; columns]; rows];
        for _ in 0..dice.pick(&[0, 0, 1, 2, 4]) {
            cells[dice.below(rows)][dice.below(columns)] = dice.pick(symbols);
        }
        Self { rows: cells, wrap: dice.pick(&[None, None, None, Some("cylinder"), Some("torus")]) }
    }

    pub fn request(&self, task: &str) -> Value {
        let board = serde_json::to_string(&Vec::from_iter(self.rows.iter().map(String::from_iter))).unwrap();
        json!({"task": task, "board": board, "wrap": self.wrap, "fixed": "@"})
    }

    pub fn at(&self, (row, column): Spot) -> char {
        self.rows[row][column]
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.rows.len()).flat_map(|row| (0..self.rows[0].len()).map(move |column| (row, column)))
    }

    pub fn open(&self) -> Vec<Spot> {
        self.spots().filter(|&spot| !"*#".contains(self.at(spot))).collect()
    }

    pub fn steps(&self, leaps: &[(i32, i32)]) -> Steps {
        let [rows, columns] = [self.rows.len(), self.rows[0].len()].map(|side| side as i32);
        let open = self.open();
        let mut steps = Steps::new();
        for (&from, &(down, right)) in open.iter().flat_map(|from| leaps.iter().map(move |leap| (from, leap))) {
            let (row, column) = (from.0 as i32 + down, from.1 as i32 + right);
            let row = if self.wrap == Some("torus") { row.rem_euclid(rows) } else { row };
            let column = if self.wrap.is_some() { column.rem_euclid(columns) } else { column };
            let to = (row as usize, column as usize);
            if to != from && open.contains(&to) {
                steps.insert([from.min(to), from.max(to)]);
            }
        }
        steps
    }

    /// The turns and mirrorings that keep the board and the leaps.
    pub fn symmetries(&self, leaps: &[(i32, i32)]) -> Vec<impl Fn(Spot) -> Spot + use<>> {
        let [rows, columns] = [self.rows.len(), self.rows[0].len()];
        let mut kept = Vec::new();
        for bits in 0..if rows == columns && self.wrap != Some("cylinder") { 8 } else { 4 } {
            let image = move |(row, column): Spot| {
                let (row, column) = if bits & 4 > 0 { (column, row) } else { (row, column) };
                (
                    if bits & 2 > 0 { rows - 1 - row } else { row },
                    if bits & 1 > 0 { columns - 1 - column } else { column },
                )
            };
            let keeps = |&(down, right): &(i32, i32)| {
                let (down, right) = if bits & 4 > 0 { (right, down) } else { (down, right) };
                let (down, right) =
                    (if bits & 2 > 0 { -down } else { down }, if bits & 1 > 0 { -right } else { right });
                leaps.contains(&(down, right)) || leaps.contains(&(-down, -right))
            };
            if leaps.iter().all(keeps) && self.spots().all(|spot| self.at(spot) == self.at(image(spot))) {
                kept.push(image);
            }
        }
        kept
    }
}

/// The pieces that some steps join some cells into.
pub fn pieces(cells: &BTreeSet<Spot>, steps: &Steps) -> Vec<BTreeSet<Spot>> {
    let mut pieces: Vec<BTreeSet<Spot>> = cells.iter().map(|&cell| [cell].into()).collect();
    for step in steps.iter().filter(|step| step.iter().all(|cell| cells.contains(cell))) {
        let (joined, others): (Vec<_>, _) = pieces.into_iter().partition(|own| step.iter().any(|at| own.contains(at)));
        pieces = others;
        pieces.push(joined.into_iter().flatten().collect());
    }
    pieces
}

pub struct Case {
    pub grid: Grid,
    pub figure: &'static str,
    pub leaper: (&'static str, &'static [(i32, i32)]),
    pub ends: Vec<[Spot; 2]>,
    pub visit_all: bool,
    pub many: bool,
    /// Whether no row may have more than two cells visited.
    pub has_rule: bool,
}

impl Case {
    /// `None` if it has too many steps to try.
    pub fn random(dice: &mut Dice, figures: &[&'static str], may_be_many: bool) -> Option<Self> {
        let figure = dice.pick(figures);
        let leaper = dice.pick(&LEAPERS);
        let grid = Grid::random(dice, 4, &['*', '#', '@']);
        let mut open = grid.open();
        let mut ends = Vec::new();
        for _ in 0..if figure == "path" { dice.pick(&[0, 1, 1, 2]).min(open.len() / 2) } else { 0 } {
            let [from, to] = [0; 2].map(|_| open.swap_remove(dice.below(open.len())));
            ends.push([from, if dice.below(12) == 0 { from } else { to }]);
        }
        let is_small = grid.steps(leaper.1).len() <= if figure == "tree" { 10 } else { 20 };
        let many = may_be_many && figure != "path" && dice.below(3) == 0;
        let has_rule = figure != "tree" && dice.below(6) == 0;
        let is_usable = is_small && !grid.open().is_empty();
        is_usable.then(|| Self { grid, figure, leaper, ends, visit_all: dice.below(3) == 0, many, has_rule })
    }

    pub fn request(&self, task: &str) -> Value {
        let spelt = |[from, to]: &[Spot; 2]| format!("{},{}:{},{}", from.0 + 1, from.1 + 1, to.0 + 1, to.1 + 1);
        let more = json!({
            "piece": self.leaper.0,
            "ends": Vec::from_iter(self.ends.iter().map(spelt)),
            "visit_all": self.visit_all,
            "many": self.many,
            "each": Vec::from_iter(self.has_rule.then_some("row: sum <= 2")),
        });
        crate::support::with(&self.grid.request(task), more)
    }

    pub fn visited(&self, steps: &Steps) -> BTreeSet<Spot> {
        match self.figure {
            "tree" => self.grid.open().into_iter().collect(),
            _ => steps.iter().chain(&self.ends).flatten().copied().collect(),
        }
    }

    pub fn solutions(&self) -> Vec<Steps> {
        let mut sets = vec![Steps::new()];
        for step in self.grid.steps(self.leaper.1) {
            let has_room = |set: &&Steps| self.figure == "tree" || step.iter().all(|&cell| degree(set, cell) < 2);
            let larger: Vec<Steps> = sets.iter().filter(has_room).map(|set| set | &[step].into()).collect();
            sets.extend(larger);
            // A cell whose steps have all been tried cannot lose an odd end any more.
            let may_end = |cell: Spot| self.ends.iter().flatten().any(|&end| end == cell);
            let loose_ends = |set: &Steps| {
                let done = self.grid.spots().filter(|&cell| cell < step[0]);
                done.filter(|&cell| degree(set, cell) == 1 && !may_end(cell)).count()
            };
            let allowed = if self.figure == "path" && self.ends.is_empty() { 2 } else { 0 };
            sets.retain(|set| self.figure == "tree" || loose_ends(set) <= allowed);
        }
        sets.retain(|set| self.allows(set));
        sets
    }

    fn allows(&self, steps: &Steps) -> bool {
        let visited = self.visited(steps);
        let pieces = pieces(&visited, steps);
        let has_no_loop = steps.len() + pieces.len() == visited.len();
        let joins = |&[from, to]: &[Spot; 2]| {
            let are_ends = [from, to].iter().all(|&end| degree(steps, end) == usize::from(from != to));
            are_ends && pieces.iter().any(|piece| piece.contains(&from) && piece.contains(&to))
        };
        let has_shape = match self.figure {
            "path" => has_no_loop && pieces.len() == self.ends.len().max(1) && self.ends.iter().all(joins),
            "loop" => visited.iter().all(|&cell| degree(steps, cell) == 2) && (self.many || pieces.len() == 1),
            _ => has_no_loop && (self.many || pieces.len() == 1),
        };
        let is_required = |cell: &Spot| self.visit_all || self.grid.at(*cell) == '@';
        let is_crowded = |row: usize| visited.iter().filter(|cell| cell.0 == row).count() > 2;
        has_shape
            && self.grid.open().into_iter().filter(is_required).all(|cell| visited.contains(&cell))
            && !(self.has_rule && (0..self.grid.rows.len()).any(is_crowded))
    }

    pub fn classes(&self, solutions: &[Steps]) -> usize {
        let moved = |pairs: &Steps, image: &dyn Fn(Spot) -> Spot| -> Steps {
            pairs.iter().map(|pair| pair.map(image)).map(|[one, other]| [one.min(other), one.max(other)]).collect()
        };
        let ends = moved(&self.ends.iter().copied().collect(), &|cell| cell);
        let mut group = self.grid.symmetries(self.leaper.1);
        group.retain(|image| moved(&ends, image) == ends);
        BTreeSet::from_iter(solutions.iter().map(|steps| group.iter().map(|image| moved(steps, image)).min())).len()
    }
}

fn degree(steps: &Steps, cell: Spot) -> usize {
    steps.iter().filter(|step| step.contains(&cell)).count()
}

pub fn steps_of(solution: &qipan::Solution) -> Steps {
    let spot = |cell: qipan::Cell| (cell.row as usize, cell.column as usize);
    solution.steps().map(|[from, to]| [spot(from.min(to)), spot(from.max(to))]).collect()
}
