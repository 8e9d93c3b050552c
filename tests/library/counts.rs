use std::collections::BTreeMap;
use std::ops::ControlFlow;

use qipan::{Algorithm, Board, Colourings, Control, Count, ErrorKind, Question, Rule, Sizes, Subject, Terrain};

use crate::oracle::{self, AROUND, Grid, SIDES, Spot};
use crate::support::*;

/// Whether a rule holds at one cell, given the colour a step away from it, if that cell is open.
type Plain = fn(&dyn Fn(Spot) -> Option<u8>) -> bool;

fn no_run(at: &dyn Fn(Spot) -> Option<u8>, length: i32, steps: &[Spot]) -> bool {
    steps.iter().all(|step| (0..length).any(|far| at((far * step.0, far * step.1)) != at((0, 0))))
}

fn around(at: &dyn Fn(Spot) -> Option<u8>, steps: &[Spot]) -> Vec<u8> {
    steps.iter().flat_map(|step| [at(*step), at((-step.0, -step.1))]).flatten().collect()
}

fn block(at: &dyn Fn(Spot) -> Option<u8>) -> Option<[u8; 4]> {
    Some([at((0, 0))?, at((0, 1))?, at((1, 0))?, at((1, 1))?])
}

/// The first seven treat all colours alike.
const RULES: [(&str, Plain); 12] = [
    ("run 3", |at| no_run(at, 3, &AROUND[2..])),
    ("run 2", |at| no_run(at, 2, &AROUND[2..])),
    ("run 2@row", |at| no_run(at, 2, &AROUND[..1])),
    ("run 3@all", |at| no_run(at, 3, AROUND)),
    ("run 4@column,antidiagonal", |at| no_run(at, 4, &[(1, 0), (1, -1)])),
    ("block 2x2: distinct > 1", |at| block(at).is_none_or(|block| block != [block[0]; 4])),
    ("cell king: same != 2", |at| around(at, AROUND).iter().filter(|&&colour| Some(colour) == at((0, 0))).count() != 2),
    ("avoid 110@row,antidiagonal", |at| {
        [(0, 1), (1, -1)].iter().all(|s| [0, 1, 2].map(|far| at((far * s.0, far * s.1))) != [Some(1), Some(1), Some(0)])
    }),
    ("avoid 1?/01", |at| !matches!(block(at), Some([1, _, 0, 1]))),
    ("block 2x2: sum % 2 == 0 || at(0,1) < at(1,0)", |at| {
        block(at).is_none_or(|block| block.iter().sum::<u8>() % 2 == 0 || block[1] < block[2])
    }),
    ("cell wazir: x == 1 ? sum < 3 : count(1) >= 1", |at| {
        if at((0, 0)) == Some(1) { around(at, SIDES).iter().sum::<u8>() < 3 } else { around(at, SIDES).contains(&1) }
    }),
    ("avoid 11@column", |at| [at((0, 0)), at((1, 0))] != [Some(1); 2]),
];

