//! `judge`: listing, describing, solving and generating contest problems.

use std::io::Write;
use std::path::Path;

use crate::{Phrase, judge};

use super::arguments::Contest;
use super::session::Session;
use super::{ANSWERED, Result, checker, files, problem};

pub fn judge(arguments: &Contest, session: &Session, out: &mut impl Write) -> Result<u8> {
    session.allow(&[], Phrase::text("judge"))?;
    let text = match (arguments.name.as_deref(), arguments.check) {
        (None, _) if arguments.help => own_help(),
        (None, _) => {
            judge::all().iter().map(|judge| format!("{:26}qipan {}\n", judge.name(), judge.command())).collect()
        }
        (Some(name), _) if arguments.help => {
            problem::find(name, session)?.describe(&session.budget())? + "\n`qipan judge --help` lists the options.\n"
        }
        (Some(name), None) if arguments.toml => problem::find(name, session)?.to_toml().into(),
        (Some(name), Some(protocol)) => return checker::check(name, protocol, &arguments.files, session),
        (Some(name), None) if arguments.one_case => {
            problem::find(name, session)?.generate_one(arguments.seed, arguments.size)
        }
        (Some(name), None) if arguments.generate => {
            problem::find(name, session)?.generate(arguments.seed, arguments.size)
        }
        (Some(name), None) => {
            let judge = problem::find(name, session)?;
            files::parse(Path::new("-"), session, |input| judge.solve(input, &session.budget()))?
        }
    };
    session.watchdog.stand_down();
    Ok(write!(out, "{text}").map(|()| ANSWERED)?)
}

fn own_help() -> String {
    let mut command = super::help::command();
    command.build();
    command.find_subcommand_mut("judge").map(|judge| judge.render_help().to_string()).unwrap_or_default()
}
