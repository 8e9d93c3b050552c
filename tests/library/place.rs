use qipan::{
    Algorithm, Board, Control, Costs, Count, Place, Question, Sizes, Solution, Status, Subject, Terrain, Wrap,
};

use crate::oracle::{self, Grid, PIECES, Spot, spot};
use crate::support::*;

fn cells(solution: &Solution) -> Vec<Spot> {
    let Solution::Cells(cells) = solution else { panic!("not cells") };
    cells.iter().map(spot).collect()
}

fn most(piece: &str, board: Board) -> i128 {
    value(&checked(&Question::Place(Place::new(piece.parse().unwrap(), board)), &options(Algorithm::Auto, false)))
}

fn random_board(dice: &mut Dice, side: u64, terrains: &[Terrain]) -> Board {
    Board::new(side, side, (0..side * side).map(|_| dice.pick(terrains)).collect()).unwrap()
}

#[test]
fn every_piece_agrees_with_exhaustive_search() {
    let mut with_structure = 0;
    for seed in 0..2500 {
        let dice = &mut Dice::new(seed);
        let (grid, number) = (Grid::random(dice, 16), dice.below(PIECES.len()));
        let mut place = Place::new(PIECES[number].0.parse().unwrap(), grid.board());
        let mut all = oracle::placements(&grid, PIECES[number]);
        for &(row, column) in all[dice.below(all.len())].clone().iter().take(dice.pick(&[0, 0, 1, 2])) {
            place.board.fix((row as u32, column as u32).into(), 0).unwrap();
            all.retain(|placement| placement.contains(&(row, column)));
        }
        let ((rows, columns), range) =
            (grid.size(), dice.pick(&[(1, 1), (1, 1), (-2, 3), (0, 99), (i64::MIN, i64::MAX)]));
        let weights: Vec<i64> = (0..rows * columns).map(|_| dice.between(range.0, range.1)).collect();
        place.weights =
            (range != (1, 1)).then(|| Costs::dense(rows as usize, columns as usize, weights.clone()).unwrap());
        let (best, optima) = optima(all, |cells| {
            cells.iter().map(|cell| i128::from(weights[(cell.0 * columns + cell.1) as usize])).sum()
        });

        let is_matching = number < 2 || (number < 5 && grid.wrap == Wrap::Flat);
        let algorithms: &[Algorithm] = match (is_matching, place.weights.is_some()) {
            (true, false) => &[Algorithm::Auto, Algorithm::Kuhn, Algorithm::HopcroftKarp],
            (true, true) if number < 2 => &[Algorithm::Auto, Algorithm::KuhnMunkres],
            (false, false) if number == 5 => &[Algorithm::Auto, Algorithm::Dlx],
            _ => &[Algorithm::Auto],
        };
        for &algorithm in algorithms {
            let answer = checked(&Question::Place(place.clone()), &options(algorithm, is_matching));
            assert_eq!((answer.status, value(&answer)), (Status::Optimal, best), "seed {seed}");
            if is_matching {
                assert_structure(&answer, &grid.open(), &optima, cells);
                with_structure += 1;
            }
        }
    }
    assert!(with_structure > 1500);
}

#[test]
fn float_weights_match_the_same_weights_as_integers() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let grid = Grid::random(dice, 30);
        let (rows, columns) = (grid.size().0 as usize, grid.size().1 as usize);
        let tenths: Vec<i64> = (0..rows * columns).map(|_| dice.between(-20, 99)).collect();
        let mut place = Place::new(dice.pick(&PIECES).0.parse().unwrap(), grid.board());
        let [exact, float] = [
            Costs::dense(rows, columns, tenths.clone()),
            Costs::dense(rows, columns, tenths.iter().map(|&t| t as f64 / 10.0).collect::<Vec<_>>()),
        ]
        .map(|weights| {
            place.weights = weights.ok();
            checked(&Question::Place(place.clone()), &options(Algorithm::Auto, false)).value.unwrap().to_f64()
        });
        assert!((exact / 10.0 - float).abs() < 1e-7, "seed {seed}");
    }
}

