//! `judge`: listing, describing, solving and generating contest problems.

use std::io::Write;
use std::path::Path;

use crate::judge::{self, Judge};
use clap::CommandFactory;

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
            find(name, session)?.describe(&session.budget())? + "\n`qipan judge --help` lists the options.\n"
        }
        (Some(name), None) if arguments.toml => find(name, session)?.to_toml().into(),
        (Some(name), Some(protocol)) => return checker::check(name, protocol, &arguments.files, session),
        (Some(name), None) if arguments.one_case => find(name, session)?.generate_one(arguments.seed, arguments.size),
        (Some(name), None) if arguments.generate => find(name, session)?.generate(arguments.seed, arguments.size),
        (Some(name), None) => {
            let judge = find(name, session)?;
            files::parse(Path::new("-"), session, |input| judge.solve(input, &session.budget()))?
        }
    };
    session.watchdog.stand_down();
    Ok(write!(out, "{text}").map(|()| ANSWERED)?)
}

/// A built-in problem by its name, or one of the user's own by its file.
pub fn find(name: &str, session: &Session) -> Result<Judge> {
    let path = Path::new(name);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Ok(*judge::find(name)?);
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    files::parse(path, session, |text| Judge::from_toml(&stem, text))
}

fn own_help() -> String {
    let mut command = Cli::command();
    command.build();
    command.find_subcommand_mut("judge").map(|judge| judge.render_help().to_string()).unwrap_or_default()
}