#[test]
fn random_rules_agree_with_plain_enumeration() {
    let mut nonzero = 0;
    for seed in 0..500 {
        let dice = &mut Dice::new(seed);
        let (colours, renaming) = (dice.pick(&[2, 2, 3u8]), dice.below(4) == 0);
        let grid = Grid::random(dice, if colours == 2 { 12 } else { 8 });
        let rules: Vec<_> =
            (0..1 + dice.below(2)).map(|_| dice.pick(&RULES[..if renaming { 7 } else { 12 }])).collect();
        let (open, mut count) = (
            grid.open(),
            Count::new(colourings(colours, &rules.iter().map(|rule| rule.0).collect::<Vec<_>>()), grid.board()),
        );
        let fixed = (!renaming && !open.is_empty() && dice.below(3) == 0)
            .then(|| (dice.below(open.len()), dice.below(colours.into()) as u8));
        fixed.inspect(|&(at, colour)| count.board.fix((open[at].0 as u32, open[at].1 as u32).into(), colour).unwrap());
        if let Subject::Colourings(colourings) = &mut count.subject {
            colourings.up_to_renaming = renaming;
        }
        let base = usize::from(colours);
        let mut all: Vec<Vec<u8>> = (0..base.pow(open.len() as u32))
            .map(|code| (0..open.len() as u32).map(|at| (code / base.pow(at) % base) as u8).collect())
            .collect();
        all.retain(|colouring| {
            let holds = |&cell: &Spot| {
                rules.iter().all(|rule| {
                    rule.1(&|by| grid.open_step(cell, by).map(|to| colouring[open.binary_search(&to).unwrap()]))
                })
            };
            fixed.is_none_or(|(at, colour)| colouring[at] == colour) && open.iter().all(holds)
        });
        let pattern = |colouring: &Vec<u8>| {
            vec![colouring.iter().map(|own| colouring.iter().position(|other| other == own)).collect::<Vec<_>>()]
        };
        let expected = if renaming { oracle::classes(&all, pattern) } else { all.len() } as u64;
        nonzero += usize::from(expected > 0);

        let mut listed = 0;
        qipan::list(&Question::Count(count.clone()), &Control::default(), |_| {
            listed += 1;
            ControlFlow::Continue(())
        })
        .unwrap();
        assert_eq!(listed, expected, "seed {seed}");
        count.modulus = dice.pick(&[None, None, Some(1), Some(12), Some(1 << 63)]);
        let dense = if renaming || rules.iter().any(|rule| rule.0.starts_with("cell")) && colours > 2 {
            Algorithm::Auto
        } else {
            Algorithm::Dense
        };
        for algorithm in [
            Algorithm::Auto,
            Algorithm::Sparse,
            dense,
            Algorithm::Enumerate,
            Algorithm::Backtrack,
            Algorithm::BacktrackAntidiagonal,
        ] {
            assert_eq!(
                count_with(&count, algorithm),
                (expected % count.modulus.unwrap_or(u64::MAX)).into(),
                "seed {seed}, {algorithm:?}"
            );
        }
    }
    assert!(nonzero > 300);
}

/// These tables are wide enough for the SIMD kernel, its blocks, the halving and the meeting in the middle.
#[test]
fn the_dense_kernels_agree_with_the_sparse_sweep() {
    for seed in 0..48 {
        let dice = &mut Dice::new(seed);
        let (colours, rule, width) = [
            (2, "run 3", 12),
            (2, "run 3", 19),
            (2, "block 2x2: distinct > 1", 17),
            (2, "run 3@all", 6),
            (2, "avoid 111@diagonal,antidiagonal", 14),
            (2, "cell wazir: same != 2", 7),
            (3, "run 3", 8),
            (4, "block 2x2: distinct > 1", 5),
        ][seed as usize % 8];
        let (rows, holes) = (width + dice.below(2) as u64, dice.pick(&[0, 0, 4]));
        let terrain =
            (0..rows * width).map(|_| if dice.below(100) < holes { Terrain::Hole } else { Terrain::Open }).collect();
        let mut count = Count::new(colourings(colours, &[rule]), Board::new(rows, width, terrain).unwrap());
        count.modulus = dice
            .pick(&[None, Some(1_000_000_007), Some(1 << 31), Some((1 << 63) - 1)])
            .or((width > 14).then_some(998_244_353));
        let mut plain = options(Algorithm::Dense, false);
        plain.symmetry = false;
        let expected = count_with(&count, Algorithm::Sparse);
        assert_eq!(count_with(&count, Algorithm::Dense), expected, "seed {seed}");
        assert_eq!(
            qipan::solve_with(&Question::Count(count), &plain, &Control::default()).unwrap().count,
            Some(expected),
            "seed {seed}"
        );
    }
}

