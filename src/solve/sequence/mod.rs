//! `sequence`: the counts on a family of boards, from one sweep where they are strips.

mod proof;
mod strips;

pub(super) use strips::{Strips, strip_recurrence};

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::count::{self, Counting, NO_SYMMETRY};
use super::emit::RuleTables;
use super::{Plan, Planned, refuse_forced};
use crate::engine::frontier::sparse::Run;
use crate::engine::recipe;
use crate::model::{
    Algorithm, Answer, Control, Count, Error, ErrorKind, Explanation, Options, Recipe, Result, Sequence, Side, Sizes,
    Status, Subject,
};

/// The most terms of one sequence.
const MAX_TERMS: u64 = 10_000_000;
/// Strips with a wider frontier are counted one length at a time, where a dense table can serve.
const MAX_STRIP_BITS: u32 = 48;

type Listener<'a> = &'a dyn Fn(u64, &BigUint);

/// As [`solve_with`](super::solve_with), but shows each n and its term to `on_term` as it arrives.
///
/// # Errors
/// As [`solve_with`](super::solve_with).
pub fn sequence(
    question: &Sequence,
    options: &Options,
    control: &Control,
    on_term: impl Fn(u64, &BigUint),
) -> Result<Answer> {
    plan(question, options, &on_term, control)?.run(control)
}

pub(super) fn plan<'a>(
    question: &'a Sequence,
    options: &'a Options,
    on_term: Listener<'a>,
    control: &Control,
) -> Planned<'a> {
    refuse_forced(options, "a count")?;
    Count::check_modulus(question.modulus)?;
    if control.ledger().is_some() {
        return Err(Error::input("shards and checkpoints apply to a single count, not to a sequence"));
    } else if question.subject.sizes() == Sizes::BySize {
        return Err(Error::input("a sequence has one number for each n, so it cannot be by size"));
    } else if question.terms > MAX_TERMS || question.from > u64::MAX / 2 {
        return Err(Error::limit(format!("a sequence has at most {MAX_TERMS} terms, starting below 2^63")));
    }
    // Planning the first term finds any fault in the question itself.
    let (first, rule_tables) = (question.term(question.from)?, RuleTables::default());
    first.validate()?;
    count::methods::plan(&first, &rule_tables, options, control)?;
    let (length, width) =
        if question.rows.times == 0 { (question.columns, question.rows) } else { (question.rows, question.columns) };
    let repeats = width.times == 0 && question.pieces.is_none_or(|pieces| pieces.times == 0) && !question.distinct;
    let mut strips = None;
    if repeats && length.times > 0 && options.algorithm == Algorithm::Auto {
        let found = Strips::new(&first, width.at(0)?, question.rows.times == 0, &rule_tables, control);
        strips = found.or_else(|error| if error.kind() == ErrorKind::Limit { Ok(None) } else { Err(error) })?;
    }
    let strips = strips
        .filter(|strips| strips.terms.iter().flat_map(|term| &term.1).all(|strip| strip.bits() <= MAX_STRIP_BITS));
    Ok(Box::new(Family { question, subject: first.subject, length, strips, rule_tables, options, on_term }))
}

struct Family<'a> {
    question: &'a Sequence,
    /// The first term's subject, which is every term's if there are strips.
    subject: Subject,
    /// The side that grows.
    length: Side,
    strips: Option<Strips>,
    rule_tables: RuleTables,
    options: &'a Options,
    on_term: Listener<'a>,
}

/// The terms in order.
struct Terms<'a> {
    family: &'a Family<'a>,
    control: &'a Control,
    modulus: Option<u64>,
    /// One for each component, once the boards are long enough.
    runs: Vec<Run<'a>>,
}

