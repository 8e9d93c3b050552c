//! The command line, as `--help` shows it.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::Algorithm;
use crate::draw::Language;
use crate::format::modulus;
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::values::{language, seconds, shard, svg_path};

const EXAMPLES: &str = "\
Examples:
  qipan place rook board.txt                    the most rooks, with a proof
  qipan tile pentominoes 6x10 --once            a tiling, drawn
  qipan cover queen 8x8                         the fewest that attack every cell
  qipan count colourings 12x12 --run 3          no three equal on a diagonal
  qipan sequence tilings domino nx4 --terms 9 --recurrence
  qipan assign costs.csv --json > a.json && qipan verify a.json assign costs.csv

A BOARD is a size such as 8x12, a file, or - for standard input. In a file,
. and o are open cells, * and G are holes, and # and X are walls.

Exit status: 0 answered; 1 a fault was found; 2 bad input; 3 a limit was met;
4 no fault was found, but not everything could be checked.";

#[derive(Parser)]
#[command(name = "qipan", version, about = "Exact answers to board problems, with proofs", after_help = EXAMPLES, arg_required_else_help = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub looks: Looks,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Print the number alone
    #[arg(long, global = true, conflicts_with = "json")]
    pub value: bool,
    /// Print one JSON object, with positions counted from 0
    #[arg(long, global = true)]
    pub json: bool,
    /// Draw the answer into this file
    #[arg(long, global = true, value_name = "FILE", value_parser = svg_path)]
    pub svg: Option<PathBuf>,
    /// Also find what every optimum uses, and what none does
    #[arg(long, global = true)]
    pub forced: bool,
    /// auto, kuhn, hopcroft-karp, kuhn-munkres, enumerate, backtrack, backtrack-antidiagonal, dlx, dense, sparse or sat
    #[arg(long, global = true, default_value = "auto", value_name = "NAME")]
    pub algorithm: Algorithm,
    /// Count without the shortcuts that symmetry allows, as an independent check
    #[arg(long, global = true)]
    pub no_symmetry: bool,
    /// Report the work done
    #[arg(long, global = true)]
    pub stats: bool,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// The memory budget, such as 4GiB [default: half of what the process may use]
    #[arg(long, global = true, value_name = "SIZE", value_parser = |text: &str| parse_size::parse_size(text))]
    pub memory: Option<u64>,
    /// Stop after this long [default: 30 for hard optimisation, 10 for stress, otherwise none]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Do share I of N of a count, and print it as a part for merge
    #[arg(long, global = true, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(u32, u32)>,
    /// Save a count's progress in this file, and resume from it
    #[arg(long, global = true, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// The time between saves [default: 10]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, alias = "checkpoint-interval")]
    pub checkpoint_every: Option<Duration>,
}

