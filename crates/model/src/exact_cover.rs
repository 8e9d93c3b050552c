//! Exact cover problems.

use rustc_hash::FxHashSet;

use crate::{Error, Groups, Range, Result, phrase};

/// An exact cover problem with colours. Build one, or parse it from Knuth's DLX text format.
///
/// A shop must be staffed on three days, each by one person, from the offers that came in:
///
/// ```
/// use qipan::{ExactCover, Question};
///
/// let mut rota = ExactCover::new(&["Friday", "Saturday", "Sunday"], &[])?;
/// rota.add_option(&[0, 1])?;
/// let friday = rota.add_option(&[0])?;
/// let weekend = rota.add_option(&[1, 2])?;
/// let answer = qipan::solve(&Question::ExactCover(rota))?;
/// assert_eq!(answer.options(), Some(&[friday, weekend][..]));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactCover {
    /// Whether to count the solutions, rather than find one.
    pub count: bool,
    /// Gives the count modulo this.
    pub modulus: Option<u64>,
    /// Item names, the primary ones first.
    #[doc(hidden)]
    pub items: Vec<String>,
    #[doc(hidden)]
    pub primary: usize,
    /// Empty, or how often each primary item is covered, in place of once.
    #[doc(hidden)]
    pub ranges: Vec<Range>,
    /// Colour names; colour 0 is none.
    #[doc(hidden)]
    pub colours: Vec<String>,
    /// Each option's items with their colours. None repeats an item, and one with no primary item is never chosen.
    #[doc(hidden)]
    pub options: Groups<(u32, u32)>,
}

impl ExactCover {
    /// A problem with no options yet. Each primary item must be covered once, and a secondary one at most once or
    /// in one colour. Items are numbered from 0, the primary ones first.
    ///
    /// # Errors
    /// If a name repeats.
    pub fn new(primary: &[&str], secondary: &[&str]) -> Result<Self> {
        let mut seen = FxHashSet::default();
        if let Some(name) = primary.iter().chain(secondary).find(|&name| !seen.insert(name)) {
            return Err(Error::input(phrase!("the item {name:?} is listed twice", name)));
        }
        Ok(Self {
            count: false,
            modulus: None,
            items: primary.iter().chain(secondary).map(|&name| name.into()).collect(),
            primary: primary.len(),
            ranges: Vec::new(),
            colours: vec![String::new()],
            options: Groups::default(),
        })
    }

    /// Adds an option that covers these items, and returns its number. One with no primary item is never chosen.
    ///
    /// # Errors
    /// If an item is out of range, or repeats.
    pub fn add_option(&mut self, items: &[u32]) -> Result<u32> {
        self.add_coloured_option(items, &[])
    }

    /// As [`ExactCover::add_option`], with secondary items that options may share if they name the same colour.
    ///
    /// # Errors
    /// If an item is out of range or repeats, or a coloured one is primary or its colour is empty.
    pub fn add_coloured_option(&mut self, items: &[u32], coloured: &[(u32, &str)]) -> Result<u32> {
        let mut seen = FxHashSet::default();
        for item in items.iter().copied().chain(coloured.iter().map(|&(item, _)| item)) {
            if item as usize >= self.items.len() {
                return Err(Error::input(phrase!("there is no item {item}; they are numbered from 0", item)));
            } else if !seen.insert(item) {
                return Err(Error::input(phrase!("the option has item {item} twice", item)));
            }
        }
        if coloured.iter().any(|&(item, colour)| (item as usize) < self.primary || colour.is_empty()) {
            return Err(Error::input(phrase!("only a secondary item takes a colour, which needs a name")));
        }
        let mut option: Vec<(u32, u32)> = items.iter().map(|&item| (item, 0)).collect();
        for &(item, colour) in coloured {
            option.push((item, self.colour_number(colour)));
        }
        self.options.push(option);
        Ok(self.options.len() as u32 - 1)
    }

    /// The items' names, the primary ones first.
    pub fn items(&self) -> &[String] {
        &self.items
    }

    /// How many of the items are primary.
    pub fn primary_items(&self) -> usize {
        self.primary
    }

    /// Each option in turn, as its items with their colours.
    pub fn options(&self) -> impl ExactSizeIterator<Item = Vec<(u32, Option<&str>)>> {
        let named =
            |&(item, colour): &(u32, u32)| (item, (colour != 0).then(|| self.colours[colour as usize].as_str()));
        self.options.iter().map(move |option| option.iter().map(named).collect())
    }

    fn colour_number(&mut self, name: &str) -> u32 {
        let known = self.colours.iter().position(|colour| colour == name);
        known.unwrap_or_else(|| {
            self.colours.push(name.into());
            self.colours.len() - 1
        }) as u32
    }
}