impl Family<'_> {
    /// Strips are not swept for a sequence that starts further out than this.
    const MAX_SWEPT: u64 = 1 << 20;

    fn terms<'a>(&'a self, modulus: Option<u64>, control: &'a Control) -> Terms<'a> {
        Terms { family: self, control, modulus, runs: Vec::new() }
    }

    fn warnings(&self, control: &Control) -> Result<Vec<String>> {
        let last = self.question.from + self.question.terms.saturating_sub(1);
        Ok(match &self.strips {
            _ if self.options.symmetry => Vec::new(),
            Some(strips) if self.length.at(last)? >= strips.shortest => vec![NO_SYMMETRY.into()],
            _ => {
                Counting::plan_as_asked(&self.question.term(last)?, &self.rule_tables, self.options, control)?.warnings
            }
        })
    }

    fn count_alone(&self, n: u64, modulus: Option<u64>, control: &Control) -> Result<BigUint> {
        let count = Count { modulus, ..self.question.term(n)? };
        Ok(count::count(&count, &self.rule_tables, self.options, control)?.count.unwrap_or_default())
    }
}

impl<'a> Terms<'a> {
    fn at(&mut self, n: u64) -> Result<BigUint> {
        let (family, length) = (self.family, self.family.length.at(n)?);
        let is_near = family.length.at(family.question.from)? <= Family::MAX_SWEPT;
        let Some(strips) = family.strips.as_ref().filter(|strips| length >= strips.shortest && is_near) else {
            return family.count_alone(n, self.modulus, self.control);
        };
        if self.runs.is_empty() {
            let modulus = self.modulus.filter(|_| strips.divisor == 1u8.into());
            let components = strips.terms.iter().flat_map(|term| &term.1);
            self.runs =
                components.map(|strip| strip.run(strips.measure, modulus, self.control)).collect::<Result<_>>()?;
        }
        let tallies = self
            .runs
            .iter_mut()
            .map(|run| run.count((length - strips.shortest) as usize))
            .collect::<Result<Vec<_>>>()?;
        let mut parts = (0..).map(Recipe::Part);
        let mut product = |(times, components): &(BigUint, Vec<_>)| {
            Recipe::Product(
                parts.by_ref().take(components.len()).chain([Recipe::Constant(times.to_string())]).collect(),
            )
        };
        let mut whole = Recipe::Quotient(
            Box::new(Recipe::Sum(strips.terms.iter().map(&mut product).collect())),
            strips.divisor.to_string(),
        );
        whole = count::select(whole, family.subject.sizes());
        let whole = self.modulus.into_iter().fold(whole, |whole, modulus| Recipe::Modulo(Box::new(whole), modulus));
        Ok(recipe::answer(&whole, &tallies.into_iter().enumerate().collect::<BTreeMap<_, _>>())?
            .count
            .unwrap_or_default())
    }
}

impl Plan for Family<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let last = self.question.from + self.question.terms.saturating_sub(1);
        let Some(strips) = &self.strips else {
            let explanation = count::explain(&self.question.term(last)?, &self.rule_tables, self.options, control)?;
            return Ok(explanation
                .fact("Terms", format!("each is counted separately; these figures are for the last, n = {last}")));
        };
        let components = strips.terms.iter().flat_map(|term| &term.1);
        Ok(Explanation::default()
            .fact("Model", "a strip: a start, a repeated period and an end")
            .fact(
                "Size",
                format!(
                    "{} components, with at most {} bits of frontier",
                    components.clone().count(),
                    components.map(|strip| strip.bits()).max().unwrap_or(0)
                ),
            )
            .fact(
                "Method",
                format!("one sweep of the reachable states gives every length from {} on", strips.shortest),
            ))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let question = self.question;
        let wants_recurrence = question.recurrence || question.check.is_some();
        let (mut source, mut terms) = (self.terms(question.modulus.filter(|_| !wants_recurrence), control), Vec::new());
        for n in question.from..question.from + question.terms {
            let term = source.at(n)?;
            (self.on_term)(n, &recipe::unsigned(term.clone().into(), question.modulus));
            terms.push((n, term));
        }
        let mut answer =
            Answer { modulus: question.modulus, warnings: self.warnings(control)?, ..Answer::new(Status::Counted) };
        if wants_recurrence {
            answer.recurrence =
                Some(proof::recurrence(self, &mut source, terms.iter().map(|term| term.1.clone().into()).collect())?);
        }
        answer.terms =
            Some(terms.into_iter().map(|(n, term)| (n, recipe::unsigned(term.into(), question.modulus))).collect());
        Ok(answer)
    }
}
