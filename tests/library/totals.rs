//! Random mixes of totals, regions, givens, sizes and symmetry, for every verb, against trying every assignment.

use std::collections::{BTreeMap, BTreeSet};

use qipan::judge::{self, Grade};
use qipan::{Algorithm, Answer, BigUint, Control, Costs, ErrorKind, Question, Solution, Status};
use serde_json::{Value, json};

use crate::oracle::{Grid, Moves, PIECES, Spot, attacks, classes, spot};
use crate::support::{Dice, ask, checked, listed, options, sampled, value, with};

/// A value for each open cell.
type Filling = BTreeMap<Spot, u8>;
type Condition = (&'static str, fn(&[u8]) -> bool);

fn sum(values: &[u8]) -> usize {
    values.iter().map(|&value| usize::from(value)).sum()
}

fn count(values: &[u8], wanted: u8) -> usize {
    values.iter().filter(|&&value| value == wanted).count()
}

fn distinct(values: &[u8]) -> usize {
    values.iter().collect::<BTreeSet<_>>().len()
}

/// The first three treat all colours alike.
const CONDITIONS: [Condition; 15] = [
    ("distinct == size", |v| distinct(v) == v.len()),
    ("distinct > 1 || size == 1", |v| distinct(v) > 1 || v.len() == 1),
    ("distinct <= 2", |v| distinct(v) <= 2),
    ("sum == 1", |v| sum(v) == 1),
    ("sum <= 1", |v| sum(v) <= 1),
    ("sum <= 2", |v| sum(v) <= 2),
    ("sum >= 1", |v| sum(v) >= 1),
    ("sum >= 1 && sum < 4", |v| (1..4).contains(&sum(v))),
    ("sum % 2 == 0", |v| sum(v).is_multiple_of(2)),
    ("2 * sum <= size", |v| 2 * sum(v) <= v.len()),
    ("count(0) >= 1 && count(1) <= 1", |v| count(v, 0) >= 1 && count(v, 1) <= 1),
    ("count(1) >= count(2)", |v| count(v, 1) >= count(v, 2)),
    ("count(size - 1) < 2", |v| count(v, v.len() as u8 - 1) < 2),
    ("sum > 0 && size / sum < 4", |v| sum(v) > 0 && v.len() / sum(v) < 4),
    ("sum in [0, 2, 3]", |v| [0, 2, 3].contains(&sum(v))),
];
/// The first three are kept by every turn and mirroring.
const GROUPS: [&str; 8] =
    ["row,column", "diagonal,antidiagonal", "board", "row", "column", "antidiagonal", "region", "row,region"];

struct Puzzle {
    grid: Grid,
    regions: BTreeMap<Spot, char>,
    givens: Filling,
    rules: Vec<(&'static str, Condition)>,
}

impl Puzzle {
    fn random(dice: &mut Dice, cells: usize, colours: &[u8], is_symmetric: bool, is_renamed: bool) -> Self {
        let grid = Grid::random(dice, cells);
        let (height, width) = grid.size();
        let spots = (0..height * width).map(|at| (at / width, at % width));
        let regions = spots.map(|spot| (spot, dice.pick(&['a', 'b', 'c']))).collect();
        let mut givens = Filling::new();
        if !is_symmetric && !is_renamed && dice.below(2) == 0 {
            for spot in grid.open() {
                if dice.below(5) == 0 {
                    givens.insert(spot, dice.pick(colours));
                }
            }
        }
        let groups = if is_symmetric { &GROUPS[..3] } else { &GROUPS };
        let conditions = if is_renamed { &CONDITIONS[..3] } else { &CONDITIONS };
        let mut rules: Vec<(_, Condition)> =
            (0..dice.pick(&[0, 1, 1, 1, 2])).map(|_| (dice.pick(groups), dice.pick(conditions))).collect();
        // Only pieces have a single colour for their givens, and their other cells are 0.
        let exists = |colour: u8| colours.contains(&colour) || (colours == [1] && colour == 0);
        rules.retain(|(_, (text, _))| {
            (0..3).all(|colour| exists(colour) || !text.contains(&format!("count({colour})")))
        });
        Self { grid, regions, givens, rules }
    }

    fn request(&self) -> Value {
        let marks: Vec<_> = self.givens.iter().map(|(&spot, &colour)| (spot, char::from(b'0' + colour))).collect();
        let each: Vec<String> = self.rules.iter().map(|(groups, rule)| format!("{groups}: {}", rule.0)).collect();
        let symbols: Vec<char> = self.regions.values().copied().collect();
        let rows: Vec<String> = symbols.chunks(self.grid.size().1 as usize).map(String::from_iter).collect();
        let regions = each.iter().any(|rule| rule.contains("region")).then(|| rows.join("\n"));
        json!({"board": self.grid.text(&marks), "fixed": "0123", "wall": "#", "wrap": self.grid.wrap_name(), "each": each, "regions": regions})
    }

    fn share_group(&self, group: &str, a: Spot, b: Spot) -> bool {
        let on_line = |by: Spot| {
            let ahead = |from| std::iter::successors(Some(from), move |&at| self.grid.step(at, by)).take(64);
            ahead(a).any(|at| at == b) || ahead(b).any(|at| at == a)
        };
        match group {
            "row" => a.0 == b.0,
            "column" => a.1 == b.1,
            "diagonal" => on_line((1, 1)),
            "antidiagonal" => on_line((1, -1)),
            "region" => self.regions[&a] == self.regions[&b],
            _ => true,
        }
    }

    /// Those that keep the givens, the rules on totals and `is_legal`.
    fn fillings(&self, colours: &[u8], is_legal: impl Fn(&Filling) -> bool) -> Vec<Filling> {
        let open = self.grid.open();
        let mut all = vec![Filling::new()];
        for &spot in &open {
            let choices = colours.iter().filter(|&colour| self.givens.get(&spot).is_none_or(|given| given == colour));
            let more = |&colour| {
                all.iter().map(move |old: &Filling| old.clone().into_iter().chain([(spot, colour)]).collect())
            };
            all = choices.flat_map(more).collect();
        }
        for (groups, (_, holds)) in &self.rules {
            for group in groups.split(',') {
                for &spot in &open {
                    let mates: Vec<&Spot> =
                        open.iter().filter(|&&other| self.share_group(group, spot, other)).collect();
                    all.retain(|filling| holds(&mates.iter().map(|&mate| filling[mate]).collect::<Vec<u8>>()));
                }
            }
        }
        all.retain(is_legal);
        all
    }

    fn filling(&self, solution: &Solution) -> Filling {
        let value = |at: Spot| match solution {
            Solution::Cells(cells) => cells.iter().any(|cell| spot(cell) == at).into(),
            Solution::Colours(rows) => rows[at.0 as usize][at.1 as usize].unwrap(),
            _ => panic!("{solution:?}"),
        };
        self.grid.open().into_iter().map(|at| (at, value(at))).collect()
    }

    /// The members of a filling's class.
    fn images(&self, filling: &Filling, is_turned: bool, is_renamed: bool) -> Vec<Vec<u8>> {
        let maps = self.grid.symmetries();
        let image = |map: &dyn Fn(Spot) -> Spot| {
            let mut names = BTreeMap::new();
            let mut rename = |colour: u8| {
                let next = names.len() as u8;
                *names.entry(colour).or_insert(if is_renamed { next } else { colour })
            };
            filling.keys().map(|&at| rename(filling[&map(at)])).collect()
        };
        maps.iter().take(if is_turned { 8 } else { 1 }).map(|map| image(map)).collect()
    }

    /// Counts by every method, lists and samples.
    fn check_counting(&self, request: &Value, expected: &[Filling], dice: &mut Dice) {
        let images =
            |filling: &Filling| self.images(filling, request["distinct"] == true, request["up_to_renaming"] == true);
        let total = classes(expected, images);
        let question = ask(request);
        assert_eq!(checked(&question, &options(Algorithm::Auto, false)).count, Some(total.into()), "{request}");
        let other =
            dice.pick(&[Algorithm::Backtrack, Algorithm::Dense, Algorithm::Sparse, Algorithm::Dlx, Algorithm::Sat]);
        let reduced = ask(&with(request, json!({"mod": 7})));
        match qipan::solve_with(&reduced, &options(other, false), &Control::default()) {
            Ok(answer) => assert_eq!(answer.count, Some((total % 7).into()), "{other:?}: {request}"),
            Err(error) => {
                let may_refuse =
                    matches!(other, Algorithm::Dense | Algorithm::Dlx) && error.kind() != ErrorKind::Stopped;
                assert!(may_refuse, "{other:?}: {error}: {request}");
            }
        }
        let fillings =
            |solutions: Vec<Solution>| solutions.iter().map(|solution| self.filling(solution)).collect::<Vec<_>>();
        let all = fillings(listed(&question, Algorithm::Auto).unwrap_or_else(|error| panic!("{error}: {request}")));
        assert_eq!((all.len(), classes(&all, images)), (total, total), "{request}");
        let drawn = fillings(sampled(&question, 1, 3));
        assert_eq!(drawn.len(), if total == 0 { 0 } else { 3 }, "{request}");
        assert!(all.iter().chain(&drawn).all(|filling| expected.contains(filling)), "{request}");
    }
}

fn pieces(filling: &Filling) -> Vec<Spot> {
    filling.iter().filter(|(_, value)| **value == 1).map(|(&spot, _)| spot).collect()
}

fn arrangements(puzzle: &Puzzle, piece: Moves, is_cover: bool) -> Vec<Filling> {
    let open = puzzle.grid.open();
    let pairs = open.iter().flat_map(|&a| open.iter().map(move |&b| (a, b)));
    let hits: BTreeSet<(Spot, Spot)> = pairs.filter(|&(a, b)| attacks(&puzzle.grid, piece, a, b)).collect();
    puzzle.fillings(&[0, 1], |filling| {
        let pieces = pieces(filling);
        let is_attacked = |&spot: &Spot| pieces.iter().any(|&from| hits.contains(&(from, spot)));
        if is_cover {
            open.iter().all(|spot| filling[spot] == 1 || is_attacked(spot))
        } else {
            !pieces.iter().any(is_attacked)
        }
    })
}

/// Fixed pieces that attack each other are refused.
fn has_clash(puzzle: &Puzzle, piece: Moves) -> bool {
    puzzle.givens.keys().any(|&a| puzzle.givens.keys().any(|&b| attacks(&puzzle.grid, piece, a, b)))
}

#[test]
fn counts_of_placements_and_covers() {
    let mut solutions = 0;
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let is_cover = seed % 2 == 0;
        let is_distinct = dice.below(3) == 0;
        let piece = if is_distinct { PIECES[dice.pick(&[0, 1, 2, 3, 5, 6])] } else { dice.pick(&PIECES) };
        let mut puzzle = Puzzle::random(dice, 9, &[1], is_distinct, false);
        if !is_cover && has_clash(&puzzle, piece) {
            puzzle.givens.clear();
        }
        let task = if is_cover { "covers" } else { "placements" };
        let request = with(&puzzle.request(), json!({"task": task, "piece": piece.0, "distinct": is_distinct}));
        let all = arrangements(&puzzle, piece, is_cover);
        let of_size =
            |size: Option<usize>| all.iter().filter(|f| Some(pieces(f).len()) == size).cloned().collect::<Vec<_>>();
        let sizes = || all.iter().map(|filling| pieces(filling).len());
        let (more, expected) = match dice.below(4) {
            0 => (json!({}), all.clone()),
            1 => (json!({"pieces": (seed % 4).to_string()}), of_size(Some(seed as usize % 4))),
            2 => (json!({"minimum": true}), of_size(sizes().min())),
            _ => (json!({"maximum": true}), of_size(sizes().max())),
        };
        puzzle.check_counting(&with(&request, more), &expected, dice);

        let by_size = qipan::solve(&ask(&with(&request, json!({"by_size": true})))).unwrap().by_size.unwrap();
        for size in 0..10 {
            let expected = classes(&of_size(Some(size)), |filling| puzzle.images(filling, is_distinct, false));
            assert_eq!(by_size.get(size).cloned().unwrap_or_default(), BigUint::from(expected), "{size}: {request}");
        }
        solutions += all.len();
    }
    assert!(solutions > 5_000);
}

#[test]
fn best_placements_and_covers() {
    let mut statuses = BTreeMap::new();
    let mut early_answers = 0;
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let is_cover = seed % 2 == 0;
        let piece = dice.pick(&PIECES);
        let mut puzzle = Puzzle::random(dice, 10, &[1], false, false);
        if !is_cover && has_clash(&puzzle, piece) {
            puzzle.givens.clear();
        }
        let task = if is_cover { json!({"task": "cover"}) } else { json!({"task": "place", "unique": true}) };
        let request = with(&with(&puzzle.request(), task), json!({"piece": piece.0}));
        let mut question = ask(&request);
        let (height, width) = puzzle.grid.size();
        let mut weights = vec![if is_cover { -1 } else { 1 }; (height * width) as usize];
        if let (Question::Place(place), 0) = (&mut question, dice.below(3)) {
            weights.fill_with(|| dice.between(-3, 5));
            place.weights = Some(Costs::dense(height as usize, width as usize, weights.clone()).unwrap());
        }
        let worth =
            |filling: &Filling| pieces(filling).iter().map(|at| weights[(at.0 * width + at.1) as usize]).sum::<i64>();
        let all = arrangements(&puzzle, piece, is_cover);
        let answer = checked(&question, &options(Algorithm::Auto, false));
        *statuses.entry((answer.status == Status::Optimal, answer.unique)).or_insert(0) += 1;
        // An answer that is ready at once comes from the board alone.
        let early = qipan::solve_with(&question, &Default::default(), &Control::default().stop_when(|| true));
        if let Some(early) = early.ok().filter(|early| early.solution.is_some()) {
            let found = puzzle.filling(early.solution.as_ref().unwrap());
            let bound = early.bound.or(early.value).unwrap().as_integer().unwrap() * if is_cover { -1 } else { 1 };
            assert!(all.contains(&found) && all.iter().all(|other| i128::from(worth(other)) <= bound), "{request}");
            early_answers += 1;
        }
        let Some(best) = all.iter().map(worth).max() else {
            assert_eq!(answer.status, Status::Infeasible, "{request}");
            continue;
        };
        assert_eq!(answer.status, Status::Optimal, "{request}");
        assert_eq!(value(&answer), i128::from(if is_cover { -best } else { best }), "{request} {weights:?}");
        if !is_cover {
            let optima = all.iter().filter(|filling| worth(filling) == best).count();
            assert_eq!(
                (answer.unique, answer.second.is_some()),
                (Some(optima == 1), optima > 1),
                "{request} {weights:?}"
            );
        }
    }
    assert!(statuses.len() == 4 && statuses.values().all(|&times| times > 50), "{statuses:?}");
    assert!(early_answers > 1_000, "{early_answers}");
}

