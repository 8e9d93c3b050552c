//! Contest problems in their own formats, and grading a person's own solution.
//!
//! ```
//! let robots = qipan::judge::find("robots")?;
//! assert_eq!(robots.solve("1 3\n.#.\n", &qipan::Control::default())?, "2\n");
//! # Ok::<(), qipan::Error>(())
//! ```

mod case;
mod catalogue;
mod describe;
mod generate;
mod grade;
mod shrink;
mod tokens;
mod witness;

pub use grade::{Grade, grade};

use crate::draw::{self, Style};
use crate::model::{Answer, Control, Error, Number, Options, Question, Result, Solution};
use crate::solve::solve_with;
use case::{Case, Framing, Layout};
use tokens::Tokens;

/// Reads one case's claimed value and solution.
type Witness = fn(&Case, &mut Tokens) -> Result<(i64, Solution)>;

/// One contest problem.
#[derive(Clone, Copy)]
pub struct Judge {
    name: &'static str,
    command: &'static str,
    /// What is printed for one case, in words.
    output: &'static str,
    framing: Framing,
    /// Whether a right program may read just one case.
    may_have_one_case: bool,
    layout: Layout,
    /// The most rows and columns in the problem's statement. Generated inputs keep to them.
    most: (usize, usize),
    /// Any further limits of the statement.
    allows: fn(&Case) -> bool,
    ask: fn(&Case) -> Result<Question>,
    /// The output for a case, which has this number from 1.
    say: fn(&Case, usize, &Answer) -> String,
    forced: bool,
    /// Where any optimum is right.
    witness: Option<Witness>,
}

/// What a checker makes of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// It is right.
    Right,
    /// It is well formed but wrong, for this reason.
    Wrong(String),
    /// It cannot be read, for this reason.
    Malformed(String),
}

/// Every judge.
pub fn all() -> &'static [Judge] {
    catalogue::JUDGES
}

/// The judge of this name.
///
/// # Errors
/// If there is none.
pub fn find(name: &str) -> Result<&'static Judge> {
    let found = all().iter().find(|judge| judge.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| Error::input(format!("there is no judge {name:?}; `qipan judge` lists them")))
}

impl Judge {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The general command that it amounts to.
    pub fn command(&self) -> &'static str {
        self.command
    }

    /// Whether a right program may read just one case, though qipan's own inputs can have several.
    pub fn may_have_one_case(&self) -> bool {
        self.may_have_one_case
    }

    fn answer(&self, case: &Case, control: &Control) -> Result<(Question, Answer)> {
        let question = (self.ask)(case)?;
        let answer = solve_with(&question, &Options { forced: self.forced, ..Options::default() }, control)?;
        if answer.bound.is_some() {
            return Err(Error::limit("the search was stopped before it had proved its answer"));
        }
        Ok((question, answer))
    }

    /// The exact output for an input in the problem's own format.
    ///
    /// # Errors
    /// If the input is malformed, or a case is past a limit.
    pub fn solve(&self, input: &str, control: &Control) -> Result<String> {
        let say = |(case, number)| Ok((self.say)(case, number, &self.answer(case, control)?.1) + "\n");
        self.read(input)?.iter().zip(1..).map(say).collect()
    }

    /// Each case's answer, with its board drawn.
    ///
    /// # Errors
    /// As [`Judge::solve`].
    pub fn show(&self, input: &str, style: Style, control: &Control) -> Result<String> {
        let show = |case| self.answer(case, control).map(|(question, answer)| draw::answer(&question, &answer, style));
        Ok(self.read(input)?.iter().map(show).collect::<Result<Vec<_>>>()?.join("\n"))
    }

    /// Rules on an output. Spacing is free, and where many outputs are right, any of them passes.
    ///
    /// # Errors
    /// As [`Judge::solve`].
    pub fn check(&self, input: &str, output: &str, control: &Control) -> Result<Ruling> {
        let mut tokens = Tokens::new(output);
        for (case, number) in self.read(input)?.iter().zip(1..) {
            let (question, answer) = self.answer(case, control)?;
            let fault = match self.witness {
                Some(witness) => {
                    witness(case, &mut tokens).map(|(claim, solution)| fault_in(&question, claim, &solution, &answer))
                }
                None => difference(&(self.say)(case, number, &answer), &mut tokens),
            };
            match fault {
                Ok(None) => {}
                Ok(Some(fault)) => return Ok(Ruling::Wrong(format!("case {number}: {fault}"))),
                Err(error) => return Ok(Ruling::Malformed(format!("case {number}: {error}"))),
            }
        }
        Ok(tokens.end().map_or_else(|error| Ruling::Malformed(error.to_string()), |()| Ruling::Right))
    }
}

fn fault_in(question: &Question, claim: i64, solution: &Solution, best: &Answer) -> Option<String> {
    match crate::verify::worth(question, solution) {
        Err(fault) => Some(fault),
        Ok(worth) if worth != Number::Integer(claim.into()) => {
            Some(format!("the output says {claim}, but its solution is worth {worth}"))
        }
        Ok(worth) => {
            best.value.filter(|&best| best != worth).map(|best| format!("{worth} is not optimal; the best is {best}"))
        }
    }
}

fn difference(expected: &str, tokens: &mut Tokens) -> Result<Option<String>> {
    let is_number = |word: &str| word.strip_prefix('-').unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit());
    for wanted in expected.split_whitespace() {
        let found = tokens.word(wanted)?;
        if is_number(wanted) && !is_number(found) {
            return Err(tokens.error("expected a number"));
        } else if found != wanted {
            return Ok(Some(
                format!("expected {wanted}, found {:?}", found.chars().take(80).collect::<String>()).replace('"', ""),
            ));
        }
    }
    Ok(None)
}
