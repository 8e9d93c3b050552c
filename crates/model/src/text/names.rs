//! The names of vertices, rows and columns, numbered as they first appear.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::Line;
use super::doubt::Doubt;
use super::entry::{Entry, is_spreadsheet_error};
use super::sheet::Row;
use crate::{Result, phrase};

/// What R, pandas and databases write where there is no name.
const MISSING: [&str; 7] = ["NA", "NaN", "nan", "<NA>", "None", "NULL", "null"];

/// Marks of no width, which text picks up on web pages.
const UNSEEN: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

/// Each name takes memory, so a line of sizes alone must not decide how many there are.
const MAX_UNMENTIONED: usize = 1 << 20;

/// One spelling for a name, however its accents are stored, and for a whole number that is written as a float.
pub fn canonical(name: &str) -> Cow<'_, str> {
    if !name.is_ascii() {
        return name.nfc().filter(|symbol| !UNSEEN.contains(symbol)).collect::<String>().into();
    }
    let whole = if name.contains('.') { Entry::parse(name).whole() } else { None };
    whole.map_or(name.into(), |number| number.to_string().into())
}

/// One spelling whatever the case, and the width of the letters.
fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase()
}

/// A cell that is to be a name. A spreadsheet's error is none.
pub fn label(row: Row<'_>, column: usize) -> Result<&str> {
    match row.cell(column) {
        cell if is_spreadsheet_error(cell) => {
            Err(row.error(column, phrase!("{cell} is a spreadsheet's error; mend the cell, or delete its row", cell)))
        }
        cell => Ok(cell),
    }
}

/// As `label`, for an end of a pair. Many pairs could meet at one mark for a missing value.
pub fn end(row: Row<'_>, column: usize) -> Result<&str> {
    match label(row, column)? {
        cell if MISSING.contains(&cell) && !row.is_quoted(column) => Err(row.error(
            column,
            phrase!("{cell} could be a missing value or a name; delete it, or put the name in quotes", cell),
        )),
        cell => Ok(cell),
    }
}

pub fn count_distinct<T: Hash + Eq>(items: impl Iterator<Item = T>) -> usize {
    FxHashSet::from_iter(items).len()
}

/// The first row with each name in its column, in the file's order.
pub fn first_uses<'s>(rows: &[Row<'s>], names: [(usize, &str); 2]) -> Vec<Row<'s>> {
    let first_use =
        |(column, name)| rows.iter().position(|row| folded(&canonical(row.cell(column))) == folded(&canonical(name)));
    BTreeSet::from_iter(names.into_iter().filter_map(first_use)).into_iter().map(|at| rows[at]).collect()
}

/// Adds the numbered vertices that a line of sizes promises and no pair mentions. They count from 0 if a 0 appears.
pub fn complete(sides: &mut [Names], sizes: [usize; 2], line: Line) -> Result<()> {
    let mentioned: usize = sides.iter().map(|side| side.list.len()).sum();
    if sizes.iter().any(|&size| size > 4 * mentioned + MAX_UNMENTIONED) {
        return Err(
            line.error(line.text, phrase!("this line of sizes promises far more vertices than the file mentions"))
        );
    }
    let first = usize::from(sides.iter().all(|side| side.find("0").is_none()));
    if sides.iter_mut().zip(sizes).all(|(side, size)| side.complete(first, size)) {
        return Ok(());
    }
    Err(line.error(
        line.text,
        phrase!("this reads as the numbers of vertices and of edges, but the edges have other vertices"),
    ))
}

pub struct Names<'a> {
    numbers: FxHashMap<Cow<'a, str>, u32>,
    /// Each as it was first spelt.
    pub list: Vec<Arc<str>>,
    ignore_case: Option<bool>,
}

impl<'a> Names<'a> {
    pub fn new(ignore_case: Option<bool>) -> Self {
        Self { numbers: FxHashMap::default(), list: Vec::new(), ignore_case }
    }

    fn key<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.ignore_case == Some(true) { folded(&canonical(name)).into() } else { canonical(name) }
    }

    pub fn number(&mut self, name: &'a str) -> u32 {
        *self.numbers.entry(self.key(name)).or_insert_with(|| {
            self.list.push(name.into());
            self.list.len() as u32 - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(&*self.key(name)).copied()
    }

    /// The first of these names that `other` has too.
    pub fn shared_with(&self, other: &Self) -> Option<&str> {
        self.list.iter().map(AsRef::as_ref).find(|name| other.find(name).is_some())
    }

    /// Adds those of `len` numbers from `first` on that are not yet names. Says whether there are no other names.
    fn complete(&mut self, first: usize, len: usize) -> bool {
        for name in (first..first + len).map(|number| number.to_string()) {
            self.numbers.entry(name.into()).or_insert_with_key(|name| {
                self.list.push(name.as_ref().into());
                self.list.len() as u32 - 1
            });
        }
        self.list.len() == len
    }

    /// Refuses two words that differ only in case or width, unless the user has said what they are.
    pub fn refuse_lookalikes(&self, rows: &[Row]) -> Result<()> {
        let Some(names) = self.ignore_case.is_none().then(|| self.lookalikes()).flatten() else { return Ok(()) };
        let first_uses = names.iter().filter_map(|&name| rows.iter().find(|row| row.cells().any(|cell| cell == name)));
        let [one, other] = names;
        Err(Doubt::about_rows(
            phrase!("{one:?} and {other:?} could be one name or two", one, other),
            first_uses.copied(),
        )
        .reading("--ignore-case", phrase!("they are one"))
        .reading("--match-case", phrase!("they are two"))
        .error())
    }

    /// `a` and `A`, or `v1` and `V1`, are told apart on purpose.
    fn lookalikes(&self) -> Option<[&str; 2]> {
        let mut seen: FxHashMap<String, &str> = FxHashMap::default();
        let is_folded = |name: &str| name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        let is_symbol = |name: &str| name.is_ascii() && name.matches(char::is_alphabetic).count() < 2;
        self.list.iter().filter(|name| !is_folded(name) && !is_symbol(name)).find_map(|name| {
            let folded = folded(name);
            let known = self.find(&folded).map(|number| &*self.list[number as usize]);
            let other = known.filter(|other| *other != &**name).or_else(|| seen.insert(folded, name))?;
            Some([other, name])
        })
    }
}