#[test]
fn hard_boards_give_one_value_by_every_matcher() {
    // Lists, and the packed grids of four and eight neighbours with either parity of stride.
    for piece in ["rook", "bishop", "wazir", "ferz", "knight", "camel", "offsets:1,0/1,2/1,-2"] {
        let mut pushed = 0;
        for seed in 0..12 {
            let dice = &mut Dice::new(seed);
            let terrains =
                [&[Terrain::Hole, Terrain::Wall][..], &vec![Terrain::Open; dice.pick(&[5, 18, 60])]].concat();
            let question = Question::Place(Place::new(piece.parse().unwrap(), random_board(dice, 90, &terrains)));
            let answers = [Algorithm::Auto, Algorithm::Kuhn, Algorithm::HopcroftKarp]
                .map(|algorithm| checked(&question, &options(algorithm, false)));
            assert!(answers.iter().all(|answer| answer.value == answers[0].value), "{piece}, seed {seed}");
            pushed += usize::from(answers[0].stats.iter().any(|&(name, amount)| name == "pushes" && amount > 0));
        }
        assert!(pushed >= 2, "push-relabel ran on only {pushed} boards for {piece}");
    }
}

#[test]
fn branch_and_bound_agrees_with_the_sweep() {
    for seed in 0..6 {
        let (piece, side) = if seed % 2 == 0 { ("king", 15) } else { ("wazir+leaper:0,2", 9) };
        let board = random_board(&mut Dice::new(seed), side, &[&[Terrain::Hole][..], &[Terrain::Open; 12]].concat());
        let swept = qipan::solve(&Question::Count(Count::new(
            Subject::Placements(piece.parse().unwrap(), Sizes::Maximum),
            board.clone(),
        )))
        .unwrap();
        // Weights too large for any sweep leave the work to the linear programs.
        let mut place = Place::new(piece.parse().unwrap(), board);
        let cells = (side * side) as usize;
        place.weights = Some(Costs::dense(side as usize, side as usize, vec![1_i64 << 60; cells]).unwrap());
        let answer = qipan::solve(&Question::Place(place)).unwrap();
        assert_eq!((answer.status, value(&answer)), (Status::Optimal, value(&swept) << 60), "seed {seed}");
    }
}

#[test]
fn a_search_with_no_room_to_branch_ends_and_says_why() {
    let question =
        Question::Place(Place::new("queen".parse().unwrap(), "6x6".parse::<Board>().unwrap().wrapped(Wrap::Torus)));
    let answer = qipan::solve_with(&question, &Default::default(), &Control::default().with_memory(20_000)).unwrap();
    assert_eq!((answer.status, value(&answer)), (Status::Bounded, 4));
    assert!(answer.warnings[0].contains("`Control::with_memory`"));
}

#[test]
fn a_stopped_search_is_bounded_and_its_bound_is_proved() {
    let board = random_board(&mut Dice::new(1), 30, &[Terrain::Wall, Terrain::Open, Terrain::Open, Terrain::Open]);
    let question = Question::Place(Place::new("queen".parse().unwrap(), board));
    let answer =
        qipan::solve_with(&question, &options(Algorithm::Auto, false), &Control::default().settle_when(|| true))
            .unwrap();
    assert_eq!(answer.status, Status::Bounded);
    assert!(answer.bound > answer.value && value(&answer) > 0);
    assert_eq!(qipan::verify(&question, &answer).unwrap(), qipan::Verdict::Valid);
}

#[test]
fn queens_fill_every_full_board() {
    for side in (4..40).chain([1000]) {
        assert_eq!(most("queen", Board::full(side, side + side % 3)), side.into());
    }
    assert_eq!([1, 2, 3].map(|side| most("queen", Board::full(side, side))), [1, 1, 2]);
}

#[test]
fn holes_are_not_walls_and_sides_are_not_chessboard_colours() {
    assert_eq!([".G.", ".#."].map(|text| most("rook", text.parse().unwrap())), [1, 2]);
    assert_eq!(most("offsets:0,1/1,1/1,-1", Board::full(80, 80)), 3200);
}

#[test]
fn clashing_fixed_pieces_are_named() {
    let mut board = Board::full(3, 3);
    [(0, 0), (2, 2)].into_iter().for_each(|cell| board.fix(cell.into(), 0).unwrap());
    let error = qipan::solve(&Question::Place(Place::new("bishop".parse().unwrap(), board))).unwrap_err();
    assert_eq!(error.to_string(), "the fixed pieces at (1,1) and (3,3) attack each other");
}

