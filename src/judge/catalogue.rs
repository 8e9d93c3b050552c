//! The judges. To add one, add its entry here.

use super::case::Framing::{Counted, Single, UntilEnd, UntilZero};
use super::case::Layout::{Bipartite, Cells, Dag, Grid, Matrix, Numbers};
use super::case::Size::{Fixed, RowsAndColumns, Square};
use super::case::{Case, Framing, Layout};
use super::{Judge, witness};
use crate::format::run_rule;
use crate::model::Terrain::{Hole, Open, Wall};
use crate::model::{
    Answer, Assign, Colourings, Count, GraphGoal, Piece, Place, Question, Result, Sizes, Subject, Tile, TileSet,
};

const BILLION_AND_SEVEN: Option<u64> = Some(1_000_000_007);

/// A judge that prints the bare number, and whose statement has no further limits.
const fn judge(
    name: &'static str,
    command: &'static str,
    output: &'static str,
    (framing, layout): (Framing, Layout),
    most: (usize, usize),
    ask: fn(&Case) -> Result<Question>,
) -> Judge {
    Judge {
        name,
        command,
        output,
        framing,
        may_have_one_case: false,
        layout,
        most,
        allows: |_| true,
        ask,
        say: |_, _, answer| number(answer),
        forced: false,
        witness: None,
    }
}

pub(super) fn number(answer: &Answer) -> String {
    answer.count.as_ref().map(ToString::to_string).or(answer.value.map(|value| value.to_string())).unwrap_or_default()
}

fn place(piece: &str, case: &Case) -> Result<Question> {
    Ok(Question::Place(Place::new(piece.parse()?, case.board()?)))
}

fn rooks(case: &Case) -> Result<Question> {
    place("rook", case)
}

fn dominoes(case: &Case) -> Result<Question> {
    Ok(Question::Tile(Tile::new(TileSet::dominoes(), case.board()?)))
}

fn lines(case: &Case) -> Result<Question> {
    case.board().map(Question::CoverLines)
}

fn count(subject: Subject, modulus: Option<u64>, case: &Case) -> Result<Question> {
    Ok(Question::Count(Count { modulus, ..Count::new(subject, case.board()?) }))
}

fn exactly(piece: &str, pieces: usize, case: &Case) -> Result<Question> {
    count(Subject::Placements(piece.parse()?, Sizes::Exactly(pieces as u64)), None, case)
}

fn graph(goal: GraphGoal, case: &Case) -> Result<Question> {
    Ok(Question::Graph(goal, case.graph()?))
}

