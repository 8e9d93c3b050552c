//! The command line, as `--help` shows it.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::Algorithm;
use crate::draw::Language;
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::layouts::FileArgs;
use super::values::{language, named_number, seconds, shard, svg_path};
use super::verbs::{Ask, Counted, Listed};

const EXAMPLES: &str = "\
Examples:
  qipan place rook board.txt                    the most rooks, with a proof
  qipan tile pentominoes 6x10 --once            a tiling, drawn
  qipan cover queen 8x8                         the fewest that attack every cell
  qipan puzzle sudoku puzzle.txt                solved, and checked to be unique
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
    #[command(flatten)]
    pub files: FileArgs,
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
    #[command(subcommand_value_name = "colourings|placements|tilings|covers|paths|loops|trees|assign|exact-cover")]
    List {
        /// Stop after this many
        #[arg(long, global = true, value_name = "N")]
        limit: Option<u64>,
        #[command(subcommand)]
        what: Listed,
    },
    /// Draw exactly uniform random solutions
    #[command(after_help = "Example: qipan sample tilings domino 8x8 --seed 7 --limit 3")]
    #[command(subcommand_value_name = "colourings|placements|tilings|covers|paths|loops|trees")]
    Sample {
        /// How many
        #[arg(long, global = true, value_name = "N", default_value = "1")]
        limit: u64,
        /// The same seed gives the same solutions on every platform, within one version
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
    /// Solve, draw or make a puzzle such as a Sudoku, and say whether its solution is the only one
    #[command(
        after_help = "Examples:\n  qipan puzzle\n  qipan puzzle sudoku puzzles.txt --value\n  qipan puzzle 'https://puzz.link/p?slither/4/4/dgdh2c71'\n  qipan puzzle starbattle 8x8 --generate --seed 7 --svg stars.svg\n  qipan puzzle sudoku --toml > mine.toml"
    )]
    Puzzle(PuzzleArgs),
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
    #[command(after_help = "Example: qipan merge part-1 part-2")]
    Merge {
        /// One file for each shard
        #[arg(required = true, value_name = "PART")]
        parts: Vec<PathBuf>,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example: qipan completions bash > ~/.local/share/bash-completion/completions/qipan")]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Example: qipan man | man -l -")]
    Man {
        /// Write a page for every command into this folder instead
        folder: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct PuzzleArgs {
    /// A built-in genre, your own as a .toml file, or a puzz.link address; leave it out to list the genres
    pub genre: Option<String>,
    /// One puzzle or many, or - for standard input; with --generate, a size such as 9x9
    #[arg(value_name = "FILE|SIZE")]
    pub input: Option<PathBuf>,
    /// Print the genre's file, to copy and change
    #[arg(long, requires = "genre", conflicts_with_all = ["input", "generate", "link", "count"])]
    pub toml: bool,
    /// Print the number of solutions
    #[arg(long, requires = "genre", conflicts_with_all = ["generate", "link"])]
    pub count: bool,
    /// Print the puzzle's puzz.link address
    #[arg(long, requires = "genre")]
    pub link: bool,
    /// Make a puzzle with exactly one solution
    #[arg(long, requires = "genre")]
    pub generate: bool,
    /// The same seed gives the same puzzle on every platform, within one version
    #[arg(long, value_name = "S", default_value = "0", requires = "generate")]
    pub seed: u64,
    /// Place the clues so that half a turn takes each to another
    #[arg(long, requires = "generate")]
    pub symmetric: bool,
    /// A number of the puzzle's first line, as in stars=2 or mines=20
    #[arg(long, value_name = "NAME=K", value_parser = named_number, requires = "generate")]
    pub with: Vec<(String, u32)>,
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
