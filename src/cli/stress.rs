//! `stress`: growing inputs until the program fails, then shrinking ones while it still does.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::ErrorKind;
use crate::judge::{Judge, Ruling};
use qipan_model::{visible, visible_lines};

use super::arguments::Stress;
use super::session::Session;
use super::{ANSWERED, FAULT, Result, child, files, problem};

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
    reason: String,
}

fn is_too_hard(judge: &Judge, input: &str, session: &Session) -> bool {
    let started = Instant::now();
    let control = session.budget().stop_when(move || started.elapsed() > MAX_JUDGING);
    judge.solve(input, &control).is_err_and(|error| error.kind() != ErrorKind::Input)
}

pub fn run(arguments: &Stress, session: &Session, out: &mut impl Write) -> Result<u8> {
    session.allow(&[], "stress")?;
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
                Ruling::Wrong(fault) => Some(Failed { input, output, reason: format!("wrong answer in {fault}") }),
                Ruling::Malformed(fault) => {
                    Some(Failed { input, output, reason: format!("malformed output: {fault}") })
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
        writeln!(out, "The program does not answer a second case, so each input has one.")?;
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
            writeln!(out, "qipan cannot answer larger inputs quickly, so sides now go up to {largest}.")?;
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
            return Ok(writeln!(out, "No failure in {tries} inputs.").map(|()| ANSWERED)?);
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
    writeln!(out, "Failure on input {}: {}\n", tries + 1, visible_lines(&failed.reason))?;
    for (title, text) in [
        ("Input", &failed.input),
        ("The program's output", &failed.output),
        ("Expected", &judge.solve(&failed.input, &control)?),
    ] {
        let line = |line: &str| visible(line).chars().take(SHOWN_COLUMNS).chain(['\n']).collect::<String>();
        writeln!(out, "{title}:\n{}", text.lines().take(SHOWN_LINES).map(line).collect::<String>())?;
    }
    writeln!(out, "{}", judge.show(&failed.input, session.style(), &control)?)?;
    files::save(&path, &failed.input)?;
    Ok(writeln!(out, "The input is saved in {}.", visible(&path.to_string_lossy())).map(|()| FAULT)?)
}