fn forced_colours(answer: &Answer) -> Option<Filling> {
    let Solution::Colours(rows) = &answer.structure.as_ref()?.forced else { panic!() };
    let cells = rows.iter().zip(0..).flat_map(|(colours, row)| (0..).map(move |column| (row, column)).zip(colours));
    Some(cells.filter_map(|(at, colour)| Some((at, (*colour)?))).collect())
}

fn agreed(all: &[Filling]) -> Option<Filling> {
    let mut agreed = all.first()?.clone();
    agreed.retain(|at, colour| all.iter().all(|filling| filling[at] == *colour));
    Some(agreed)
}

fn check_best_colouring(puzzle: &Puzzle, any_colouring: &Value, all: &[Filling], dice: &mut Dice) {
    let total =
        |filling: &Filling| -> i64 { filling.iter().map(|(at, &x)| i64::from(x) * i64::from(2 * at.1 - 3)).sum() };
    let is_maximum = dice.below(2) == 0;
    let best = if is_maximum { all.iter().map(total).max() } else { all.iter().map(total).min() };
    let optima: Vec<Filling> = all.iter().filter(|filling| Some(total(filling)) == best).cloned().collect();
    let goal = json!({"tally": ["1x1: sum * (2 * column - 3)"], "maximum": is_maximum, "minimum": !is_maximum});
    let request = with(any_colouring, goal);
    let answer = checked(&ask(&request), &options(Algorithm::Auto, true));
    assert_eq!(answer.integer(), best.map(i128::from), "{request}");
    assert_eq!(answer.unique, best.map(|_| optima.len() == 1), "{request}");
    assert_eq!(forced_colours(&answer), agreed(&optima), "{request}");
    let any = qipan::solve(&ask(any_colouring)).unwrap().solution;
    if let Some(worse) = any.filter(|any| !optima.contains(&puzzle.filling(any))) {
        let grade = judge::grade(&ask(&request), &worse, &Default::default(), &Control::default()).unwrap();
        assert!(matches!(grade, Grade::Improvable { add, .. } if !add.is_empty()), "{request}");
    }
    assert!(answer.solution.iter().chain(&answer.second).all(|found| optima.contains(&puzzle.filling(found))));
}

