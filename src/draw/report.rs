//! The whole text of an answer.

use super::letters::Letters;
use super::scene::Scene;
use super::{Style, headline, input, listing, proof, recurrence, terminal};
use crate::model::{Answer, Board, Number, Question, Solution};

/// The most pairs, paths or options that are written out one to a line.
const MAX_LINES: usize = 200;
const MAX_CELLS: usize = (terminal::MAX_ROWS * terminal::MAX_COLUMNS) as usize;

/// The answer, the board drawn if it fits a screen, and the proof. Positions count from 1.
pub fn answer(question: &Question, answer: &Answer, style: Style) -> String {
    let mut head = vec![headline(Some(question), answer)];
    head.extend(input::lines(question));
    let mut body = match (
        Scene::of_answer(question, answer, MAX_CELLS).filter(|scene| terminal::fits(scene.board)),
        &answer.solution,
    ) {
        (_, None) => String::new(),
        (Some(scene), _) => drawings(question, answer, &scene, style),
        (None, Some(_)) if question.board().is_some() => {
            "The board is too large to draw here; --svg draws it, and --json lists everything.\n".into()
        }
        (None, Some(found)) => written_out(question, found, MAX_LINES),
    };
    let sizes = answer.by_size.iter().flatten().enumerate().map(|(size, count)| format!("{size} {count}\n"));
    body.extend(sizes.chain(answer.terms.iter().flatten().map(|(n, term)| format!("{n} {term}\n"))));

    let mut notes: Vec<String> = answer.reason.iter().map(|reason| format!("No full tiling: {reason}.")).collect();
    notes.push(proof(question, answer));
    if matches!(answer.value, Some(Number::Float(_))) {
        notes.push(format!(
            "The input has floats, so all this holds to a relative tolerance of {:e}.",
            Number::TOLERANCE
        ));
    }
    if let Some(structure) = &answer.structure {
        notes.push(format!("In every optimum: {}.", listing(parts(question, &structure.forced))));
        notes.push(format!("In none: {}.", listing(parts(question, &structure.never))));
    }
    notes.extend(
        answer
            .unique
            .map(|unique| if unique { "This solution is unique." } else { "This solution is not unique." }.into()),
    );
    notes.extend(answer.recurrence.as_ref().map(recurrence));
    let paragraph =
        |lines: Vec<String>| lines.iter().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect();
    [paragraph(head), body, paragraph(notes)].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn drawings(question: &Question, answer: &Answer, scene: &Scene, style: Style) -> String {
    let second = answer.second.as_ref().and_then(|second| Scene::of_solution(question, Some(second), MAX_CELLS));
    let mut letters = Letters::new(&scene.shape_names);
    let mut panels = vec![scene.solution_panel("Solution", &mut letters)];
    panels.extend(scene.proof_panel());
    panels.extend(scene.forced_panel());
    panels.extend(second.as_ref().map(|second| second.solution_panel("Another", &mut letters)));
    panels.extend(scene.regions_panel());
    let scenes: Vec<&Scene> = [scene].into_iter().chain(&second).collect();
    terminal::render(&panels, style) + &letters.key_line(&scenes)
}

/// One solution on its own: the board drawn, whatever its size, or else its parts one to a line.
pub fn solution(question: &Question, solution: &Solution, style: Style) -> String {
    match Scene::of_solution(question, Some(solution), Board::MAX_CELLS as usize) {
        Some(scene) => {
            let mut letters = Letters::new(&scene.shape_names);
            terminal::render(&[scene.solution_panel("", &mut letters)], style) + &letters.key_line(&[&scene])
        }
        None => written_out(question, solution, usize::MAX),
    }
}

fn written_out(question: &Question, solution: &Solution, most: usize) -> String {
    let more = (solution.len() > most).then(|| format!("and {} more; --json lists them all", solution.len() - most));
    parts(question, solution).take(most).chain(more).map(|part| part + "\n").collect()
}

fn parts<'a>(question: &'a Question, solution: &'a Solution) -> Box<dyn Iterator<Item = String> + 'a> {
    fn joined<T: ToString>(items: &[T], joint: &str) -> String {
        items.iter().map(T::to_string).collect::<Vec<_>>().join(joint)
    }
    match (solution, question) {
        (Solution::Cells(cells), _) => Box::new(cells.iter().map(ToString::to_string)),
        (Solution::Tiles(tiles), _) => Box::new(tiles.iter().map(|tile| joined(tile, ""))),
        (Solution::Lines(lines), _) => Box::new(
            lines
                .iter()
                .map(|line| format!("the {} from {}", if line.step.0 == 0 { "row" } else { "column" }, line.start)),
        ),
        (Solution::Pairs(pairs), _) => Box::new(pairs.iter().map(|(from, to)| format!("{from} -> {to}"))),
        (Solution::Vertices(vertices), _) => Box::new(vertices.iter().map(ToString::to_string)),
        (Solution::Paths(paths), _) => Box::new(paths.iter().map(|path| joined(path, " -> "))),
        (Solution::Options(options), Question::ExactCover(problem)) => {
            let item = |&(item, colour): &(u32, u32)| {
                let name = [&problem.items[item as usize], &problem.colours[colour as usize]].map(String::as_str);
                crate::model::Name::Text(name[..1 + usize::from(colour > 0)].join(":").into())
            };
            let known = options.iter().map(|&option| option as usize).filter(|&option| option < problem.options.len());
            Box::new(known.map(move |option| {
                format!(
                    "option {}: {}",
                    option + 1,
                    joined(&problem.options[option].iter().map(item).collect::<Vec<_>>(), " ")
                )
            }))
        }
        _ => Box::new(std::iter::empty()),
    }
}
