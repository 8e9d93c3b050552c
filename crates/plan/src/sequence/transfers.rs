//! A strip's counts as transfer matrices, and their generating function.
//!
//! The values of n fall into classes by the strip's period. Within a class, the count is a sum over kinds of
//! renaming, of a product over components, of the paths in a graph.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::Family;
use super::samples::Samples;
use crate::count::{Renaming, renamings};
use qipan_model::{Control, Error, ErrorKind, Result, Total, phrase};
use qipan_solver::fraction::Fraction;
use qipan_solver::transfer::{Direction, Network, PathCounts, PeriodicProgram, Program, Transfer};

/// For a few terms, merging a graph with more arcs than this costs more than it saves.
const MERGED_ARCS: usize = 1 << 22;
const FEW_TERMS: u64 = 60;

pub struct Transfers {
    /// By n less the first sample's, modulo their number.
    classes: Vec<Class>,
    first_sample: u64,
    divisor: BigUint,
    pub states: StateCounts,
}

/// The most states between periods in any one graph.
#[derive(Clone, Copy, Default)]
pub struct StateCounts {
    pub reachable: usize,
    pub merged: usize,
}

struct Class {
    /// The n of its sample, and the least n from which all its graphs serve.
    sample: u64,
    least: u64,
    summands: Vec<(BigUint, Vec<Component>)>,
}

struct Component {
    transfer: Transfer,
    periods_in_sample: usize,
    /// Once a term has been asked for.
    terms: Option<PathCounts>,
}

/// Which part each lane of an even row, and then of an odd row, is in.
struct Parts {
    of_lane: Vec<u32>,
    len: usize,
}

/// A sample's sweep, cut into a head, periods and a tail.
struct CutSample {
    /// Its n.
    sample: u64,
    colours: Option<u8>,
    parts: Parts,
    /// For each part, with the number of periods that the sample has.
    strips: Vec<(PeriodicProgram, usize)>,
}

struct Builder<'a> {
    family: &'a Family<'a>,
    samples: &'a Samples<'a>,
    /// In terms.
    period: u64,
    states: StateCounts,
    control: &'a Control,
}

fn does_not_repeat() -> Error {
    Error::limit(phrase!("the sweep's rows do not repeat"))
}

fn lane(network: &Network, width: usize, variable: usize) -> usize {
    let variable = &network.variables[variable];
    variable.row % 2 * width + variable.lane
}

impl Transfers {
    /// A limit error says why there are none.
    pub fn new(family: &Family, control: &Control) -> Result<Self> {
        let samples = &Samples::new(family.question, &family.subject, &family.rule_tables)?;
        let is_best = matches!(family.subject.total(), Total::Minimum | Total::Maximum);
        if is_best && family.subject.is_up_to_renaming() {
            return Err(Error::limit(phrase!("the best total is not followed through the renamings")));
        }
        let mut builder = Builder { family, samples, period: 0, states: StateCounts::default(), control };
        // Components may take turns by rows, as the colours of a chessboard do.
        let is_split = builder.parts(&samples.network(2 * samples.margin + 2, None, control)?).len > 1;
        let rows = if is_split { samples.period.lcm(&2) } else { samples.period };
        builder.period = rows / samples.length.times;

        let first_sample = samples.first_of_length(2 * samples.margin + rows);
        let palettes = renamings(&family.subject, 1)?;
        let classes = (0..builder.period).map(|class| builder.class(first_sample + class, &palettes, is_split));
        Ok(Self {
            classes: classes.collect::<Result<_>>()?,
            first_sample,
            divisor: palettes.iter().map(|palette| &palette.times).sum(),
            states: builder.states,
        })
    }