#[test]
fn seeds_give_different_sudoku_grids() {
    let box_row =
        |row: usize| String::from_iter((0..9).map(|column| char::from(b'a' + (row / 3 * 3 + column / 3) as u8)));
    let boxes = (0..9).map(box_row).collect::<Vec<_>>().join("\n");
    let grid = |seed: u64| {
        let rules = json!({"colours": 9, "regions": boxes, "each": ["row,column,region: distinct == colours"]});
        let request = with(&rules, json!({"task": "colour", "board": "9x9", "seed": seed}));
        format!("{:?}", checked(&ask(&request), &Default::default()).solution.unwrap())
    };
    assert_eq!((0..10).map(grid).collect::<BTreeSet<_>>().len(), 10);
    assert_eq!(grid(3), grid(3));
}

#[test]
fn a_strip_under_totals_has_the_terms_of_its_boards() {
    let subjects = [
        json!({"task": "colourings"}),
        json!({"task": "placements", "piece": "wazir"}),
        json!({"task": "tilings", "shapes": "domino"}),
        json!({"task": "tilings", "shapes": "L3:2", "use_all": true}),
    ];
    for subject in &subjects {
        for rule in
            ["row: 6 * sum <= rows + 8", "column: 6 * sum <= columns + 8", "row: sum <= columns", "column: sum != 1"]
        {
            for size in ["nx2", "2xn"] {
                let request = with(subject, json!({"each": [rule]}));
                let alone = |n: u64| {
                    let board = size.replace('n', &n.to_string());
                    (n, qipan::solve(&ask(&with(&request, json!({"board": board})))).unwrap().count.unwrap())
                };
                let expected: Vec<_> = (1..=14).map(alone).collect();
                // A recurrence to check brings in the transfer matrices.
                for check in [None, Some(["2"])] {
                    let family = with(&request, json!({"board": size, "terms": 14, "check_recurrence": check}));
                    assert_eq!(qipan::solve(&ask(&family)).unwrap().terms.unwrap(), expected, "{family}");
                }
            }
        }
    }
}

