//! Shapes with numbers of copies, and exact covers with multiplicities, against exhaustive search.

use std::collections::BTreeSet;

use qipan::{Algorithm, BigUint, Costs, ExactCover, Question, Status, Wrap};
use serde_json::json;

use crate::oracle::{Grid, Spot, classes, subsets};
use crate::support::{Dice, ask, checked, count_with, listed, options, sampled, value, with};

const SHAPES: [(&str, &[Spot]); 6] = [
    ("monomino", &[(0, 0)]),
    ("domino", &[(0, 0), (0, 1)]),
    ("I3", &[(0, 0), (0, 1), (0, 2)]),
    ("L3", &[(0, 0), (1, 0), (1, 1)]),
    ("O4", &[(0, 0), (0, 1), (1, 0), (1, 1)]),
    ("T4", &[(0, 0), (0, 1), (0, 2), (1, 1)]),
];

/// A shape's place in `SHAPES`, and the cells under it.
type Laid = (usize, BTreeSet<Spot>);

fn ways(grid: &Grid, shape: usize) -> BTreeSet<Laid> {
    let mut cells = SHAPES[shape].1.to_vec();
    let mut all = BTreeSet::new();
    for _ in 0..4 {
        cells = cells.iter().map(|&(row, column)| (column, -row)).collect();
        let laid = |anchor| cells.iter().map(|&by| grid.open_step(anchor, by)).collect::<Option<BTreeSet<Spot>>>();
        all.extend(
            grid.open().into_iter().filter_map(laid).filter(|laid| laid.len() == cells.len()).map(|laid| (shape, laid)),
        );
    }
    all
}

fn area(packing: &[Laid]) -> usize {
    packing.iter().map(|tile| tile.1.len()).sum()
}

