//! Solving, explaining and merging, and printing the result.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Instant;

use crate::draw::{self, Shown};
use crate::{Answer, Control, ErrorKind, Ledger, Question, Sequence, Status, format};
use qipan_model::{Phrase, Recurrence, phrase};

use super::session::{DRAWING, Session};
use super::{ANSWERED, ENGLISH, Failure, LIMIT, Result, announce, checkpoint, files, tell, warn};

/// Refuses the common options that are neither in `more` nor for this kind of question.
pub fn allow_own(question: &Question, more: &[&str], session: &Session) -> Result<()> {
    let (own, name): (&[&str], _) = match question {
        _ if question.is_count() => (&["no-symmetry", "shard", "checkpoint"], phrase!("a count")),
        Question::Sequence(_) => (&["no-symmetry"], phrase!("a sequence")),
        _ if question.board().is_some() => (&["svg"], phrase!("this question")),
        _ => (&[], phrase!("this question")),
    };
    session.allow(&[own, more, &["forced", "algorithm"], &DRAWING].concat(), name)
}

pub fn solve(question: &Question, session: &Session, out: &mut impl Write) -> Result<u8> {
    if session.looks.unsolved {
        return show_unsolved(question, session, out);
    }
    allow_own(question, &["value", "json", "stats"], session)?;
    if let Question::Sequence(sequence) = question
        && !session.common.json
    {
        return print_sequence(sequence, session, out);
    }
    let ledger = ledger(session)?;
    let mut control = session.control()?;
    if let Some(ledger) = &ledger {
        control = control.with_ledger(ledger.clone());
    }
    if session.common.checkpoint.is_some() {
        // The job must live to save its table.
        session.watchdog.stand_down();
    }
    let solving = Instant::now();
    let answer = solve_or_settle(question, control, session).map(|mut answer| {
        answer.stats.push(("microseconds solving", solving.elapsed().as_micros() as u64));
        answer
    });
    session.watchdog.stand_down();
    session.clear_progress();
    let answer = answer.map_err(|error| match &session.common.checkpoint {
        Some(path) if error.kind() == ErrorKind::Stopped => Failure(
            LIMIT,
            phrase!("{stop}; run the same command to resume from {path}", stop = error.phrase(), path = path.display()),
        ),
        _ => error.into(),
    })?;
    if let Some(ledger) = ledger.filter(|_| session.common.shard.is_some()) {
        answer.warning_phrases().for_each(warn);
        return Ok(format::write_share(out, &ledger.share()).map(|()| ANSWERED)?);
    }
    show(question, answer, session, out)
}

/// If a hard optimisation is slow to stop, this shows its best answer so far and ends the process.
fn solve_or_settle(question: &Question, control: Control, session: &Session) -> crate::Result<Answer> {
    use Question::{Colour, CoverPieces, Place, Route, Tile};
    if !matches!(question, Place(_) | Tile(_) | Colour(_) | CoverPieces(_) | Route(_)) {
        session.watchdog.is_count.store(question.is_count(), std::sync::atomic::Ordering::Relaxed);
        let answer = crate::solve_with(question, &session.options(), &control);
        session.watchdog.is_count.store(false, std::sync::atomic::Ordering::Relaxed);
        return answer;
    }
    let best = Arc::new(Mutex::new(None));
    let control = control.on_best({
        let best = best.clone();
        let watchdog = session.watchdog.clone();
        let progress = session.progress.clone();
        let tile = if let (Tile(tile), Some(_)) = (question, &progress) { Some(tile.clone()) } else { None };
        move |answer| {
            watchdog.stand_down();
            let has_no_tiling = tile.as_ref().is_some_and(|tile| tile.is_ruled_out_by(&answer));
            progress.as_ref().inspect(|progress| progress.show_best(&answer, has_no_tiling));
            *best.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
        }
    });
    let (running, job) = mpsc::channel();
    let settle = move || {
        let is_overrun = session.watchdog.sees_overrun(&job);
        let answer = best.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(answer) = answer.filter(|_| is_overrun) {
            session.clear_progress();
            let status = super::with_output(|out| show(question, answer, session, out));
            std::process::exit(status.into());
        }
    };
    std::thread::scope(|scope| {
        // Without the thread, the job still stops by itself.
        let _ = std::thread::Builder::new().spawn_scoped(scope, settle);
        let _running = running;
        crate::solve_with(question, &session.options(), &control)
    })
}