#[derive(Args)]
#[command(next_help_heading = "Words and pictures")]
pub struct Looks {
    /// The language of answers, pictures and errors
    #[arg(long, global = true, value_name = "en|zh", default_value = "en", value_parser = language, alias = "lang")]
    pub language: Language,
    /// Draw the puzzle alone, and do not solve it
    #[arg(long, global = true)]
    pub unsolved: bool,
    /// Number the rows and columns
    #[arg(long, global = true)]
    pub coordinates: bool,
    /// Leave out the headline
    #[arg(long, global = true)]
    pub no_title: bool,
    /// Leave out what the marks or letters mean
    #[arg(long, global = true)]
    pub no_legend: bool,
    /// Leave out the proof
    #[arg(long, global = true)]
    pub no_proof: bool,
    /// Fit drawings to this many columns [default: the terminal's]
    #[arg(long, global = true, value_name = "N")]
    pub width: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Ask(Ask),
    /// Draw every solution, one after another
    #[command(after_help = "Example: qipan list placements queen 6x6 --maximum")]
    #[command(subcommand_value_name = "colourings|placements|tilings|covers|assign|exact-cover")]
    List {
        /// Stop after this many
        #[arg(long, global = true, value_name = "N")]
        limit: Option<u64>,
        #[command(subcommand)]
        what: Listed,
    },
    /// Draw exactly uniform random solutions
    #[command(after_help = "Example: qipan sample tilings domino 8x8 --seed 7 --limit 3")]
    #[command(subcommand_value_name = "colourings|placements|tilings|covers")]
    Sample {
        /// How many
        #[arg(long, global = true, value_name = "N", default_value = "1")]
        limit: u64,
        /// The same seed gives the same solutions on every platform
        #[arg(long, global = true, value_name = "S", default_value = "0")]
        seed: u64,
        #[command(subcommand)]
        what: Counted,
    },
    /// Show the model, its size, the method and the expected cost, without solving
    #[command(after_help = "Example: qipan explain --steps place rook board.txt")]
    #[command(subcommand_value_name = "place|tile|count|...")]
    Explain {
        /// Walk through a small matching or assignment; --algorithm hopcroft-karp shows its phases
        #[arg(long, global = true)]
        steps: bool,
        /// Write the graph for Graphviz
        #[arg(long, global = true, conflicts_with = "steps")]
        dot: bool,
        #[command(subcommand)]
        ask: Ask,
    },
    /// Check a JSON answer against its question
    #[command(after_help = "Example: qipan verify answer.json place rook board.txt")]
    #[command(subcommand_value_name = "place|tile|assign|...")]
    Verify {
        /// The answer's file, or -
        answer: PathBuf,
        #[command(subcommand)]
        ask: Ask,
    },
    /// Compare your own solution with the optimum
    #[command(after_help = "Example: qipan grade mine.txt place knight 8x8")]
    #[command(subcommand_value_name = "place|tile|assign|...")]
    Grade {
        /// A drawn board, a list of `row column` from 1, or JSON
        solution: PathBuf,
        #[command(subcommand)]
        ask: Ask,
    },
    /// Solve, generate or check a contest problem in its own format
    #[command(
        disable_help_flag = true,
        after_help = "Examples:\n  qipan judge\n  qipan judge poj2446 --help\n  qipan judge poj2446 < input.txt\n  qipan judge poj2446 --toml > mine.toml\n  qipan judge mine.toml --generate\n  qipan judge cses1709 --check testlib input output answer"
    )]
    Judge(Contest),
    /// Find a smallest input on which a program is wrong
    #[command(after_help = "Example: qipan stress robots -- python3 solution.py")]
    Stress(Stress),
    /// Join the parts of a count that was split with --shard
    Merge {
        /// One file for each shard
        #[arg(required = true, value_name = "PART")]
        parts: Vec<PathBuf>,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man {
        /// Write a page for every command into this folder instead
        folder: Option<PathBuf>,
    },
}

