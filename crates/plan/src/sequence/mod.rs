//! `sequence`: the counts on a family of boards, from one sweep where they are strips.

mod check;
mod growing;
mod palettes;
mod proof;
mod terms;
mod transfers;

use num_bigint::{BigInt, BigUint};

use super::count::{self, NO_SYMMETRY, Planner};
use super::emit::RuleTables;
use super::strip::{Boards, Purpose, Samples, Strips};
use super::{Plan, Planned, named_colours, refuse_forced};
use growing::{Growing, NO_STRIP};
use palettes::Palettes;
use qipan_model::{
    Algorithm, Answer, Control, Count, Error, Explanation, Options, Outline, Phrase, Question, Result, Sequence, Sizes,
    Status, Subject, Total, phrase, unless_refused,
};
use qipan_solver::recipe;
use terms::Terms;

/// The most terms of one sequence.
const MAX_TERMS: u64 = 10_000_000;
/// Strips with a wider frontier are counted one length at a time, where a dense table can serve.
const MAX_STRIP_BITS: u32 = 48;
/// Strips are not swept for a sequence that starts further out than this.
const MAX_FIRST_LENGTH: u64 = 1 << 20;
/// For more terms than this, merging a wide strip's states saves more than it costs.
const FEW_TERMS: u64 = 16;
/// A sequence by size gives up after so many boards in a row with nothing to count.
const MAX_EMPTY_ROWS: u64 = 1_000;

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
    Question::Sequence(question.clone()).validate()?;
    plan(question, options, &on_term, control)?.run(control)
}

pub(super) fn plan<'a>(
    question: &'a Sequence,
    options: &'a Options,
    on_term: Listener<'a>,
    control: &Control,
) -> Planned<'a> {
    refuse_forced(options, phrase!("a count"))?;
    Count::check_modulus(question.modulus)?;
    if control.ledger().is_some() {
        return Err(Error::input(phrase!("shards and checkpoints apply to a single count, not to a sequence")));
    } else if (question.subject.total() == Total::BySize || !question.in_k.is_empty()) && question.wants_recurrence() {
        return Err(Error::input(phrase!(
            "a recurrence is for one number for each n, not for a table or counts by size"
        )));
    } else if question.divisor == 0
        || question.size_divisor == 0
        || (question.divisor > 1 && question.modulus.is_some())
    {
        return Err(Error::input(phrase!("terms cannot be divided by 0, or under a modulus")));
    } else if question.terms > MAX_TERMS || question.from > u64::MAX / 2 {
        return Err(Error::limit(phrase!(
            "a sequence has at most {max_terms} terms, starting below 2^63",
            max_terms = MAX_TERMS
        )));
    }
    // Planning the first term finds any fault in the question itself.
    let first = question.term(question.from)?;
    let rule_tables = RuleTables::default();
    first.validate()?;
    named_colours::check_sequence(question, first.subject.colourings())?;
    count::choose_method(Planner::new(&first, &rule_tables, options, control))?;
    let may_share = options.algorithm == Algorithm::Auto && options.symmetry && question.in_k.is_empty();
    let palettes = may_share.then(|| Palettes::of(question, &first, control)).transpose()?.flatten();
    let mut family = Family { question, subject: first.subject, palettes, strips: None, rule_tables, options, on_term };
    family.strips = unless_refused(family.strips_to_sweep(control))?.flatten();
    Ok(Box::new(family))
}

struct Family<'a> {
    question: &'a Sequence,
    /// The first term's subject. On a strip, the others differ at most in their size or total.
    subject: Subject,
    /// If only the colours grow.
    palettes: Option<Palettes>,
    /// If one sweep can give the terms.
    strips: Option<Strips>,
    rule_tables: RuleTables,
    options: &'a Options,
    on_term: Listener<'a>,
}

