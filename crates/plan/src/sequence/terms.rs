//! A family's terms in order, each by the best means that serves it.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::samples::strip_shape;
use super::transfers::Transfers;
use super::{Family, Strips};
use crate::count;
use qipan_model::{Control, Error, ErrorKind, Recipe, Result};
use qipan_solver::frontier::sparse::Run;
use qipan_solver::recipe;

/// Strips are not swept for a sequence that starts further out than this.
const MAX_SWEPT: u64 = 1 << 20;

pub struct Terms<'a> {
    pub family: &'a Family<'a>,
    pub control: &'a Control,
    modulus: Option<u64>,
    /// One for each component of the family's strips, once the boards are long enough.
    runs: Vec<Run<'a>>,
    /// Once they have been tried.
    transfers: Option<Result<Transfers>>,
}

impl<'a> Terms<'a> {
    pub fn new(family: &'a Family<'a>, modulus: Option<u64>, control: &'a Control) -> Self {
        Self { family, control, modulus, runs: Vec::new(), transfers: None }
    }

    /// A limit error says why there are none.
    pub fn transfers(&mut self) -> Result<&mut Transfers> {
        let transfers = self.transfers.get_or_insert_with(|| Transfers::new(self.family, self.control));
        transfers.as_mut().map_err(|error| Error::clone(error))
    }

    /// The term, or a number with the same residue.
    pub fn at(&mut self, n: u64) -> Result<BigUint> {
        self.family.divided(self.count(n)?, n)
    }

    fn count(&mut self, n: u64) -> Result<BigUint> {
        let Self { family, modulus, control, .. } = *self;
        let Ok((length, width, _)) = strip_shape(family.question) else {
            return family.count_alone(n, modulus, control);
        };
        let is_near = length.at::<u64>(family.question.from)? <= MAX_SWEPT;
        let are_needed_anyway = family.wants_recurrence() || length.at::<u64>(family.last())? > width;
        let length: u64 = length.at(n)?;
        // A board that is much wider than long is quickly swept the other way.
        if is_near && are_needed_anyway && 2 * length > width && family.prefers_transfers() {
            match self.transfers().and_then(|transfers| transfers.term(n, modulus, control)) {
                Ok(Some(term)) => return Ok(term),
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::Limit => self.transfers = Some(Err(error)),
                Err(error) => return Err(error),
            }
        }
        match &family.strips {
            Some(strips) if is_near && length >= strips.shortest => self.by_sweep(strips, length),
            _ => family.count_alone(n, modulus, control),
        }
    }

    fn by_sweep(&mut self, strips: &'a Strips, length: u64) -> Result<BigUint> {
        if self.runs.is_empty() {
            let modulus = self.modulus.filter(|_| strips.divisor == 1u8.into());
            let components = strips.terms.iter().flat_map(|term| &term.1);
            self.runs =
                components.map(|strip| strip.run(strips.measure, modulus, self.control)).collect::<Result<_>>()?;
        }
        let mut tallies = BTreeMap::new();
        for (part, run) in self.runs.iter_mut().enumerate() {
            tallies.insert(part, run.count((length - strips.shortest) as usize)?);
        }
        let mut parts = (0..).map(Recipe::Part);
        let mut products = Vec::new();
        for (times, components) in &strips.terms {
            let factors = parts.by_ref().take(components.len()).chain([Recipe::Constant(times.to_string())]);
            products.push(Recipe::Product(factors.collect()));
        }
        let average = Recipe::Quotient(Box::new(Recipe::Sum(products)), strips.divisor.to_string());
        let whole = count::select(average, self.family.subject.sizes());
        let whole = self.modulus.into_iter().fold(whole, |whole, modulus| Recipe::Modulo(Box::new(whole), modulus));
        Ok(recipe::answer(&whole, &tallies)?.count.unwrap_or_default())
    }
}
