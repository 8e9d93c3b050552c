//! The library behind one function that takes and gives JSON, for the page's worker.

use std::ops::ControlFlow;

use qipan::draw::{self, Layers};
use qipan::format::{self, Request, Source, Task};
use qipan::{Control, ErrorKind, Options, Question, Terrain};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// What a tab can safely take.
const MEMORY: u64 = 512 << 20;
/// A count expected to take longer than this natively is left to the command line.
const MAX_SECONDS: f64 = 60.0;
/// Hard optimisation settles for its best after this long.
const SETTLE_MILLISECONDS: f64 = 5_000.0;
const FIXED: &str = "@";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64);
}

/// The page's state, and what it wants done.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    /// `answer`, `sample`, `step`, or `read` to turn pasted text into a board.
    want: String,
    task: String,
    board: String,
    piece: String,
    shapes: String,
    once: bool,
    colours: u8,
    rule_kind: String,
    rule: String,
    proof: bool,
    forced: bool,
    /// The seed of a sample, or the frame of a step.
    number: u32,
}

impl Message {
    /// The page keeps every control's value, so this takes only those that its task shows.
    fn request(&self) -> Request {
        let mut request = Request::default();
        request.board = Some(Source::File { name: String::new(), text: self.board.clone() });
        request.fixed = FIXED.into();
        request.maximum = self.task == "largest";
        request.task = match self.task.as_str() {
            "place" => Task::Place,
            "tile" => Task::Tile,
            "lines" => Task::CoverLines,
            "dominoes" => Task::CoverDominoes,
            "placements" | "largest" => Task::Placements,
            "tilings" => Task::Tilings,
            _ => Task::Colourings,
        };
        match request.task {
            Task::Place | Task::Placements => request.piece = Some(self.piece.clone()),
            Task::Tile | Task::Tilings => {
                request.shapes = Some(Source::Spelt(self.shapes.clone()));
                request.once = self.once;
            }
            Task::Colourings => {
                let rules = match self.rule_kind.as_str() {
                    "avoid" => &mut request.avoid,
                    "block" => &mut request.block,
                    "cell" => &mut request.cell,
                    _ => &mut request.run,
                };
                rules.push(self.rule.clone());
                request.colours = Some(self.colours);
            }
            _ => {}
        }
        request
    }

    fn layers(&self, legend: bool) -> Layers {
        let mut layers = Layers::default();
        (layers.proof, layers.forced, layers.legend) = (self.proof, self.forced, legend);
        layers
    }

    /// The board in the page's own four symbols.
    fn read(&self) -> qipan::Result<Value> {
        let board = self.request().read_board()?;
        let symbol = |cell| match board.terrain(cell) {
            _ if board.fixed_at(cell).is_some() => FIXED,
            Some(Terrain::Hole) => "*",
            Some(Terrain::Wall) => "#",
            _ => ".",
        };
        let row = |row| (0..board.columns() as u32).map(|column| symbol((row, column).into())).collect::<String>();
        Ok(json!({"rows": (0..board.rows() as u32).map(row).collect::<Vec<_>>()}))
    }

    fn answer(&self, question: &Question, control: &Control) -> qipan::Result<Value> {
        let mut options = Options::default();
        let plan = qipan::explain(question, &options, control)?;
        if plan.seconds.is_some_and(|seconds| seconds > MAX_SECONDS)
            || plan.memory.is_some_and(|bytes| bytes > MEMORY as f64)
        {
            return Err(qipan::Error::new(ErrorKind::Limit, draw::explanation(question, &plan, Default::default())));
        }
        // Only some questions can say what is forced; the others are answered without.
        options.forced = true;
        let can_force = qipan::explain(question, &options, control).is_ok();
        options.forced = can_force && self.forced;
        let mut answer = qipan::solve_with(question, &options, control)?;
        answer.stats.clear();
        let mut text = Vec::new();
        format::write_answer(&mut text, Some(question), &answer)
            .map_err(|error| qipan::Error::new(ErrorKind::Limit, error.to_string()))?;
        Ok(json!({
            "json": String::from_utf8_lossy(&text),
            "headline": draw::headline(Some(question), &answer),
            "proof": draw::proof(question, &answer),
            "svg": draw::svg(question, &answer, self.layers(false))?,
            "picture": draw::svg(question, &answer, self.layers(true))?,
            "canForce": can_force,
            "paths": plan.sketch.map(|sketch| sketch.path_count()),
        }))
    }

    fn respond(&self) -> qipan::Result<Value> {
        if self.want == "read" {
            return self.read();
        }
        let question = self.request().into_question()?.value;
        let started = now();
        let control = Control::default()
            .with_memory(MEMORY)
            .settle_when(move || now() - started > SETTLE_MILLISECONDS)
            .on_progress(report_progress);
        match self.want.as_str() {
            "step" => {
                let plan = qipan::explain(&question, &Options::default(), &control)?;
                Ok(json!({"svg": draw::steps_svg(&question, &plan, Some(self.number as usize))?}))
            }
            "sample" => {
                let mut found = None;
                qipan::sample(&question, self.number.into(), &control, |solution| {
                    found = Some(draw::solution_svg(&question, &solution, self.layers(false)));
                    ControlFlow::Break(())
                })?;
                Ok(json!({"svg": found.transpose()?}))
            }
            _ => self.answer(&question, &control),
        }
    }
}

/// Answers one request. A failure has `error`, and `tooLarge` if the command line might do better.
#[wasm_bindgen]
pub fn respond(request: &str) -> String {
    let request = serde_json::from_str::<Message>(request)
        .map_err(|error| qipan::Error::new(ErrorKind::Input, error.to_string()));
    let response = request.and_then(|request| request.respond());
    response
        .unwrap_or_else(|error| json!({"error": error.to_string(), "tooLarge": error.kind() == ErrorKind::Limit}))
        .to_string()
}
