//! Every way to lay one tile, as the options of an exact cover problem.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::exact_cover::{Filter, Problem};
use crate::engine::frontier::System;
use crate::model::{Board, Cell, Control, Error, Groups, Result, Shape, Solution, Symmetry, TileSet, Wrap};

pub struct Layouts {
    /// The open cells, which are the first items. Single-use shapes follow.
    pub cells: Vec<Cell>,
    item_of: Vec<u32>,
    /// Its solutions are the full tilings.
    pub problem: Problem,
    /// For each single-use shape, the one before it that is just like it.
    twins: Vec<Option<u32>>,
    /// Each option's shape, and each shape's name.
    shape_of: Vec<u32>,
    names: Vec<Arc<str>>,
}

impl Layouts {
    /// With `by_columns`, cells are numbered column by column, which keeps a wide board's frontier short.
    pub fn new(board: &Board, tiles: &TileSet, by_columns: bool, control: &Control) -> Result<Self> {
        let mut ways: Vec<Vec<Shape>> = tiles.shapes.iter().map(|shape| tiles.orientations(shape)).collect();
        let entries =
            board.checked_len()? as f64 * ways.iter().flatten().map(|way| way.len() + 1).sum::<usize>() as f64;
        control.reserve(64.0 * entries, "the ways to lay a tile")?;
        if entries > f64::from(u32::MAX / 4) {
            return Err(Error::limit("the ways to lay a tile have more than 2^30 cells in all"));
        }
        let twin = |shape: usize| {
            (0..shape).rev().find(|&other| ways[other][0].cells() == ways[shape][0].cells()).map(|other| other as u32)
        };
        let mut twins: Vec<Option<u32>> = (0..ways.len()).map(twin).collect();
        if !tiles.once {
            ways.iter_mut().zip(twins.drain(..)).filter(|(_, twin)| twin.is_some()).for_each(|(ways, _)| ways.clear());
        }
        let mut cells: Vec<Cell> = board.open_cells().collect();
        if by_columns {
            cells.sort_by_key(|cell| cell.column);
        }
        let mut item_of = vec![0; board.len()];
        cells.iter().zip(0..).for_each(|(&cell, item)| item_of[board.index(cell)] = item);

        let (mut options, mut seen) = (Groups::default(), FxHashSet::default());
        let mut shape_of = Vec::new();
        for &anchor in &cells {
            for (shape, ways) in ways.iter().enumerate() {
                for laid in ways.iter().filter_map(|way| way.laid(board, anchor)) {
                    control.check_at(shape_of.len())?;
                    let mut items: Vec<u32> = laid.iter().map(|&cell| item_of[board.index(cell)]).collect();
                    items.sort_unstable();
                    items.extend(tiles.once.then_some((cells.len() + shape) as u32));
                    // Round a narrow cylinder, two ways can cover the same cells. They are one tile.
                    if board.wrap() == Wrap::Flat || seen.insert(items.clone()) {
                        options.push(items.into_iter().map(|item| (item, 0)));
                        shape_of.push(shape as u32);
                    }
                }
            }
        }
        let items = cells.len() + twins.len();
        let uses_all = tiles.shapes.iter().map(Shape::len).sum::<usize>() == cells.len();
        Ok(Self {
            problem: Problem { primary: if uses_all { items } else { cells.len() }, items, options },
            cells,
            item_of,
            twins,
            shape_of,
            names: tiles.shapes.iter().map(Shape::label).collect(),
        })
    }

    /// Numbered along the board's longer side.
    pub fn narrow(board: &Board, tiles: &TileSet, control: &Control) -> Result<Self> {
        Self::new(
            board,
            tiles,
            board.columns() > board.rows() * if board.wrap() == Wrap::Cylinder { 2 } else { 1 },
            control,
        )
    }