/// A rule on totals, and its test of a row's or a column's covered cells, open cells, and the board's columns.
type Rule = (&'static str, fn(usize, usize, usize) -> bool);

const RULES: [Rule; 6] = [
    ("sum <= 2", |covered, _, _| covered <= 2),
    ("sum >= 1", |covered, _, _| covered >= 1),
    ("sum % 2 == 0", |covered, _, _| covered % 2 == 0),
    ("count(0) <= 1", |covered, size, _| size - covered <= 1),
    ("distinct == 1", |covered, size, _| covered == 0 || covered == size),
    ("sum < columns", |covered, _, columns| covered < columns),
];

struct Case {
    grid: Grid,
    /// It holds for every row and every column.
    rule: Option<Rule>,
    /// Each shape, and its copies if they are counted.
    offer: Vec<(usize, Option<usize>)>,
    use_all: bool,
}

impl Case {
    fn random(dice: &mut Dice) -> Self {
        let mut grid = Grid::random(dice, 10);
        // Unlike shapes can coincide round a narrow board, which `tiles` tests.
        if grid.size().0.min(grid.size().1) < 3 {
            grid.wrap = Wrap::Flat;
        }
        let shapes: BTreeSet<usize> = (0..3).map(|_| dice.below(SHAPES.len())).collect();
        let offer: Vec<_> = shapes
            .into_iter()
            .map(|shape| (shape, dice.pick(&[None, Some(0), Some(1), Some(1), Some(2), Some(3)])))
            .collect();
        let use_all = dice.below(3) == 0 && offer.iter().any(|entry| entry.1.is_some());
        let rule = (dice.below(3) == 0).then(|| dice.pick(&RULES));
        Self { grid, rule, offer, use_all }
    }

    /// Copies are sometimes split over two entries.
    fn request(&self, dice: &mut Dice) -> serde_json::Value {
        let mut entry = |&(shape, copies): &(usize, Option<usize>)| match (SHAPES[shape].0, copies) {
            (name, None) => name.into(),
            (name, Some(copies @ 2..)) if dice.below(3) == 0 => format!("{name}:1,{name}:{}", copies - 1),
            (name, Some(copies)) => format!("{name}:{copies}"),
        };
        let shapes = self.offer.iter().map(&mut entry).collect::<Vec<_>>().join(",");
        let each = Vec::from_iter(self.rule.map(|rule| format!("row,column: {}", rule.0)));
        let board = json!({"board": self.grid.text(&[]), "wrap": self.grid.wrap_name()});
        with(&board, json!({"shapes": shapes, "use_all": self.use_all, "each": each}))
    }

    fn packings(&self) -> Vec<Vec<Laid>> {
        let all: Vec<Laid> = self.offer.iter().flat_map(|entry| ways(&self.grid, entry.0)).collect();
        let mut packings = subsets(&all, |a, b, same| !same && !a.1.is_disjoint(&b.1));
        for &(shape, copies) in &self.offer {
            let laid = |packing: &[Laid]| packing.iter().filter(|tile| tile.0 == shape).count();
            packings.retain(|packing| {
                copies.is_none_or(|copies| laid(packing) == copies || (laid(packing) < copies && !self.use_all))
            });
        }
        packings.retain(|packing| self.keeps_rule(packing));
        packings
    }

    fn keeps_rule(&self, packing: &[Laid]) -> bool {
        let Some((_, holds)) = self.rule else { return true };
        let open = self.grid.open();
        let line_holds = |is_in_line: &dyn Fn(&Spot) -> bool| {
            let covered = packing.iter().flat_map(|tile| &tile.1).filter(|at| is_in_line(at)).count();
            holds(covered, open.iter().filter(|at| is_in_line(at)).count(), self.grid.size().1 as usize)
        };
        open.iter().all(|own| line_holds(&|at| at.0 == own.0) && line_holds(&|at| at.1 == own.1))
    }

    fn is_short_of_tiles(&self) -> bool {
        let supply: Option<usize> =
            self.offer.iter().map(|&(shape, copies)| Some(copies? * SHAPES[shape].1.len())).sum();
        supply.is_some_and(|supply| supply < self.grid.open().len())
    }
}

#[test]
fn counts_with_copies() {
    let mut solutions = 0;
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let case = Case::random(dice);
        let is_distinct = dice.below(3) == 0;
        let request = with(&case.request(dice), json!({"task": "tilings", "distinct": is_distinct}));
        let mut all = case.packings();
        all.retain(|packing| area(packing) == case.grid.open().len() || (case.use_all && case.is_short_of_tiles()));
        let maps = case.grid.symmetries();
        let number = |size: Option<usize>| {
            let own: Vec<_> = all.iter().filter(|packing| size.is_none_or(|size| packing.len() == size)).collect();
            let image = |packing: &[Laid], map: &dyn Fn(Spot) -> Spot| {
                packing
                    .iter()
                    .map(|tile| (tile.0, tile.1.iter().map(|&at| map(at)).collect()))
                    .collect::<BTreeSet<Laid>>()
            };
            classes(&own, |packing| {
                maps.iter().take(if is_distinct { 8 } else { 1 }).map(|map| image(packing, map)).collect()
            })
        };
        let size = dice.pick(&[None, None, Some(2), Some(3)]);
        let sized = with(&request, json!({"pieces": size.map(|size| size.to_string())}));
        let question = ask(&sized);
        let Question::Count(count) = &question else { panic!() };
        for algorithm in [Algorithm::Auto, dice.pick(&[Algorithm::Dlx, Algorithm::Sparse, Algorithm::Sat])] {
            // Exact cover has no item for a total whose allowed values have gaps.
            let has_gaps = case.rule.is_some_and(|rule| ["sum % 2 == 0", "distinct == 1"].contains(&rule.0));
            let algorithm = if algorithm == Algorithm::Dlx && has_gaps { Algorithm::Backtrack } else { algorithm };
            assert_eq!(count_with(count, algorithm), number(size).into(), "{algorithm:?}: {sized}");
        }
        let each = listed(&question, Algorithm::Auto).unwrap();
        assert_eq!(each.len(), number(size), "{sized}");
        assert_eq!(sampled(&question, seed, 2).len(), if each.is_empty() { 0 } else { 2 }, "{sized}");
        let by_size = qipan::solve(&ask(&with(&request, json!({"by_size": true})))).unwrap().by_size.unwrap();
        for size in 0..11 {
            assert_eq!(
                by_size.get(size).cloned().unwrap_or_default(),
                BigUint::from(number(Some(size))),
                "{size}: {request}"
            );
        }
        solutions += all.len();
    }
    assert!(solutions > 2_000, "{solutions}");
}

