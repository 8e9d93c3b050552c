//! Contest problems in their own formats, and grading a person's own solution.
//!
//! ```
//! let robots = qipan::judge::find("robots")?;
//! assert_eq!(robots.solve("1 3\n.#.\n", &qipan::Control::default())?, "2\n");
//! # Ok::<(), qipan::Error>(())
//! ```

mod case;
mod catalogue;
mod command;
mod describe;
mod file;
mod generate;
mod grade;
mod input;
mod problem;
mod shape_file;
mod shrink;
mod swaps;
mod template;
mod tokens;
mod witness;

pub use grade::{Grade, grade};

use std::sync::Arc;

use case::{Case, Framing};
use problem::Problem;
use qipan_draw::{Printer, Shown};
use qipan_model::{
    Answer, Control, Error, Message, Number, Options, Phrase, Question, Result, Solution, counting_from, phrase,
};
use qipan_plan::solve_with;
use tokens::{NOT_PLAIN, Tokens, is_plain_number};

/// One contest problem.
#[derive(Clone)]
pub struct Judge(Arc<Problem>);

/// What a checker makes of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It is right.
    Right,
    /// It is well formed but wrong, for this reason.
    Wrong(Message),
    /// It cannot be read, for this reason.
    Malformed(Message),
}

/// Every judge.
pub fn all() -> &'static [Judge] {
    &catalogue::JUDGES
}

/// The judge of this name.
///
/// # Errors
/// If there is none.
pub fn find(name: &str) -> Result<&'static Judge> {
    let found = all().iter().find(|judge| judge.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        Error::input(phrase!(
            "there is no judge {name:?}; `qipan judge` lists them, and a file's name ends in .toml",
            name
        ))
    })
}

impl Judge {
    /// A problem of one's own, from the text of its TOML file. Its few kilobytes stay until the process ends.
    ///
    /// A setter asks how many guards fit in a yard, where none may see another:
    ///
    /// ```
    /// let file = r#"
    ///     question = "place rook --wall W"
    ///     output = "Yard {case}: {value}"
    /// "#;
    /// let guards = qipan::judge::Judge::from_toml("guards", file)?;
    /// assert_eq!(guards.solve("1 3\n.W.\n", &qipan::Control::default())?, "Yard 1: 2\n");
    /// # Ok::<(), qipan::Error>(())
    /// ```
    ///
    /// # Errors
    /// With its line, if the file has a mistake.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        Self::from_toml_with(name, text, |_| Ok(None))
    }

    /// As [`Judge::from_toml`], for a question that may name a file of drawn shapes, as in `tile chip.txt`.
    /// `read_file` gets that name, and gives the file's text, or `None` if there is no such file.
    ///
    /// # Errors
    /// With its line, if either file has a mistake; or as `read_file`.
    pub fn from_toml_with(
        name: &str,
        text: &str,
        read_file: impl FnOnce(&str) -> Result<Option<String>>,
    ) -> Result<Self> {
        Problem::read_and_try(name, text, read_file).map(Arc::new).map(Self)
    }

    /// The TOML file that describes it.
    pub fn to_toml(&self) -> &str {
        &self.0.source
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The general command that it amounts to.
    pub fn command(&self) -> &str {
        &self.0.command
    }

    /// Whether a right program may read just one case, though qipan's own inputs can have several.
    pub fn may_have_one_case(&self) -> bool {
        self.0.framing == Framing::SingleOrUntilEnd
    }

    fn answer(&self, case: &Case, control: &Control) -> Result<(Question, Answer)> {
        let question = self.0.question(case)?;
        if let Some(answer) = problem::without_ends(&question) {
            return Ok((question, answer));
        }
        let answer = solve_with(&question, &Options { forced: self.0.forced, ..Options::default() }, control)?;
        if answer.bound.is_some() {
            return Err(Error::limit(phrase!("the search was stopped before it had proved its answer")));
        }
        Ok((question, answer))
    }

    /// The exact output for an input in the problem's own format.
    ///
    /// # Errors
    /// If the input is malformed, or a case is past a limit.
    pub fn solve(&self, input: &str, control: &Control) -> Result<String> {
        let say = |(case, number)| self.0.output(case, number, &self.answer(case, control)?.1);
        self.0.read_input(input)?.iter().zip(1..).map(say).collect()
    }

    /// Each case's answer, with its board drawn.
    ///
    /// # Errors
    /// As [`Judge::solve`].
    pub fn show(&self, input: &str, printer: &Printer, control: &Control) -> Result<String> {
        let show =
            |case| self.answer(case, control).map(|(question, answer)| printer.text(&question, Shown::Answer(&answer)));
        let cases = self.0.read_input(input)?.iter().map(show).collect::<Result<Vec<_>>>()?;
        let caution = printer.voice.say(&phrase!("Unlike the problem, this counts from 1.")) + "\n";
        Ok(if self.0.layout.first == 1 { cases.join("\n") } else { caution + &cases.join("\n") })
    }

    /// Rules on an output. Spacing is free, and where many outputs are right, any of them passes.
    ///
    /// # Errors
    /// As [`Judge::solve`].
    pub fn check(&self, input: &str, output: &str, control: &Control) -> Result<Ruling> {
        let mut tokens = Tokens::of_output(output);
        for (case, number) in self.0.read_input(input)?.iter().zip(1..) {
            let (question, answer) = self.answer(case, control)?;
            let verdict = self.0.verdict(case, number, &answer)?;
            let mut words: Vec<&str> = verdict.split_whitespace().collect();
            let witness = self.0.witness_for(&answer);
            // The last word is then the value, which is judged by the solution after it.
            words.truncate(words.len() - usize::from(witness.is_some()));
            let fault = match (difference(&words, &mut tokens), witness) {
                (Ok(None), Some(witness)) => {
                    let found = witness.read(&self.0.layout, case, &mut tokens);
                    let first = self.0.layout.first as u64;
                    found.map(|(claim, solution)| {
                        counting_from(first, || fault_in(&question, claim, &solution, &answer))
                    })
                }
                (fault, _) => fault,
            };
            let in_case = |fault: Phrase| phrase!("case {number}: {fault}", number, fault).into();
            match fault {
                Ok(None) => {}
                Ok(Some(fault)) => return Ok(Ruling::Wrong(in_case(fault))),
                Err(error) => return Ok(Ruling::Malformed(in_case(error.phrase()))),
            }
        }
        Ok(tokens.end().map_or_else(|error| Ruling::Malformed(error.phrase().into()), |()| Ruling::Right))
    }
}

fn fault_in(question: &Question, claim: i64, solution: &Solution, best: &Answer) -> Option<Phrase> {
    match qipan_verify::worth(question, solution) {
        Err(fault) => Some(fault),
        Ok(worth) if worth != Number::Integer(claim.into()) => {
            Some(phrase!("the output says {claim}, but its solution is worth {worth}", claim, worth))
        }
        Ok(worth) => best
            .value
            .filter(|&best| best != worth)
            .map(|best| phrase!("{worth} is not optimal; the best is {best}", worth, best)),
    }
}

fn difference(expected: &[&str], tokens: &mut Tokens) -> Result<Option<Phrase>> {
    for &wanted in expected {
        let found = tokens.word(Phrase::text(wanted))?;
        if is_plain_number(wanted) && !is_plain_number(found) {
            return Err(tokens.error(NOT_PLAIN));
        } else if found != wanted {
            let found: String = found.chars().take(80).collect();
            return Ok(Some(phrase!("expected {wanted}, found {found}", wanted, found)));
        }
    }
    Ok(None)
}