fn show(question: &Question, answer: Answer, session: &Session, out: &mut impl Write) -> Result<u8> {
    answer.warning_phrases().for_each(warn);
    let picture = session
        .common
        .svg
        .as_ref()
        .map(|path| files::save(path, &session.printer().svg(question, Shown::Answer(&answer))?));
    let status = print(Some(question), answer, session, out)?;
    picture.unwrap_or(Ok(())).map(|()| status)
}

/// The puzzle alone, as text and perhaps as a picture.
fn show_unsolved(question: &Question, session: &Session, out: &mut impl Write) -> Result<u8> {
    if question.board().is_none() {
        return Err(Failure::input(phrase!("--unsolved applies to a question about one board")));
    }
    session.allow(&[&DRAWING[..], &["svg", "unsolved"]].concat(), phrase!("an unsolved puzzle"))?;
    let printer = session.printer();
    session.watchdog.stand_down();
    let picture = printer.svg(question, Shown::Puzzle)?;
    if let Some(path) = &session.common.svg {
        files::save(path, &picture)?;
    }
    Ok(write!(out, "{}", printer.text(question, Shown::Puzzle)).map(|()| ANSWERED)?)
}

fn ledger(session: &Session) -> Result<Option<Arc<Ledger>>> {
    let common = &session.common;
    let (index, shards) = common.shard.unwrap_or((1, 1));
    let ledger = Ledger::new(index, shards)?;
    let Some(path) = &common.checkpoint else { return Ok(common.shard.map(|_| Arc::new(ledger))) };
    let interval = common.checkpoint_every.unwrap_or(checkpoint::DEFAULT_INTERVAL);
    Ok(Some(Arc::new(checkpoint::attach(ledger, path, interval)?)))
}

fn print(question: Option<&Question>, mut answer: Answer, session: &Session, out: &mut impl Write) -> Result<u8> {
    let common = &session.common;
    answer.stats.retain(|_| common.stats);
    if let Some(Recurrence { argument, .. }) = &mut answer.recurrence {
        *argument = ENGLISH.say(&argument.phrase()).into();
    }
    let sizes = answer.by_size.iter().flatten().enumerate().map(|(size, count)| format!("{size} {count}\n"));
    if common.json {
        answer.warnings = answer.warning_phrases().map(|warning| ENGLISH.say(&warning).into()).collect();
        format::write_answer(&mut *out, question, &answer)?;
        writeln!(out)?;
    } else if let Some(question) = question.filter(|_| !common.value) {
        write!(out, "{}", session.printer().text(question, Shown::Answer(&answer)))?;
    } else if answer.by_size.is_some() {
        write!(out, "{}", sizes.collect::<String>())?;
    } else if common.value {
        let number = answer.count.as_ref().map(ToString::to_string).or(answer.value.map(|value| value.to_string()));
        writeln!(out, "{}", number.as_deref().unwrap_or("infeasible"))?;
        if let Some(bound) = answer.bound {
            announce(&phrase!("this is the best found, not proved optimal; the bound is {bound}", bound));
        }
    } else {
        writeln!(out, "{}", session.printer().headline(None, &answer))?;
    }
    if common.stats && !common.json {
        let stats =
            answer.stats.iter().map(|(name, amount)| format!("{name}: {amount}")).collect::<Vec<_>>().join("\n");
        if common.value { tell(stats) } else { writeln!(out, "\n{stats}")? }
    }
    let asks_uniqueness = match question {
        Some(Question::Place(place)) => place.unique,
        Some(Question::Route(route)) => route.unique,
        Some(Question::Colour(_)) => !common.value,
        _ => false,
    };
    let is_undecided = asks_uniqueness && answer.status == Status::Optimal && answer.unique.is_none();
    Ok(if answer.status == Status::Bounded || is_undecided { LIMIT } else { ANSWERED })
}

