//! Tilings: a determinant for dominoes, a search for single-use shapes, and a sweep for the rest.

use super::counting::{Counting, average, widened};
use super::dominoes;
use super::pfaffian::{self, Drawing};
use super::planner::Planner;
use super::sizes::{measure, select};
use crate::emit::{Layouts, joints};
use qipan_model::{Algorithm, Control, Phrase, Recipe, Result, Sizes, Symmetry, TileSet, Total, phrase};
use qipan_solver::exact_cover::{Branching, Filter, Problem};
use qipan_solver::frontier::sparse::Sweep;
use qipan_solver::frontier::{self, Measure, Narrowing, Profile};
use qipan_solver::job::{Cost, Monitor, Whole, identity};
use qipan_solver::system::System;

pub const MODEL: Phrase = phrase!("exact cover: cells are items, and each way to lay a tile is an option");
/// Tiles leave few skylines even on a frontier this wide.
const MAX_SKYLINE_BITS: f64 = 512.0;

/// For a whole family of shapes.
pub fn by_joints(planner: Planner) -> Result<Option<Counting>> {
    let Planner { count, control, .. } = planner;
    let is_plain = count.subject.sizes() == Sizes::Any && count.each.is_empty() && !count.distinct;
    let Some(family) = count.subject.tiles().filter(|_| is_plain).and_then(|tiles| tiles.family_on(&count.board))
    else {
        return Ok(None);
    };
    let mut counting =
        Counting::new(phrase!("a variable for each side between two cells, which says how it joins them"));
    let recipe =
        counting.sweep(joints::system(family, &count.board, control)?, Measure::Total, count.modulus, planner)?;
    Ok(Some(counting.with_recipe(recipe, count.modulus)))
}

pub fn plan(planner: Planner, tiles: &TileSet) -> Result<Counting> {
    let Planner { count, options, control, .. } = planner;
    let board = &count.board;
    let sizes = count.subject.sizes();
    let mut counting = Counting::new(MODEL);
    counting.narrowing = Narrowing::Skyline;
    let is_free_to_choose = options.algorithm == Algorithm::Auto && sizes == Sizes::Any;
    let drawing = if is_free_to_choose && tiles.is_dominoes() { pfaffian::drawing(board) } else { None };
    let by_determinant = |drawing: &Drawing, modulus, counting: &mut Counting| match dominoes::applies(board) {
        true => dominoes::plan(board, modulus, counting, control),
        false => pfaffian::plan(board, drawing, counting, control),
    };
    if let Some(drawing) = drawing.as_ref().filter(|_| !count.distinct) {
        let recipe = by_determinant(drawing, count.modulus, &mut counting)?;
        return Ok(counting.with_recipe(recipe, count.modulus));
    }
    let layouts = Layouts::narrow(board, tiles, control)?;
    let open = layouts.cells.len();
    if !tiles.leaves_bare(open) && (!open.is_multiple_of(tiles.unit()) || tiles.supply() < open) {
        counting.notes.push(phrase!("the shapes' sizes cannot add up to the board's area"));
        return Ok(counting.with_recipe(select(Recipe::Sum(Vec::new()), sizes), count.modulus));
    }

    let is_pinned = layouts.are_single() && layouts.problem.primary > open && options.symmetry;
    let group = if count.distinct || is_pinned { layouts.symmetries(board) } else { Vec::new() };
    let order = if count.distinct { group.len() } else { 1 }.into();
    let modulus = widened(count.modulus, &order);
    let by_search = options.algorithm == Algorithm::Dlx || (is_free_to_choose && layouts.are_single());
    let by_engine = |problem: &Problem, site: &dyn Fn(usize) -> (u32, u32), tiles: &[i64], counting: &mut Counting| {
        if by_search {
            return Ok(search(problem.clone(), None, counting));
        }
        let size = |option: u32| if sizes == Sizes::Any { 0 } else { tiles.get(option as usize).copied().unwrap_or(1) };
        let (system, _) = problem.to_system(site, size);
        if planner.narrows_frontier()
            && !system.is_void()
            && frontier::by_components(&system, control)?.bits > u128::BITS.into()
            && problem.ranges.is_empty()
            && Profile::as_ordered(&system).bits <= MAX_SKYLINE_BITS
        {
            return by_wide_skylines(&system, sizes, counting, control);
        }
        counting.sweep(system, measure(sizes, 0), modulus, planner)
    };
    let mut terms = vec![if let Some(drawing) = &drawing {
        by_determinant(drawing, modulus, &mut counting)?
    } else if is_free_to_choose && layouts.are_single() && layouts.problem.fits_bitboard() {
        let branching = branching(&layouts);
        counting.note_search(match branching {
            Branching::First => phrase!("a bitboard search that always covers the first empty cell"),
            Branching::Scarcest => phrase!("a search on bit sets that covers the cell with the fewest tiles left"),
        });
        let starts = starts(&layouts, if options.symmetry { &group } else { &[] });
        layouts.problem.clone().plan_bitboard(starts, branching, &mut counting.job)
    } else {
        by_engine(&layouts.problem, &|item| layouts.site(item), &[], &mut counting)?
    }];
    for (symmetry, images) in group.iter().skip(1).filter(|_| count.distinct) {
        let kept = layouts.symmetric(board, *symmetry, images);
        terms.push(by_engine(&kept.problem, &|item| kept.sites[item], &kept.sizes, &mut counting)?);
    }
    Ok(counting.with_recipe(select(average(terms, &order), sizes), count.modulus))
}

