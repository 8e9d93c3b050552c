//! The library behind functions that take and give JSON, which `web/src/replies.ts` describes.

mod puzzle;

use std::cell::RefCell;
use std::ops::ControlFlow;

use qipan::draw::{Language, Medium, Printer, Shown};
use qipan::format::{self, Request, Task};
use qipan::{Answer, Control, Costs, Error, ErrorKind, Explanation, Options, Question, Resource, Result, Terrain};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// What a tab can safely take.
const MEMORY: u64 = 512 << 20;
/// A count expected to take longer than this natively is left to the command line.
const MAX_SECONDS: f64 = 60.0;
/// Past either of these, the command line would not help.
const MACHINE_MEMORY: f64 = (256u64 << 30) as f64;
const MACHINE_SECONDS: f64 = 365.0 * 86_400.0;
/// Hard optimisation settles for its best after this long.
const SETTLE_MILLISECONDS: f64 = 5_000.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64);
    /// By the name of its words on the page.
    #[wasm_bindgen(js_name = reportNews)]
    fn report_news(news: &str);
}

thread_local! {
    /// With what was asked, so that showing or hiding the proof does not solve it again.
    static LAST_ANSWER: RefCell<Option<(Value, Answer)>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Want {
    Answer,
    Sample,
    Step,
    /// Turns pasted text into a board.
    Read,
}

#[derive(Deserialize)]
struct Message {
    want: Want,
    request: Request,
    /// As it was typed, since JavaScript's numbers are too short.
    modulus: String,
    /// A digit for each cell, row by row, or no rows.
    weights: Vec<Vec<i64>>,
    proof: bool,
    forced: bool,
    number: u32,
}

fn in_both_languages(proof: bool, words: impl Fn(Printer) -> Result<Value>) -> Result<Value> {
    let worded = |language| {
        let mut printer = Printer::default();
        printer.voice.language = language;
        printer.voice.medium = Medium::Page;
        printer.layers.proof = proof;
        words(printer)
    };
    Ok(json!({"en": worded(Language::English)?, "zh": worded(Language::Chinese)?}))
}

fn failure(cause: &str, detail: impl Fn(Printer) -> String) -> Value {
    let detail = in_both_languages(true, |printer| Ok(detail(printer).into()));
    json!({"kind": "failure", "cause": cause, "detail": detail.ok()})
}

fn bare(mut printer: Printer) -> Printer {
    printer.layers.legend = false;
    printer
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Why the page should not start on a plan, if it should not.
fn refusal(plan: &Explanation) -> Option<&'static str> {
    let is_past = |memory: f64, seconds: f64| plan.memory > Some(memory) || plan.seconds > Some(seconds);
    if is_past(MACHINE_MEMORY, MACHINE_SECONDS) {
        return Some("impossible");
    }
    is_past(MEMORY as f64, MAX_SECONDS).then_some("tooLarge")
}

fn control() -> Control {
    let started = now();
    Control::default()
        .with_memory(MEMORY)
        .settle_when(move || now() - started > SETTLE_MILLISECONDS)
        .on_progress(report_progress)
}

fn telling_of_no_tiling(question: &Question, control: &Control) -> Control {
    let Question::Tile(tile) = question else { return control.clone() };
    let tile = tile.clone();
    control.clone().on_best(move |best| {
        if tile.is_ruled_out_by(&best) {
            report_news("noTiling");
        }
    })
}

impl Message {
    fn respond(&self) -> Result<Value> {
        let control = control();
        match self.want {
            Want::Answer => self.answer(&self.question(Want::Answer)?, &control),
            Want::Sample => self.sample(&control),
            Want::Step => self.step(&self.question(Want::Step)?, &control),
            Want::Read => self.read(),
        }
    }

    fn question(&self, want: Want) -> Result<Question> {
        let mut request = self.request.clone();
        if !self.modulus.is_empty() && matches!(want, Want::Answer) {
            request.modulus = Some(format::modulus(&self.modulus)?);
        }
        request.by_size &= !matches!(want, Want::Sample);
        if let Some(row) = self.weights.first() {
            request.costs = Some(Costs::dense(self.weights.len(), row.len(), self.weights.concat())?);
        }
        // The page draws its own holes and walls, so none could be a puzzle's blank.
        request.wall = "#".into();
        Ok(request.into_question()?.value)
    }

    fn picture(&self, question: &Question, shown: Shown) -> Result<Value> {
        in_both_languages(self.proof, |mut printer| {
            let whole = printer.svg(question, shown)?;
            // The page writes the weights itself, so that they show while it works.
            printer.layers.weights = false;
            let key = printer.key(question, shown)?;
            Ok(json!({"bare": bare(printer).svg(question, shown)?, "whole": whole, "key": key}))
        })
    }

    fn answer(&self, question: &Question, control: &Control) -> Result<Value> {
        let mut options = Options::default();
        let plan = qipan::explain(question, &options, control)?;
        if let Some(cause) = refusal(&plan) {
            return Ok(failure(cause, |printer| printer.estimates(&plan)));
        }
        if plan.seconds.is_none() && matches!(question, Question::Count(_) | Question::Colour(_)) {
            report_news("unpredictable");
        }
        // Only some questions can say what is forced; the others are answered without.
        options.forced = true;
        let can_force = qipan::explain(question, &options, control).is_ok();
        options.forced = can_force && self.forced;
        let answer = self.solve(question, &options, control)?;
        let words = in_both_languages(self.proof, |printer| {
            let warnings = answer.warning_phrases().map(|warning| printer.voice.say(&warning) + "\n");
            let notes = printer.notes(question, &answer) + &warnings.collect::<String>();
            Ok(json!({"headline": printer.headline(Some(question), &answer), "notes": notes}))
        })?;
        Ok(json!({
            "kind": "answer",
            "json": written(|out| format::write_answer(out, Some(question), &answer))?,
            "words": words,
            "picture": self.picture(question, Shown::Answer(&answer))?,
            "second": answer.second.as_ref().map(|second| self.picture(question, Shown::Solution(second))).transpose()?,
            "canForce": can_force,
            "canSample": answer.count.is_some_and(|count| count.bits() > 0 || answer.modulus.is_some()),
            "frames": plan.sketch.map_or(0, |sketch| sketch.frame_count()),
        }))
    }

    fn solve(&self, question: &Question, options: &Options, control: &Control) -> Result<Answer> {
        let asked = json!([self.request, self.modulus, self.weights, options.forced]);
        let mut answer = match LAST_ANSWER.take() {
            Some((last, answer)) if last == asked => answer,
            _ => qipan::solve_with(question, options, &telling_of_no_tiling(question, control))?,
        };
        answer.stats.clear();
        LAST_ANSWER.set(Some((asked, answer.clone())));
        Ok(answer)
    }

    fn sample(&self, control: &Control) -> Result<Value> {
        let mut found = None;
        qipan::sample(&self.question(Want::Sample)?, self.number.into(), control, |solution| {
            found = Some(solution);
            ControlFlow::Break(())
        })?;
        let Some(solution) = found else { return Ok(json!({"kind": "failure", "cause": "nothing"})) };
        // A download has the count too.
        let question = &self.question(Want::Answer)?;
        let answer = Answer { solution: Some(solution), ..self.solve(question, &Options::default(), control)? };
        Ok(json!({
            "kind": "sample",
            "json": written(|out| format::write_answer(out, Some(question), &answer))?,
            "picture": self.picture(question, Shown::Answer(&answer))?,
        }))
    }

    fn step(&self, question: &Question, control: &Control) -> Result<Value> {
        let plan = &qipan::explain(question, &Options::default(), control)?;
        let frame = Some(self.number as usize);
        let words =
            |printer: Printer| Ok(json!({"step": printer.steps(plan, frame)?, "colours": printer.steps_key(plan)?}));
        let picture = |printer: Printer| {
            let whole = printer.steps_svg(question, plan, frame)?;
            Ok(json!({"bare": bare(printer).steps_svg(question, plan, frame)?, "whole": whole, "key": []}))
        };
        Ok(
            json!({"kind": "step", "words": in_both_languages(true, words)?, "picture": in_both_languages(true, picture)?}),
        )
    }

    /// The board in the page's own symbols.
    fn read(&self) -> Result<Value> {
        let board = self.request.read_board()?;
        let symbol = |cell| match (board.terrain(cell), board.fixed_at(cell)) {
            (_, Some(colour)) if self.request.task == Task::Colourings && self.request.fixed != "@" => {
                char::from_digit(colour.into(), 10).unwrap_or('?')
            }
            (_, Some(_)) => '@',
            (Some(Terrain::Hole), _) => '*',
            (Some(Terrain::Wall), _) => '#',
            _ => '.',
        };
        let row = |row| (0..board.columns() as u32).map(|column| symbol((row, column).into())).collect::<String>();
        Ok(json!({"kind": "read", "board": (0..board.rows() as u32).map(row).collect::<Vec<_>>().join("\n")}))
    }
}

fn parsed<'a, T: Deserialize<'a>>(message: &'a str) -> Result<T> {
    serde_json::from_str(message).map_err(|error| Error::new(ErrorKind::Input, error.to_string()))
}

fn reply(outcome: Result<Value>) -> String {
    let refused = |error: Error| {
        let cause = match (error.kind(), error.excess()) {
            (ErrorKind::Input, _) => "badInput",
            (_, Some(excess)) if excess.resource == Resource::Memory => "tooLarge",
            // The command has the same limit.
            _ => "pastLimit",
        };
        let mut reply = failure(cause, |printer| printer.voice.say(&error.phrase()));
        if let (Some(line), Some(column)) = (error.line(), error.column()) {
            let fault = in_both_languages(true, |printer| Ok(printer.voice.say(error.fault()).into()));
            reply["place"] = json!({"line": line, "column": column, "fault": fault.ok()});
        }
        reply
    };
    outcome.unwrap_or_else(refused).to_string()
}

/// Answers one message about a board.
#[wasm_bindgen]
pub fn respond(message: &str) -> String {
    reply(parsed::<Message>(message).and_then(|message| message.respond()))
}

/// Answers one message about a puzzle.
#[wasm_bindgen(js_name = respondToPuzzle)]
pub fn respond_to_puzzle(message: &str) -> String {
    reply(parsed::<puzzle::Message>(message).and_then(|message| message.respond(&control())))
}
