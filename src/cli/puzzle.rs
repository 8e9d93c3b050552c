//! `puzzle`: listing genres, and solving, counting, drawing and generating their puzzles.

use std::io::Write;
use std::path::Path;

use rayon::prelude::*;

use super::arguments::PuzzleArgs;
use super::session::Session;
use super::{ANSWERED, Failure, Result, files, say};
use crate::Control;
use crate::format::board_size;
use crate::puzzle::{Genre, Order, Puzzle};
use qipan_model::{Phrase, phrase};

/// So many puzzles of a collection are solved side by side, and then printed.
const BATCH: usize = 64;

pub fn run(arguments: &PuzzleArgs, session: &Session, out: &mut impl Write) -> Result<u8> {
    let Some(name) = arguments.genre.as_deref() else {
        session.allow(&[], phrase!("the list of genres"))?;
        Genre::all().iter().try_for_each(|genre| writeln!(out, "{:13}{}", genre.name(), genre.about()))?;
        return Ok(ANSWERED);
    };
    if arguments.toml {
        session.allow(&[], Phrase::text("--toml"))?;
        return Ok(write!(out, "{}", genre(name, session)?.to_toml()).map(|()| ANSWERED)?);
    }
    let (allowed, what): (&[&str], _) = match session.looks.unsolved {
        _ if arguments.generate => (&["svg", "unsolved"], "--generate"),
        _ if arguments.link => (&[], "--link"),
        _ if arguments.count => (&["value"], "--count"),
        true => (&["svg", "unsolved"], "--unsolved"),
        false => (&["value", "json", "svg", "forced"], "puzzle"),
    };
    session.allow(allowed, Phrase::text(what))?;
    let control = session.control()?;
    let puzzles = puzzles(name, arguments, session, &control)?;
    if puzzles.len() > 1 && session.common.svg.is_some() {
        return Err(Failure::input(phrase!("--svg draws one puzzle, but there are {found}", found = puzzles.len())));
    }
    let job = Job { arguments, session, control: &control };
    for (batch, puzzles_before) in puzzles.chunks(BATCH).zip((0..).step_by(BATCH)) {
        let reports: Vec<crate::Result<Report>> = batch.par_iter().map(|puzzle| job.report(puzzle)).collect();
        session.clear_progress();
        for (report, number) in reports.into_iter().zip(puzzles_before + 1..) {
            let is_one_of_many = puzzles.len() > 1;
            let name = || phrase!("Puzzle {number}", number);
            let report =
                report.map_err(Failure::from).map_err(|own| if is_one_of_many { own.within(name()) } else { own })?;
            if is_one_of_many && job.is_in_words() {
                writeln!(out, "{}{}", if number > 1 { "\n" } else { "" }, say(&name()))?;
            }
            session
                .common
                .svg
                .iter()
                .zip(&report.picture)
                .try_for_each(|(path, picture)| files::save(path, picture))?;
            write!(out, "{}", report.text)?;
        }
        out.flush()?;
    }
    session.watchdog.stand_down();
    Ok(ANSWERED)
}

/// A built-in genre by its name, or one of the user's own by its file.
fn genre(name: &str, session: &Session) -> Result<Genre> {
    let path = Path::new(name);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Ok(Genre::find(name)?.clone());
    }
    files::parse(path, session, |text| Genre::from_toml(&path.file_stem().unwrap_or_default().to_string_lossy(), text))
}

fn puzzles(name: &str, arguments: &PuzzleArgs, session: &Session, control: &Control) -> Result<Vec<Puzzle>> {
    if Puzzle::is_link(name) && arguments.input.is_none() && !arguments.generate {
        return Ok(vec![Puzzle::from_link(name)?]);
    }
    let genre = genre(name, session)?;
    let input = arguments.input.as_deref();
    let word = input.and_then(Path::to_str).unwrap_or_default();
    if arguments.generate {
        let (rows, columns) =
            board_size(word)?.ok_or_else(|| Failure::input(phrase!("--generate needs a size, such as 9x9")))?;
        let PuzzleArgs { seed, symmetric, .. } = *arguments;
        return Ok(vec![
            genre.generate(&Order { rows, columns, seed, symmetric, numbers: arguments.with.clone() }, control)?,
        ]);
    }
    match input {
        None => {
            Err(Failure::input(phrase!("give the puzzle's file, or - for standard input; or a size with --generate")))
        }
        Some(_) if Puzzle::is_link(word) => Ok(genre.read(word)?),
        Some(path) => files::parse(path, session, |text| genre.read(text)),
    }
}

/// What is asked of each puzzle.
struct Job<'a> {
    arguments: &'a PuzzleArgs,
    session: &'a Session,
    control: &'a Control,
}

struct Report {
    text: String,
    /// Only if one is to be saved.
    picture: Option<String>,
}

impl Job<'_> {
    fn is_in_words(&self) -> bool {
        let Self { arguments, session, .. } = self;
        !(session.common.value || session.common.json || arguments.count || arguments.link)
    }

    fn report(&self, puzzle: &Puzzle) -> crate::Result<Report> {
        let Self { arguments, session, control } = *self;
        let common = &session.common;
        let unsolved = |text: String| Ok(Report { text, picture: common.svg.as_ref().map(|_| puzzle.to_svg()) });
        if arguments.link {
            return unsolved(puzzle.to_link()? + "\n");
        } else if arguments.count {
            return unsolved(format!("{}\n", puzzle.count(control)?));
        } else if arguments.generate {
            return unsolved(puzzle.to_string());
        } else if session.looks.unsolved {
            return unsolved(puzzle.to_text());
        }
        let outcome = if common.forced { puzzle.solve_forced(control) } else { puzzle.solve(control) }?;
        let text = match (common.value, common.json) {
            (true, _) => format!("{}\n", outcome.verdict().name()),
            (_, true) => outcome.to_json() + "\n",
            _ => outcome.to_text(session.printer().voice),
        };
        let shown = outcome.shown();
        let picture = common.svg.as_ref().map(|_| shown.map_or_else(|| puzzle.to_svg(), |solved| solved.to_svg()));
        Ok(Report { text, picture })
    }
}
