//! A count on full boards of one width, as one sweep that passes every length. Sequences and long counts both use it.
//!
//! The values of n fall into classes by the strip's period. Within a class, the count is a sum over kinds of
//! renaming, of a product over components, each of which is a [`Strip`].

mod reach;
mod samples;

use num_bigint::BigUint;
use num_integer::Integer;
use qipan_model::{Control, Error, ErrorKind, Recipe, Result, Total, phrase};
use qipan_solver::frontier::Profile;
use qipan_solver::frontier::sparse::{Strip, Sweep};
use qipan_solver::system::System;

pub use reach::{margin_for, reach, transposed};
pub use samples::{Boards, Samples};

use crate::count::{Renaming, renamings};

/// Up to this frontier, the cells' values make few states.
const NARROW_BITS: f64 = 12.0;

/// What will be done with the strips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Each length is swept in turn.
    Sweeps,
    /// Their states are listed as transfer graphs.
    Graphs,
}

pub struct Strips {
    /// By n less the first sample's, modulo their number.
    pub classes: Vec<Class>,
    pub divisor: BigUint,
    /// Whether states hold what each rule still needs, and not the cells' values.
    pub holds_residuals: bool,
    /// The widest frontier of the cells' values.
    pub value_bits: f64,
}

pub struct Class {
    /// The n of its sample, and the least n from which all its strips serve.
    pub sample: u64,
    pub least: u64,
    /// How often each kind of renaming occurs, and its components.
    pub summands: Vec<(BigUint, Vec<Strip>)>,
}

/// Which component each lane of an even row, and then of an odd row, is in.
struct Lanes {
    component_of: Vec<u32>,
    components: usize,
}

struct Builder<'a> {
    samples: &'a Samples<'a>,
    /// In terms.
    period: u64,
    is_split: bool,
    holds_residuals: bool,
    /// No smaller n is asked for.
    from: u64,
    control: &'a Control,
}

fn does_not_repeat() -> Error {
    Error::limit(phrase!("the sweep's rows do not repeat"))
}

impl Strips {
    /// For the values of n from `from` on. A limit error says why there are none.
    pub fn new(samples: &Samples, purpose: Purpose, from: u64, control: &Control) -> Result<Self> {
        let Boards { subject, length, .. } = samples.boards;
        // A graph follows the sizes, which add up across components.
        let may_split = purpose == Purpose::Sweeps || subject.total() == Total::Any;
        let trial = samples.system(2 * samples.margin + 2, None, control)?;
        let components = Lanes::new(samples, &trial, may_split).split(samples, &trial)?;
        let is_split = components.len() > 1;
        // Components may take turns by rows, as the colours of a chessboard do.
        let rows = if is_split { samples.period.lcm(&2) } else { samples.period };

        let has_scores = subject.colourings().is_some_and(|colourings| colourings.scores().next().is_some());
        let bits = |own: &System| if own.len() > 0 { Profile::as_ordered(own).bits } else { 0.0 };
        let value_bits = components.iter().map(bits).fold(0.0, f64::max);
        let is_wide = value_bits > NARROW_BITS;
        let has_states = !(trial.diagrams.is_empty() && trial.tests.is_empty());
        let holds_residuals = has_states || (is_wide && (has_scores || purpose == Purpose::Graphs));

        let builder = Builder { samples, period: rows / length.times, is_split, holds_residuals, from, control };
        let first_sample = samples.first_of_length(2 * samples.margin + rows);
        let palettes = renamings(subject, 1)?;
        let classes = (0..builder.period).map(|class| builder.class(first_sample + class, &palettes));
        Ok(Self {
            classes: classes.collect::<Result<_>>()?,
            divisor: palettes.iter().map(|palette| &palette.times).sum(),
            holds_residuals,
            value_bits,
        })
    }

    /// The number of n's class, and the periods by which n is past its sample, unless n is too small.
    pub fn locate(&self, n: u64) -> Option<(usize, i128)> {
        let beyond_first = i128::from(n) - i128::from(self.classes[0].sample);
        let (periods, class) = beyond_first.div_mod_floor(&(self.classes.len() as i128));
        (n >= self.classes[class as usize].least).then_some((class as usize, periods))
    }

    /// The widest frontier.
    pub fn bits(&self) -> u32 {
        self.classes.iter().flat_map(Class::strips).map(|strip| strip.bits).max().unwrap_or(0)
    }
}

