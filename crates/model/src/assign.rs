//! Assignment problems.

use crate::{Costs, Error, Hand, Matrix, Number, Result, Scope, counted, phrase};

/// An assignment problem.
///
/// Two couriers and two parcels, with the minutes that each courier needs for each:
///
/// ```
/// use qipan::{Assign, Costs, Question};
///
/// let minutes = Costs::dense(2, 2, vec![10, 12, 11, 30])?;
/// let answer = qipan::solve(&Question::Assign(Assign::new(minutes)))?;
/// assert_eq!(answer.integer(), Some(23));
/// assert_eq!(answer.index_pairs(), Some(vec![(0, 1), (1, 0)]));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assign {
    /// The cost of each pair.
    pub costs: Costs,
    /// Whether the largest total is wanted.
    pub maximize: bool,
    /// Which matchings compete.
    pub scope: Scope,
    /// What it costs to leave a row and a column unmatched. Matchings of any size then compete, and `scope` stays as it is
    /// by default. The answer's value is the chosen pairs' own total.
    pub cost_limit: Option<Number>,
    /// How many columns each row may take, in place of one.
    pub row_capacities: Option<Vec<u32>>,
    /// How many rows each column may take, in place of one.
    pub column_capacities: Option<Vec<u32>>,
}

impl Assign {
    /// The cheapest full assignment.
    pub fn new(costs: Costs) -> Self {
        Self {
            costs,
            maximize: false,
            scope: Scope::Full,
            cost_limit: None,
            row_capacities: None,
            column_capacities: None,
        }
    }

    /// Sets whether the largest total is wanted.
    #[must_use]
    pub fn with_maximize(self, maximize: bool) -> Self {
        Self { maximize, ..self }
    }

    /// Sets which matchings compete.
    #[must_use]
    pub fn with_scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    #[doc(hidden)]
    pub fn validate(&self) -> Result<()> {
        check_limit(self.cost_limit)?;
        if self.cost_limit.is_some() && self.scope != Scope::Full {
            return Err(Error::input(phrase!(
                "--cost-limit decides the size, so --partial and --any-size do not apply"
            )));
        }
        for (side, noun) in Hand::BOTH.into_iter().zip(["row", "column"]) {
            let size = self.costs.size(side);
            if let Some(given) = self.capacities(side).filter(|given| given.len() != size) {
                return Err(Error::input(phrase!(
                    "the costs have {lines}, but the capacities {given}",
                    lines = counted(size, noun),
                    given = given.len()
                )));
            }
        }
        Ok(())
    }

    /// What a pair must beat to be worth taking, if matchings of any size compete.
    #[doc(hidden)]
    pub fn pair_threshold(&self) -> Option<Number> {
        self.cost_limit.or((self.scope == Scope::AnySize).then_some(Number::ZERO))
    }

    #[doc(hidden)]
    pub fn is_float(&self) -> bool {
        self.matrix().is_float()
    }

    #[doc(hidden)]
    pub fn matrix(&self) -> Matrix<'_> {
        Matrix { maximize: self.maximize, cost_limit: self.pair_threshold(), ..self.costs.borrowed() }
    }

    fn capacities(&self, side: Hand) -> Option<&[u32]> {
        [&self.row_capacities, &self.column_capacities][side as usize].as_deref()
    }

    #[doc(hidden)]
    pub fn has_capacities(&self) -> bool {
        Hand::BOTH.into_iter().any(|side| self.capacities(side).is_some())
    }

    #[doc(hidden)]
    pub fn capacity(&self, side: Hand, index: usize) -> u32 {
        self.capacities(side).map_or(1, |all| all[index])
    }

    #[doc(hidden)]
    pub fn total_capacity(&self, side: Hand) -> u64 {
        self.capacities(side).map_or(self.costs.size(side) as u64, |all| all.iter().copied().map(u64::from).sum())
    }

    /// The side with less capacity in all, or else the rows.
    #[doc(hidden)]
    pub fn filled_side(&self) -> Hand {
        if self.total_capacity(Hand::Left) <= self.total_capacity(Hand::Right) { Hand::Left } else { Hand::Right }
    }

    /// What so many pairs leave to pay at the limit.
    #[doc(hidden)]
    pub fn penalty(&self, pairs: usize) -> Number {
        let unmatched = self.total_capacity(self.filled_side()).saturating_sub(pairs as u64);
        self.cost_limit.map_or(Number::ZERO, |limit| limit * Number::Integer(unmatched.into()))
    }
}

pub fn check_limit(limit: Option<Number>) -> Result<()> {
    match limit {
        Some(Number::Integer(limit)) if i64::try_from(limit).is_err() => {
            Err(Error::input(phrase!("the cost limit is past the range of 64-bit integers")))
        }
        Some(limit) if !limit.is_finite() => Err(Error::input(phrase!("the cost limit must be a finite number"))),
        _ => Ok(()),
    }
}
