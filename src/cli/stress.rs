//! `stress`: growing inputs until the program fails, then shrinking ones while it still does.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::ErrorKind;
use crate::judge::{Judge, Ruling};
use qipan_model::{Phrase, phrase, visible};

use super::arguments::Stress;
use super::session::Session;
use super::{ANSWERED, FAULT, Result, child, files, problem, say};

const DEFAULT_SEARCH: Duration = Duration::from_secs(10);
/// Shrinking stops here, with the smallest failure so far. It matters when every try is a hang.
const MAX_SHRINKING: Duration = Duration::from_secs(15);
/// Inputs tried at each size before it grows by a quarter.
const TRIES_PER_SIZE: u64 = 12;
const MAX_SIZE: usize = 200;
/// An input that qipan itself cannot answer in this time is too large, and later ones are smaller.
const MAX_JUDGING: Duration = Duration::from_secs(2);
/// How much of an input or output is shown.
const SHOWN_LINES: usize = 40;
const SHOWN_COLUMNS: usize = 200;

struct Failed {
    input: String,
    output: String,
    reason: Phrase,
}

fn print(out: &mut impl Write, line: Phrase) -> io::Result<()> {
    writeln!(out, "{}", say(&line))
}

fn is_too_hard(judge: &Judge, input: &str, session: &Session) -> bool {
    let started = Instant::now();
    let control = session.budget().stop_when(move || started.elapsed() > MAX_JUDGING);
    judge.solve(input, &control).is_err_and(|error| error.kind() != ErrorKind::Input)
}

pub fn run(arguments: &Stress, session: &Session, out: &mut impl Write) -> Result<u8> {
    session.allow(&[], Phrase::text("stress"))?;
    // Here the time limit ends the search, and a program that is running must be ended first.
    session.watchdog.stand_down();
    session.watchdog.catch_signals()?;
    let judge = &problem::find(&arguments.name, session)?;
    let control = session.budget();
    let interrupted = &session.watchdog.interrupted;
    let attempt = |input: String| -> Result<Option<Failed>> {
        Ok(match child::run(&arguments.program, &input, arguments.timeout, interrupted)? {
            Err(reason) => Some(Failed { input, output: String::new(), reason }),
            Ok(output) => match judge.check(&input, &output, &control)? {
                Ruling::Wrong(fault) => {
                    Some(Failed { input, output, reason: phrase!("wrong answer in {fault}", fault = fault.phrase()) })
                }
                Ruling::Malformed(fault) => {
                    Some(Failed { input, output, reason: phrase!("malformed output: {fault}", fault = fault.phrase()) })
                }
                _ => None,
            },
        })
    };

    let reads_one_case = judge.may_have_one_case() && {
        let twice = judge.generate_one(0, 2).repeat(2);
        let words = judge.solve(&twice, &control)?.split_whitespace().count();
        !child::run(&arguments.program, &twice, arguments.timeout, interrupted)?
            .is_ok_and(|output| output.split_whitespace().count() == words)
    };
    if reads_one_case {
        print(out, phrase!("The program does not answer a second case, so each input has one."))?;
    }
    let generate = if reads_one_case { Judge::generate_one } else { Judge::generate };
    let mut tries = 0;
    let mut size = 1;
    let mut largest = MAX_SIZE;
    let mut failed = loop {
        let input = generate(judge, arguments.seed.wrapping_add(tries), size);
        if size > 1 && is_too_hard(judge, &input, session) {
            largest = size * 3 / 4;
            size = largest;
            print(
                out,
                phrase!("qipan cannot answer larger inputs quickly, so sides now go up to {largest}.", largest),
            )?;
            continue;
        }
        if let Some(failed) = attempt(input)? {
            break failed;
        }
        tries += 1;
        if tries % TRIES_PER_SIZE == 0 {
            size = if size < largest { largest.min(size + 1 + size / 4) } else { largest.min(2) };
        }
        if session.started.elapsed() >= session.common.time_limit.unwrap_or(DEFAULT_SEARCH) {
            return Ok(print(out, phrase!("No failure in {tries} inputs.", tries)).map(|()| ANSWERED)?);
        }
    };
    let shrinking = Instant::now();
    while let Some(smaller) = judge
        .smaller(&failed.input)?
        .take_while(|_| shrinking.elapsed() < MAX_SHRINKING)
        .find_map(|input| attempt(input).transpose())
    {
        failed = smaller?;
    }

    let numbered = |number| {
        PathBuf::from(format!(
            "{}-failure{}.txt",
            judge.name(),
            if number > 1 { format!("-{number}") } else { String::new() }
        ))
    };
    let path = arguments.save.clone().or_else(|| (1..).map(numbered).find(|path| !path.exists())).unwrap_or_default();
    print(out, phrase!("Failure on input {number}: {reason}", number = tries + 1, reason = failed.reason))?;
    writeln!(out)?;
    for (title, text) in [
        (phrase!("Input:"), &failed.input),
        (phrase!("The program's output:"), &failed.output),
        (phrase!("Expected:"), &judge.solve(&failed.input, &control)?),
    ] {
        let line = |line: &str| visible(line).chars().take(SHOWN_COLUMNS).chain(['\n']).collect::<String>();
        writeln!(out, "{}\n{}", say(&title), text.lines().take(SHOWN_LINES).map(line).collect::<String>())?;
    }
    writeln!(out, "{}", judge.show(&failed.input, &session.printer(), &control)?)?;
    files::save(&path, &failed.input)?;
    Ok(print(out, phrase!("The input is saved in {path}.", path = path.display())).map(|()| FAULT)?)
}