#[test]
fn best_packings_with_copies() {
    let mut infeasible = 0;
    for seed in 0..2000 {
        let dice = &mut Dice::new(seed);
        let case = Case::random(dice);
        let fewest = seed % 3 == 0;
        let request = with(&case.request(dice), json!({"task": "tile", "fewest": fewest}));
        let mut question = ask(&request);
        let (height, width) = case.grid.size();
        let weights: Vec<i64> = (0..height * width).map(|_| dice.between(-4, 6)).collect();
        let is_weighted = seed % 3 == 1;
        if let (Question::Tile(tile), true) = (&mut question, is_weighted) {
            tile.weights = Some(Costs::dense(height as usize, width as usize, weights.clone()).unwrap());
        }
        let sizes: BTreeSet<usize> = case.offer.iter().map(|entry| SHAPES[entry.0].1.len()).collect();
        let worth = |packing: &Vec<Laid>| match packing.iter().flat_map(|tile| &tile.1) {
            cells if is_weighted => cells.map(|at| weights[(at.0 * width + at.1) as usize]).sum(),
            _ if fewest || sizes.len() == 1 => packing.len() as i64,
            cells => cells.count() as i64,
        };
        let mut all = case.packings();
        all.retain(|packing| !fewest || area(packing) == case.grid.open().len());
        let best = if fewest { all.iter().map(worth).min() } else { all.iter().map(worth).max() };
        let answer = checked(&question, &options(Algorithm::Auto, false));
        let found = (answer.status == Status::Optimal).then(|| value(&answer) as i64);
        assert_eq!(found, best, "{request} {weights:?}");
        let optima = all.iter().filter(|packing| Some(worth(packing)) == best).count();
        assert!(answer.unique.is_none_or(|unique| unique == (optima == 1)), "{request}");
        infeasible += usize::from(answer.status == Status::Infeasible);
    }
    assert!((200..1200).contains(&infeasible));
}

#[test]
fn multiplicities() {
    let mut solutions = 0;
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let ranges: Vec<_> =
            (0..1 + dice.below(4)).map(|_| dice.pick(&[(1, 1), (2, 2), (0, 1), (1, 3), (0, 2), (0, 0)])).collect();
        let mut text: String =
            ranges.iter().zip(0..).map(|((least, most), item)| format!("{least}:{most}|p{item} ")).collect();
        text += "| s\n";
        let mut all = Vec::new();
        for _ in 0..dice.below(10) {
            let items: BTreeSet<usize> = (0..2).map(|_| dice.below(ranges.len())).collect();
            let secondary = dice.pick(&["", "", "s", "s:a", "s:b"]);
            text += &format!("{} {secondary}\n", items.iter().map(|item| format!("p{item} ")).collect::<String>());
            all.push((items, secondary));
        }
        let sets =
            subsets(&all, |a, b, same| !same && !a.1.is_empty() && !b.1.is_empty() && (a.1 != b.1 || a.1 == "s"));
        let uses =
            |set: &[(BTreeSet<usize>, &str)], item: usize| set.iter().filter(|option| option.0.contains(&item)).count();
        let is_cover = |set: &&Vec<_>| {
            ranges.iter().enumerate().all(|(item, &(least, most))| (least..=most).contains(&uses(set, item)))
        };
        let expected = sets.iter().filter(is_cover).count();

        let mut problem: ExactCover = text.parse().unwrap();
        let question = Question::ExactCover(problem.clone());
        let answer = checked(&question, &options(Algorithm::Auto, false));
        assert_eq!(answer.status == Status::Infeasible, expected == 0, "{text}");
        assert_eq!(listed(&question, Algorithm::Auto).unwrap().len(), expected, "{text}");
        problem.count = true;
        assert_eq!(qipan::solve(&Question::ExactCover(problem)).unwrap().count, Some(expected.into()), "{text}");
        solutions += expected;
    }
    assert!(solutions > 2_000);
}
