//! `verify` and `grade`.

use std::io::Write;
use std::path::Path;

use crate::judge::{self, Grade};
use crate::{Algorithm, ErrorKind, Question, Status, Verdict, draw, format};
use qipan_model::visible;

use super::answer::allow_own;
use super::session::Session;
use super::{ANSWERED, FAULT, LIMIT, Result, UNCHECKED, files};

/// The most parts of a change that are listed.
const LISTED: usize = 60;

pub fn verify(path: &Path, question: &Question, session: &Session, out: &mut impl Write) -> Result<u8> {
    // The question's own options may be pasted in as they were, if they do apply to it.
    session.allow(&["json", "forced", "algorithm", "no-symmetry"], "verify")?;
    allow_own(question, &["json"], session)?;
    if session.common.forced || session.common.algorithm != Algorithm::Auto {
        match crate::explain(question, &session.options(), &session.budget()) {
            Err(error) if error.kind() == ErrorKind::Input => return Err(error.into()),
            _ => {}
        }
    }
    let answer = files::parse(path, session, |text| format::read_answer(text, question))?;
    let (status, verdict, detail) = match crate::verify(question, &answer)? {
        Verdict::Valid => (
            ANSWERED,
            "valid",
            match (answer.status, answer.value, answer.bound) {
                (Status::Bounded, Some(value), Some(bound)) => {
                    format!("the solution is legal with value {value}, and the bound {bound} holds")
                }
                (Status::Optimal, Some(value), _) if answer.proof.is_some() => {
                    format!("the solution is legal, and the proof shows that {value} is optimal")
                }
                (Status::Optimal, ..) => "the solution is legal".into(),
                _ => "the proof shows that there is no solution".into(),
            },
        ),
        Verdict::Unchecked(what) => (UNCHECKED, "no fault found, but not checked", what),
        Verdict::Fault(fault) => (FAULT, "fault", fault),
    };
    let detail = visible(&detail);
    session.watchdog.stand_down();
    if session.common.json {
        let verdict = if status == UNCHECKED { "unchecked" } else { verdict };
        writeln!(out, "{}", serde_json::json!({"format": 1, "verdict": verdict, "detail": detail}))?;
    } else {
        writeln!(out, "{}{}: {detail}.", verdict[..1].to_uppercase(), &verdict[1..])?;
    }
    Ok(status)
}

pub fn grade(path: &Path, question: &Question, session: &Session, out: &mut impl Write) -> Result<u8> {
    session.allow(&["algorithm"], "grade")?;
    let solution = files::parse(path, session, |text| format::read_solution(text, question))?;
    let (status, text) = match judge::grade(question, &solution, &session.options(), &session.control()?)? {
        Grade::Illegal(fault) => (FAULT, format!("Not legal: {}.\n", visible(&fault))),
        Grade::Optimal(_) if matches!(question, Question::Colour(colour) if !colour.seeks_best()) => {
            (ANSWERED, "Right: every rule holds.\n".into())
        }
        Grade::Optimal(value) => {
            (ANSWERED, format!("Optimal: the solution is legal, and nothing beats its value of {value}.\n"))
        }
        Grade::Undecided { value, bound, .. } => (
            LIMIT,
            format!("Legal, with value {value}. The search found nothing better in its time; the bound is {bound}.\n"),
        ),
        Grade::Improvable { value, best, improved, remove, add, .. } => {
            let list = |parts: &[String]| match parts.len() {
                0..=LISTED => parts.join(", "),
                len => format!("{} and {} more", parts[..LISTED].join(", "), len - LISTED),
            };
            let steps = [("remove", &remove), ("add", &add)].into_iter().filter(|(_, parts)| !parts.is_empty());
            let steps = steps.map(|(verb, parts)| format!("{verb} {}", visible(&list(parts))));
            let fits = question.board().is_some_and(|board| board.rows().max(board.columns()) <= LISTED as u64);
            let picture = if fits {
                format!("\n{}", session.printer().text(question, draw::Shown::Solution(&improved)))
            } else {
                String::new()
            };
            (
                FAULT,
                format!(
                    "Legal, with value {value}, but {best} is possible.\nTo improve it, {}.\n{picture}",
                    steps.collect::<Vec<_>>().join(" and ")
                ),
            )
        }
    };
    session.watchdog.stand_down();
    Ok(write!(out, "{text}").map(|()| status)?)
}