#[test]
fn colourings_and_their_puzzles() {
    let mut verdicts = BTreeMap::new();
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let is_distinct = dice.below(3) == 0;
        let is_renamed = dice.below(4) == 0;
        let colours: &[u8] =
            dice.pick(&[&[0, 1][..], &[0, 1, 2], &[1, 2, 3], &[1, 2]][..if is_renamed { 2 } else { 4 }]);
        let puzzle = Puzzle::random(dice, if colours.len() == 2 { 9 } else { 6 }, colours, is_distinct, is_renamed);
        let run = dice.pick(&[None, Some(2), Some(3)]);
        let has_run = |filling: &Filling, start: Spot, by: Spot, length: usize| {
            let line = std::iter::successors(Some(start), |&at| puzzle.grid.open_step(at, by));
            line.take(length).filter(|at| filling[at] == filling[&start]).count() == length
        };
        let all = puzzle.fillings(colours, |filling| {
            let starts =
                |length| filling.keys().any(|&at| [(0, 1), (1, 0)].iter().any(|&by| has_run(filling, at, by, length)));
            !run.is_some_and(starts)
        });
        let runs = Vec::from_iter(run.map(|length| format!("{length}@row,column")));
        let rules =
            json!({"colours": colours.len(), "from_one": colours[0] == 1, "run": runs, "up_to_renaming": is_renamed});
        let request = with(&puzzle.request(), rules);
        puzzle.check_counting(&with(&request, json!({"task": "colourings", "distinct": is_distinct})), &all, dice);

        let colour = with(&request, json!({"task": "colour", "seed": (seed % 2 == 0).then_some(seed)}));
        let answer = checked(&ask(&colour), &options(Algorithm::Auto, !is_renamed));
        if !is_renamed {
            assert_eq!(forced_colours(&answer), agreed(&all), "{request}");
            check_best_colouring(&puzzle, &colour, &all, dice);
        }
        let total = classes(&all, |filling| puzzle.images(filling, false, is_renamed));
        assert_eq!(answer.unique, (total > 0).then_some(total == 1), "{request}");
        assert_eq!(answer.solution.iter().chain(&answer.second).count(), total.min(2), "{request}");
        assert!(answer.solution.iter().chain(&answer.second).all(|found| all.contains(&puzzle.filling(found))));
        *verdicts.entry(answer.unique).or_insert(0) += 1;
    }
    assert!(verdicts.len() == 3 && verdicts.values().all(|&times| times > 50), "{verdicts:?}");
}