const LONGEST_B_FILE_LINE: usize = 1_000;

/// A b-file: each term as it arrives, and any recurrence as comments.
fn print_sequence(sequence: &Sequence, session: &Session, out: &mut impl Write) -> Result<u8> {
    if session.common.stats {
        return Err(Failure::input(phrase!("--stats applies to a sequence only with --json")));
    }
    let out = RefCell::new(out);
    let failed = Arc::new(std::sync::OnceLock::<io::Error>::new());
    let gone = failed.clone();
    let answer = crate::sequence(
        sequence,
        &session.options(),
        &session.control()?.stop_when(move || gone.get().is_some()),
        |n, term| {
            let _alive = session.watchdog.hold();
            session.clear_progress();
            let mut out = out.borrow_mut();
            let written = if session.common.value { writeln!(out, "{term}") } else { writeln!(out, "{n} {term}") };
            if let Err(error) = written.and_then(|()| out.flush()) {
                failed.get_or_init(|| error);
            }
        },
    );
    if let Some(error) = failed.get() {
        return Err(io::Error::from(error.kind()).into());
    }
    session.watchdog.stand_down();
    let answer = answer?;
    answer.warning_phrases().for_each(warn);
    let is_too_long = |(n, term): &&(u64, crate::BigUint)| format!("{n} {term}").len() > LONGEST_B_FILE_LINE;
    let is_long = |own: &&(u64, crate::BigUint)| own.1.bits() > 3 * LONGEST_B_FILE_LINE as u64;
    if let Some((n, _)) =
        answer.terms.iter().flatten().filter(is_long).find(is_too_long).filter(|_| !session.common.value)
    {
        warn(phrase!("the line for n = {n} is past the OEIS's limit of 1,000 characters", n));
    }
    for line in answer.recurrence.as_ref().map(draw::recurrence).unwrap_or_default().lines() {
        writeln!(out.borrow_mut(), "# {line}")?;
    }
    Ok(ANSWERED)
}

pub fn merge(parts: &[PathBuf], session: &Session, out: &mut impl Write) -> Result<u8> {
    session.allow(&["value", "json"], Phrase::text("merge"))?;
    let shares =
        parts.iter().map(|path| Ok((files::name(path), checkpoint::read_share(path)?))).collect::<Result<Vec<_>>>()?;
    let answer = crate::merge(&shares)?;
    session.watchdog.stand_down();
    print(None, answer, session, out)
}

pub fn explain(question: &Question, steps: bool, dot: bool, session: &Session, out: &mut impl Write) -> Result<u8> {
    let own = ["json", "svg", "forced", "algorithm", "no-symmetry", "shard", "checkpoint"];
    session.allow(&[&own[..], &DRAWING].concat(), Phrase::text("explain"))?;
    allow_own(question, &["json", "svg"], session)?;
    if session.common.json && (steps || dot) {
        return Err(Failure::input(phrase!("--json does not apply with --steps or --dot")));
    }
    let mut control = session.control()?;
    if let Some((index, shards)) = session.common.shard {
        control = control.with_ledger(Arc::new(Ledger::new(index, shards)?));
    }
    let mut explanation = crate::explain(question, &session.options(), &control)?;
    session.watchdog.stand_down();
    let printer = session.printer();
    if let Some(path) = &session.common.svg {
        files::save(path, &printer.steps_svg(question, &explanation, (!steps).then_some(0))?)?;
    }
    if dot {
        write!(out, "{}", draw::dot(&explanation)?)?;
    } else if session.common.json {
        explanation.facts =
            explanation.phrases().map(|(heading, text)| (heading.pattern(), ENGLISH.say(&text).into())).collect();
        format::write_explanation(&mut *out, &explanation)?;
        writeln!(out)?;
    } else {
        let walk = if steps { format!("\n{}", printer.steps(&explanation, None)?) } else { String::new() };
        write!(out, "{}{walk}", printer.explanation(question, &explanation))?;
    }
    Ok(ANSWERED)
}
