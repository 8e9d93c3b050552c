//! A formula for a sequence, which is to be proved or refuted.

use num_bigint::BigInt;

use crate::Polynomial;

/// A recurrence, a polynomial or a generating function. Parse one as the OEIS writes it:
///
/// ```
/// use qipan::{Question, Sequence, Subject};
///
/// let (rows, columns) = qipan::format::sequence_size("nx2")?;
/// let mut pavings = Sequence::new(Subject::Tilings("domino".parse()?), rows, columns, 6);
/// pavings.claim = Some("Empirical g.f.: x*(1 + x)/(1 - x - x^2).".parse()?);
/// assert!(qipan::solve(&Question::Sequence(pavings))?.recurrence.expect("it was asked for").proved);
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Claim {
    #[doc(hidden)]
    pub statement: Statement,
    /// The first n for which it is claimed. With none, it may start late.
    #[doc(hidden)]
    pub from: Option<u64>,
}

#[derive(Clone, Debug)]
pub enum Statement {
    /// a(n) = c₁·a(n-1) + … + c_k·a(n-k) + added(n) / divisor.
    Recurrence { coefficients: Vec<BigInt>, added: Polynomial, divisor: BigInt },
    /// a(n) is the coefficient of xⁿ. The denominator starts with 1.
    Function { numerator: Polynomial, denominator: Polynomial },
}

impl Claim {
    /// A linear recurrence by its coefficients, that of a(n-1) first.
    pub fn of_coefficients(coefficients: Vec<BigInt>) -> Self {
        let statement = Statement::Recurrence { coefficients, added: Polynomial::default(), divisor: 1.into() };
        Self { statement, from: None }
    }

    /// A linear recurrence that follows from it.
    #[doc(hidden)]
    pub fn recurrence(&self) -> Vec<BigInt> {
        match &self.statement {
            Statement::Recurrence { coefficients, added, .. } => {
                let product = &Polynomial::of_recurrence(coefficients) * &Polynomial::differences(added.len());
                let mut longer = product.as_recurrence();
                longer.resize(coefficients.len() + added.len(), BigInt::ZERO);
                longer
            }
            Statement::Function { denominator, .. } => denominator.as_recurrence(),
        }
    }
}
