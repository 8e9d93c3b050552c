//! Tilings: a determinant for dominoes, a sweep for repeated shapes, and a search for single-use ones.

use super::{ALGORITHMS, Counting, average, dominoes, widened};
use crate::engine::exact_cover::Problem;
use crate::engine::frontier::Measure;
use crate::model::{Algorithm, Control, Count, Error, Options, Recipe, Result, Symmetry, TileSet, Wrap};
use crate::solve::models::Layouts;

/// On a board at most this wide, a sweep counts dominoes faster than a determinant for each prime.
const NARROW_FOR_DOMINOES: u64 = 10;

pub fn plan(count: &Count, tiles: &TileSet, options: &Options, control: &Control) -> Result<Counting> {
    options.algorithm.require(&[&ALGORITHMS[..], &[Algorithm::Dlx]].concat())?;
    let board = &count.board;
    let mut counting = Counting::new("exact cover: cells are items, and each way to lay a tile is an option");
    let is_wide = board.rows().min(board.columns()) > NARROW_FOR_DOMINOES;
    let by_determinant =
        tiles.is_dominoes() && board.wrap() == Wrap::Flat && is_wide && options.algorithm == Algorithm::Auto;
    if by_determinant && !count.distinct {
        let recipe = dominoes::plan(board, count.modulus, &mut counting, control)?;
        return Ok(counting.with_recipe(recipe, count.modulus));
    }
    let layouts = Layouts::narrow(board, tiles, control)?;
    let open = layouts.cells.len();
    if !open.is_multiple_of(tiles.unit()) || tiles.supply() < open {
        counting.notes.push("the shapes' sizes cannot add up to the board's area".into());
        return Ok(counting.with_recipe(Recipe::Sum(Vec::new()), count.modulus));
    }
    if let Some(filter) = layouts.twin_filter() {
        if count.distinct {
            return Err(Error::input("--distinct needs the single-use shapes to differ from each other"));
        }
        options.algorithm.require(&[Algorithm::Dlx])?;
        let recipe = search(layouts.problem, Some(filter), &mut counting);
        return Ok(counting.with_recipe(recipe, count.modulus));
    }

    let is_pinned = layouts.problem.primary > open && options.symmetry;
    let group = if count.distinct || is_pinned { layouts.symmetries(board) } else { Vec::new() };
    let order = if count.distinct { group.len() } else { 1 }.into();
    let modulus = widened(count.modulus, &order);
    let by_engine =
        |problem: Problem, site: &dyn Fn(usize) -> (u32, u32), counting: &mut Counting| match options.algorithm {
            Algorithm::Dlx => Ok(search(problem, None, counting)),
            Algorithm::Auto if tiles.once => Ok(search(problem, None, counting)),
            _ => counting.sweep(problem.to_system(site, None).0, Measure::Total, modulus, options, control),
        };
    let mut terms = vec![if by_determinant {
        dominoes::plan(board, modulus, &mut counting, control)?
    } else if tiles.once && options.algorithm == Algorithm::Auto && layouts.problem.fits_bitboard() {
        counting.notes.push("a bitboard search that always covers the first empty cell".into());
        counting.is_search = true;
        layouts
            .problem
            .clone()
            .plan_bitboard(starts(&layouts, if options.symmetry { &group } else { &[] }), &mut counting.job)
    } else {
        by_engine(layouts.problem.clone(), &|item| layouts.site(item), &mut counting)?
    }];
    for (symmetry, images) in group.iter().skip(1).filter(|_| count.distinct) {
        let (problem, sites) = layouts.symmetric(board, *symmetry, images);
        terms.push(by_engine(problem, &|item| sites[item], &mut counting)?);
    }
    Ok(counting.with_recipe(average(terms, &order), count.modulus))
}

fn search(problem: Problem, filter: Option<crate::engine::exact_cover::Filter>, counting: &mut Counting) -> Recipe {
    counting.notes.push(format!("dancing cells on {} items and {} options", problem.items, problem.options.len()));
    counting.is_search = true;
    problem.plan_count(filter, &mut counting.job)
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
        let orbit: std::collections::BTreeSet<u32> =
            group.iter().map(|(_, images)| images[option as usize]).chain([option]).collect();
        orbit
            .iter()
            .all(|&image| options[image as usize] >= options[option as usize])
            .then(|| (vec![option], orbit.len()))
    };
    places(shape).filter_map(start).collect()
}