#[derive(Subcommand)]
pub enum Ask {
    /// Place the most pieces with no two attacking
    #[command(
        after_help = "Examples:\n  qipan place rook board.txt --forced\n  qipan place queen 8x8\n  qipan place offsets:0,1/1,1/1,-1 seats.txt --hole x\n  qipan place king 10x10 --regions stars.txt --each 'row,column,region: sum == 2' --unique"
    )]
    Place {
        /// rook, bishop, queen, king, knight, wazir, ferz, camel, leaper:1,3, rider:1,2, offsets:0,1/1,1, or rook+knight
        piece: String,
        #[command(flatten)]
        board: BoardArgs,
        #[command(flatten)]
        totals: TotalsArgs,
        /// Say whether the solution is the only one, or show a second
        #[arg(long)]
        unique: bool,
        /// A matrix with a weight for each cell
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
    },
    /// Cover the most open cells with tiles that do not overlap
    #[command(
        after_help = "Examples:\n  qipan tile domino board.txt\n  qipan tile pentominoes 6x10 --once\n  qipan tile I4:2,L4:3,O4:1 4x6"
    )]
    Tile {
        #[command(flatten)]
        shapes: ShapeArgs,
        #[command(flatten)]
        board: BoardArgs,
        /// Find a full tiling with the fewest tiles
        #[arg(long)]
        fewest: bool,
        /// A matrix with a weight for each cell
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
    },
    /// Solve a colouring puzzle, and say whether its solution is the only one
    #[command(alias = "color")]
    #[command(
        after_help = "Examples:\n  qipan colour takuzu.txt --fixed 01 --run 3@row,column --each 'row,column: 2 * sum == size'\n  qipan colour sudoku.txt --colours 9 --fixed 123456789 --regions boxes.txt --each 'row,column,region: distinct == 9'"
    )]
    Colour {
        #[command(flatten)]
        board: BoardArgs,
        #[command(flatten)]
        rules: ColourArgs,
        #[command(flatten)]
        totals: TotalsArgs,
        /// It always says so
        #[arg(long, hide = true)]
        unique: bool,
    },
    /// Cover every open cell with the fewest lines, dominoes or pieces
    #[command(after_help = "Examples:\n  qipan cover lines board.txt\n  qipan cover knight 8x8")]
    Cover {
        /// lines, which stop at walls; dominoes, which may overlap and overhang; or a piece, which covers its own cell and those it attacks
        with: String,
        #[command(flatten)]
        board: BoardArgs,
        #[command(flatten)]
        totals: TotalsArgs,
    },
    /// Count colourings, placements, tilings or covers
    #[command(
        after_help = "Examples:\n  qipan count colourings 24x24 --run 3 --mod 1000000007\n  qipan count placements king 8x8 --by-size\n  qipan count tilings pentominoes 6x10 --once --distinct"
    )]
    #[command(subcommand_value_name = "colourings|placements|tilings|covers")]
    Count {
        #[command(subcommand)]
        what: Counted,
    },
    /// Count on boards such as nxn or nx5, as an OEIS b-file
    #[command(
        after_help = "Examples:\n  qipan sequence placements queen nxn --pieces n --terms 12\n  qipan sequence colourings nx5 --run 3 --terms 10 --recurrence"
    )]
    #[command(subcommand_value_name = "colourings|placements|tilings|covers")]
    Sequence {
        /// How many terms
        #[arg(long, global = true, value_name = "T", default_value = "10")]
        terms: u64,
        /// The first n
        #[arg(long, global = true, value_name = "N", default_value = "1")]
        from: u64,
        /// Divide each term by D, as for "half the number of"
        #[arg(long, global = true, value_name = "D")]
        divide: Option<u64>,
        /// Find the minimal linear recurrence, with a proof where the boards are strips
        #[arg(long, global = true)]
        recurrence: bool,
        /// Prove or refute a(n) = C1*a(n-1) + C2*a(n-2) + ...
        #[arg(
            long,
            global = true,
            value_name = "C1,C2,...",
            value_delimiter = ',',
            allow_hyphen_values = true,
            conflicts_with = "recurrence"
        )]
        check_recurrence: Option<Vec<String>>,
        #[command(subcommand)]
        what: Counted,
    },
    /// Matchings of any graph; covers of a bipartite one; paths, chains and antichains of a DAG
    #[command(after_help = "Example: qipan graph match edges.csv --header")]
    Graph {
        /// match, cover, independent, edge-cover, paths, chains or antichain
        goal: String,
        /// One edge a line, or Matrix Market; - for standard input
        file: PathBuf,
        #[command(flatten)]
        layout: GraphArgs,
    },
    /// Pair rows with columns at the least total cost
    #[command(
        after_help = "Examples:\n  qipan assign costs.csv --maximize\n  qipan assign wishes.csv --column-capacity 4\n  qipan list assign costs.csv --limit 5"
    )]
    Assign(AssignArgs),
    /// Solve an exact cover problem in Knuth's DLX format
    ExactCover {
        /// The file, or -
        file: PathBuf,
        /// Read it as a matrix of 0s and 1s, with an option in each row
        #[arg(long)]
        matrix: bool,
        /// Count the solutions
        #[arg(long)]
        count: bool,
        /// Give the count modulo this
        #[arg(long = "mod", value_name = "M", value_parser = modulus, requires = "count")]
        modulus: Option<u64>,
    },
}

#[derive(Subcommand)]
pub enum Listed {
    #[command(flatten)]
    Counted(Box<Counted>),
    /// Assignments, from the best on; with --value, their totals
    Assign(AssignArgs),
    /// The solutions of a DLX file
    ExactCover {
        file: PathBuf,
        /// Read it as a matrix of 0s and 1s, with an option in each row
        #[arg(long)]
        matrix: bool,
    },
}

#[derive(Subcommand)]
pub enum Counted {
    /// Colourings of the open cells that keep every rule
    #[command(alias = "colorings")]
    Colourings {
        #[command(flatten)]
        on: CountArgs,
        #[command(flatten)]
        rules: ColourArgs,
        /// Only those with the greatest total of the tallies
        #[arg(long)]
        maximum: bool,
        /// Only those with the least total
        #[arg(long)]
        minimum: bool,
        /// A count for each total
        #[arg(long)]
        by_size: bool,
        #[command(flatten)]
        totals: TotalsArgs,
    },
    /// Sets of pieces with no two attacking
    Placements {
        /// As for place
        piece: String,
        #[command(flatten)]
        on: CountArgs,
        #[command(flatten)]
        sizes: SizeArgs,
        #[command(flatten)]
        totals: TotalsArgs,
    },
    /// Ways to cover every open cell with tiles
    Tilings {
        #[command(flatten)]
        shapes: ShapeArgs,
        #[command(flatten)]
        on: CountArgs,
        /// Only those with this many tiles; in a sequence it may be n
        #[arg(long, value_name = "K")]
        pieces: Option<String>,
        /// A count for each number of tiles
        #[arg(long)]
        by_size: bool,
    },
    /// Sets of pieces that stand on or attack every open cell
    Covers {
        /// As for place
        piece: String,
        #[command(flatten)]
        on: CountArgs,
        #[command(flatten)]
        sizes: SizeArgs,
        #[command(flatten)]
        totals: TotalsArgs,
    },
}

