//! The whole text of an answer.

use crate::letters::Letters;
use crate::proof::proof;
use crate::scene::Scene;
use crate::sentences;
use crate::terminal::Panel;
use crate::{Printer, Shown, input, listing, recurrence};
use qipan_model::{
    Answer, Board, ExactCover, Number, Phrase, Question, Segment, Solution, Structure, Vertex, counted, phrase,
};

/// The most pairs, paths or options that are written out one to a line.
const MAX_LINES: usize = 200;

impl Printer {
    /// The answer in one line. Without its question, only a count can be described.
    pub fn headline(&self, question: Option<&Question>, answer: &Answer) -> String {
        self.voice.say(&sentences::headline(question, answer))
    }

    /// The lines that follow an answer: why there is no full tiling, the proof, and what other optima there are.
    pub fn notes(&self, question: &Question, answer: &Answer) -> String {
        let must_lay_all = matches!(question, Question::Tile(tile) if tile.tiles.use_all && !tile.fewest);
        let why_not = |reason: Phrase| match question.routes() {
            Some(routes) => phrase!("No such {figure}: {reason}.", figure = Phrase::noun(routes.figure.noun()), reason),
            None if must_lay_all && answer.solution.is_none() => {
                phrase!("Not every copy can be laid: {reason}.", reason)
            }
            None => phrase!("No full tiling: {reason}.", reason),
        };
        let mut notes = Vec::from_iter(answer.reason_phrase().map(why_not));
        notes.push(proof(question, answer).when(self.layers.proof));
        if matches!(answer.value, Some(Number::Float(_))) {
            let tolerance = format!("{:e}", Number::TOLERANCE);
            notes.push(phrase!(
                "The input has floats, so all this holds to a relative tolerance of {tolerance}.",
                tolerance
            ));
        }
        if let Some(Structure { forced: Solution::Colours(rows), .. }) = &answer.structure {
            let cells = counted(rows.items().iter().flatten().count(), "cell");
            notes.push(phrase!("All such colourings agree on {cells}.", cells));
        } else if let Some(structure) = &answer.structure {
            notes.push(phrase!("In every optimum: {parts}.", parts = listing(parts(question, &structure.forced))));
            notes.push(phrase!("In none: {parts}.", parts = listing(parts(question, &structure.never))));
        }
        match answer.unique {
            Some(true) => notes.push(phrase!("This solution is unique.")),
            Some(false) => notes.push(phrase!("This solution is not unique.")),
            None => {}
        }
        notes.extend(answer.recurrence.as_ref().map(|found| Phrase::lines(&recurrence(found))));
        self.lines(notes)
    }