    /// The term, or a number with the same residue, unless n is too small. The values of n must ascend.
    pub fn term(&mut self, n: u64, modulus: Option<u64>, control: &Control) -> Result<Option<BigUint>> {
        let period = self.classes.len() as i64;
        let class = &mut self.classes[(n as i64 - self.first_sample as i64).rem_euclid(period) as usize];
        if n < class.least {
            return Ok(None);
        }
        let modulus = modulus.filter(|_| self.divisor == 1u8.into());
        let beyond_sample = (n as i64 - class.sample as i64) / period;
        let mut sum = BigUint::ZERO;
        for (times, components) in &mut class.summands {
            let mut product = times.clone();
            for Component { transfer, periods_in_sample, terms } in components {
                let terms = match terms {
                    Some(terms) => terms,
                    None => terms.insert(PathCounts::new(transfer, modulus, control)?),
                };
                product *= terms.at(transfer, (*periods_in_sample as i64 + beyond_sample) as usize, control)?;
            }
            sum += product;
        }
        Ok(Some(sum / &self.divisor))
    }

    /// In lowest terms, with the family's first term at x^0.
    pub fn generating_function(&self, family: &Family, control: &Control) -> Result<Fraction> {
        let period = self.classes.len() as u64;
        let from = family.question.from;
        let mut whole = Fraction::polynomial(Vec::new());
        for class in &self.classes {
            let first = class.least + from.saturating_sub(class.least).next_multiple_of(period);
            let later = class.generating_function((first as i64 - class.sample as i64) / period as i64, control)?;
            let later = later.scaled(|term| term / BigInt::from(self.divisor.clone()));
            let mut early = vec![BigInt::ZERO; (first - from) as usize];
            for n in (from..first).filter(|n| (first - n).is_multiple_of(period)) {
                early[(n - from) as usize] = family.count_alone(n, None, control)?.into();
            }
            let own = later.spread(early.len(), period as usize).plus(&Fraction::polynomial(early), control)?;
            whole = whole.plus(&own, control)?;
        }
        whole.in_lowest_terms(control)
    }
}

impl Class {
    /// From so many periods beyond its sample, and not yet divided.
    fn generating_function(&self, beyond_sample: i64, control: &Control) -> Result<Fraction> {
        let mut sum = Fraction::polynomial(Vec::new());
        for (times, components) in &self.summands {
            let mut factors = Vec::new();
            for component in components {
                let skipped = (component.periods_in_sample as i64 + beyond_sample) as usize;
                factors.push(component.transfer.generating_function(control)?.without_first(skipped, control)?);
            }
            let product = Fraction::termwise_product(factors, control)?;
            sum = sum.plus(&product.scaled(|term| term * BigInt::from(times.clone())), control)?;
        }
        Ok(sum)
    }
}

