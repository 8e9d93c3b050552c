//! Arguments, files, clocks, signals and child processes. The Python package runs this same module.

pub mod allocator;
mod answer;
mod arguments;
mod check;
mod checker;
pub mod checkpoint;
mod child;
mod contest;
mod files;
mod help;
mod layouts;
pub mod machine;
mod outlook;
mod problem;
mod progress;
mod puzzle;
mod question;
pub mod session;
mod stream;
mod stress;
mod values;
mod verbs;
pub mod watchdog;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;

use crate::draw::{Language, Medium, Voice};
use crate::{ErrorKind, Phrase};
use clap::Parser;
use qipan_model::{phrase, visible_lines};

use arguments::{Cli, Command};
use session::Session;

const ANSWERED: u8 = 0;
const FAULT: u8 = 1;
const BAD_INPUT: u8 = 2;
pub const LIMIT: u8 = 3;
const UNCHECKED: u8 = 4;

/// JSON is always in English.
const ENGLISH: Voice = Voice { language: Language::English, medium: Medium::Command };

/// Errors and warnings arise where no session is at hand.
static VOICE: OnceLock<Voice> = OnceLock::new();

fn say(phrase: &Phrase) -> String {
    VOICE.get().copied().unwrap_or(ENGLISH).say(phrase)
}

/// On standard error, under the command's name.
fn announce(message: &Phrase) {
    tell(format_args!("qipan: {}", say(message)));
}

fn warn(warning: Phrase) {
    announce(&phrase!("warning: {warning}", warning));
}

/// An exit status, with a message unless there is nothing to say.
pub struct Failure(pub u8, pub Phrase);

type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    fn input(fault: Phrase) -> Self {
        Self(BAD_INPUT, fault)
    }

    /// Says which file or puzzle the failure is about.
    fn within(self, name: Phrase) -> Self {
        Self(self.0, phrase!("{heading}: {fact}", heading = name, fact = self.1))
    }
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self(if error.kind() == ErrorKind::Input { BAD_INPUT } else { LIMIT }, error.phrase())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // Whoever was reading has all they want.
            io::ErrorKind::BrokenPipe => Self(ANSWERED, Phrase::EMPTY),
            io::ErrorKind::OutOfMemory | io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge => {
                Self(LIMIT, Phrase::text(error))
            }
            _ => Self::input(Phrase::text(error)),
        }
    }
}

/// Writes a line to standard error, which may be closed. Every message goes this way, whatever it quotes.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", visible_lines(&message.to_string()));
}

/// Runs a command line, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    let checking = checker::command_line(&arguments);
    // To a contest system, a checker's status 2 is the contestant's fault.
    let own_fault = |status: u8| if checking.is_some() && status == BAD_INPUT { checker::JURY_FAULT } else { status };
    let cli = match Cli::try_parse_from(checking.as_ref().unwrap_or(&arguments)) {
        Ok(cli) => cli,
        Err(plain) if !plain.use_stderr() => {
            // Fitting the help to each subcommand takes time, so only a run that shows help does it.
            let help = help::command().try_get_matches_from(&arguments).err().unwrap_or(plain);
            // Its reader may have gone.
            let _ = help.print();
            return ANSWERED;
        }
        Err(error) => {
            tell(error.render().to_string().trim_end());
            return own_fault(BAD_INPUT);
        }
    };
    with_output(|out| dispatch(cli, out).map_err(|Failure(status, message)| Failure(own_fault(status), message)))
}

/// Runs a command that writes to standard output, reports any failure, and returns the exit status.
fn with_output(command: impl FnOnce(&mut BufWriter<io::Stdout>) -> Result<u8>) -> u8 {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let status = command(&mut out);
    out.flush().map_err(Failure::from).and(status).unwrap_or_else(|Failure(status, message)| {
        if message != Phrase::EMPTY {
            announce(&message);
        }
        status
    })
}

fn dispatch(cli: Cli, out: &mut impl Write) -> Result<u8> {
    let session = Session::new(cli.common, cli.looks, cli.files)?;
    VOICE.get_or_init(|| session.printer().voice);
    if matches!(cli.command, Command::Completions { .. } | Command::Man { .. }) {
        session.allow(&[], phrase!("this command"))?;
    }
    match cli.command {
        Command::Ask(ask) => answer::solve(&question::read(&ask.0, &session)?, &session, out),
        Command::List { limit, what } => stream::list(&what.0, limit, &session, out),
        Command::Sample { limit, seed, what } => stream::sample(&what.0, limit, seed, &session, out),
        Command::Explain { steps, dot, ask } => {
            answer::explain(&question::read(&ask.0, &session)?, steps, dot, &session, out)
        }
        Command::Verify { answer, ask } => check::verify(&answer, &question::read(&ask.0, &session)?, &session, out),
        Command::Grade { solution, ask } => check::grade(&solution, &question::read(&ask.0, &session)?, &session, out),
        Command::Puzzle(arguments) => puzzle::run(&arguments, &session, out),
        Command::Judge(arguments) => contest::judge(&arguments, &session, out),
        Command::Stress(arguments) => stress::run(&arguments, &session, out),
        Command::Merge { parts } => answer::merge(&parts, &session, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut help::command(), "qipan", &mut script);
            Ok(out.write_all(&script).map(|()| ANSWERED)?)
        }
        Command::Man { folder: None } => Ok(clap_mangen::Man::new(help::command()).render(out).map(|()| ANSWERED)?),
        Command::Man { folder: Some(folder) } => {
            Ok(clap_mangen::generate_to(help::command(), folder).map(|()| ANSWERED)?)
        }
    }
}
