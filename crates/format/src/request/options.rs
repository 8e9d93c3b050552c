//! The request, and each of its options.

use qipan_model::text::words::modulus;
use qipan_model::{Board, Costs, Graph, Result, Rule, Score};
use serde::{Deserialize, Serialize};

use super::Task::*;
use super::declared::{Declared, Field, Given, Takes, request};
use super::{Source, Task};

pub(super) const BOARDS: &[Task] = &[
    Place,
    Tile,
    Colour,
    Cover,
    CoverLines,
    CoverDominoes,
    Colourings,
    Placements,
    Tilings,
    Covers,
    Path,
    Loop,
    Paths,
    Loops,
    Trees,
];
const ROUTES: &[Task] = &[Path, Loop, Paths, Loops, Trees];
pub(super) const SHAPES: &[Task] = &[Tile, Tilings];
pub(super) const COLOURS: &[Task] = &[Colour, Colourings];
const TOTALS: &[Task] =
    &[Place, Tile, Colour, Cover, Colourings, Placements, Tilings, Covers, Path, Loop, Paths, Loops];
pub(super) const COUNTS: &[Task] = &[Colourings, Placements, Tilings, Covers, Paths, Loops, Trees];
const EXTREMES: &[Task] = &[Colour, Colourings, Placements, Covers, Path, Loop, Paths, Loops, Trees];
/// No task but a sequence, which is a count with `terms`.
pub(super) const SEQUENCES: &[Task] = &[];