    /// For a terminal or a file. Positions count from 1.
    ///
    /// An answer has its board drawn only if that fits a screen. A puzzle or a solution is drawn whatever its size.
    pub fn text(&self, question: &Question, shown: Shown) -> String {
        let head =
            |title: Phrase| self.lines([title.when(self.layers.title)].into_iter().chain(input::lines(question)));
        let paragraphs = match shown {
            Shown::Puzzle => vec![head(sentences::task(question)), self.alone(question, None)],
            Shown::Solution(solution) => vec![self.alone(question, Some(solution))],
            Shown::Answer(answer) => {
                let title = sentences::headline(Some(question), answer);
                vec![head(title), self.body(question, answer), self.notes(question, answer)]
            }
        };
        paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn body(&self, question: &Question, answer: &Answer) -> String {
        let fits = question.board().is_some_and(|board| self.fits(board));
        let scene = fits.then(|| Scene::of_answer(question, answer, Board::MAX_CELLS as usize)).flatten();
        let mut body = match (scene, &answer.solution) {
            (Some(scene), None) => self.panels(&Vec::from_iter(scene.reason_panel())),
            (None, None) => String::new(),
            (Some(scene), _) => self.drawings(question, answer, &scene),
            (None, Some(_)) if question.board().is_some() => self
                .lines([phrase!("The board is too large to draw here; --svg draws it, and --json lists everything.")]),
            (None, Some(found)) => self.written_out(question, found, MAX_LINES),
        };
        body.extend(answer.by_size.iter().flatten().enumerate().map(|(size, count)| format!("{size} {count}\n")));
        body.extend(answer.terms.iter().flatten().map(|(n, term)| format!("{n} {term}\n")));
        body
    }

    fn drawings(&self, question: &Question, answer: &Answer, scene: &Scene) -> String {
        let second =
            answer.second.as_ref().and_then(|second| Scene::of_solution(question, Some(second), scene.board.len()));
        let mut letters = Letters::new(&scene.shape_names);
        let mut panels = vec![scene.solution_panel(phrase!("Solution"), &mut letters)];
        panels.extend(scene.reason_panel());
        panels.extend(scene.proof_panels().into_iter().filter(|_| self.layers.proof));
        panels.extend(scene.forced_panel().filter(|_| self.layers.forced));
        panels.extend(second.as_ref().map(|second| second.solution_panel(phrase!("Another"), &mut letters)));
        panels.extend(scene.regions_panel());
        let scenes: Vec<&Scene> = [scene].into_iter().chain(&second).collect();
        self.with_key(&panels, &letters, &scenes)
    }

    /// A solution, or with none the puzzle.
    fn alone(&self, question: &Question, solution: Option<&Solution>) -> String {
        let Some(scene) = Scene::of_solution(question, solution, Board::MAX_CELLS as usize) else {
            return solution.map(|solution| self.written_out(question, solution, usize::MAX)).unwrap_or_default();
        };
        // Text has no way to draw a tree's leaps, and no order to number them in.
        let is_tree_of_leaps = scene.trace.as_ref().is_some_and(|trace| trace.is_tree && !trace.fits_text(scene.board));
        if let Some(solution) = solution.filter(|_| is_tree_of_leaps) {
            return self.written_out(question, solution, usize::MAX);
        }
        let mut letters = Letters::new(&scene.shape_names);
        let mut panels = vec![scene.solution_panel(Phrase::EMPTY, &mut letters)];
        if solution.is_none() {
            panels.extend(scene.regions_panel());
        }
        self.with_key(&panels, &letters, &[&scene])
    }

    fn with_key(&self, panels: &[Panel], letters: &Letters, scenes: &[&Scene]) -> String {
        self.panels(panels) + &self.lines([letters.key_line(scenes).when(self.layers.key)])
    }

    fn written_out(&self, question: &Question, solution: &Solution, most: usize) -> String {
        let more = solution.len().saturating_sub(most);
        let rest = phrase!("and {more} more; --json lists them all", more).when(more > 0);
        self.lines(parts(question, solution).take(most).chain([rest]))
    }
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, joint: &str) -> Phrase {
    Phrase::text(items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(joint))
}

fn parts<'a>(question: &'a Question, solution: &'a Solution) -> Box<dyn Iterator<Item = Phrase> + 'a> {
    match (solution, question) {
        (Solution::Cells(cells), _) => Box::new(cells.iter().map(Phrase::text)),
        (Solution::Tiles(tiles), _) => Box::new(tiles.iter().map(|tile| joined(tile, ""))),
        (Solution::Lines(lines), _) => Box::new(lines.iter().map(line)),
        (Solution::Pairs(pairs), _) => Box::new(pairs.iter().map(|(from, to)| joined([from, to], " -> "))),
        (Solution::Vertices(vertices), _) => Box::new(vertices.iter().map(Vertex::in_words)),
        (Solution::Paths(paths), _) => Box::new(paths.iter().map(|path| joined(path, " -> "))),
        (Solution::Routes(routes) | Solution::Loops(routes), _) => Box::new(routes.iter().map(|own| joined(own, " "))),
        (Solution::Options(options), Question::ExactCover(problem)) => {
            let known = options.iter().map(|&option| option as usize).filter(|&option| option < problem.options.len());
            Box::new(known.map(|place| option(problem, place)))
        }
        _ => Box::new(std::iter::empty()),
    }
}

fn line(line: &Segment) -> Phrase {
    let kind = Phrase::noun(if line.step.0 == 0 { "row" } else { "column" });
    phrase!("the {kind} from {cell}", kind, cell = line.start)
}

fn option(problem: &ExactCover, place: usize) -> Phrase {
    let item = |&(item, colour): &(u32, u32)| {
        let name = [&problem.items[item as usize], &problem.colours[colour as usize]].map(String::as_str);
        name[..1 + usize::from(colour > 0)].join(":")
    };
    phrase!(
        "option {number}: {items}",
        number = place + 1,
        items = joined(problem.options[place].iter().map(item), " ")
    )
}
