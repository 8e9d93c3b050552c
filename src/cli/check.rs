//! `verify` and `grade`.

use std::io::Write;
use std::path::Path;

use crate::draw::Shown;
use crate::judge::{self, Grade};
use crate::{Algorithm, Answer, ErrorKind, Message, Phrase, Question, Status, Verdict, format};
use qipan_model::phrase;

use super::answer::allow_own;
use super::session::Session;
use super::{ANSWERED, ENGLISH, FAULT, LIMIT, Result, UNCHECKED, files, say};

/// The most parts of a change that are listed.
const LISTED: usize = 60;
const LONGEST_SIDE_DRAWN: u64 = 60;

pub fn verify(path: &Path, question: &Question, session: &Session, out: &mut impl Write) -> Result<u8> {
    // The question's own options may be pasted in as they were, if they do apply to it.
    session.allow(&["json", "forced", "algorithm", "no-symmetry"], Phrase::text("verify"))?;
    allow_own(question, &["json"], session)?;
    if session.common.forced || session.common.algorithm != Algorithm::Auto {
        match crate::explain(question, &session.options(), &session.budget()) {
            Err(error) if error.kind() == ErrorKind::Input => return Err(error.into()),
            _ => {}
        }
    }
    let answer = files::parse(path, session, |text| format::read_answer(text, question))?;
    let (status, name, heading, detail) = match crate::verify(question, &answer)? {
        Verdict::Valid => (ANSWERED, "valid", phrase!("Valid"), what_holds(&answer)),
        Verdict::Unchecked(what) => (UNCHECKED, "unchecked", phrase!("No fault found, but not checked"), what.phrase()),
        Verdict::Fault(fault) => (FAULT, "fault", phrase!("Fault"), fault.phrase()),
    };
    session.watchdog.stand_down();
    if session.common.json {
        writeln!(out, "{}", serde_json::json!({"format": 1, "verdict": name, "detail": ENGLISH.say(&detail)}))?;
    } else {
        writeln!(out, "{}", say(&phrase!("{heading}: {detail}.", heading, detail)))?;
    }
    Ok(status)
}

fn what_holds(answer: &Answer) -> Phrase {
    match (answer.status, answer.value, answer.bound) {
        (Status::Bounded, Some(value), Some(bound)) => {
            phrase!("the solution is legal with value {value}, and the bound {bound} holds", value, bound)
        }
        (Status::Optimal, Some(value), _) if answer.proof.is_some() => {
            phrase!("the solution is legal, and the proof shows that {value} is optimal", value)
        }
        (Status::Optimal, ..) => phrase!("the solution is legal"),
        _ => phrase!("the proof shows that there is no solution"),
    }
}

pub fn grade(path: &Path, question: &Question, session: &Session, out: &mut impl Write) -> Result<u8> {
    session.allow(&["algorithm"], Phrase::text("grade"))?;
    let solution = files::parse(path, session, |text| format::read_solution(text, question))?;
    let grade = judge::grade(question, &solution, &session.options(), &session.control()?)?;
    session.watchdog.stand_down();
    let (status, line) = match &grade {
        Grade::Illegal(fault) => (FAULT, phrase!("Not legal: {fault}.", fault = fault.phrase())),
        Grade::Optimal(_) if matches!(question, Question::Colour(colour) if !colour.seeks_best()) => {
            (ANSWERED, phrase!("Right: every rule holds."))
        }
        Grade::Optimal(value) => {
            (ANSWERED, phrase!("Optimal: the solution is legal, and nothing beats its value of {value}.", value))
        }
        Grade::Undecided { value, bound } => (
            LIMIT,
            phrase!(
                "Legal, with value {value}. The search found nothing better in its time; the bound is {bound}.",
                value,
                bound
            ),
        ),
        Grade::Improvable { value, best, .. } => {
            (FAULT, phrase!("Legal, with value {value}, but {best} is possible.", value, best))
        }
    };
    writeln!(out, "{}", say(&line))?;
    if let Grade::Improvable { improved, remove, add, .. } = &grade {
        writeln!(out, "{}", say(&advice(remove, add)))?;
        if question.board().is_some_and(|board| board.rows().max(board.columns()) <= LONGEST_SIDE_DRAWN) {
            write!(out, "\n{}", session.printer().text(question, Shown::Solution(improved)))?;
        }
    }
    Ok(status)
}

fn advice(remove: &[Message], add: &[Message]) -> Phrase {
    let listed = |parts: &[Message]| {
        let items = Phrase::joined(parts.iter().take(LISTED).map(Message::phrase), &phrase!(", "));
        match parts.len().saturating_sub(LISTED) {
            0 => items,
            more => phrase!("{items} and {more} more", items, more),
        }
    };
    match (remove, add) {
        ([], _) => phrase!("To improve it, add {add}.", add = listed(add)),
        (_, []) => phrase!("To improve it, remove {remove}.", remove = listed(remove)),
        _ => phrase!("To improve it, remove {remove} and add {add}.", remove = listed(remove), add = listed(add)),
    }
}
