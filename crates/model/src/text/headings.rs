//! Headers, and signs that a word heads its neighbours or is one of them.

use super::sheet::Row;

#[derive(Clone, Copy)]
pub struct Header<'s> {
    pub row: Row<'s>,
    /// 1 if it leaves out the corner.
    pub shift: usize,
}

impl<'s> Header<'s> {
    pub fn above(self, column: usize) -> &'s str {
        column.checked_sub(self.shift).map_or("", |column| self.row.cell(column))
    }
}

/// Words that head a column of names. They are a hint beside other signs, since no such list is complete.
const HEADINGS: &str = "source target from to src dst dest origin destination left right row column col node vertex \
    parent child start end head tail name num key label worker employee staff agent person \
    student pupil teacher applicant candidate member user item job task project machine 姓名 名称";

/// Whether a cell reads as the heading of a column of names: `worker`, `user_id`, `Job No.`, `工号`.
pub fn is_heading(cell: &str) -> bool {
    let lower = cell.to_lowercase();
    is_id_heading(cell) || HEADINGS.split(' ').any(|heading| heading == last_word(&lower))
}

/// Whether a cell reads as the heading of a column of ids: `ID`, `emp_id`, `Job No.`, `工号`.
pub fn is_id_heading(cell: &str) -> bool {
    let is_id_word = matches!(last_word(&cell.to_lowercase()), "#" | "id" | "index" | "no" | "nr" | "number" | "code");
    is_id_word || cell.ends_with('号') || cell.ends_with("ID")
}

fn last_word(cell: &str) -> &str {
    cell.rsplit(['_', ' ', '.']).find(|word| !word.is_empty()).unwrap_or_default()
}

/// Whether a cell reads as the heading of the only column of numbers beside pairs.
pub fn is_amount(cell: &str) -> bool {
    const AMOUNTS: [&str; 8] = ["cost", "weight", "value", "price", "score", "distance", "time", "profit"];
    AMOUNTS.iter().any(|amount| cell.eq_ignore_ascii_case(amount))
}

/// Whether a heading is empty, or is the name that pandas gives to an empty one.
pub fn is_unnamed(cell: &str) -> bool {
    cell.is_empty() || cell.starts_with("Unnamed: ")
}

/// What the members of a series share: `V` of `V12`, or `Job ` of `Job A`. They end in digits, or in a lone letter.
fn stem(cell: &str) -> Option<(&str, bool)> {
    let before_digits = cell.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    if before_digits.len() < cell.len() {
        return Some((before_digits, true));
    }
    let before_letter = cell.strip_suffix(|symbol: char| symbol.is_ascii_alphabetic())?;
    (!before_letter.ends_with(char::is_alphanumeric)).then_some((before_letter, false))
}

pub fn share_a_stem(one: &str, other: &str) -> bool {
    stem(one).is_some() && stem(one) == stem(other)
}

/// Whether the names are numbered or lettered alike, as `V1 V2 V3` and `a b c` are.
pub fn is_series(names: &[&str]) -> bool {
    let Some(first) = names.first().and_then(|name| stem(name)) else { return false };
    let are_in_order = first.1 || names.is_sorted();
    names.len() > 1 && are_in_order && names.iter().all(|name| stem(name) == Some(first))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Lettered,
    Numbered,
    Capitalised,
    LowerCase,
    Other,
}

impl Style {
    pub fn of(name: &str) -> Self {
        match stem(name) {
            Some((_, true)) => Self::Numbered,
            Some((_, false)) => Self::Lettered,
            None if name.starts_with(char::is_uppercase) => Self::Capitalised,
            None if name.starts_with(char::is_lowercase) => Self::LowerCase,
            None => Self::Other,
        }
    }
}

/// Whether `first` lacks a style that all the `others` share.
pub fn stands_apart(first: &str, others: &[&str]) -> bool {
    let shared = others.first().map(|name| Style::of(name));
    let is_shared = others.len() > 1 && others.iter().all(|name| Some(Style::of(name)) == shared);
    is_shared && shared != Some(Style::of(first))
}
