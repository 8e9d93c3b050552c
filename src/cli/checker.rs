//! `judge --check`: the checker protocols of testlib and Kattis.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::judge::Ruling;
use qipan_model::{Phrase, phrase, visible_lines};

use super::arguments::Protocol;
use super::session::Session;
use super::{Failure, Result, files, problem, say, tell};

/// The exit status for any fault that is not the contestant's, under either protocol.
pub const JURY_FAULT: u8 = 3;
const KATTIS_RIGHT: u8 = 42;
const KATTIS_WRONG: u8 = 43;
/// The options, each with a value, that stay qipan's own after `--check`.
const OWN_OPTIONS: [&str; 5] = ["--check", "--language", "--memory", "--threads", "--time-limit"];

/// If this is a checker's command line: the same with the protocol's arguments behind `--`, since
/// they may look like options.
pub fn command_line(arguments: &[OsString]) -> Option<Vec<OsString>> {
    let name = |argument: &OsString| argument.to_string_lossy().split('=').next().unwrap_or_default().to_owned();
    let start =
        arguments.iter().take_while(|&argument| argument != "--").position(|argument| name(argument) == "--check")?;
    arguments[..start].iter().find(|&argument| argument == "judge")?;
    let mut own = arguments[..start].to_vec();
    let mut passed_on = vec![OsString::from("--")];
    let mut rest = arguments[start..].iter().cloned();
    while let Some(argument) = rest.next() {
        if OWN_OPTIONS.contains(&name(&argument).as_str()) || argument == "--help" {
            let takes_next = OWN_OPTIONS.iter().any(|&option| argument == option);
            own.push(argument);
            own.extend(takes_next.then(|| rest.next()).flatten());
        } else if argument != "--" {
            passed_on.push(argument);
        }
    }
    Some([own, passed_on].concat())
}

pub fn check(name: &str, protocol: Protocol, arguments: &[PathBuf], session: &Session) -> Result<u8> {
    match protocol {
        Protocol::Testlib => testlib(name, arguments, session),
        Protocol::Kattis => kattis(name, arguments, session),
    }
    .map_err(|failure| Failure(JURY_FAULT, failure.1))
}

/// Any failure here is the jury's: the contestant's faults are rulings.
fn rule(name: &str, [input, output, answer]: [&Path; 3], session: &Session) -> Result<Ruling> {
    let judge = problem::find(name, session)?;
    let text = |path: &Path| files::parse(path, session, |text| Ok(text.to_owned()));
    let problem = text(input)?;
    let rule = |output: &str| files::about(input, || Ok(judge.check(&problem, output, &session.budget())?));
    // Where the checker solves the input itself, setters often leave the answer file empty.
    let answer = text(answer)?;
    if !answer.trim().is_empty()
        && let Ruling::Wrong(fault) | Ruling::Malformed(fault) = rule(&answer)?
    {
        return Err(Failure::input(phrase!("the jury's answer is at fault: {fault}", fault = fault.phrase())));
    }
    text(output).map_or_else(|failure| Ok(Ruling::Malformed(failure.1.into())), |output| rule(&output))
}

fn usage(protocol: &str, arguments: &str) -> Failure {
    Failure::input(phrase!("{protocol} takes: {arguments}", protocol, arguments))
}

fn kattis(name: &str, arguments: &[PathBuf], session: &Session) -> Result<u8> {
    // Further arguments are the problem's own validator flags.
    let [input, answer, feedback, ..] = arguments else {
        return Err(usage("Kattis", "input answer feedback_dir [flags] < output"));
    };
    let (status, message) = match rule(name, [input, Path::new("-"), answer], session)? {
        Ruling::Right => (KATTIS_RIGHT, "ok".into()),
        Ruling::Wrong(fault) => (KATTIS_WRONG, format!("wrong answer: {}", say(&fault.phrase()))),
        Ruling::Malformed(fault) => (KATTIS_WRONG, format!("wrong output format: {}", say(&fault.phrase()))),
    };
    files::save(&feedback.join("judgemessage.txt"), &(visible_lines(&message) + "\n")).map(|()| status)
}

fn testlib(name: &str, arguments: &[PathBuf], session: &Session) -> Result<u8> {
    let usage = || usage("testlib", "[--testset T] [--group G] input output answer [report [-appes]]");
    let mut paths: Vec<&Path> = Vec::new();
    let mut rest = arguments.iter();
    while let Some(argument) = rest.next() {
        if matches!(argument.to_str(), Some("--testset" | "--group")) {
            rest.next().ok_or_else(usage)?;
        } else {
            paths.push(argument);
        }
    }
    let (&checked, reporting) = paths.split_first_chunk().ok_or_else(usage)?;
    let as_xml = match reporting {
        [] | [_] => false,
        [_, flag] if flag.as_os_str().eq_ignore_ascii_case("-appes") => true,
        _ => return Err(usage()),
    };
    let (status, words, outcome, message) = match rule(name, checked, session) {
        Ok(Ruling::Right) => (0, "ok", "accepted", Phrase::EMPTY),
        Ok(Ruling::Wrong(fault)) => (1, "wrong answer:", "wrong-answer", fault.phrase()),
        Ok(Ruling::Malformed(fault)) => (2, "wrong output format:", "presentation-error", fault.phrase()),
        Err(failure) => (JURY_FAULT, "FAIL", "fail", failure.1),
    };
    let message = say(&message);
    tell(format!("{words} {message}").trim_end());
    if let Some(report) = reporting.first() {
        let message = visible_lines(if message.is_empty() { "ok" } else { &message });
        files::save(report, &if as_xml { xml(outcome, &message) } else { message })?;
    }
    Ok(status)
}

/// It is all ASCII, so that it is true to the encoding that testlib declares.
fn xml(outcome: &str, message: &str) -> String {
    let escape = |symbol: char| match symbol {
        '<' | '>' | '&' | '"' | '\u{7f}'.. => format!("&#{};", u32::from(symbol)),
        '\n' => " ".into(),
        _ => symbol.into(),
    };
    let text: String = message.chars().map(escape).collect();
    format!("<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{text}</result>\n")
}
