//! The choices of language and looks.

use crate::Voice;
use qipan_model::{Answer, Phrase, Solution};

/// How text is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Boards in ASCII alone, for pipes and files.
    #[default]
    Plain,
    /// Colour and box lines, for a terminal.
    Colour,
}

/// What a picture or a drawing shows besides the solution.
#[derive(Clone, Copy, Debug)]
pub struct Layers {
    /// The proof.
    pub proof: bool,
    /// What every optimum uses, and what none does.
    pub forced: bool,
    /// The cells' weights, in a picture.
    pub weights: bool,
    /// A picture's margin, with its `title` and `key`. Without it the picture is exactly the board.
    pub legend: bool,
    /// The headline.
    pub title: bool,
    /// What the marks or letters mean.
    pub key: bool,
    /// The numbers of the rows and columns, from 1. A picture has them in its margin.
    pub coordinates: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self { proof: true, forced: true, weights: true, legend: true, title: true, key: true, coordinates: false }
    }
}

/// What is drawn of a question.
#[derive(Clone, Copy, Debug)]
pub enum Shown<'a> {
    /// Only what it gives, as a puzzle to solve.
    Puzzle,
    /// Its answer, with the proof.
    Answer(&'a Answer),
    /// One solution, such as a sample.
    Solution(&'a Solution),
}

/// Turns answers and plans into text and pictures.
///
/// A teacher wants a worksheet in Chinese, with numbered rows and columns:
///
/// ```
/// use qipan::draw::{Language, Printer, Shown};
/// use qipan::{Place, Question};
///
/// let question = Question::Place(Place::new("rook".parse()?, "..#\n...".parse()?));
/// let mut printer = Printer::default();
/// printer.voice.language = Language::Chinese;
/// printer.layers.coordinates = true;
/// assert!(printer.svg(&question, Shown::Puzzle)?.contains("墙"));
/// assert_eq!(printer.headline(Some(&question), &qipan::solve(&question)?), "2 个车：不能再多了。");
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Printer {
    /// For text.
    pub style: Style,
    /// The columns of the terminal. With none, a board is never cut, and drawings stand side by side up to 100.
    pub width: Option<usize>,
    /// For all words.
    pub voice: Voice,
    /// What is shown.
    pub layers: Layers,
}

impl Printer {
    /// Each phrase that has any words, on a line of its own.
    pub(super) fn lines(&self, phrases: impl IntoIterator<Item = Phrase>) -> String {
        let lines = phrases.into_iter().map(|phrase| self.voice.say(&phrase));
        lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
    }
}
