//! Tallies in two colours as an *energy*: a constant, a term for each cell, and a term for some pairs of cells.
//!
//! Each cell has a *spin*, which is -1 for the lower colour and +1 for the higher. Four times the total is
//! `constant + Σ field·spin + Σ coupling·spin·spin`, over the cells that are not given. For a maximum, the tallies are
//! negated, so the least energy is always the best. Invariant: the terms' sizes add up to less than 2^61.
//! Takes time linear in the cells times the pairs that a tally reads.

use std::rc::Rc;

use qipan_model::{Board, Cell, Colour, Control, Position, Result, Scoring, Step, Total, View, Window, phrase};

use crate::emit::Memo;

/// A tally is tabulated only if it reads at most so many cells.
const MAX_SLOTS: usize = 13;
const BYTES_PER_TERM: f64 = 96.0;
const NOT_FREE: u32 = u32::MAX;

pub struct Energy {
    pub constant: i64,
    /// The cells that are not given, patch by patch, and the field of each.
    pub cells: Vec<Cell>,
    pub fields: Vec<i64>,
    /// Two different cells, and a coupling that is not 0.
    pub couplings: Vec<([u32; 2], i64)>,
}

/// One use of a tally, in the spins of its slots.
#[derive(Default)]
struct Terms {
    constant: i64,
    fields: Vec<(usize, i64)>,
    /// Each with its first slot, and the number of the step from there to its second.
    couplings: Vec<(usize, usize, i64)>,
}

struct Builder<'a> {
    colour: &'a Colour,
    /// The steps between two cells that a tally reads, each one way only.
    steps: Vec<Step>,
    constant: i64,
    /// By the board's index, and then by step.
    fields: Vec<i64>,
    couplings: Vec<i64>,
}

fn windows(colour: &Colour) -> Option<Vec<&Window>> {
    let colourings = &colour.colourings;
    let is_plain = colourings.rules.is_empty() && colour.each.is_empty() && !colourings.up_to_renaming;
    let windows = colourings.tallies.iter().map(|tally| match &tally.0 {
        Scoring::Window(window) if window.steps.len() <= MAX_SLOTS => Some(window),
        _ => None,
    });
    let applies = is_plain && colour.seeks_best() && colourings.range().len() == 2;
    windows.collect::<Option<_>>().filter(|_| applies)
}

/// The step between two slots, and whether it goes forwards in reading order.
fn between(window: &Window, [from, to]: [usize; 2]) -> (Step, bool) {
    let step = Step(window.steps[to].0 - window.steps[from].0, window.steps[to].1 - window.steps[from].1);
    if (step.0, step.1) > (0, 0) { (step, true) } else { (Step(-step.0, -step.1), false) }
}

impl Energy {
    /// `None` unless the question has only tallies, in two colours, that are sums of terms on one or two cells.
    pub fn new(colour: &Colour, control: &Control) -> Result<Option<Self>> {
        let Some(windows) = windows(colour) else { return Ok(None) };
        let cells = colour.board.checked_len()?;
        control.reserve(BYTES_PER_TERM * cells as f64, phrase!("the cut's graph"))?;
        let mut builder =
            Builder { colour, steps: Vec::new(), constant: 0, fields: vec![0; cells], couplings: Vec::new() };
        // A use has under 2^10 terms, each at most 2^4 times its largest value.
        let largest_value = (1 << 47) / (cells * windows.len()).max(1) as i64;
        for window in windows {
            if !builder.add(window, largest_value, control)? {
                return Ok(None);
            }
        }
        Ok(Some(builder.without_givens()))
    }
}