impl Family<'_> {
    /// A limit error says why they are no strip.
    fn boards(&self) -> Result<Boards<'_>> {
        let Self { question, subject, .. } = self;
        let Sequence { each, wrap, lattice, .. } = question;
        let reason = if question.colours.is_some_and(|colours| colours.times > 0) {
            phrase!("the colours grow, and so does the board, or else a rule asks more than which are equal")
        } else if question.outline() != Outline::Parallelogram || !question.in_k.is_empty() {
            NO_STRIP
        } else if question.distinct {
            phrase!("symmetries tie a strip's two ends together")
        } else {
            let Growing { length, width, sideways, layer_rows } = Growing::of(question)?;
            return Ok(Boards { subject, each, wrap: *wrap, lattice: *lattice, layer_rows, length, width, sideways });
        };
        Err(Error::limit(reason))
    }

    fn samples(&self) -> Result<Samples<'_>> {
        Samples::new(self.boards()?, self.question.size_divisor, &self.rule_tables)
    }

    fn strips_to_sweep(&self, control: &Control) -> Result<Option<Strips>> {
        let has_measure = match self.subject.sizes() {
            Sizes::Any => self.subject.total() == Total::Any,
            Sizes::Exactly(_) | Sizes::Maximum => self.question.pieces.is_none_or(|pieces| pieces.times == 0),
            Sizes::Minimum | Sizes::BySize => false,
        };
        if !has_measure || !self.is_swept_along(self.last()) {
            return Ok(None);
        }
        let samples = self.samples()?;
        if self.last() < samples.first_of_length(samples.margin) {
            return Ok(None);
        }
        let from = samples.first_of_length(samples.boards.width / 2).max(self.question.from);
        let strips = Strips::new(&samples, Purpose::Sweeps, from, control)?;
        Ok(Some(strips).filter(|strips| strips.holds_residuals || strips.bits() <= MAX_STRIP_BITS))
    }

    /// Whether the board for n is best swept along the strip. One that is much wider than long is quickly swept across.
    fn is_swept_along(&self, n: u64) -> bool {
        let Ok(Boards { length, width, .. }) = self.boards() else { return false };
        let [first, own, last] = [self.question.from, n, self.last()].map(|n| length.at(n).unwrap_or(u64::MAX));
        let is_needed_anyway = self.question.wants_recurrence() || last > width;
        self.options.algorithm == Algorithm::Auto && first <= MAX_FIRST_LENGTH && is_needed_anyway && own > width / 2
    }

    /// Whether a strip's terms should come from its transfer matrices, which are dearer to make than one sweep.
    fn prefers_transfers(&self) -> bool {
        let holds_residuals = self.strips.as_ref().is_some_and(|strips| strips.holds_residuals);
        let is_worthwhile = match self.subject.total() {
            Total::BySize => false,
            _ if self.question.wants_recurrence() => true,
            Total::Minimum | Total::Maximum => false,
            Total::Image => self.question.terms > FEW_TERMS,
            Total::Exactly(_) => self.subject.colourings().is_some(),
            Total::Any => holds_residuals && self.question.terms > FEW_TERMS,
        };
        is_worthwhile && self.options.algorithm == Algorithm::Auto
    }

    fn last(&self) -> u64 {
        self.question.from + self.question.terms.saturating_sub(1)
    }

    fn warnings(&self, control: &Control) -> Result<Vec<Phrase>> {
        if self.options.symmetry {
            return Ok(Vec::new());
        }
        let last = self.question.term(self.last())?;
        let is_swept = self.strips.as_ref().is_some_and(|strips| strips.locate(self.last()).is_some());
        if is_swept || self.subject.colourings().is_some_and(|colourings| !colourings.is_plain()) {
            return Ok(vec![NO_SYMMETRY]);
        }
        Ok(count::plan_as_asked(Planner::new(&last, &self.rule_tables, self.options, control))?.warnings)
    }

    /// The term that a count gives.
    fn divided(&self, count: BigUint, n: u64) -> Result<BigUint> {
        let divisor = self.question.divisor;
        if &count % divisor != BigUint::ZERO {
            return Err(Error::input(phrase!(
                "the count at n = {n} is {count}, which is no multiple of {divisor}",
                n,
                count,
                divisor
            )));
        }
        Ok(count / divisor)
    }

    fn answer_alone(&self, n: u64, modulus: Option<u64>, control: &Control) -> Result<Answer> {
        let term = Count { modulus, ..self.question.term(n)? };
        count::count(Planner::new(&term, &self.rule_tables, self.options, control))
    }

    fn count_alone(&self, n: u64, modulus: Option<u64>, control: &Control) -> Result<BigUint> {
        Ok(self.answer_alone(n, modulus, control)?.count.unwrap_or_default())
    }

    /// Each board's counts by size in turn, as the rows of a triangle.
    fn by_size(&self, control: &Control) -> Result<Vec<(u64, BigUint)>> {
        let Sequence { from, terms: wanted, modulus, .. } = *self.question;
        let mut terms = Vec::new();
        let mut n = from;
        while (terms.len() as u64) < wanted && n - from < wanted + MAX_EMPTY_ROWS {
            control.activity().set_stage(phrase!("for the term n = {n}", n));
            let row = self.answer_alone(n, modulus, control)?.by_size.unwrap_or_default();
            for (number, count) in (from + terms.len() as u64..from + wanted).zip(row) {
                let term = self.divided(count, n)?;
                (self.on_term)(number, &term);
                terms.push((number, term));
            }
            n += 1;
        }
        Ok(terms)
    }
}

