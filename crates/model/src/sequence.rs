//! Families of counts.

use crate::{Board, Claim, Count, Each, Error, Lattice, Moves, Outline, Result, Sizes, Subject, Total, Wrap, phrase};

/// A number that may grow along a sequence: `times` × n + `plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// The multiple of n.
    pub times: u64,
    /// What is added.
    pub plus: i64,
}

impl Side {
    /// n itself.
    pub const N: Self = Self { times: 1, plus: 0 };

    #[doc(hidden)]
    pub fn at<T: TryFrom<i128>>(self, n: u64) -> Result<T> {
        let value = i128::from(self.times).checked_mul(n.into()).map(|product| product + i128::from(self.plus));
        let value = value.and_then(|value| T::try_from(value).ok());
        value.ok_or_else(|| Error::input(phrase!("at n = {n} a size is negative or past 2^64; change --from", n)))
    }
}

/// One of the numbers that may grow along a [`Sequence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// [`Sequence::rows`].
    Rows,
    /// [`Sequence::columns`].
    Columns,
    /// [`Sequence::pieces`].
    Pieces,
    /// [`Sequence::colours`].
    Colours,
    /// [`Sequence::total`].
    Total,
    /// [`Sequence::layers`].
    Layers,
}

/// Counts on boards whose size depends on n. By size, the terms are each board's counts in turn.
///
/// A path two slabs wide is paved with dominoes. The counts look like the Fibonacci numbers; is that so for every length?
///
/// ```
/// use qipan::{Question, Sequence, Subject};
///
/// let (rows, columns) = qipan::format::sequence_size("nx2")?;
/// let mut pavings = Sequence::new(Subject::Tilings("domino".parse()?), rows, columns, 6);
/// pavings.recurrence = true;
/// let recurrence = qipan::solve(&Question::Sequence(pavings))?.recurrence.expect("it was asked for");
/// assert!(recurrence.proved);
/// assert_eq!(recurrence.coefficients, [1.into(), 1.into()]);
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sequence {
    /// What is counted.
    pub subject: Subject,
    /// The number of rows.
    pub rows: Side,
    /// The number of columns.
    pub columns: Side,
    /// Counts only those with this many pieces or tiles.
    pub pieces: Option<Side>,
    /// The number of colours, in place of the subject's.
    pub colours: Option<Side>,
    /// Counts only the colourings whose tallies add up to this.
    pub total: Option<Side>,
    /// `pieces` and `total` are divided by this, and rounded down.
    pub size_divisor: u64,
    /// The numbers that grow with k in place of n. If there are any, the terms are a table by antidiagonals:
    /// T(1,1), T(1,2), T(2,1) and so on, where n and k both start at `from`.
    pub in_k: Vec<Parameter>,
    /// Whether each board is a triangle, whose side is `rows`.
    pub triangle: bool,
    /// Whether each board is a hexagon, whose side is `rows`.
    pub hexagon: bool,
    /// What the cells are.
    pub lattice: Lattice,
    /// The number of layers, for cubes.
    pub layers: Option<Side>,
    /// Which edges are joined.
    pub wrap: Wrap,
    /// As [`Count::modulus`].
    pub modulus: Option<u64>,
    /// As [`Count::distinct`].
    pub distinct: bool,
    /// As [`Board::with_moves`].
    pub moves: Moves,
    /// As [`Count::each`].
    pub each: Vec<Each>,
    /// Each term is its count divided by this, which must leave no remainder.
    pub divisor: u64,
    /// The first n.
    pub from: u64,
    /// How many terms.
    pub terms: u64,
    /// Whether to find the minimal linear recurrence.
    pub recurrence: bool,
    /// A formula to prove or refute.
    pub claim: Option<Claim>,
}

impl Sequence {
    /// The first `terms` exact counts, from n = 1.
    pub fn new(subject: Subject, rows: Side, columns: Side, terms: u64) -> Self {
        Self {
            subject,
            rows,
            columns,
            terms,
            pieces: None,
            colours: None,
            total: None,
            in_k: Vec::new(),
            triangle: false,
            hexagon: false,
            lattice: Lattice::Square,
            layers: None,
            wrap: Wrap::Flat,
            modulus: None,
            distinct: false,
            moves: Moves::default(),
            each: Vec::new(),
            divisor: 1,
            from: 1,
            recurrence: false,
            claim: None,
            size_divisor: 1,
        }
    }

    /// The question for the term of this number, which is n unless there is a table.
    #[doc(hidden)]
    pub fn term(&self, number: u64) -> Result<Count> {
        let (n, k) = self.place_in_table(number);
        let index = |parameter| if self.in_k.contains(&parameter) { k } else { n };
        let mut subject = match self.pieces {
            Some(size) => {
                self.subject.with_sizes(Sizes::Exactly(size.at::<u64>(index(Parameter::Pieces))? / self.size_divisor))
            }
            None => self.subject.clone(),
        };
        if let Subject::Colourings(colourings) = &mut subject {
            if let Some(colours) = self.colours {
                let colours: u64 = colours.at(index(Parameter::Colours))?;
                let too_many = |_| {
                    Error::limit(phrase!("term {number} has {colours} colours, and the limit is 255", number, colours))
                };
                colourings.colours = colours.try_into().map_err(too_many)?;
            }
            if let Some(total) = self.total {
                colourings.total =
                    Total::Exactly(total.at::<i64>(index(Parameter::Total))?.div_euclid(self.size_divisor as i64));
            }
        }
        let rows = self.rows.at(index(Parameter::Rows))?;
        let columns = self.columns.at(index(Parameter::Columns))?;
        let board = match self.layers {
            Some(layers) => Board::cuboid(rows, columns, layers.at(index(Parameter::Layers))?)?,
            None => Board::outlined(self.lattice, self.outline(), [rows, columns])?,
        };
        let board = board.wrapped(self.wrap).with_moves(self.moves);
        board.check_symmetries(self.distinct)?;
        if let Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) = &mut subject {
            tiles.fit_to(&board);
        }
        if let Some(routes) = subject.routes().filter(|routes| !routes.ends.is_empty()) {
            let in_term = |error: Error| {
                error.reworded(|error| phrase!("at n = {n}, {error}; change --ends or --from", n, error))
            };
            routes.check_ends(&board).map_err(in_term)?;
        }
        Ok(Count { subject, board, modulus: self.modulus, distinct: self.distinct, each: self.each.clone() })
    }

    #[doc(hidden)]
    pub fn wants_recurrence(&self) -> bool {
        self.recurrence || self.claim.is_some()
    }

    #[doc(hidden)]
    pub fn outline(&self) -> Outline {
        match (self.triangle, self.hexagon) {
            (true, _) => Outline::Triangle,
            (_, true) => Outline::Hexagon,
            _ => Outline::Parallelogram,
        }
    }

    fn place_in_table(&self, number: u64) -> (u64, u64) {
        if self.in_k.is_empty() {
            return (number, number);
        }
        let earlier = number - self.from;
        let antidiagonal = ((8 * earlier + 1).isqrt() - 1) / 2;
        let along = earlier - antidiagonal * (antidiagonal + 1) / 2;
        (self.from + along, self.from + antidiagonal - along)
    }
}