impl Builder<'_> {
    /// False if some use of the tally is not made of such terms.
    fn add(&mut self, window: &Window, largest_value: i64, control: &Control) -> Result<bool> {
        let board = &self.colour.board;
        let memo: Memo<u64, Option<Rc<Terms>>> = Memo::default();
        // Most cells are like the one before.
        let mut last: Option<(u64, Rc<Terms>)> = None;
        let mut places = vec![0; window.steps.len()];
        for (number, cell) in board.open_cells().enumerate() {
            control.check_at(number)?;
            let mut open = 0;
            for (slot, (&step, place)) in window.steps.iter().zip(&mut places).enumerate() {
                if let Some(other) = board.open_step(cell, step) {
                    *place = board.index(other);
                    open |= 1 << slot;
                }
            }
            if window.is_block && open + 1 != 1 << places.len() {
                continue;
            } else if let Some((_, terms)) = last.as_ref().filter(|(known, _)| *known == open) {
                self.add_terms(terms, &places);
                continue;
            }
            let at = Position::coordinates(board, cell, self.colour.colourings.colours, 0);
            let (terms, read) = memo.get(open, at, |position| {
                let view = View {
                    steps: window.steps.clone(),
                    colours: vec![View::NO_CELL; places.len()],
                    state: 0,
                    position,
                };
                Ok(self.terms(window, view, open, largest_value, control)?.map(Rc::new))
            })?;
            let Some(terms) = terms else { return Ok(false) };
            self.add_terms(&terms, &places);
            last = (read == 0).then_some((open, terms));
        }
        Ok(true)
    }

    #[inline]
    fn add_terms(&mut self, terms: &Terms, places: &[usize]) {
        self.constant += terms.constant;
        for &(slot, field) in &terms.fields {
            self.fields[places[slot]] += field;
        }
        for &(first, step, coupling) in &terms.couplings {
            self.couplings[step * self.fields.len() + places[first]] += coupling;
        }
    }

    /// By Möbius inversion: the coefficient of each set of slots, in the product of their colours' bits.
    fn terms(
        &mut self,
        window: &Window,
        mut view: View,
        open: u64,
        largest_value: i64,
        control: &Control,
    ) -> Result<Option<Terms>> {
        let colourings = &self.colour.colourings;
        let slots: Vec<usize> = (0..window.steps.len()).filter(|slot| open >> slot & 1 == 1).collect();
        let mut coefficients = Vec::new();
        for set in 0..1usize << slots.len() {
            for (bit, &slot) in slots.iter().enumerate() {
                view.colours[slot] = colourings.range().start as i16 + (set >> bit & 1) as i16;
            }
            match window.whole.formula.value(&view)? {
                value if value.unsigned_abs() > largest_value as u64 => return Ok(None),
                value => coefficients.push(if colourings.total == Total::Maximum { -value } else { value }),
            }
        }
        for bit in 0..slots.len() {
            for set in (0..coefficients.len()).filter(|set| set >> bit & 1 == 1) {
                coefficients[set] -= coefficients[set ^ 1 << bit];
            }
        }
        // A colour's bit is (1 + spin) / 2.
        let mut terms = Terms::default();
        let mut fields = vec![0; window.steps.len()];
        for (set, &coefficient) in coefficients.iter().enumerate().filter(|(_, coefficient)| **coefficient != 0) {
            let members: Vec<usize> =
                (0..slots.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| slots[bit]).collect();
            if let [first, second] = members[..] {
                // A graph has no step from one neighbour to another.
                if first != 0 && self.colour.board.network().is_some() {
                    return Ok(None);
                }
                let (step, is_forwards) = between(window, [first, second]);
                let earlier = if is_forwards { first } else { second };
                terms.couplings.push((earlier, self.number_of(step, control)?, coefficient));
            } else if members.len() > 2 {
                return Ok(None);
            }
            let share = coefficient * (4 >> members.len());
            terms.constant += share;
            members.iter().for_each(|&slot| fields[slot] += share);
        }
        terms.fields = fields.into_iter().enumerate().filter(|&(_, field)| field != 0).collect();
        Ok(Some(terms))
    }

    fn number_of(&mut self, step: Step, control: &Control) -> Result<usize> {
        if !self.steps.contains(&step) {
            self.steps.push(step);
            control
                .reserve(BYTES_PER_TERM * (self.steps.len() * self.fields.len()) as f64, phrase!("the cut's graph"))?;
            self.couplings.resize(self.steps.len() * self.fields.len(), 0);
        }
        Ok(self.steps.iter().position(|&known| known == step).unwrap_or_default())
    }

    /// A pair with a given cell is a term on the other.
    fn without_givens(mut self) -> Energy {
        let board: &Board = &self.colour.board;
        let lower = self.colour.colourings.range().start;
        let mut spins = vec![0i8; board.len()];
        for (&cell, &colour) in board.fixed() {
            spins[board.index(cell)] = if u32::from(colour) == lower { -1 } else { 1 };
        }
        let open = board.open_cells_in_patches();
        let cells: Vec<Cell> = open.iter().copied().filter(|&cell| spins[board.index(cell)] == 0).collect();
        let mut numbers = vec![NOT_FREE; board.len()];
        for (&cell, number) in cells.iter().zip(0..) {
            numbers[board.index(cell)] = number;
        }
        let mut couplings = Vec::with_capacity(cells.len() * self.steps.len());
        for cell in open {
            let own = board.index(cell);
            for (&step, of_step) in self.steps.iter().zip(self.couplings.chunks(board.len())) {
                let coupling = of_step[own];
                let Some(other) = board.step(cell, step).filter(|_| coupling != 0) else { continue };
                match board.index(other) {
                    // Round a narrow board, a cell may meet itself.
                    other if other == own => self.constant += coupling,
                    other if spins[own] != 0 => self.fields[other] += coupling * i64::from(spins[own]),
                    other if spins[other] != 0 => self.fields[own] += coupling * i64::from(spins[other]),
                    other => couplings.push(([numbers[own], numbers[other]], coupling)),
                }
            }
        }
        let given: i64 = self.fields.iter().zip(&spins).map(|(field, &spin)| field * i64::from(spin)).sum();
        let fields = cells.iter().map(|&cell| self.fields[board.index(cell)]).collect();
        Energy { constant: self.constant + given, cells, fields, couplings }
    }
}