#[derive(Args)]
pub struct AssignArgs {
    /// A table of costs or a list of pairs, as CSV, TSV or spaced text; .npy, Matrix Market or DIMACS asn; - for standard input
    pub file: PathBuf,
    /// Find the largest total
    #[arg(long, alias = "maximise")]
    pub maximize: bool,
    /// Find the best among the largest matchings, even if none is full
    #[arg(long)]
    pub partial: bool,
    /// Find the best matching whatever its size
    #[arg(long, conflicts_with = "partial")]
    pub any_size: bool,
    /// Leaving a row and a column unmatched costs this much
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub cost_limit: Option<String>,
    /// Each row may take this many columns; or a file with a number for each
    #[arg(long, value_name = "K|FILE", allow_negative_numbers = true)]
    pub row_capacity: Option<PathBuf>,
    /// Each column may take this many rows; or a file with a number for each
    #[arg(long, value_name = "K|FILE", allow_negative_numbers = true)]
    pub column_capacity: Option<PathBuf>,
    #[command(flatten)]
    pub layout: TableArgs,
}

#[derive(Args)]
pub struct ColourArgs {
    /// The number of colours, which are 0 to Q-1; in a sequence it may be n+1
    #[arg(long, alias = "colors", value_name = "Q", default_value = "2")]
    pub colours: String,
    /// Number the colours 1 to Q instead. With --each or in a puzzle, so does --fixed 123...Q
    #[arg(long)]
    pub from_one: bool,
    /// No K equal cells in a line. DIRS lists row, column, diagonal, antidiagonal or all [default: both diagonals]
    #[arg(long, value_name = "K[@DIRS]")]
    pub run: Vec<String>,
    /// A word such as 101@row,column, or a block such as 1?/01, that never appears
    #[arg(long, value_name = "PATTERN")]
    pub avoid: Vec<String>,
    /// A condition on every whole block, as in '2x2: distinct > 1'; has at(r,c), cells, sum, count(v), distinct, row, column
    #[arg(long, value_name = "RULE")]
    pub block: Vec<String>,
    /// A condition on every cell, as in 'king: same == 2'; has x, same, sum, count(v), distinct, size, at(dr,dc), row, column
    #[arg(long, value_name = "RULE")]
    pub cell: Vec<String>,
    /// A state s carried along each line over the colours x, as in 'row: start 0; next (2*s+x)%3; end s == 0'; a negative state rejects
    #[arg(long, value_name = "RULE")]
    pub line: Vec<String>,
    /// Lines in lexicographic order, as in 'row,column: nondecreasing'; add backwards to read them from their ends
    #[arg(long, value_name = "RULE")]
    pub order: Vec<String>,
    /// A number or condition added up over the cells, blocks or lines, as in 'king: x == 1 && sum > 2' or '2x2: sum'
    #[arg(long, value_name = "RULE")]
    pub tally: Vec<String>,
    /// Only those whose tallies add up to this; in a sequence it may be 2n
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub total: Option<String>,
    /// Colourings that differ only in the colours' names are one
    #[arg(long)]
    pub up_to_renaming: bool,
}

#[derive(Args)]
pub struct TotalsArgs {
    /// A condition on every row, column, diagonal, antidiagonal, region or the board, as in 'row,column: sum == 2'; has sum, count(v), distinct, size
    #[arg(long, value_name = "RULE")]
    pub each: Vec<String>,
    /// A grid of the board's size, in which equal symbols form a region
    #[arg(long, value_name = "FILE")]
    pub regions: Option<PathBuf>,
}

