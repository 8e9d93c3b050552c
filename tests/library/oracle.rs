//! Boards and exhaustive search, written with no help from the library.

use qipan::{Board, Cell, Wrap};

use crate::support::Dice;

pub type Spot = (i32, i32);

#[derive(Debug)]
pub struct Grid {
    pub rows: Vec<Vec<char>>,
    pub wrap: Wrap,
}

impl Grid {
    pub fn random(dice: &mut Dice, most_cells: usize) -> Self {
        let height = 1 + dice.below(most_cells.isqrt() + 1);
        let width = 1 + dice.below(most_cells / height).max(dice.below(most_cells / height));
        let symbols: Vec<char> = dice.pick(&[".", "......*#", "...*", "...#"]).chars().collect();
        let rows = (0..height).map(|_| (0..width).map(|_| dice.pick(&symbols)).collect()).collect();
        Self { rows, wrap: dice.pick(&[Wrap::Flat, Wrap::Flat, Wrap::Flat, Wrap::Cylinder, Wrap::Torus]) }
    }

    pub fn size(&self) -> Spot {
        (self.rows.len() as i32, self.rows[0].len() as i32)
    }

    pub fn board(&self) -> Board {
        let text: Vec<String> = self.rows.iter().map(|row| row.iter().collect()).collect();
        text.join("\n").parse::<Board>().unwrap().wrapped(self.wrap)
    }

    pub fn wrap_name(&self) -> String {
        format!("{:?}", self.wrap)
    }

    /// With these symbols on some cells.
    pub fn text(&self, marks: &[(Spot, char)]) -> String {
        let mut rows = self.rows.clone();
        for &((row, column), symbol) in marks {
            rows[row as usize][column as usize] = symbol;
        }
        serde_json::to_string(&rows.iter().map(|row| row.iter().collect()).collect::<Vec<String>>()).unwrap()
    }

    pub fn at(&self, spot: Spot) -> char {
        self.rows[spot.0 as usize][spot.1 as usize]
    }

    pub fn open(&self) -> Vec<Spot> {
        (0..self.size().0)
            .flat_map(|row| (0..self.size().1).map(move |column| (row, column)))
            .filter(|&spot| self.at(spot) == '.')
            .collect()
    }

    pub fn step(&self, from: Spot, by: Spot) -> Option<Spot> {
        let ((height, width), (mut row, mut column)) = (self.size(), (from.0 + by.0, from.1 + by.1));
        if self.wrap == Wrap::Torus {
            row = row.rem_euclid(height);
        }
        if self.wrap != Wrap::Flat {
            column = column.rem_euclid(width);
        }
        ((0..height).contains(&row) && (0..width).contains(&column)).then_some((row, column))
    }

    pub fn open_step(&self, from: Spot, by: Spot) -> Option<Spot> {
        self.step(from, by).filter(|&spot| self.at(spot) == '.')
    }

    /// The eight maps of the square that leave the board as it is, each with what it does to a step.
    pub fn symmetries(&self) -> Vec<impl Fn(Spot) -> Spot + use<>> {
        let (height, width) = self.size();
        let map = |bits: u8| {
            move |(row, column): Spot| {
                let (row, column) = if bits & 4 == 0 { (row, column) } else { (column, row) };
                (
                    if bits & 2 == 0 { row } else { height - 1 - row },
                    if bits & 1 == 0 { column } else { width - 1 - column },
                )
            }
        };
        let keeps = |&bits: &u8| {
            (0..height * width).map(|at| (at / width, at % width)).all(|spot| self.at(spot) == self.at(map(bits)(spot)))
        };
        (0..if height == width && self.wrap != Wrap::Cylinder { 8 } else { 4 }).filter(keeps).map(map).collect()
    }
}

pub fn spot(cell: &Cell) -> Spot {
    (cell.row as i32, cell.column as i32)
}

pub const SIDES: &[Spot] = &[(0, 1), (1, 0)];
const CORNERS: &[Spot] = &[(1, 1), (1, -1)];
pub const AROUND: &[Spot] = &[(0, 1), (1, 0), (1, 1), (1, -1)];
const KNIGHT: &[Spot] = &[(1, 2), (2, 1), (1, -2), (2, -1)];

/// A spelling, leaps and rides. The first five have matching models on a flat board.
pub type Moves = (&'static str, &'static [Spot], &'static [Spot]);
pub const PIECES: [Moves; 10] = [
    ("rook", &[], SIDES),
    ("bishop", &[], CORNERS),
    ("knight", KNIGHT, &[]),
    ("wazir", SIDES, &[]),
    ("offsets:0,1/1,1/1,-1", &[(0, 1), (1, 1), (1, -1)], &[]),
    ("queen", &[], AROUND),
    ("king", AROUND, &[]),
    ("rook+knight", KNIGHT, SIDES),
    ("rider:1,2", &[], KNIGHT),
    ("ferz", CORNERS, &[]),
];

pub fn attacks(grid: &Grid, (_, leaps, rides): Moves, from: Spot, to: Spot) -> bool {
    let both = |steps: &'static [Spot]| steps.iter().flat_map(|&(down, right)| [(down, right), (-down, -right)]);
    let ridden = |by| {
        std::iter::successors(Some(from), move |&at| {
            grid.step(at, by).filter(|&next| next != from && grid.at(next) != '#')
        })
        .skip(1)
    };
    both(leaps).any(|by| grid.step(from, by) == Some(to)) || both(rides).any(|by| ridden(by).any(|at| at == to))
}

/// Every subset, in the order given, in which no two clash. One that clashes with itself is never in.
pub fn subsets<T: Clone>(all: &[T], clash: impl Fn(&T, &T, bool) -> bool) -> Vec<Vec<T>> {
    let mut sets = vec![Vec::new()];
    for item in all.iter().filter(|item| !clash(item, item, true)) {
        let with: Vec<Vec<T>> =
            sets.iter().filter(|set| set.iter().all(|other| !clash(item, other, false))).cloned().collect();
        sets.extend(with.into_iter().map(|set| [set, vec![item.clone()]].concat()));
    }
    sets
}

pub fn placements(grid: &Grid, piece: Moves) -> Vec<Vec<Spot>> {
    subsets(&grid.open(), |&a, &b, _| attacks(grid, piece, a, b))
}

pub fn matchings(edges: &[(u32, u32)]) -> Vec<Vec<(u32, u32)>> {
    subsets(edges, |a, b, same| !same && (a.0 == b.0 || a.1 == b.1))
}

/// How many classes the things fall into, where `images` gives all the members of one's class.
pub fn classes<T, K: Ord>(things: &[T], images: impl Fn(&T) -> Vec<K>) -> usize {
    things.iter().map(|thing| images(thing).into_iter().min()).collect::<std::collections::BTreeSet<_>>().len()
}
