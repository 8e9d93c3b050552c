//! `place --unique`: the usual optimum, and then a second one or the fact that there is none.

use super::plan_plain;
use super::totals::Placing;
use crate::{Plan, Planned};
use qipan_model::{
    Answer, Cell, Control, Explanation, Number, Options, Place, Result, Solution, Status, Structure, phrase,
};

pub fn plan<'a>(place: &'a Place, options: &'a Options, control: &Control) -> Planned<'a> {
    plan_plain(place, options, control)?;
    Ok(Box::new(Unique { place, options }))
}

struct Unique<'a> {
    place: &'a Place,
    options: &'a Options,
}

impl Unique<'_> {
    /// A matching or a cut tells which cells are in only some optima. Deciding one the other way gives a second.
    fn by_structure(&self, first: &[Cell], structure: &Structure, control: &Control) -> Result<Option<Solution>> {
        let board = &self.place.board;
        let settled = [&structure.forced, &structure.never].map(|list| list.cells().unwrap_or_default());
        let is_settled = |cell: &Cell| settled.iter().any(|cells| cells.binary_search(cell).is_ok());
        let Some(cell) = board.open_cells().find(|cell| !is_settled(cell)) else { return Ok(None) };
        let mut other = Place { unique: false, ..self.place.clone() };
        if first.binary_search(&cell).is_ok() {
            other.board = board.restricted(|open| open != cell);
            board.fixed().keys().try_for_each(|&fixed| other.board.fix(fixed, 0))?;
        } else {
            other.board.fix(cell, 0)?;
        }
        Ok(plan_plain(&other, &Options::default(), control)?.run(&control.inner())?.solution)
    }

    /// A turned or mirrored copy that is as good.
    fn by_symmetry(&self, first: &[Cell]) -> Option<Solution> {
        let Place { board, piece, .. } = self.place;
        let weigh = |cells: &[Cell]| cells.iter().map(|&cell| self.place.weight(cell)).sum::<Number>();
        board.symmetries().filter(|&symmetry| piece.is_kept_by(symmetry)).find_map(|symmetry| {
            let mut image: Vec<Cell> = first.iter().map(|&cell| board.image(cell, symmetry)).collect();
            image.sort_unstable();
            (image != first && weigh(&image) == weigh(first)).then_some(Solution::Cells(image))
        })
    }
}

impl Plan for Unique<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let explanation = plan_plain(self.place, self.options, control)?.explain(control)?;
        Ok(explanation.fact(
            phrase!("Second"),
            phrase!("from the matching's structure if there is one, and otherwise by symmetry or a search"),
        ))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let whole = Options { value_only: false, ..self.options.clone() };
        let structured = Options { forced: true, ..whole.clone() };
        let plan = plan_plain(self.place, &structured, control).or_else(|_| plan_plain(self.place, &whole, control))?;
        let mut answer = plan.run(control)?;
        let first = answer.cells().unwrap_or_default();
        answer.second = match &answer.structure {
            _ if answer.status != Status::Optimal => return Ok(answer),
            Some(structure) => self.by_structure(first, structure, control)?,
            None => match self.by_symmetry(first) {
                None => return Placing::new(self.place)?.solve(Some(answer), control),
                second => second,
            },
        };
        answer.unique = Some(answer.second.is_none());
        answer.structure = answer.structure.filter(|_| self.options.forced);
        Ok(answer)
    }
}
