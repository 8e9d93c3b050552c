//! `judge`: solving, generating, and the two checker protocols.

use std::io::Write;
use std::path::{Path, PathBuf};

use qipan::judge::{self, Judge, Ruling};

use super::arguments::{Contest, Protocol};
use super::session::Session;
use super::{ANSWERED, Failure, Result, files, tell};

/// testlib's exit statuses after 0.
const WRONG: u8 = 1;
const MALFORMED: u8 = 2;
const JURY_FAULT: u8 = 3;
const KATTIS_RIGHT: u8 = 42;
const KATTIS_WRONG: u8 = 43;

pub fn judge(arguments: &Contest, session: &Session, out: &mut impl Write) -> Result<u8> {
    session.allow(&[], "judge")?;
    let text = match (arguments.name.as_deref().map(judge::find).transpose()?, arguments.check) {
        (None, _) => {
            judge::all().iter().map(|judge| format!("{:26}qipan {}\n", judge.name(), judge.command())).collect()
        }
        (Some(judge), Some(protocol)) => {
            return check(judge, protocol, &arguments.files, session).map_err(|failure| Failure(JURY_FAULT, failure.1));
        }
        (Some(judge), None) if arguments.generate => judge.generate(arguments.seed, arguments.size),
        (Some(judge), None) => files::parse(Path::new("-"), session, |input| judge.solve(input, &session.budget()))?,
    };
    Ok(write!(out, "{text}").map(|()| ANSWERED)?)
}

/// Any failure here is the jury's: the contestant's faults are rulings.
fn check(judge: &Judge, protocol: Protocol, paths: &[PathBuf], session: &Session) -> Result<u8> {
    let (input, output, answer) = match (protocol, paths) {
        (Protocol::Testlib, [input, output, answer]) => (input, output.as_path(), answer),
        (Protocol::Kattis, [input, answer, _, ..]) => (input, Path::new("-"), answer),
        _ => {
            return Err(Failure::input(
                "testlib takes: input output answer. Kattis takes: input answer feedback_dir < output",
            ));
        }
    };
    let text = |path: &Path| files::parse(path, session, |text| Ok(text.to_owned()));
    let problem = text(input)?;
    let rule = |output: &str| files::about(input, || Ok(judge.check(&problem, output, &session.budget())?));
    if let Ruling::Wrong(fault) | Ruling::Malformed(fault) = rule(&text(answer)?)? {
        return Err(Failure::input(format!("the jury's answer is at fault: {fault}")));
    }
    let (status, message) =
        match text(output).map_or_else(|failure| Ok(Ruling::Malformed(failure.1)), |output| rule(&output))? {
            Ruling::Right => (ANSWERED, "ok".into()),
            Ruling::Wrong(fault) => (WRONG, format!("wrong answer: {fault}")),
            Ruling::Malformed(fault) => (MALFORMED, format!("wrong output format: {fault}")),
            other => (JURY_FAULT, format!("{other:?}")),
        };
    if let Protocol::Testlib = protocol {
        tell(message);
        return Ok(status);
    }
    files::save(&paths[2].join("judgemessage.txt"), &(message + "\n"))?;
    Ok(if status == ANSWERED { KATTIS_RIGHT } else { KATTIS_WRONG })
}
