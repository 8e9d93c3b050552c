//! Pieces, as the steps by which they attack.

use crate::{Error, Incidental, Lattice, Result, Step, Symmetry, phrase};

/// A piece that leaps some steps once and rides others until a wall. Attack is always mutual.
///
/// Parse one from its usual spelling: `"rook+knight".parse::<Piece>()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    /// Sorted, each going forward, and none also ridden.
    leaps: Vec<Step>,
    /// Sorted, each going forward.
    rides: Vec<Step>,
    /// The leaps that are also ridden. They add no attack, but unlike a ride they can land on their own start.
    ridden_leaps: Incidental<Vec<Step>>,
    lattice: Lattice,
}

impl Piece {
    /// The longest step, in rows or columns.
    pub const MAX_STEP: u32 = 1_000_000;
    /// The most steps, counting a step and its reverse once.
    pub const MAX_STEPS: usize = 256;

    /// A piece that attacks along the given steps and their reverses.
    ///
    /// # Errors
    /// If a step is zero or past [`Piece::MAX_STEP`], or there are more than [`Piece::MAX_STEPS`].
    pub fn new(name: &str, leaps: &[Step], rides: &[Step]) -> Result<Self> {
        Self::on(Lattice::Square, name, leaps, rides)
    }

    pub(crate) fn on(lattice: Lattice, name: &str, leaps: &[Step], rides: &[Step]) -> Result<Self> {
        let length = |step: &Step| match lattice.has_layers() {
            true => step.parts().into_iter().map(|part| part.unsigned_abs() as u32).fold(0, u32::max),
            false => step.0.unsigned_abs().max(step.1.unsigned_abs()),
        };
        if let Some(Step(down, right)) = leaps.iter().chain(rides).find(|s| !(1..=Self::MAX_STEP).contains(&length(s)))
        {
            return Err(Error::input(phrase!(
                "the step {down},{right} must move 1 to {max_step} cells",
                down,
                right,
                max_step = Self::MAX_STEP
            )));
        }
        let rides = forward(rides.iter().copied());
        let (ridden_leaps, leaps): (Vec<Step>, Vec<Step>) =
            forward(leaps.iter().copied()).into_iter().partition(|leap| rides.binary_search(leap).is_ok());
        if leaps.len() + rides.len() > Self::MAX_STEPS {
            return Err(Error::limit(phrase!("a piece has at most {max_steps} steps", max_steps = Self::MAX_STEPS)));
        }
        Ok(Self { name: name.into(), leaps, rides, ridden_leaps: Incidental(ridden_leaps), lattice })
    }

    /// It steps to any cell that shares a side.
    #[doc(hidden)]
    pub fn wazir(lattice: Lattice) -> Self {
        Self {
            name: "wazir".into(),
            leaps: forward(lattice.sides().into_iter()),
            rides: Vec::new(),
            ridden_leaps: Incidental::default(),
            lattice,
        }
    }

    #[doc(hidden)]
    pub fn rook() -> Self {
        Self {
            name: "rook".into(),
            leaps: Vec::new(),
            rides: vec![Step::ROW, Step::COLUMN],
            ridden_leaps: Incidental::default(),
            lattice: Lattice::Square,
        }
    }

    /// The cells that it moves on.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The steps that it takes once. Of a step and its reverse, the one that goes forward in reading order is given.
    pub fn leaps(&self) -> &[Step] {
        &self.leaps
    }

    /// The steps that it repeats until a wall, given as for [`Piece::leaps`].
    pub fn rides(&self) -> &[Step] {
        &self.rides
    }

    /// Every leap that was given, ridden or not, going forward.
    #[doc(hidden)]
    pub fn given_leaps(&self) -> impl Iterator<Item = Step> {
        self.leaps.iter().chain(&self.ridden_leaps.0).copied()
    }

    /// Every leap, in both directions.
    #[doc(hidden)]
    pub fn all_leaps(&self) -> impl Iterator<Item = Step> {
        self.leaps.iter().flat_map(|&leap| [leap, leap.reversed()])
    }

    /// Whether the piece rides these forward steps, given in order, and does nothing else.
    #[doc(hidden)]
    pub fn only_rides(&self, steps: &[Step]) -> bool {
        self.leaps.is_empty() && self.rides == steps
    }

    #[doc(hidden)]
    pub fn neighbours(&self) -> Result<Vec<Step>> {
        if !self.rides().is_empty() {
            return Err(Error::input(phrase!(
                "a cell's neighbours are those of a leaper, such as king, wazir or knight"
            )));
        }
        Ok(self.all_leaps().collect())
    }

    #[doc(hidden)]
    pub fn is_queen(&self) -> bool {
        self.only_rides(&[Step::ROW, Step::ANTIDIAGONAL, Step::COLUMN, Step::DIAGONAL])
    }

    #[doc(hidden)]
    pub fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        self.mapped(|step| symmetry.turn(step)) == *self
    }

    /// The same piece on a turned or mirrored board.
    #[doc(hidden)]
    pub fn mapped(&self, map: impl Fn(Step) -> Step) -> Self {
        let image = |steps: &[Step]| forward(steps.iter().copied().map(&map));
        Self {
            name: self.name.clone(),
            leaps: image(&self.leaps),
            rides: image(&self.rides),
            ridden_leaps: Incidental(image(&self.ridden_leaps.0)),
            lattice: self.lattice,
        }
    }
}

fn forward(steps: impl Iterator<Item = Step>) -> Vec<Step> {
    steps.map(Step::forward).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