impl Plan for Family<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        if self.palettes.is_some() {
            let model =
                Explanation::default().fact(phrase!("Model"), phrase!("the classes of cells that share a colour"));
            return Ok(
                model.fact(phrase!("Method"), phrase!("one count of the partitions gives every number of colours"))
            );
        }
        let strip =
            Explanation::default().fact(phrase!("Model"), phrase!("a strip: a start, a repeated period and an end"));
        if self.is_swept_along(self.last()) && self.prefers_transfers() && self.samples().is_ok() {
            return Ok(strip
                .fact(
                    phrase!("Method"),
                    phrase!("its transfer matrix on the reachable states, with those of the same future merged"),
                )
                .fact(
                    phrase!("Time"),
                    phrase!("it depends on how many states are reachable, which only the run shows"),
                ));
        }
        let Some(strips) = &self.strips else {
            let last = self.last();
            let explanation =
                count::explain(Planner::new(&self.question.term(last)?, &self.rule_tables, self.options, control))?;
            return Ok(explanation.fact(
                phrase!("Terms"),
                phrase!("each is counted separately; these figures are for the last, n = {last}", last),
            ));
        };
        let components = strips.classes[0].strips().count();
        let method = phrase!(
            "one sweep of the reachable states gives every length from {shortest} on",
            shortest =
                self.boards()?.length.at::<u64>(strips.classes.iter().map(|class| class.least).max().unwrap_or(0))?
        );
        Ok(strip
            .fact(
                phrase!("Size"),
                phrase!(
                    "{components} components, with at most {bits} bits of frontier",
                    components,
                    bits = strips.bits()
                ),
            )
            .fact(phrase!("Method"), method))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let Sequence { from, modulus, .. } = *self.question;
        let answer = Answer { modulus, ..Answer::new(Status::Counted) };
        if self.subject.total() == Total::BySize {
            return Ok(Answer { terms: Some(self.by_size(control)?), ..answer });
        }
        let mut source = Terms::new(self, modulus.filter(|_| !self.question.wants_recurrence()), control);
        let mut exact: Vec<BigInt> = Vec::new();
        let mut terms = Vec::new();
        for n in from..from + self.question.terms {
            let term = BigInt::from(source.at(n)?);
            exact.extend(self.question.wants_recurrence().then(|| term.clone()));
            let term = recipe::unsigned(term, modulus);
            (self.on_term)(n, &term);
            terms.push((n, term));
        }
        control.activity().set_stage(phrase!("for the proof"));
        let recurrence = match &self.question.claim {
            Some(claim) => Some(check::check(claim, &mut source, exact)?),
            None if self.question.recurrence => Some(proof::find(&mut source, &exact)?),
            None => None,
        };
        Ok(Answer { terms: Some(terms), recurrence, ..answer }.with_warnings(self.warnings(control)?))
    }
}