    pub fn tile(&self, option: u32) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.problem.options[option as usize]
            .iter()
            .filter_map(|entry| self.cells.get(entry.0 as usize))
            .copied()
            .collect();
        cells.sort_unstable();
        cells
    }

    /// The tiles of some options, in reading order.
    pub fn solution(&self, options: impl IntoIterator<Item = u32>) -> Solution {
        let laid = |option: u32| (self.tile(option), self.names[self.shape_of[option as usize] as usize].clone());
        let mut tiles: Vec<(Vec<Cell>, Arc<str>)> = options.into_iter().map(laid).collect();
        tiles.sort_unstable();
        let (cells, names): (Vec<_>, Vec<_>) = tiles.into_iter().unzip();
        Solution::Tiles(Groups::from_iter(cells).labelled(names))
    }

    /// Where an item lies. Shapes come after every cell.
    pub fn site(&self, item: usize) -> (u32, u32) {
        self.cells.get(item).or(self.cells.last()).map_or((0, 0), |&cell| cell.into())
    }

    /// As a frontier system, with each variable's options.
    pub fn system(&self, sizes: Option<&[i64]>) -> (System, Groups<u32>) {
        self.problem.to_system(|item| self.site(item), sizes)
    }

    /// With identical single-use shapes: accepts only the solutions that use them in order, so that
    /// each tiling counts once.
    pub fn twin_filter(&self) -> Option<Filter> {
        self.twins.iter().find(|twin| twin.is_some())?;
        let (options, twins, cells) = (self.problem.options.clone(), self.twins.clone(), self.cells.len());
        Some(Arc::new(move |solution| {
            let mut first_cell = vec![u32::MAX; twins.len()];
            for option in solution
                .iter()
                .filter(|&&option| (option as usize) < options.len())
                .map(|&option| &options[option as usize])
            {
                first_cell[option[option.len() - 1].0 as usize - cells] = option[0].0;
            }
            twins.iter().zip(&first_cell).all(|(twin, own)| twin.is_none_or(|twin| first_cell[twin as usize] <= *own))
        }))
    }

    /// The board's symmetries that take every option to an option, each with that mapping.
    pub fn symmetries(&self, board: &Board) -> Vec<(Symmetry, Vec<u32>)> {
        let numbers: FxHashMap<&[(u32, u32)], u32> = self.problem.options.iter().zip(0..).collect();
        let mapping = |symmetry: Symmetry| {
            let image = |option: &[(u32, u32)]| {
                let mut items: Vec<_> =
                    option.iter().map(|&(item, _)| (self.image(board, item, symmetry), 0)).collect();
                items.sort_unstable();
                numbers.get(&items[..]).copied()
            };
            Some((symmetry, self.problem.options.iter().map(image).collect::<Option<_>>()?))
        };
        board.symmetries().filter_map(mapping).collect()
    }

    fn image(&self, board: &Board, item: u32, symmetry: Symmetry) -> u32 {
        self.cells.get(item as usize).map_or(item, |&cell| self.item_of[board.index(board.image(cell, symmetry))])
    }

    /// The problem whose solutions are the tilings that a symmetry keeps, and its items' sites. An
    /// item is a cell with its images, and an option is a tile with its images.
    pub fn symmetric(&self, board: &Board, symmetry: Symmetry, images: &[u32]) -> (Problem, Vec<(u32, u32)>) {
        let orbit = |start: u32, next: &dyn Fn(u32) -> u32| -> Vec<u32> {
            std::iter::successors(Some(start), |&at| Some(next(at)).filter(|&at| at != start)).collect()
        };
        let least = |item: u32| orbit(item, &|at| self.image(board, at, symmetry)).into_iter().min().unwrap_or(item);
        let kept: Vec<u32> = (0..self.problem.items as u32).filter(|&item| least(item) == item).collect();
        let mut options = Groups::default();
        for option in 0..self.problem.options.len() as u32 {
            let members = orbit(option, &|at| images[at as usize]);
            let mut items: Vec<u32> = members
                .iter()
                .flat_map(|&member| &self.problem.options[member as usize])
                .map(|entry| entry.0)
                .collect();
            items.sort_unstable();
            if members.iter().all(|&member| member >= option) && items.is_sorted_by(|a, b| a < b) {
                options
                    .push(items.iter().filter_map(|item| kept.binary_search(item).ok()).map(|item| (item as u32, 0)));
            }
        }
        let primary = kept.partition_point(|&item| (item as usize) < self.problem.primary);
        (Problem { primary, items: kept.len(), options }, kept.iter().map(|&item| self.site(item as usize)).collect())
    }
}
