//! The proof of a best colouring in two colours.
//!
//! Give each cell a spin: -1 for the lower colour, and +1 for the higher. Four times the total, negated for a maximum,
//! must be a constant, plus a field times each spin, plus a coupling times the spins of each pair. For any amount t no
//! larger than a coupling J in size, J·a·b ≥ -|J| - t·(a + sign(J)·b). The proof gives such amounts. They leave each cell
//! a changed field, and no spin makes that worth less than minus its size.

use std::collections::HashMap;

use crate::geometry::open_step;
use crate::{Check, require};
use qipan_model::{Cell, Colour, Number, Position, Scoring, Total, View, Window, phrase};

const MAX_SLOTS: usize = 16;

/// For each set of a tally's open slots, a bit for each, four times its coefficient in their spins. None is 0.
type Spectrum = Vec<(usize, i128)>;

#[derive(Default)]
struct Energy {
    constant: i128,
    /// By the board's index. A given cell has a spin, and any other has 0.
    fields: Vec<i128>,
    spins: Vec<i128>,
    couplings: HashMap<[usize; 2], i128>,
}

/// The total that no colouring beats.
pub fn limit(colour: &Colour, flow: &[(Cell, Cell, Number)]) -> Check<Number> {
    let board = &colour.board;
    let mut energy = Energy::of(colour)?;
    let mut bound = energy.constant - energy.couplings.values().map(|coupling| coupling.abs()).sum::<i128>();
    let mut used: HashMap<[usize; 2], i128> = HashMap::new();
    for &(first, second, amount) in flow {
        require!(
            board.is_open(first) && board.is_open(second),
            phrase!("the proof uses {first} and {second}, which are not both open", first, second)
        );
        let amount = amount.as_integer().ok_or(phrase!("the proof's amounts must be integers"))?;
        let [own, other] = [first, second].map(|cell| board.index(cell));
        let pair = [own.min(other), own.max(other)];
        let coupling = energy.couplings.get(&pair).copied().unwrap_or(0);
        let used = used.entry(pair).or_default();
        *used = used.saturating_add(amount.saturating_abs());
        require!(
            *used <= coupling.abs(),
            phrase!("the proof moves more between {first} and {second} than their tallies allow", first, second)
        );
        energy.fields[own] -= amount;
        energy.fields[other] -= amount * coupling.signum();
    }
    bound -= energy.fields.iter().map(|field| field.abs()).sum::<i128>();
    // The total is a whole number, so the bound rounds up.
    let least = -(-bound).div_euclid(4);
    Ok(Number::Integer(if colour.colourings.total == Total::Maximum { -least } else { least }))
}

impl Energy {
    fn of(colour: &Colour) -> Check<Self> {
        let Colour { board, colourings, .. } = colour;
        require!(
            colour.seeks_best() && colourings.range().len() == 2,
            phrase!("a cut proves only a best total in two colours")
        );
        let mut energy = Self { fields: vec![0; board.len()], spins: vec![0; board.len()], ..Self::default() };
        for (&cell, &given) in board.fixed() {
            energy.spins[board.index(cell)] = if given == colourings.range().start as u8 { -1 } else { 1 };
        }
        for tally in &colourings.tallies {
            let Scoring::Window(window) = &tally.0 else {
                return Err(phrase!("a cut proves nothing of a tally along lines"));
            };
            let mut known: HashMap<Vec<bool>, Spectrum> = HashMap::new();
            for cell in board.open_cells() {
                let seen: Vec<Option<Cell>> = window.steps.iter().map(|&by| open_step(board, cell, by)).collect();
                let is_open: Vec<bool> = seen.iter().map(Option::is_some).collect();
                if window.is_block && is_open.contains(&false) {
                    continue;
                }
                let places: Vec<usize> = seen.iter().flatten().map(|&other| board.index(other)).collect();
                if let Some(spectrum) = known.get(&is_open) {
                    energy.add(spectrum, &places);
                    continue;
                }
                let (spectrum, reads_position) = spectrum(colour, window, cell, &is_open)?;
                energy.add(&spectrum, &places);
                if !reads_position {
                    known.insert(is_open, spectrum);
                }
            }
        }
        Ok(energy)
    }

    fn add(&mut self, spectrum: &Spectrum, places: &[usize]) {
        for &(set, coefficient) in spectrum {
            let members = || (0..places.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| places[bit]);
            let given: i128 = members().map(|place| self.spins[place]).filter(|&spin| spin != 0).product();
            let mut free = members().filter(|&place| self.spins[place] == 0);
            match (free.next(), free.next()) {
                (Some(own), Some(other)) if own != other => {
                    *self.couplings.entry([own.min(other), own.max(other)]).or_default() += coefficient;
                }
                (Some(own), None) => self.fields[own] += coefficient * given,
                _ => self.constant += coefficient * given,
            }
        }
    }
}

/// By the Walsh transform of the tally's values at one cell. Also whether those depend on the cell's position.
fn spectrum(colour: &Colour, window: &Window, cell: Cell, is_open: &[bool]) -> Check<(Spectrum, bool)> {
    let slots: Vec<usize> = (0..is_open.len()).filter(|&slot| is_open[slot]).collect();
    require!(
        slots.len() <= MAX_SLOTS,
        phrase!("a cut proves nothing of a tally on more than {most} cells", most = MAX_SLOTS)
    );
    let position = Position::new(Position::coordinates(&colour.board, cell, colour.colourings.colours, 0));
    let mut view =
        View { steps: window.steps.clone(), colours: vec![View::NO_CELL; is_open.len()], state: 0, position };
    let sign = if colour.colourings.total == Total::Maximum { -1 } else { 1 };
    let mut sums = Vec::new();
    for higher in 0..1usize << slots.len() {
        for (bit, &slot) in slots.iter().enumerate() {
            view.colours[slot] = colour.colourings.range().start as i16 + (higher >> bit & 1) as i16;
        }
        sums.push(4 * sign * i128::from(window.whole.formula.value(&view)?));
    }
    for bit in (0..slots.len()).map(|bit| 1 << bit) {
        for lower in (0..sums.len()).filter(|set| set & bit == 0) {
            (sums[lower], sums[lower | bit]) = (sums[lower | bit] + sums[lower], sums[lower | bit] - sums[lower]);
        }
    }
    // With terms on two cells at most, these divide exactly.
    let spectrum: Spectrum =
        sums.iter().enumerate().filter(|(_, sum)| **sum != 0).map(|(set, sum)| (set, sum >> slots.len())).collect();
    require!(
        spectrum.iter().all(|(set, _)| set.count_ones() <= 2),
        phrase!("the tally at {cell} is no sum of terms on pairs of cells", cell)
    );
    Ok((spectrum, view.position.read() != 0))
}
