//! Putting the parts of a count together.
//!
//! Invariant: under a modulus every tally is reduced. Products are by the schoolbook method. Checked through the
//! counts, against plain enumeration.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use qipan_core::{Answer, Error, Recipe, Resource, Result, Status, Tally, phrase};

/// The longest exact count, in bits. Printing one in decimal takes some seconds.
pub const MAX_BITS: f64 = (1u64 << 23) as f64;

pub fn check_bits(bits: f64) -> Result<()> {
    if bits > MAX_BITS {
        let digits = bits * std::f64::consts::LOG10_2;
        return Err(Error::limit(phrase!(
            "the count has about {digits} digits, and the limit is 2.5e6; use --mod",
            digits = format!("{digits:.1e}")
        ))
        .past(Resource::CountBits, bits, MAX_BITS));
    }
    Ok(())
}

/// The primes below `limit`, largest first, until their product passes 2^`bits`.
pub fn primes(limit: u64, bits: f64) -> Vec<u64> {
    let mut found = 0.0;
    let is_needed = |&prime: &u64| {
        let needed = found <= bits;
        found += f64::from(prime.ilog2()) + 0.99 * (prime as f64 / (1u64 << prime.ilog2()) as f64).log2();
        needed
    };
    primes_below(limit).take_while(is_needed).collect()
}

pub fn primes_below(limit: u64) -> impl Iterator<Item = u64> {
    (2..limit).rev().filter(|&number| primal_check::miller_rabin(number))
}

/// The number that is `known` modulo `modulus` and `residue` modulo `prime`, by Garner's step.
fn lift(known: &BigUint, modulus: &BigUint, residue: &BigUint, prime: u64) -> Option<BigUint> {
    let inverse = (modulus % prime).modinv(&prime.into())?;
    Some(known + modulus * ((residue + prime - known % prime) * inverse % prime))
}

/// The answer that a recipe makes of its parts' results.
pub fn answer(recipe: &Recipe, parts: &BTreeMap<usize, Tally>) -> Result<Answer> {
    let (recipe, modulus) = match recipe {
        Recipe::Modulo(inner, modulus) => (&**inner, Some(*modulus).filter(|&modulus| modulus > 0)),
        _ => (recipe, None),
    };
    let evaluator = Evaluator { parts, modulus: modulus.map(BigUint::from) };
    let mut answer = Answer { modulus, ..Answer::new(Status::Counted) };
    let tally = evaluator.evaluate(recipe)?;
    answer.count = Some(evaluator.reduce(tally.iter().sum()));
    match recipe {
        Recipe::Largest(_) => {
            answer.count = Some(tally.last().cloned().unwrap_or_default());
            answer.value = tally.len().checked_sub(1).map(Into::into);
        }
        Recipe::BySize(_) => answer.by_size = Some(tally),
        _ => {}
    }
    Ok(answer)
}

struct Evaluator<'a> {
    parts: &'a BTreeMap<usize, Tally>,
    modulus: Option<BigUint>,
}

fn damaged() -> Error {
    Error::input(phrase!("the recipe that joins the parts is damaged"))
}

fn number(decimal: &str) -> Result<BigUint> {
    decimal.parse().map_err(|_| damaged())
}