#[rustfmt::skip]
pub(super) static JUDGES: &[Judge] = &[
    Judge {
        may_have_one_case: true,
        ..judge("robots", "place rook",
            "the most robots with no two in a row or column unless a wall is between",
            (UntilEnd, Grid(RowsAndColumns, ".G#", &[Open, Hole, Wall])), (50, 50), rooks)
    },
    Judge {
        may_have_one_case: true,
        allows: |case| case.rows * case.columns <= 20,
        ..judge("diagonal-runs", "count colourings NxM --run K --mod 1000000007",
            "the number of two-colourings with no K equal cells along a diagonal or antidiagonal, modulo 1000000007",
            (UntilEnd, Numbers(RowsAndColumns, Some((2, 4)))), (10, 10), |case| {
            let rule = run_rule(&case.parameter.to_string())?;
            count(Subject::Colourings(Colourings::new(2, vec![rule])), BILLION_AND_SEVEN, case)
        })
    },
    Judge {
        say: |_, case, answer| format!("Case :{case}\n{}", number(answer)),
        ..judge("zoj1654", "place rook",
            "a line \"Case :i\", then the most rooks",
            (Counted, Grid(RowsAndColumns, "o*#", &[Open, Hole, Wall])), (50, 50), rooks)
    },
    judge("hdu1045", "place rook",
        "the most rooks",
        (UntilZero, Grid(Square, ".X", &[Open, Wall])), (4, 4), rooks),
    Judge {
        allows: |case| case.rows > 1 && case.columns > 1 && case.listed() > 1,
        forced: true,
        say: |_, case, answer| {
            let forced = answer.structure.as_ref().map_or(0, |structure| structure.forced.len());
            format!("Board {case} have {forced} important blanks for {} chessmen.", number(answer))
        },
        ..judge("hdu1281", "place rook --forced",
            "\"Board i have F important blanks for M chessmen.\", where M rooks fit and F cells are in every such placement",
            (UntilEnd, Cells { size: RowsAndColumns, terrains: [Hole, Open], column_first: false }), (100, 100), rooks)
    },
    Judge {
        allows: |case| (1..=10_000).contains(&case.listed()),
        ..judge("poj3041", "cover lines",
            "the fewest rows and columns that cover the open cells",
            (Single, Cells { size: Square, terrains: [Hole, Open], column_first: false }), (500, 500), lines)
    },
    judge("poj2226", "cover lines --open '*' --wall .",
        "the fewest lines, none crossing a wall, that cover the open cells",
        (Single, Grid(RowsAndColumns, "*.", &[Open, Wall])), (50, 50), lines),
    Judge {
        allows: |case| case.listed() < case.values.len(),
        say: |_, _, answer| if answer.complete == Some(true) { "YES" } else { "NO" }.into(),
        ..judge("poj2446", "tile domino",
            "YES if dominoes tile the open cells, or else NO",
            (Single, Cells { size: RowsAndColumns, terrains: [Open, Hole], column_first: true }), (32, 32), dominoes)
    },
    judge("poj3020", "cover dominoes --open '*' --hole o",
        "the fewest dominoes, which may overlap, that cover the open cells",
        (Counted, Grid(RowsAndColumns, "*o", &[Open, Hole])), (40, 10),
        |case| case.board().map(Question::CoverDominoes)),
    judge("hdu1151", "graph paths",
        "the fewest paths that hold each vertex once",
        (Counted, Dag { one_line: false }), (120, 120), |case| graph(GraphGoal::Paths, case)),
    Judge {
        allows: |case| case.edges.len() <= 5_000,
        ..judge("poj2594", "graph chains",
            "the fewest paths, which may share vertices, that hold them all",
            (UntilZero, Dag { one_line: true }), (500, 500), |case| graph(GraphGoal::Chains, case))
    },
    judge("hdu2255", "assign --maximize",
        "the largest total of one number from each row and column",
        (UntilEnd, Matrix(Square, 0, 1_000)), (300, 300),
        |case| Ok(Question::Assign(Assign { maximize: true, ..Assign::new(case.costs()?) }))),
    Judge {
        allows: |case| case.listed() < case.values.len(),
        ..judge("luogu3355", "place knight",
            "the most knights",
            (Single, Cells { size: Square, terrains: [Open, Hole], column_first: false }), (200, 200), |case| place("knight", case))
    },
    judge("luogu2774", "place wazir --weights",
        "the largest total of numbers with no two side by side",
        (Single, Matrix(RowsAndColumns, 1, 100_000)), (100, 100),
        |case| Ok(Question::Place(Place { weights: Some(case.costs()?), ..Place::new(Piece::wazir(), case.board()?) }))),
    Judge {
        allows: |case| case.parameter <= case.rows * case.rows,
        ..judge("luogu1896", "count placements king NxN --pieces K",
            "the number of ways to place K kings",
            (Single, Numbers(Square, Some((0, 81)))), (9, 9),
            |case| exactly("king", case.parameter, case))
    },
    judge("luogu1879", "count placements wazir --open 1 --hole 0 --mod 100000000",
        "the number of sets of open cells with no two side by side, modulo 100000000",
        (Single, Grid(RowsAndColumns, "10", &[Open, Hole])), (12, 12),
        |case| count(Subject::Placements(Piece::wazir(), Sizes::Any), Some(100_000_000), case)),
    judge("luogu2704", "place wazir+leaper:0,2 --open P --hole H",
        "the most pieces with no two within two cells in a row or column",
        (Single, Grid(RowsAndColumns, "PH", &[Open, Hole])), (100, 10),
        |case| place("wazir+leaper:0,2", case)),
    judge("poj2411", "count tilings domino HxW",
        "the number of domino tilings",
        (UntilZero, Numbers(RowsAndColumns, None)), (11, 11),
        |case| count(Subject::Tilings(TileSet::dominoes()), None, case)),
    Judge {
        allows: |case| case.parameter <= case.rows * case.rows,
        ..judge("uva861", "count placements bishop NxN --pieces K",
            "the number of ways to place K bishops",
            (UntilZero, Numbers(Square, Some((0, 64)))), (8, 8),
            |case| exactly("bishop", case.parameter, case))
    },
    Judge {
        say: witness::write_lines,
        witness: Some(witness::read_lines),
        ..judge("cses1709", "cover lines --open o --hole .",
            "the fewest lines, then \"1 row\" or \"2 column\" for each, counted from 1",
            (Single, Grid(Square, ".o", &[Hole, Open])), (100, 100), lines)
    },
    judge("cses2181", "count tilings domino NxM --mod 1000000007",
        "the number of domino tilings, modulo 1000000007",
        (Single, Numbers(RowsAndColumns, None)), (10, 1_000),
        |case| count(Subject::Tilings(TileSet::dominoes()), BILLION_AND_SEVEN, case)),
    judge("cses1624", "count placements queen --pieces 8",
        "the number of ways to place 8 queens",
        (Single, Grid(Fixed(8), ".*", &[Open, Hole])), (8, 8),
        |case| exactly("queen", 8, case)),
    Judge {
        say: witness::write_dominoes,
        witness: Some(witness::read_dominoes),
        ..judge("acl-maxflow", "tile domino",
            "the most dominoes, then the board with each drawn as >< or as v above ^",
            (Single, Grid(RowsAndColumns, ".#", &[Open, Wall])), (100, 100), dominoes)
    },
    Judge {
        allows: |case| (1..=200_000).contains(&case.edges.len()),
        say: witness::write_pairs,
        witness: Some(witness::read_pairs),
        ..judge("yosupo-bipartitematching", "graph match",
            "the most pairs, then \"left right\" for each",
            (Single, Bipartite), (100_000, 100_000), |case| graph(GraphGoal::Match, case))
    },
    Judge {
        say: witness::write_permutation,
        witness: Some(witness::read_permutation),
        ..judge("yosupo-assignment", "assign",
            "the least total, then each row's column, counted from 0",
            (Single, Matrix(Square, -1_000_000_000, 1_000_000_000)), (500, 500),
            |case| Ok(Question::Assign(Assign::new(case.costs()?))))
    },
];
