//! Divisions of a grid into regions, each as a number for every cell in reading order.

use qipan_graph::digraph::Partition;
use qipan_model::{Board, Cell, numbered_in_order};
use qipan_solver::random::Random;

use crate::marks::SIDES;

/// The same regions, numbered from 0 in the order of their first cells.
pub fn in_order(regions: &[u32]) -> Vec<u32> {
    numbered_in_order(regions).collect()
}

/// For regions that are in order.
pub fn first_cells(regions: &[u32]) -> Vec<usize> {
    let mut firsts = Vec::new();
    for (index, &region) in regions.iter().enumerate() {
        firsts.extend((region as usize == firsts.len()).then_some(index));
    }
    firsts
}

pub fn neighbours(frame: &Board, index: usize) -> impl Iterator<Item = usize> {
    SIDES.into_iter().filter_map(move |(_, side)| frame.step(frame.cell(index), side)).map(|cell| frame.index(cell))
}

/// The connected parts of the cells that have equal keys, in order.
pub fn parts<K: PartialEq>(frame: &Board, keys: &[K]) -> Vec<u32> {
    let mut joined = Partition::new(keys.len());
    for index in 0..keys.len() {
        neighbours(frame, index)
            .filter(|&next| keys[next] == keys[index])
            .for_each(|next| joined.join([index as u32, next as u32]));
    }
    joined.numbered().0
}

pub fn shuffled<T>(mut items: Vec<T>, random: &mut Random) -> Vec<T> {
    random.shuffle(&mut items);
    items
}

/// The regions take turns to add a neighbouring cell, until none is left. At least one must have a cell.
pub fn grown(frame: &Board, mut regions: Vec<Option<u32>>, random: &mut Random) -> Vec<u32> {
    while regions.contains(&None) {
        let mut has_grown = vec![false; regions.len()];
        for index in shuffled((0..regions.len()).collect(), random) {
            let beside = shuffled(neighbours(frame, index).filter_map(|next| regions[next]).collect(), random);
            if let (None, Some(region)) =
                (regions[index], beside.into_iter().find(|&region| !has_grown[region as usize]))
            {
                regions[index] = Some(region);
                has_grown[region as usize] = true;
            }
        }
    }
    in_order(&regions.into_iter().flatten().collect::<Vec<u32>>())
}

/// With about so many cells in each.
pub fn scattered(frame: &Board, size: usize, random: &mut Random) -> Vec<u32> {
    let mut regions = vec![None; frame.len()];
    for (index, region) in
        shuffled((0..frame.len()).collect(), random).into_iter().zip(0..frame.len().div_ceil(size) as u32)
    {
        regions[index] = Some(region);
    }
    grown(frame, regions, random)
}

/// Cuts the grid in two, and each part again, until they have at most twice so many cells.
pub fn rectangles(frame: &Board, size: usize, random: &mut Random) -> Vec<u32> {
    let mut regions = vec![0; frame.len()];
    let mut pending = vec![[0..frame.rows() as u32, 0..frame.columns() as u32]];
    while let Some(spans) = pending.pop() {
        let [rows, columns] = [spans[0].len(), spans[1].len()];
        if rows * columns > 2 * size {
            let axis = usize::from(random.index(rows + columns - 2) >= rows - 1);
            let cut = spans[axis].start + 1 + random.index(spans[axis].len() - 1) as u32;
            let mut halves = [spans.clone(), spans];
            (halves[0][axis].end, halves[1][axis].start) = (cut, cut);
            pending.extend(halves);
            continue;
        }
        let first = frame.index(Cell { row: spans[0].start, column: spans[1].start }) as u32;
        for row in spans[0].clone() {
            spans[1].clone().for_each(|column| regions[frame.index(Cell { row, column })] = first);
        }
    }
    in_order(&regions)
}

/// From the boxes, by trading cells between neighbours.
pub fn equal(frame: &Board, random: &mut Random) -> Vec<u32> {
    const TRIES_FOR_A_CELL: usize = 40;
    let mut regions: Vec<u32> = frame.cells().map(|cell| frame.box_of(cell)).collect();
    for _ in 0..TRIES_FOR_A_CELL * frame.len() {
        let one = random.index(frame.len());
        let touches = |index: usize, region: u32| neighbours(frame, index).any(|next| regions[next] == region);
        let may_trade = |&other: &usize| {
            regions[other] != regions[one] && touches(one, regions[other]) && touches(other, regions[one])
        };
        if let Some(&other) = shuffled((0..frame.len()).filter(may_trade).collect(), random).first() {
            let mut traded = regions.clone();
            traded.swap(one, other);
            regions = connected(frame, &traded).unwrap_or(regions);
        }
    }
    regions
}

/// The regions with one cell given to a neighbour's, if its own stays in one piece.
pub fn moved(frame: &Board, regions: &[u32], index: usize, random: &mut Random) -> Option<Vec<u32>> {
    let others = neighbours(frame, index).map(|next| regions[next]).filter(|&other| other != regions[index]);
    let mut moved = regions.to_vec();
    moved[index] = *shuffled(others.collect(), random).first()?;
    connected(frame, &moved).filter(|_| moved.contains(&regions[index]))
}

/// The regions in order, if each is in one piece.
fn connected(frame: &Board, regions: &[u32]) -> Option<Vec<u32>> {
    Some(parts(frame, regions)).filter(|parts| *parts == in_order(regions))
}

/// Joins neighbouring regions in sets of so many, unless chance leaves some over.
pub fn merged(frame: &Board, regions: &[u32], in_each: usize, random: &mut Random) -> Option<Vec<u32>> {
    let mut sets: Vec<Option<u32>> = vec![None; first_cells(regions).len()];
    while let Some(first) = sets.iter().position(Option::is_none) {
        let set = Some(first as u32);
        sets[first] = set;
        for _ in 1..in_each {
            let inside = (0..regions.len()).filter(|&index| sets[regions[index] as usize] == set);
            let beside = inside.flat_map(|index| neighbours(frame, index)).map(|next| regions[next] as usize);
            let free: Vec<usize> = beside.filter(|&region| sets[region].is_none()).collect();
            sets[*shuffled(free, random).first()?] = set;
        }
    }
    Some(in_order(&regions.iter().filter_map(|&region| sets[region as usize]).collect::<Vec<u32>>()))
}