impl Builder<'_> {
    /// Sizes add up across components, so a count that reads them is not split.
    fn parts(&self, network: &Network) -> Parts {
        let width = self.samples.width as usize;
        let (of_lane, len) = match self.family.subject.total() {
            Total::Any => network.parts(2 * width, |variable| lane(network, width, variable)),
            _ => (vec![0; 2 * width], 1),
        };
        Parts { of_lane, len }
    }

    /// One for each part, unless a constraint ties two of them.
    fn programs(&self, network: &Network, parts: &Parts) -> Result<Option<Vec<Program>>> {
        let part = |variable| parts.of_lane[lane(network, self.samples.width as usize, variable)] as usize;
        let compile = |networks: Vec<Network>| networks.iter().map(|own| Program::new(own, self.control)).collect();
        network.split(parts.len, part).map(compile).transpose()
    }

    fn class(&mut self, sample: u64, palettes: &[Renaming], is_split: bool) -> Result<Class> {
        let mut class = Class { sample, least: 0, summands: Vec::new() };
        for Renaming { images, times } in palettes {
            let colours = self.family.subject.is_up_to_renaming().then_some(images.len() as u8);
            let cut = self.cut(sample, colours, is_split)?;
            class.least = class.least.max(self.least_that_fits(&cut)?);
            let components = cut.strips.iter().map(|(strip, periods)| self.component(strip, *periods, sample));
            class.summands.push((times.clone(), components.collect::<Result<_>>()?));
        }
        Ok(class)
    }

    fn network(&self, n: u64, colours: Option<u8>) -> Result<Network> {
        self.samples.network(self.samples.length.at(n)?, colours, self.control)
    }

    fn cut(&self, sample: u64, colours: Option<u8>, is_split: bool) -> Result<CutSample> {
        let samples = self.samples;
        let network = self.network(sample, colours)?;
        let whole = Parts { of_lane: vec![0; 2 * samples.width as usize], len: 1 };
        let parts = if is_split && !network.is_void { self.parts(&network) } else { whole };
        let rows_in_period = (self.period * samples.length.times) as usize;
        let mut strips = Vec::new();
        for program in self.programs(&network, &parts)?.ok_or_else(does_not_repeat)? {
            let strip = PeriodicProgram::new(&program, samples.margin as usize, rows_in_period);
            let periods = strip.periods_in(&program).ok_or_else(does_not_repeat)?;
            strips.push((strip, periods));
        }
        Ok(CutSample { sample, colours, parts, strips })
    }

    /// Whether the board for n is swept just as the sample is, with more periods or fewer.
    fn fits(&self, cut: &CutSample, n: u64) -> Result<bool> {
        let Some(programs) = self.programs(&self.network(n, cut.colours)?, &cut.parts)? else { return Ok(false) };
        let beyond_sample = (n as i64 - cut.sample as i64) / self.period as i64;
        Ok(cut.strips.iter().zip(&programs).all(|((strip, periods), program)| {
            strip.periods_in(program).is_some_and(|own| own as i64 == *periods as i64 + beyond_sample)
        }))
    }

    /// The least n of the sample's class from which every board fits.
    fn least_that_fits(&self, cut: &CutSample) -> Result<u64> {
        if !self.fits(cut, cut.sample + self.period)? {
            return Err(does_not_repeat());
        }
        let mut least = cut.sample;
        let shortest = self.samples.first_of_length(1).max(self.family.question.from);
        while least >= shortest + self.period {
            match self.fits(cut, least - self.period) {
                Ok(true) => least -= self.period,
                Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
                _ => break,
            }
        }
        Ok(least)
    }

    fn component(&mut self, strip: &PeriodicProgram, periods_in_sample: usize, sample: u64) -> Result<Component> {
        let Self { family, control, .. } = *self;
        let total = family.subject.total();
        let mut transfer = strip.transfer(control)?;
        let unmerged = transfer.states();
        let is_brief = !family.wants_recurrence() && family.question.terms <= FEW_TERMS;
        if !(is_brief && total == Total::Any && transfer.arcs() > MERGED_ARCS) {
            transfer = transfer.merged(control)?;
        }
        let selected = match total {
            Total::Any | Total::BySize => None,
            Total::Minimum => Some(transfer.of_best_size(Direction::Least, control)?),
            Total::Maximum => Some(transfer.of_best_size(Direction::Greatest, control)?),
            Total::Exactly(size) => {
                let (first, rate) = self.sizes(size, sample, periods_in_sample)?;
                Some(transfer.of_size(first, rate, control)?)
            }
        };
        let unmerged = unmerged.max(selected.as_ref().map_or(0, Transfer::states));
        let transfer = selected.map_or(Ok(transfer), |selected| selected.merged(control))?;
        self.states.reachable = self.states.reachable.max(unmerged);
        self.states.merged = self.states.merged.max(transfer.states());
        Ok(Component { transfer, periods_in_sample, terms: None })
    }

    /// The size that is wanted with no period, and what each period adds to it.
    fn sizes(&self, constant: i64, sample: u64, periods_in_sample: usize) -> Result<(i64, i64)> {
        let question = self.family.question;
        let growing = if self.family.subject.colourings().is_some() { question.total } else { question.pieces };
        let Some(side) = growing else { return Ok((constant, 0)) };
        let rate = i128::from(side.times) * i128::from(self.period);
        let first = side.at::<i128>(sample)? - rate * periods_in_sample as i128;
        let both = i64::try_from(first).ok().zip(i32::try_from(rate).ok());
        both.map(|(first, rate)| (first, rate.into())).ok_or_else(|| Error::limit(phrase!("the sizes are too large")))
    }
}