#[test]
fn covers_equal_their_exhaustive_duals() {
    for seed in 0..400 {
        let mut grid = Grid::random(&mut Dice::new(seed), 16);
        let largest = |grid: &Grid, piece: usize| {
            oracle::placements(grid, PIECES[piece]).iter().map(Vec::len).max().unwrap() as i128
        };
        assert_eq!(
            value(&checked(&Question::CoverLines(grid.board()), &options(Algorithm::Auto, true))),
            largest(&grid, 0)
        );
        grid.wrap = Wrap::Flat;
        assert_eq!(
            value(&checked(&Question::CoverDominoes(grid.board()), &options(Algorithm::Auto, true))),
            largest(&grid, 3)
        );
    }
}

#[test]
fn placements_are_counted_and_listed_as_exhaustive_search_finds_them() {
    for seed in 0..1200 {
        let dice = &mut Dice::new(seed);
        let (grid, piece) = (Grid::random(dice, 16), dice.pick(&PIECES));
        let mut all = oracle::placements(&grid, piece);
        let mut count = Count::new(Subject::Placements(piece.0.parse().unwrap(), Sizes::Any), grid.board());
        count.distinct = dice.below(3) == 0 && !piece.0.starts_with("offsets");
        if let Some(&fixed) = all[dice.below(all.len())].first().filter(|_| !count.distinct && dice.below(3) == 0) {
            count.board.fix((fixed.0 as u32, fixed.1 as u32).into(), 0).unwrap();
            all.retain(|placement| placement.contains(&fixed));
        }
        let largest = all.iter().map(Vec::len).max().unwrap();
        let wanted = dice.pick(&[0, 1, largest, largest + 1, grid.rows.len()]);
        let sizes = dice.pick(&[Sizes::Any, Sizes::BySize, Sizes::Maximum, Sizes::Exactly(wanted as u64)]);
        count.subject = Subject::Placements(piece.0.parse().unwrap(), sizes);
        all.retain(|placement| match sizes {
            Sizes::Maximum => placement.len() == largest,
            Sizes::Exactly(_) => placement.len() == wanted,
            _ => true,
        });
        let images = |placement: &Vec<Spot>| {
            grid.symmetries()
                .iter()
                .map(|map| placement.iter().map(|&at| map(at)).collect::<std::collections::BTreeSet<_>>())
                .collect()
        };
        let expected = if count.distinct { oracle::classes(&all, images) } else { all.len() };

        let mut listed = std::collections::BTreeSet::new();
        qipan::list(&Question::Count(count.clone()), &Control::default(), |solution| {
            assert!(all.contains(&cells(&solution)) && listed.insert(cells(&solution)), "seed {seed}");
            std::ops::ControlFlow::Continue(())
        })
        .unwrap();
        assert_eq!(listed.len(), expected, "seed {seed}");
        count.modulus = dice.pick(&[None, None, Some(6), Some(1 << 63)]);
        for algorithm in [Algorithm::Auto, Algorithm::Sparse, Algorithm::Backtrack] {
            assert_eq!(
                count_with(&count, algorithm),
                (expected as u64 % count.modulus.unwrap_or(u64::MAX)).into(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_queens_bitboard_agrees_with_exact_cover() {
    for seed in 0..40 {
        let dice = &mut Dice::new(seed);
        let (rows, columns) = (5 + seed % 6, 5 + seed % 6 + seed % 3);
        let board = Board::new(
            rows,
            columns,
            (0..rows * columns)
                .map(|_| if dice.below(8) == 0 && seed % 2 == 0 { Terrain::Hole } else { Terrain::Open })
                .collect(),
        );
        let count = Count::new(Subject::Placements("queen".parse().unwrap(), Sizes::Exactly(rows)), board.unwrap());
        assert_eq!(count_with(&count, Algorithm::Auto), count_with(&count, Algorithm::Dlx), "seed {seed}");
    }
}

#[test]
fn a_few_pieces_on_a_wide_board_need_few_states() {
    // All pairs of cells, less those side by side and corner to corner.
    let expected = 1600 * 1599 / 2 - 2 * 40 * 39 - 2 * 39 * 39;
    assert_eq!(
        count(&Subject::Placements("king".parse().unwrap(), Sizes::Exactly(2)), "40x40", None),
        expected.to_string()
    );
}

#[test]
fn rooks_on_bit_sets_agree_with_lists() {
    let mut pushed = 0;
    for seed in 0..60 {
        let dice = &mut Dice::new(seed);
        let [rows, columns] = [(); 2].map(|()| dice.pick(&[64, 65, 127, 128, 200]));
        let [walls, holes] = [(); 2].map(|()| dice.pick(&[0, 1, 5, 12, 30, 45]));
        let terrain = |roll| match roll {
            _ if roll < walls => Terrain::Wall,
            _ if roll < walls + 2 * holes => Terrain::Hole,
            _ => Terrain::Open,
        };
        let board = Board::new(rows, columns, (0..rows * columns).map(|_| terrain(dice.below(100))).collect()).unwrap();
        for question in
            [Question::CoverLines(board.clone()), Question::Place(Place::new("rook".parse().unwrap(), board))]
        {
            let answer = checked(&question, &options(Algorithm::Auto, false));
            assert_eq!(answer.value, checked(&question, &options(Algorithm::HopcroftKarp, false)).value, "seed {seed}");
            pushed += usize::from(answer.stats != [("pushes", 0)]);
        }
    }
    assert!(pushed >= 10, "push-relabel ran on only {pushed} boards");
}

/// The proof that `checked` verifies is the oracle here.
#[test]
fn boards_of_several_bands_get_one_proved_answer_on_any_threads() {
    for (piece, side, open_per_blocked) in
        [("wazir", 1100, 15), ("wazir", 600, 2), ("knight", 1040, 6), ("rook", 1100, 9)]
    {
        let terrains = [vec![Terrain::Wall], vec![Terrain::Open; open_per_blocked]].concat();
        let question =
            Question::Place(Place::new(piece.parse().unwrap(), random_board(&mut Dice::new(side), side, &terrains)));
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| qipan::solve(&question).unwrap())
        });
        assert!(one == three, "{piece}");
        assert_eq!(qipan::verify(&question, &one).unwrap(), qipan::Verdict::Valid, "{piece}");
    }
}

#[test]
fn the_flow_on_a_lattice_agrees_with_the_flow_on_lists() {
    for seed in 0..24 {
        let dice = &mut Dice::new(seed);
        let board = random_board(dice, 40, &[&[Terrain::Hole][..], &[Terrain::Open; 12]].concat());
        let mut place = Place::new(dice.pick(&["knight", "wazir", "camel"]).parse().unwrap(), board);
        let least = dice.pick(&[-200, 1, 900]);
        let weights: Vec<i64> = (0..1600).map(|_| dice.between(least, 1000)).collect();
        // The larger weights add up past 63 bits, which only the lists can hold.
        let [small, large] = [0, 52].map(|shift| {
            let scaled: Vec<i64> = weights.iter().map(|weight| weight << shift).collect();
            place.weights = Costs::dense(40, 40, scaled).ok();
            checked(&Question::Place(place.clone()), &options(Algorithm::Auto, true))
        });
        assert_eq!(value(&small) << 52, value(&large), "seed {seed}");
        assert_eq!(small.structure, large.structure, "seed {seed}");
    }
}

#[test]
fn a_sweep_to_the_middle_agrees_with_a_whole_one() {
    let mut met = 0;
    for seed in 0..60 {
        let dice = &mut Dice::new(seed);
        let (piece, side) = dice.pick(&[("king", 9), ("king", 14), ("knight", 5), ("king+leaper:0,2", 8)]);
        let [rows, columns] = [side + dice.below(3), side + dice.below(3)];
        let hole = dice.below(2 * rows * columns);
        let board = drawn(rows, columns, |row, column| {
            ![hole, (rows * columns - 1).wrapping_sub(hole)].contains(&(row * columns + column))
        });
        let mut count = Count::new(Subject::Placements(piece.parse().unwrap(), Sizes::Any), board.parse().unwrap());
        count.modulus = dice.pick(&[None, None, Some(1 << 63), Some(10)]);
        assert_eq!(count_with(&count, Algorithm::Auto), count_with(&count, Algorithm::Sparse), "seed {seed}");
        let facts = explained(&Question::Count(count));
        met += usize::from(facts.contains("reachable states") && facts.contains("mirror image"));
    }
    assert!(met >= 20, "only {met} sweeps met in the middle");
}

/// The smallest subsets of `all` whose cells include every open one.
fn smallest_covers(all: &[Vec<Spot>], open: &[Spot]) -> Vec<Vec<Vec<Spot>>> {
    let mut covers = oracle::subsets(all, |_, _, _| false);
    covers.retain(|cover| open.iter().all(|spot| cover.iter().any(|part| part.contains(spot))));
    optima(covers, |cover| -(cover.len() as i128)).1
}

#[test]
fn forced_covers_agree_with_the_list_of_all_smallest_ones() {
    for seed in 0..300 {
        let mut grid = Grid::random(&mut Dice::new(seed), 9);
        grid.wrap = Wrap::Flat;
        let open = grid.open();

        let mut dominoes: Vec<Vec<Spot>> = Vec::new();
        for &spot in &open {
            dominoes.extend(oracle::SIDES.iter().filter_map(|&by| Some(vec![spot, grid.open_step(spot, by)?])));
        }
        let lone: Vec<Spot> = open.iter().copied().filter(|spot| !dominoes.concat().contains(spot)).collect();
        dominoes.extend(lone.into_iter().map(|spot| vec![spot]));
        let tiles = |solution: &Solution| {
            solution.tiles().unwrap().iter().map(|tile| tile.iter().map(spot).collect()).collect()
        };
        let answer = checked(&Question::CoverDominoes(grid.board()), &options(Algorithm::Auto, true));
        assert_structure(&answer, &dominoes, &smallest_covers(&dominoes, &open), tiles);

        // A line is told by its step, and then its open cells. The step is written off the board, so it covers nothing.
        let line = |start: Spot, by: Spot| {
            let along =
                std::iter::successors(Some(start), |&at| grid.step(at, by).filter(|&next| grid.at(next) != '#'));
            [(-by.0, -by.1)].into_iter().chain(along.filter(|&at| grid.at(at) == '.')).collect::<Vec<Spot>>()
        };
        let mut lines: Vec<Vec<Spot>> = Vec::new();
        for &by in oracle::SIDES {
            for &start in &open {
                if !lines.iter().any(|known| known[0] == (-by.0, -by.1) && known.contains(&start)) {
                    lines.push(line(start, by));
                }
            }
        }
        let drawn = |solution: &Solution| {
            solution.lines().unwrap().iter().map(|own| line(spot(&own.start), (own.step.0, own.step.1))).collect()
        };
        let answer = checked(&Question::CoverLines(grid.board()), &options(Algorithm::Auto, true));
        assert_structure(&answer, &lines, &smallest_covers(&lines, &open), drawn);
    }
}

#[test]
fn a_relaxation_on_its_own_thread_agrees_with_the_assignment() {
    // With no walls the leaps add no attack, but they hide the matching. The 3,200 entries are enough for a thread.
    let dice = &mut Dice::new(0);
    let weights = Costs::dense(40, 40, (0..1600).map(|_| dice.between(1, 1000)).collect::<Vec<_>>()).unwrap();
    let [plain, hidden] = ["rook", "rook+leaper:0,2"].map(|piece| {
        let place = Place::new(piece.parse().unwrap(), Board::full(40, 40)).with_weights(weights.clone());
        checked(&Question::Place(place), &Default::default())
    });
    assert_eq!((hidden.status, hidden.value), (Status::Optimal, plain.value));
    assert!(hidden.proof.is_some() && hidden.stats.iter().any(|&(name, _)| name == "branchings"), "{:?}", hidden.stats);
}

#[test]
fn a_frontier_may_be_wider_than_a_word() {
    let count = Count::new(Subject::Placements("king".parse().unwrap(), Sizes::Exactly(2)), Board::full(66, 66));
    let plan = qipan::explain(&Question::Count(count.clone()), &options(Algorithm::Sparse, false), &Control::default());
    assert!(format!("{plan:?}").contains("at most 2^67"));
    assert_eq!(count_with(&count, Algorithm::Sparse), (4356u32 * 4355 / 2 - 2 * 66 * 65 - 2 * 65 * 65).into());
}