#[test]
fn sequences_agree_with_their_terms() {
    let subjects = [
        json!({"task": "covers", "piece": "king"}),
        json!({"task": "covers", "piece": "wazir", "minimum": true}),
        json!({"task": "covers", "piece": "knight", "pieces": "4"}),
        json!({"task": "covers", "piece": "rook", "distinct": true}),
        json!({"task": "placements", "piece": "king", "each": ["row: sum <= 1"]}),
        json!({"task": "placements", "piece": "wazir", "each": ["column: sum % 2 == 0"]}),
        json!({"task": "colourings", "each": ["row: sum == 1", "diagonal: sum < 2"]}),
        json!({"task": "colourings", "each": ["board: 2 * sum == size"], "distinct": true}),
        json!({"task": "colourings", "colours": 3, "from_one": true, "each": ["row: sum == 4"], "avoid": ["11@column"]}),
        json!({"task": "colourings", "run": ["3@row,column"], "distinct": true}),
        json!({"task": "tilings", "shapes": "domino,monomino:2"}),
        json!({"task": "tilings", "shapes": "L3:1", "use_all": true}),
        json!({"task": "tilings", "shapes": "domino,I3", "pieces": "4"}),
    ];
    for subject in subjects {
        for (size, wrap) in [("nx3", "flat"), ("2xn", "flat"), ("nx3", "cylinder")] {
            let request = with(&subject, json!({"board": size, "wrap": wrap, "terms": 6}));
            for (n, term) in qipan::solve(&ask(&request)).unwrap().terms.unwrap() {
                let single = with(&subject, json!({"board": size.replace('n', &n.to_string()), "wrap": wrap}));
                assert_eq!(Some(term), qipan::solve(&ask(&single)).unwrap().count, "{single}");
            }
        }
    }
}