impl Evaluator<'_> {
    fn reduce(&self, value: BigUint) -> BigUint {
        match &self.modulus {
            Some(modulus) => value % modulus,
            None => value,
        }
    }

    /// A tally keeps its length even where a modulus makes its last count 0: that is the largest size.
    fn evaluate(&self, recipe: &Recipe) -> Result<Tally> {
        let tally = match recipe {
            Recipe::Part(part) => self.parts.get(part).ok_or_else(damaged)?.clone(),
            Recipe::Constant(value) => vec![number(value)?],
            Recipe::Sized(size) => {
                check_bits(*size as f64)?;
                (0..=*size).map(|at| u8::from(at == *size).into()).collect()
            }
            Recipe::Sum(terms) => terms.iter().try_fold(Tally::new(), |mut sum, term| {
                let term = self.evaluate(term)?;
                sum.resize(sum.len().max(term.len()), BigUint::ZERO);
                for (sum, term) in sum.iter_mut().zip(term) {
                    *sum += term;
                }
                Ok::<_, Error>(sum)
            })?,
            Recipe::Product(factors) => factors
                .iter()
                .try_fold(vec![BigUint::one()], |product, factor| self.times(&product, &self.evaluate(factor)?))?,
            Recipe::Power(base, exponent) => self.power(&self.evaluate(base)?, &number(exponent)?)?,
            Recipe::Residues(residues) => {
                let mut value = BigUint::ZERO;
                let mut product = BigUint::one();
                for &(prime, part) in residues {
                    let residue = self.parts.get(&part).and_then(|tally| tally.first()).filter(|_| prime > 1);
                    value = residue.and_then(|residue| lift(&value, &product, residue, prime)).ok_or_else(damaged)?;
                    product *= prime;
                }
                vec![value]
            }
            Recipe::Quotient(inner, divisor) => {
                let divisor = Some(number(divisor)?).filter(|divisor| !divisor.is_zero()).ok_or_else(damaged)?;
                let wider =
                    Evaluator { parts: self.parts, modulus: self.modulus.as_ref().map(|modulus| modulus * &divisor) };
                wider.evaluate(inner)?.into_iter().map(|count| count / &divisor).collect()
            }
            Recipe::SquareRoot(inner) => {
                let squares = Evaluator { parts: self.parts, modulus: None }.evaluate(inner)?;
                let root =
                    |square: BigUint| Some(square.sqrt()).filter(|root| root * root == square).ok_or_else(damaged);
                squares.into_iter().map(root).collect::<Result<_>>()?
            }
            Recipe::OfSize(inner, size) => {
                vec![self.evaluate(inner)?.into_iter().nth(*size as usize).unwrap_or_default()]
            }
            Recipe::Largest(inner) | Recipe::BySize(inner) => self.evaluate(inner)?,
            Recipe::Modulo(..) => return Err(damaged()),
        };
        Ok(tally.into_iter().map(|count| self.reduce(count)).collect())
    }

    fn times(&self, a: &Tally, b: &Tally) -> Result<Tally> {
        product(a, b, self.modulus.as_ref())
    }

    fn power(&self, base: &Tally, exponent: &BigUint) -> Result<Tally> {
        if let ([count], None) = (&base[..], &self.modulus) {
            check_bits(count.bits().saturating_sub(1) as f64 * exponent.to_f64().unwrap_or(f64::MAX))?;
        }
        (0..exponent.bits()).rev().try_fold(vec![BigUint::one()], |power, bit| {
            let square = self.times(&power, &power)?;
            if exponent.bit(bit) { self.times(&square, base) } else { Ok(square) }
        })
    }
}

/// Of two tallies, as polynomials.
pub fn product(a: &Tally, b: &Tally, modulus: Option<&BigUint>) -> Result<Tally> {
    if a.is_empty() || b.is_empty() {
        return Ok(Tally::new());
    }
    let bits = |tally: &Tally| tally.iter().map(BigUint::bits).max().unwrap_or(0) as f64;
    check_bits((bits(a) + bits(b)).max((a.len() + b.len()) as f64))?;
    let mut product = vec![BigUint::ZERO; a.len() + b.len() - 1];
    let used: Vec<_> = b.iter().enumerate().filter(|(_, count)| !count.is_zero()).collect();
    for (size, count) in a.iter().enumerate().filter(|(_, count)| !count.is_zero()) {
        for &(more, factor) in &used {
            product[size + more] += count * factor;
        }
    }
    Ok(match modulus {
        Some(modulus) => product.into_iter().map(|count| count % modulus).collect(),
        None => product,
    })
}

/// A signed number as a count, reduced if there is a modulus.
pub fn unsigned(value: BigInt, modulus: Option<u64>) -> BigUint {
    modulus.map_or_else(|| value.clone(), |modulus| value.mod_floor(&modulus.into())).into_parts().1
}