request! {
    /// A task with its options, each named and spelt as for the command. One that does not apply is refused.
    ///
    /// In a Star Battle, each row, column and region has the same number of stars, and no two touch:
    ///
    /// ```
    /// use qipan::format::Request;
    ///
    /// let request: Request = serde_json::from_str(
    ///     r#"{"task": "place", "piece": "king", "board": "4x4", "unique": true,
    ///         "regions": "AABB\nCCBB\nCCDD\nCDDD", "each": ["row,column,region: sum == 1"]}"#,
    /// )?;
    /// let answer = qipan::solve(&request.into_question()?.value)?;
    /// assert_eq!((answer.value, answer.unique), (Some(4.into()), Some(true)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Request {
        /// What is asked.
        pub task: Task,
        /// The board, or for a sequence a size with n in it. A size has no use for the symbols, and ignores them.
        pub board: Option<Source>,
        /// The shapes' names, or a file of drawn ones.
        pub shapes: Option<Source>,
        /// For a sequence, in place of `colours`: a form such as `n+1`.
        pub growing_colours: Option<String>,
        /// What to find in a graph.
        pub goal: Option<String>,
        /// An exact cover problem.
        pub problem: Option<Source>,

        /// An assignment's costs, or the weights of a board's cells. Like all after it, it is not serialised.
        #[serde(skip)]
        pub costs: Option<Costs>,
        /// The graph.
        #[serde(skip)]
        pub graph: Option<Graph>,
        /// Colouring rules that are functions.
        #[serde(skip)]
        pub rules: Vec<Rule>,
        /// Tallies that are functions.
        #[serde(skip)]
        pub tallies: Vec<Score>,
        /// In place of `board`, such as that of a graph.
        #[serde(skip)]
        pub built_board: Option<Board>,
    }

    options {
        /// Symbols for open cells
        open: String = "--open" "SYMBOLS" for BOARDS;
        /// Symbols for holes, which attacks pass over
        hole: String = "--hole" "SYMBOLS" for BOARDS;
        /// Symbols for walls, which stop attacks
        wall: String = "--wall" "SYMBOLS" for BOARDS;
        /// Symbols for pieces that stay, for given colours, or for cells that must be visited
        fixed: String = "--fixed" "SYMBOLS" for BOARDS;
        /// What the cells are; by default squares, or cubes for a size such as 3x4x5
        grid: Option<String> = "--grid" "square|hex|triangle|cube" for BOARDS;
        /// Join left to right (cylinder), and top to bottom too (torus)
        wrap: Option<String> = "--wrap" "cylinder|torus" for BOARDS;

        /// The leaper whose moves are the steps; by default the wazir, which steps to a cell that shares a side
        piece: Option<String> = "--piece" "PIECE" for ROUTES;
        /// The two ends, as in 1,1:-1,-1, counted from 1 or, if negative, from the far side. Repeat it for disjoint paths
        ends: Vec<String> = "--ends" "R,C:R,C" for &[Path, Paths];
        /// Visit every open cell
        visit_all: bool = "--visit-all" for ROUTES;
        /// Any number of disjoint loops or trees
        many: bool = "--many" for &[Loops, Trees];

        /// Use each shape that has no number of copies at most once
        once: bool = "--once" for SHAPES;
        /// Lay every counted copy, though cells may stay bare
        use_all: bool = "--use-all" for SHAPES;
        /// Do not turn shapes
        no_turn: bool = "--no-turn" for SHAPES;
        /// Do not mirror shapes
        no_flip: bool = "--no-flip" for SHAPES;
        /// Mirror solid shapes too, as flat ones are
        mirror: bool = "--mirror" for SHAPES;
        /// Find a full tiling with the fewest tiles
        fewest: bool = "--fewest" for &[Tile];

        /// The number of colours, 2 by default, which are 0 to Q-1; in a sequence it may be n+1
        colours: Option<u8> = "--colours" "Q" for COLOURS, set by set_colours;
        /// Number the colours 1 to Q instead. So does --fixed 123...Q
        from_one: bool = "--from-one" for COLOURS;
        /// No K equal cells in a line. DIRS lists row, column, diagonal, antidiagonal or all, and is both diagonals by default
        run: Vec<String> = "--run" "K[@DIRS]" for COLOURS;
        /// A word such as 101@row,column, or a block such as 1?/01, that never appears
        avoid: Vec<String> = "--avoid" "PATTERN" for COLOURS;
        /// A condition on every whole block, as in '2x2: distinct > 1'; has at(r,c), cells, sum, count(v), distinct, row, column
        block: Vec<String> = "--block" "RULE" for COLOURS;
        /// A condition on every cell, as in 'king: same == 2'; has x, same, sum, count(v), distinct, size, at(dr,dc), row, column
        cell: Vec<String> = "--cell" "RULE" for COLOURS;
        /// A state s carried along each line over the colours x, as in 'row: start 0; next (2*s+x)%3; end s == 0'; a result written as -1 rejects
        line: Vec<String> = "--line" "RULE" for COLOURS;
        /// Lines in lexicographic order, as in 'row,column: nondecreasing'; add backwards to read them from their ends
        order: Vec<String> = "--order" "RULE" for COLOURS;
        /// A number or condition added up over the cells, blocks or lines, as in 'king: x == 1 && sum > 2' or '2x2: sum'
        tally: Vec<String> = "--tally" "RULE" for COLOURS;
        /// Count the different arrays of these values, and not the colourings behind them; it is spelt as a tally is
        image: Vec<String> = "--image" "RULE" for &[Colourings];
        /// Only those whose tallies add up to this; in a sequence it may be 2n, or 5n/2 rounded down
        total: Option<String> = "--total" "K" for COLOURS;
        /// Colourings that differ only in the colours' names are one
        up_to_renaming: bool = "--up-to-renaming" for COLOURS;

        /// A condition on every row, column, diagonal, region, cage, box or other group, as in 'row,column: sum == 2'; has sum, product, count(v), distinct, size, clue, runs
        each: Vec<String> = "--each" "RULE" for TOTALS;
        /// The cells of each of these colours are in one piece, as in 1 or 'king: 0,1'. A cell with a piece is 1, and one without is 0
        connected: Vec<String> = "--connected" "COLOURS" for &[Place, Colour, Cover, Colourings, Placements, Covers];
        /// A grid of the board's size, in which equal symbols form a region
        regions: Option<Source> = "--regions" "FILE" for TOTALS;
        /// A second set of regions, for rules on each cage. A cell that is . or - is in none
        cages: Option<Source> = "--cages" "FILE" for TOTALS;
        /// A grid of the board's size with clues such as 3, 12+ or w, and . or - elsewhere. Rules read them as clue
        clues: Option<Source> = "--clues" "FILE" for TOTALS;
        /// A number for each row, or a line of numbers for each, as in 'row: sum == clue' or 'row: runs == clue'
        row_clues: Option<Source> = "--row-clues" "FILE" for TOTALS;
        /// The same for each column
        column_clues: Option<Source> = "--column-clues" "FILE" for TOTALS;
        /// Say whether the solution is the only one, or show a second. A colouring always says so
        unique: bool = "--unique" for &[Place, Colour, Path, Loop];
        /// Pick the solution at random, though not uniformly; the same seed gives the same one
        seed: Option<u64> = "--seed" "S" for &[Colour];

        /// Only those with this many pieces, tiles or visited cells (also spelt --cells); in a sequence it may be n
        pieces: Option<String> = "--pieces" "K" for &[Placements, Tilings, Covers, Paths, Loops, Trees];
        /// Only those with the most pieces or visited cells, or the greatest total of the tallies or weights
        maximum: bool = "--maximum" for EXTREMES;
        /// Only those with the fewest pieces or visited cells, or the least total of the tallies or weights
        minimum: bool = "--minimum" for EXTREMES;
        /// A count for each number of pieces, tiles or visited cells, or for each total
        by_size: bool = "--by-size" for COUNTS;
        /// Count turns and mirror images of the board once
        distinct: bool = "--distinct" for COUNTS;
        /// As --distinct, by these moves: shifts of a cylinder or a torus, turns, and mirrors
        distinct_by: Option<String> = "--distinct-by" "shifts,turns,mirrors" for COUNTS;
        /// Give the count modulo this, from 1 to 2^63; 1e9+7 and 2^61-1 work too
        #[serde(rename = "mod")]
        modulus: Option<u64> = "--mod" "M" for &[Colourings, Placements, Tilings, Covers, Paths, Loops, Trees, ExactCover], set by set_modulus;

        /// How many terms of a sequence; the command's default is 10
        terms: Option<u64> = "--terms" "T" for SEQUENCES;
        /// The first n, 1 by default
        from: Option<u64> = "--from" "N" for SEQUENCES;
        /// Divide each term by D, as for "half the number of"
        divide: Option<u64> = "--divide" "D" for SEQUENCES;
        /// Find the minimal linear recurrence, with a proof where the boards are strips
        recurrence: bool = "--recurrence" for SEQUENCES;
        /// Prove or refute a recurrence, a polynomial or a generating function as the OEIS writes it, or coefficients C1,C2,...
        check_recurrence: Option<Vec<String>> = "--check-recurrence" "FORMULA" for SEQUENCES;

        /// Find the largest total
        maximize: bool = "--maximize" for &[Assign];
        /// Find the best among the largest matchings, even if none is full
        partial: bool = "--partial" for &[Assign];
        /// Find the best matching whatever its size
        any_size: bool = "--any-size" for &[Assign];
        /// Leaving a row and a column unmatched costs this much
        cost_limit: Option<String> = "--cost-limit" "C" for &[Assign];
        /// Each row may take this many columns; or a file with a number for each
        row_capacity: Option<Source> = "--row-capacity" "K|FILE" for &[Assign], takes NumberOrFile;
        /// Each column may take this many rows; or a file with a number for each
        column_capacity: Option<Source> = "--column-capacity" "K|FILE" for &[Assign], takes NumberOrFile;

        /// Read the problem as a matrix of 0s and 1s, with an option in each row
        matrix: bool = "--matrix" for &[ExactCover];
        /// The problem's first line names the items
        items: bool = "--items" for &[ExactCover];
        /// Count the solutions
        count: bool = "--count" for &[ExactCover];
    }
}

fn set_colours(request: &mut Request, given: Given) -> Option<Result<()>> {
    let word = given.word()?;
    request.colours = word.parse().ok();
    request.growing_colours = request.colours.is_none().then(|| word.into());
    Some(Ok(()))
}

fn set_modulus(request: &mut Request, given: Given) -> Option<Result<()>> {
    Some(modulus(given.word()?).map(|modulus| request.modulus = Some(modulus)))
}
