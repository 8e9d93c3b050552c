//! How to solve.

use crate::{Error, Phrase, Result, phrase};

/// A method to use in place of qipan's own choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// The fastest that applies.
    #[default]
    Auto,
    /// Matching: one depth-first augmenting path at a time.
    Kuhn,
    /// Matching: phases of shortest augmenting paths.
    HopcroftKarp,
    /// Assignment: the Hungarian method.
    KuhnMunkres,
    /// Counting: try every assignment.
    Enumerate,
    /// Counting: backtrack in row order.
    Backtrack,
    /// Counting: backtrack in antidiagonal order.
    BacktrackAntidiagonal,
    /// Exact cover: branch on the item with the fewest options.
    Dlx,
    /// Counting: a frontier table over all states.
    Dense,
    /// Counting: a frontier table over reachable states.
    Sparse,
    /// Counting and listing: one solution at a time, by clause learning.
    Sat,
}

impl Algorithm {
    #[doc(hidden)]
    pub const NAMES: [(&str, Self); 11] = [
        ("auto", Self::Auto),
        ("kuhn", Self::Kuhn),
        ("hopcroft-karp", Self::HopcroftKarp),
        ("kuhn-munkres", Self::KuhnMunkres),
        ("enumerate", Self::Enumerate),
        ("backtrack", Self::Backtrack),
        ("backtrack-antidiagonal", Self::BacktrackAntidiagonal),
        ("dlx", Self::Dlx),
        ("dense", Self::Dense),
        ("sparse", Self::Sparse),
        ("sat", Self::Sat),
    ];

    /// Refuses any choice but `Auto` and those in `allowed`.
    #[doc(hidden)]
    pub fn require(self, allowed: &[Self]) -> Result<()> {
        let fits = |algorithm: Self| algorithm == Self::Auto || allowed.contains(&algorithm);
        if fits(self) {
            return Ok(());
        }
        let names: Vec<&str> = Self::NAMES.iter().filter(|entry| fits(entry.1)).map(|entry| entry.0).collect();
        Err(Error::input(phrase!(
            "that algorithm does not apply to this question; choose from: {names}",
            names = names.join(", ")
        )))
    }
}

/// How to solve, and what to find besides the answer.
///
/// A puzzle setter wants to know which dominoes a solver can lay at once, because every tiling has them:
///
/// ```
/// use qipan::{Control, Options, Question, Tile};
///
/// let question = Question::Tile(Tile::new("domino".parse()?, "....\n..##".parse()?));
/// let answer = qipan::solve_with(&question, &Options::default().with_forced(true), &Control::default())?;
/// let structure = answer.structure.expect("it was asked for");
/// let certain: Vec<_> = structure.forced.tiles().expect("they are tiles").iter().collect();
/// assert_eq!(certain, [[(0, 2).into(), (0, 3).into()]]);
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    /// The method.
    pub algorithm: Algorithm,
    /// Whether to find what every optimum uses and what none uses.
    pub forced: bool,
    /// Whether a count may use symmetry to save work. Turn it off for an independent check.
    pub symmetry: bool,
    /// Whether the number alone is wanted, so that the solution and the proof may be left out.
    pub value_only: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { algorithm: Algorithm::Auto, forced: false, symmetry: true, value_only: false }
    }
}

impl Options {
    /// Sets the method.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets whether to find what every optimum uses and what none uses.
    #[must_use]
    pub fn with_forced(self, forced: bool) -> Self {
        Self { forced, ..self }
    }

    /// Sets whether a count may use symmetry to save work.
    #[must_use]
    pub fn with_symmetry(self, symmetry: bool) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets whether the number alone is wanted.
    #[must_use]
    pub fn with_value_only(self, value_only: bool) -> Self {
        Self { value_only, ..self }
    }
}

/// The choice that a word names, in any case.
pub fn choose<T: Copy>(word: &str, what: Phrase, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(word.trim())).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        Error::input(phrase!("{word:?} is not {what}; choose from: {names}", word, what, names = names.join(", ")))
    })
}

impl std::str::FromStr for Algorithm {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        choose(word, phrase!("an algorithm"), &Self::NAMES)
    }
}