#[derive(Args)]
pub struct SizeArgs {
    /// Only those with this many pieces; in a sequence it may be n
    #[arg(long, value_name = "K")]
    pub pieces: Option<String>,
    /// Only the largest
    #[arg(long)]
    pub maximum: bool,
    /// Only the smallest
    #[arg(long)]
    pub minimum: bool,
    /// A count for each number of pieces
    #[arg(long)]
    pub by_size: bool,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// Give the count modulo this, from 1 to 2^63; 1e9+7 and 2^61-1 work too
    #[arg(long = "mod", value_name = "M", value_parser = modulus)]
    pub modulus: Option<u64>,
    /// Count turns and mirror images of the board once
    #[arg(long)]
    pub distinct: bool,
}

#[derive(Args)]
pub struct BoardArgs {
    /// A size such as 8x12, a file, or - for standard input
    pub board: PathBuf,
    /// Symbols for open cells
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    pub open: Vec<String>,
    /// Symbols for holes, which attacks pass over
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    pub hole: Vec<String>,
    /// Symbols for walls, which stop attacks
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    pub wall: Vec<String>,
    /// Symbols for pieces that stay, or for given colours
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    pub fixed: Vec<String>,
    /// Join left to right (cylinder), and top to bottom too (torus)
    #[arg(long, value_name = "cylinder|torus")]
    pub wrap: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
pub struct GraphArgs {
    /// Skip the first line
    #[arg(long)]
    pub header: bool,
    /// The first line is an edge like the others
    #[arg(long)]
    pub no_header: bool,
    /// The first line is the numbers of vertices and of edges, and the vertices are numbered
    #[arg(long)]
    pub sizes: bool,
    /// A name is one vertex wherever it stands
    #[arg(long)]
    pub undirected: bool,
    /// A name on both sides is two vertices
    #[arg(long)]
    pub bipartite: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
pub struct TableArgs {
    /// The first column is labels
    #[arg(long)]
    pub row_labels: bool,
    /// The first row is labels
    #[arg(long)]
    pub column_labels: bool,
    /// Both are labels
    #[arg(long)]
    pub labels: bool,
    /// Every cell is a cost
    #[arg(long)]
    pub matrix: bool,
    /// Each line is a row, a column and a cost, and only these pairs are allowed
    #[arg(long)]
    pub pairs: bool,
    /// nan and NA are forbidden pairs
    #[arg(long)]
    pub nan_forbids: bool,
}

#[derive(Args)]
pub struct ShapeArgs {
    /// domino, trominoes, tetrominoes, pentominoes, hexominoes, names such as L3,O4, copies such as I4:2,J4:5, or a file of drawn shapes
    pub shapes: String,
    /// Use each shape that has no number of copies at most once
    #[arg(long)]
    pub once: bool,
    /// Lay every counted copy, though cells may stay bare
    #[arg(long)]
    pub use_all: bool,
    /// Do not turn shapes
    #[arg(long)]
    pub no_turn: bool,
    /// Do not mirror shapes
    #[arg(long)]
    pub no_flip: bool,
}

#[derive(Args)]
pub struct Contest {
    /// A built-in problem, or your own as a .toml file; leave it out to list them all
    pub name: Option<String>,
    /// Print the problem's file, to copy and change
    #[arg(long, requires = "name", conflicts_with_all = ["check", "generate"])]
    pub toml: bool,
    /// Write a random valid input
    #[arg(long, requires = "name", conflicts_with = "check")]
    pub generate: bool,
    /// The same seed gives the same input on every platform
    #[arg(long, value_name = "S", default_value = "0", requires = "generate")]
    pub seed: u64,
    /// The longest side, as far as the problem's limits allow
    #[arg(long, value_name = "N", default_value = "10", requires = "generate")]
    pub size: usize,
    /// Generate exactly one case
    #[arg(long, requires = "generate")]
    pub one_case: bool,
    /// Print help, or with a name, that problem's input and output formats
    #[arg(long, short)]
    pub help: bool,
    /// Act as the checker
    #[arg(long, value_name = "PROTOCOL", requires = "name")]
    pub check: Option<Protocol>,
    /// testlib: input output answer, then perhaps a report and -appes. Kattis: input answer feedback_dir
    #[arg(value_name = "FILE", requires = "check")]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Protocol {
    Testlib,
    Kattis,
}

#[derive(Args)]
pub struct Stress {
    /// A problem that `qipan judge` lists, or your own as a .toml file
    pub name: String,
    /// The first seed
    #[arg(long, value_name = "S", default_value = "0")]
    pub seed: u64,
    /// A run that takes longer than this has hung
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    pub timeout: Duration,
    /// Where to save the failing input [default: NAME-failure.txt, or the next free number]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true)]
    pub program: Vec<OsString>,
}