impl Class {
    pub fn strips(&self) -> impl Iterator<Item = &Strip> {
        self.summands.iter().flat_map(|(_, components)| components)
    }

    /// The terms of its sum, not yet divided, where the strips in turn are the parts.
    pub fn terms(&self) -> Vec<Recipe> {
        let mut parts = (0..).map(Recipe::Part);
        let product = |(times, components): &(BigUint, Vec<Strip>)| {
            let times = Recipe::Constant(times.to_string());
            Recipe::Product([times].into_iter().chain(parts.by_ref().take(components.len())).collect())
        };
        self.summands.iter().map(product).collect()
    }
}

impl Lanes {
    /// The split is by lane and by the row's parity, so that it is the same at every length.
    fn new(samples: &Samples, system: &System, may_split: bool) -> Self {
        let lanes = 2 * samples.boards.width as usize;
        let (component_of, components) = match may_split && !system.is_void() {
            true => system.components(lanes, |variable| samples.lane(system, variable)),
            false => (vec![0; lanes], 1),
        };
        Self { component_of, components }
    }

    /// A limit error if a constraint ties two components.
    fn split(&self, samples: &Samples, system: &System) -> Result<Vec<System>> {
        if system.is_void() {
            return Ok(vec![system.clone(); self.components]);
        }
        let component = |variable: u32| self.component_of[samples.lane(system, variable) as usize];
        let mut are_apart = true;
        system.for_each_tie(|scope| are_apart &= scope.iter().all(|&own| component(own) == component(scope[0])));
        let component_of: Vec<u32> = (0..system.len() as u32).map(component).collect();
        are_apart.then(|| system.partitioned(self.components, &component_of)).ok_or_else(does_not_repeat)
    }
}

impl Builder<'_> {
    fn system(&self, n: u64, colours: Option<u8>) -> Result<System> {
        self.samples.system(self.samples.boards.length.at(n)?, colours, self.control)
    }

    /// One for each component.
    fn sweeps(&self, system: &System, lanes: &Lanes) -> Result<Vec<Sweep>> {
        let known = &mut self.samples.rule_tables.diagrams.borrow_mut();
        let compile = |component: &System| match self.holds_residuals {
            true => Sweep::of_residuals(component, Total::Any, known, self.control),
            false => Sweep::new(component, self.control),
        };
        lanes.split(self.samples, system)?.iter().map(compile).collect()
    }

    fn class(&self, sample: u64, palettes: &[Renaming]) -> Result<Class> {
        let mut class = Class { sample, least: 0, summands: Vec::new() };
        for Renaming { images, times } in palettes {
            let colours = self.samples.boards.subject.is_up_to_renaming().then_some(images.len() as u8);
            let system = self.system(sample, colours)?;
            let lanes = Lanes::new(self.samples, &system, self.is_split);
            let sweeps_at = |n: u64| self.sweeps(&self.system(n, colours)?, &lanes);
            let pairs = self.sweeps(&system, &lanes)?.into_iter().zip(sweeps_at(sample + self.period)?);
            let strips: Option<Vec<Strip>> = pairs.map(|(own, longer)| Strip::new(&own, &longer)).collect();
            let strips = strips.ok_or_else(does_not_repeat)?;
            class.least = class.least.max(self.least_that_fits(&strips, sample, sweeps_at)?);
            class.summands.push((times.clone(), strips));
        }
        Ok(class)
    }

    /// The least n of the sample's class from which every board is swept as the sample is, with fewer periods or more.
    fn least_that_fits(
        &self,
        strips: &[Strip],
        sample: u64,
        sweeps_at: impl Fn(u64) -> Result<Vec<Sweep>>,
    ) -> Result<u64> {
        let fits = |periods: i128| {
            let sweeps = sweeps_at((i128::from(sample) + periods * i128::from(self.period)) as u64)?;
            Ok::<_, Error>(strips.iter().zip(&sweeps).all(|(strip, sweep)| strip.fits(sweep, periods)))
        };
        if !fits(2)? {
            return Err(does_not_repeat());
        }
        let shortest = self.samples.first_of_length(1).max(self.from);
        let mut fewer = 0;
        while sample >= shortest.saturating_add((fewer + 1) * self.period) {
            match fits(-i128::from(fewer + 1)) {
                Ok(true) => fewer += 1,
                Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
                _ => break,
            }
        }
        Ok(sample - fewer * self.period)
    }
}
