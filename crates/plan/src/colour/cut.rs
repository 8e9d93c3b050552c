//! A best colouring as a minimum cut.
//!
//! If every pair would rather be alike, the cells of one colour are one side of a cut. Pairs that would rather differ are
//! made so by flipping the colours of some cells, as on one side of a chessboard, if that can be done for all at once.

use qipan_graph::flow::{Cut, Edge, minimum_cut};
use qipan_model::{
    Answer, Colour, Control, Explanation, Groups, Number, Options, Proof, Result, Solution, Structure, Total, counted,
    phrase,
};

use super::energy::Energy;
use crate::Plan;

pub struct BestColouring<'a> {
    colour: &'a Colour,
    options: &'a Options,
    energy: Energy,
    /// For each free cell, -1 if its colours are flipped, and else 1.
    flips: Vec<i8>,
}

/// `None` if the question is no minimum cut.
pub fn plan<'a>(colour: &'a Colour, options: &'a Options, control: &Control) -> Result<Option<BestColouring<'a>>> {
    // Only a sweep draws among all the optima.
    if colour.seed.is_some() {
        return Ok(None);
    }
    let Some(energy) = Energy::new(colour, control)? else { return Ok(None) };
    Ok(flips(&energy).map(|flips| BestColouring { colour, options, energy, flips }))
}

/// Flips that make every coupling negative, by union-find with parity. `None` if there are none.
fn flips(energy: &Energy) -> Option<Vec<i8>> {
    let mut flips = vec![1; energy.cells.len()];
    if energy.couplings.iter().all(|&(_, coupling)| coupling < 0) {
        return Some(flips);
    }
    let mut parents: Vec<u32> = (0..flips.len() as u32).collect();
    let root_of = |mut cell: usize, parents: &mut [u32], flips: &mut [i8]| {
        let mut flip = 1;
        while parents[cell] as usize != cell {
            let parent = parents[cell] as usize;
            flips[cell] *= flips[parent];
            parents[cell] = parents[parent];
            flip *= flips[cell];
            cell = parents[cell] as usize;
        }
        (cell, flip)
    };
    for &(ends, coupling) in &energy.couplings {
        let [(first, own), (second, other)] = ends.map(|end| root_of(end as usize, &mut parents, &mut flips));
        let needed = own * other * -coupling.signum() as i8;
        if first != second {
            parents[first.max(second)] = first.min(second) as u32;
            flips[first.max(second)] = needed;
        } else if needed < 0 {
            return None;
        }
    }
    // A parent comes before its children.
    for cell in 0..flips.len() {
        flips[cell] *= flips[parents[cell] as usize];
    }
    Some(flips)
}

impl BestColouring<'_> {
    /// Paints the givens, and each free cell to which `spin` gives a flipped spin.
    fn painted(&self, spin: impl Fn(usize) -> Option<i8>) -> Solution {
        let lower = self.colour.colourings.range().start as u8;
        let colour = |(number, &cell)| Some((cell, lower + u8::from(spin(number)? * self.flips[number] > 0)));
        let givens = self.colour.board.fixed().iter().map(|(&cell, &colour)| (cell, colour));
        self.colour.board.painted(self.energy.cells.iter().enumerate().filter_map(colour).chain(givens))
    }

    /// What each pair takes from its first cell's field, with the colours as they are.
    fn proof(&self, cut: &Cut) -> Proof {
        let used = self.energy.couplings.iter().zip(&cut.amounts).filter(|(_, amount)| **amount != 0);
        let shift = |(&(ends, _), &amount): (&([u32; 2], i64), &i64)| {
            let [first, second] = ends.map(|end| self.energy.cells[end as usize]);
            (first, second, Number::Integer((amount * i64::from(self.flips[ends[0] as usize])).into()))
        };
        Proof::Cut { flow: used.map(shift).collect() }
    }
}

impl Plan for BestColouring<'_> {
    fn explain(&self, _: &Control) -> Result<Explanation> {
        let model = phrase!("the tallies are terms on cells and on pairs, so a best colouring is a minimum cut");
        let flipped = phrase!(", once some cells have their colours flipped").when(self.flips.contains(&-1));
        let size =
            counted(self.energy.cells.len(), "vertex") + phrase!(", ") + counted(self.energy.couplings.len(), "edge");
        Ok(Explanation::default().fact(phrase!("Model"), model + flipped).fact(phrase!("Size"), size).fact(
            phrase!("Method"),
            phrase!("maximum flow by two growing forests, and by push-relabel where they stall"),
        ))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let Energy { constant, fields, couplings, .. } = &self.energy;
        let balance: Vec<i64> = fields.iter().zip(&self.flips).map(|(field, &flip)| field * i64::from(flip)).collect();
        let edges: Vec<Edge> =
            couplings.iter().map(|&(ends, coupling)| Edge { ends, capacity: coupling.abs() }).collect();
        let all_spins_down =
            constant - balance.iter().sum::<i64>() - edges.iter().map(|edge| edge.capacity).sum::<i64>();
        let cut = minimum_cut(&balance, &edges, control)?;
        // Turning up the sink's side gains twice the demand that no flow can meet.
        let least = (all_spins_down - 2 * cut.unmet) / 4;
        let total = if self.colour.colourings.total == Total::Maximum { -least } else { least };
        let answer = Answer::valued(Number::Integer(total.into()));
        if self.options.value_only && !self.options.forced {
            return Ok(answer);
        }
        let settled = |cell: usize| if cut.near_sink[cell] { Some(1) } else { cut.near_source[cell].then_some(-1) };
        let is_unique = (0..fields.len()).all(|cell| settled(cell).is_some());
        let structure = || Structure { forced: self.painted(settled), never: Solution::Colours(Groups::default()) };
        Ok(Answer {
            solution: Some(self.painted(|cell| settled(cell).or(Some(-1)))),
            proof: Some(self.proof(&cut)),
            unique: Some(is_unique),
            second: (!is_unique).then(|| self.painted(|cell| settled(cell).or(Some(1)))),
            structure: self.options.forced.then(structure),
            ..answer
        })
    }
}
