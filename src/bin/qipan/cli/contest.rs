//! `judge`: listing, describing, solving and generating contest problems.

use std::io::Write;
use std::path::Path;

use clap::CommandFactory;
use qipan::judge;

use super::arguments::{Cli, Contest};
use super::session::Session;
use super::{ANSWERED, Result, checker, files};

pub fn judge(arguments: &Contest, session: &Session, out: &mut impl Write) -> Result<u8> {
    session.allow(&[], "judge")?;
    let text = match (arguments.name.as_deref(), arguments.check) {
        (None, _) if arguments.help => own_help(),
        (None, _) => {
            judge::all().iter().map(|judge| format!("{:26}qipan {}\n", judge.name(), judge.command())).collect()
        }
        (Some(name), _) if arguments.help => {
            judge::find(name)?.describe(&session.budget())? + "\n`qipan judge --help` lists the options.\n"
        }
        (Some(name), Some(protocol)) => return checker::check(name, protocol, &arguments.files, session),
        (Some(name), None) if arguments.one_case => judge::find(name)?.generate_one(arguments.seed, arguments.size),
        (Some(name), None) if arguments.generate => judge::find(name)?.generate(arguments.seed, arguments.size),
        (Some(name), None) => {
            let judge = judge::find(name)?;
            files::parse(Path::new("-"), session, |input| judge.solve(input, &session.budget()))?
        }
    };
    session.watchdog.stand_down();
    Ok(write!(out, "{text}").map(|()| ANSWERED)?)
}

fn own_help() -> String {
    let mut command = Cli::command();
    command.build();
    command.find_subcommand_mut("judge").map(|judge| judge.render_help().to_string()).unwrap_or_default()
}
