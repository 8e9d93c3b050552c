//! `list` and `sample`, printed as the solutions come.

use std::io::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::draw::Shown;
use crate::{Control, Question, Sizes, Solution, format};
use qipan_model::phrase;

use super::session::{DRAWING, Session};
use super::verbs::Asked;
use super::{ANSWERED, Failure, Result, files, question, say, tell};

/// Output is held back no longer than this while solutions keep coming.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

type Sink<'a> = &'a mut dyn FnMut(Solution) -> ControlFlow<()>;

pub fn list(what: &Asked, limit: Option<u64>, session: &Session, out: &mut impl Write) -> Result<u8> {
    let question = question::read(what, session)?;
    stream(&question, limit.unwrap_or(u64::MAX), session, out, |control, sink| {
        crate::list_with(&question, &session.options(), control, sink)
    })
}

pub fn sample(what: &Asked, limit: u64, seed: u64, session: &Session, out: &mut impl Write) -> Result<u8> {
    let question = question::read(what, session)?;
    stream(&question, limit, session, out, |control, sink| {
        crate::sample_with(&question, seed, &session.options(), control, sink)
    })
}

fn stream(
    question: &Question,
    limit: u64,
    session: &Session,
    out: &mut impl Write,
    source: impl FnOnce(&Control, Sink) -> crate::Result<()>,
) -> Result<u8> {
    let has_totals = matches!(question, Question::Assign(_));
    let own = ["json", if has_totals { "value" } else { "svg" }, "algorithm"];
    session.allow(&[&own[..], &DRAWING].concat(), phrase!("list and sample"))?;
    if let Question::Count(count) = question
        && (count.modulus.is_some() || count.subject.sizes() == Sizes::BySize)
    {
        return Err(Failure::input(phrase!("--mod and --by-size do not apply to list and sample")));
    }
    const OPENING: &str = "{\"format\":1,\"status\":\"counted\",\"solutions\":[";
    let json = session.common.json;
    let printer = session.printer();
    let mut shown = 0;
    let mut written: Result<()> = Ok(());
    let mut flushed: Option<Instant> = None;
    let mut show = |solution: &Solution, is_first: bool| {
        if is_first {
            session.watchdog.stand_down();
        }
        if let Some(path) = session.common.svg.as_ref().filter(|_| is_first) {
            files::save(path, &printer.svg(question, Shown::Solution(solution))?)?;
        }
        let total = has_totals.then(|| crate::value_of(question, solution)).transpose()?;
        if json {
            writeln!(out, "{}", if is_first { OPENING } else { "," })?;
            format::write_valued_solution(&mut *out, solution, total)?;
        } else if let Some(total) = total.filter(|_| session.common.value) {
            writeln!(out, "{total}")?;
        } else {
            let heading = total.map_or(String::new(), |total| say(&phrase!("Total {total}:", total)) + "\n");
            write!(
                out,
                "{}{heading}{}",
                if is_first { "" } else { "\n" },
                printer.text(question, Shown::Solution(solution))
            )?;
        }
        if flushed.is_none_or(|time| time.elapsed() > FLUSH_INTERVAL) {
            flushed = Some(Instant::now());
            out.flush()?;
        }
        Ok(())
    };
    let outcome = source(&session.control()?, &mut |solution| {
        if shown < limit {
            written = show(&solution, shown == 0);
            shown += 1;
        }
        if shown < limit && written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    session.watchdog.stand_down();
    written?;
    if json && (shown > 0 || outcome.is_ok()) {
        writeln!(out, "{}\n],\"count\":\"{shown}\"}}", if shown == 0 { OPENING } else { "" })?;
    } else if shown == 0 && limit > 0 && outcome.is_ok() {
        tell(say(&phrase!("There are no solutions.")));
    }
    Ok(outcome.map(|()| ANSWERED)?)
}