fn by_wide_skylines(system: &System, sizes: Sizes, counting: &mut Counting, control: &Control) -> Result<Recipe> {
    /// Its time cannot be foreseen; this only makes it run alone, with its progress shown.
    const NOMINAL: Cost = Cost { seconds: 1.0, bytes: 0.0, is_guess: true };
    counting.notes.push(phrase!("a table of the skylines that tiles leave, always covering the first empty cell"));
    let sweep = Sweep::of_residuals(system, Total::Any, &mut Default::default(), control)?;
    let measure = if sizes == Sizes::Any { Measure::Total } else { Measure::ALL_SIZES };
    let run = move |monitor: &Monitor| sweep.count(measure, None, u64::MAX, monitor);
    Ok(Recipe::Part(counting.job.add(Whole { identity: identity(&("remembered", system)), cost: NOMINAL, run })))
}

pub fn search(problem: Problem, filter: Option<Filter>, counting: &mut Counting) -> Recipe {
    counting.note_search(phrase!(
        "dancing cells on {items} items and {options} options",
        items = problem.items,
        options = problem.options.len()
    ));
    problem.plan_count(filter, &mut counting.job)
}

/// Covering the cells in order pays on a long board. Where a tile reaches over two fifths of the way, it sees
/// cavities too late.
fn branching(layouts: &Layouts) -> Branching {
    let open = layouts.cells.len() as u32;
    let reach =
        |option: &[(u32, u32)]| option.iter().rfind(|item| item.0 < open).map_or(0, |last| last.0 - option[0].0);
    let furthest = layouts.problem.options.iter().map(reach).max().unwrap_or(0);
    if 5 * furthest > 2 * open { Branching::Scarcest } else { Branching::First }
}

/// If every shape must be used, the one with the fewest places is laid first. Places that are images
/// of each other have equally many tilings, so only the earliest is searched, where it prunes best.
fn starts(layouts: &Layouts, group: &[(Symmetry, Vec<u32>)]) -> Vec<(Vec<u32>, usize)> {
    let options = &layouts.problem.options;
    let places = |shape: usize| {
        (0..options.len() as u32).filter(move |&option| options[option as usize].contains(&(shape as u32, 0)))
    };
    let Some(shape) = (layouts.cells.len()..layouts.problem.primary).min_by_key(|&shape| places(shape).count()) else {
        return vec![(Vec::new(), 1)];
    };
    let start = |option: u32| {
        // A mirroring can take a solid to its twin, which is another shape.
        let is_same_shape = |&image: &u32| options[image as usize].contains(&(shape as u32, 0));
        let images = group.iter().map(|(_, images)| images[option as usize]).filter(is_same_shape);
        let orbit: std::collections::BTreeSet<u32> = images.chain([option]).collect();
        orbit
            .iter()
            .all(|&image| options[image as usize] >= options[option as usize])
            .then(|| (vec![option], orbit.len()))
    };
    places(shape).filter_map(start).collect()
}