#[test]
fn closed_forms_agree_with_the_sweep() {
    let subjects = [
        "run 1",
        "run 2",
        "run 2@row",
        "run 2@antidiagonal",
        "run 2@row,diagonal",
        "run 2@all",
        "run 2@row,diagonal,antidiagonal",
        "run 6@row",
        "run 7@diagonal",
    ];
    let pieces = ["rook", "bishop"].map(|piece| Subject::Placements(piece.parse().unwrap(), Sizes::Exactly(3)));
    for subject in subjects.map(|rule| colourings(2, &[rule])).into_iter().chain(pieces) {
        for (rows, columns) in (1..8).flat_map(|rows| (1..8).map(move |columns| (rows, columns))) {
            let count = Count::new(subject.clone(), Board::full(rows, columns));
            assert_eq!(count_with(&count, Algorithm::Auto), count_with(&count, Algorithm::Sparse), "{count:?}");
        }
    }
    assert_eq!(count(&colourings(2, &["run 2"]), "1000000000x1000000000", None), "4");
}

#[test]
fn a_rule_may_be_a_closure() {
    let rule = Rule::block(2, 2, |block| block.iter().any(|&colour| colour != block[0])).unwrap();
    assert_eq!(count(&Subject::Colourings(Colourings::new(2, vec![rule])), "4x4", None), "23858");
}

#[test]
fn the_memory_budget_is_kept() {
    let small = Control::default().with_memory(32 << 20);
    for (subject, board) in [
        (colourings(2, &["run 3"]), "200x200"),
        (colourings(2, &["run 3"]), "100000x100000"),
        (Subject::Tilings("tetrominoes".parse().unwrap()), "20x20"),
    ] {
        let question = Question::Count(Count::new(subject, board.parse().unwrap()));
        assert_eq!(qipan::solve_with(&question, &Default::default(), &small).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn samples_are_uniform() {
    let kings = Subject::Placements("king".parse().unwrap(), Sizes::Exactly(2));
    for (subject, board, total) in [
        (colourings(2, &["run 3"]), "3x3", 288),
        (Subject::Tilings("domino".parse().unwrap()), "4x4", 36),
        (kings, "4x4", 78),
    ] {
        let (question, mut seen, mut left) =
            (Question::Count(Count::new(subject, board.parse().unwrap())), BTreeMap::new(), 100 * total);
        qipan::sample(&question, 7, &Control::default(), |solution| {
            *seen.entry(format!("{solution:?}")).or_insert(0.0) += 1.0;
            left -= 1;
            if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
        .unwrap();
        assert_eq!(seen.len(), total);
        let chi_squared: f64 = seen.values().map(|times: &f64| (times - 100.0).powi(2) / 100.0).sum();
        assert!(
            (chi_squared - total as f64).abs() < 4.0 * (2.0 * total as f64).sqrt(),
            "chi-squared is {chi_squared} for {total}"
        );
    }
}

#[test]
fn components_are_sampled_one_after_another() {
    let (question, mut drawn) = (Question::Count(Count::new(colourings(2, &["run 3"]), Board::full(13, 13))), 0);
    qipan::sample(&question, 1, &Control::default().with_memory(64 << 20), |_| {
        drawn += 1;
        ControlFlow::Break(())
    })
    .unwrap();
    assert_eq!(drawn, 1);
}

#[test]
fn rooks_up_to_symmetry_agree_with_the_sweep() {
    for (rows, columns) in (1..=7).flat_map(|rows| (1..=7).map(move |columns| (rows, columns))) {
        for sizes in [Sizes::Any, Sizes::BySize, Sizes::Maximum, Sizes::Exactly(1), Sizes::Exactly(4)] {
            let subject = Subject::Placements("rook".parse().unwrap(), sizes);
            let mut count = Count::new(subject, format!("{rows}x{columns}").parse().unwrap());
            count.distinct = true;
            count.modulus = (rows == 5).then_some(12);
            let question = Question::Count(count);
            assert!(explained(&question).contains("each symmetry keeps"));
            let by = |algorithm| {
                let answer = qipan::solve_with(&question, &options(algorithm, false), &Control::default()).unwrap();
                (answer.count, answer.by_size, answer.value)
            };
            assert_eq!(by(Algorithm::Auto), by(Algorithm::Sparse), "{rows}x{columns} {sizes:?}");
        }
    }
}
