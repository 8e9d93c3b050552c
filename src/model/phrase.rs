//! Words for people, kept as a pattern and its parts, so that they can be put in another language or medium.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::{Add, AddAssign};

/// A message as data. A [`Voice`](crate::draw::Voice) puts it in words.
// It is not `Display`, so that `format!` cannot turn it into English by accident.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    /// A number, or a user's own text. It is never translated.
    Text(String),
    /// English with names in braces. `{name:?}` puts the part in quotes.
    Pattern(&'static str, Vec<(&'static str, Phrase)>),
    Noun {
        amount: Option<String>,
        noun: String,
    },
    Joined(Vec<Phrase>),
}

/// A pattern and its named parts, as for `format!`, except that every part is listed.
macro_rules! phrase {
    ($pattern:literal $(,)?) => {
        $crate::model::Phrase::of_pattern($pattern, Vec::new())
    };
    ($pattern:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {{
        #[allow(unused_imports, reason = "the caller may have it already")]
        use $crate::model::ToPhrase as _;
        // The compiler checks that the names are those of the pattern.
        let _ = format_args!(concat!($pattern) $(, $name = "")+);
        let parts = vec![$((stringify!($name), $crate::model::phrase!(@value $name $($value)?).to_phrase())),+];
        $crate::model::Phrase::of_pattern($pattern, parts)
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

pub(crate) use phrase;

pub trait ToPhrase {
    fn to_phrase(&self) -> Phrase;
}

impl<T: Display + ?Sized> ToPhrase for T {
    fn to_phrase(&self) -> Phrase {
        Phrase::text(self)
    }
}

impl ToPhrase for Phrase {
    fn to_phrase(&self) -> Phrase {
        self.clone()
    }
}

/// One way to word phrases. By default it is English, for a program that uses the library.
pub trait Phrasebook {
    fn pattern<'a>(&'a self, english: &'a str) -> Cow<'a, str> {
        super::flags::as_names(english)
    }

    fn noun(&self, amount: Option<&str>, noun: &str) -> String {
        english_noun(amount, noun)
    }
}

struct English;

impl Phrasebook for English {}

pub fn english_noun(amount: Option<&str>, noun: &str) -> String {
    match (amount, noun) {
        (None, _) => noun.into(),
        (Some("1"), _) => format!("1 {noun}"),
        (Some(amount), "vertex") => format!("{amount} vertices"),
        (Some(amount), _) if noun.ends_with(['o', 'z']) => format!("{amount} {noun}es"),
        (Some(amount), _) => format!("{amount} {noun}s"),
    }
}

/// "1 cell", "2 cells".
pub fn counted(amount: impl Display, noun: &str) -> Phrase {
    Phrase(Form::Noun { amount: Some(amount.to_string()), noun: noun.into() })
}

impl Phrase {
    pub(crate) const EMPTY: Self = Self(Form::Text(String::new()));

    pub(crate) const fn of_pattern(pattern: &'static str, parts: Vec<(&'static str, Self)>) -> Self {
        Self(Form::Pattern(pattern, parts))
    }

    pub(crate) fn text(text: impl Display) -> Self {
        Self(Form::Text(text.to_string()))
    }

    /// An option, by its flag. It is never translated.
    pub(crate) fn flag(flag: &'static str) -> Self {
        Self::of_pattern(flag, Vec::new())
    }

    /// One that could be [`counted`].
    pub(crate) fn noun(noun: &str) -> Self {
        Self(Form::Noun { amount: None, noun: noun.into() })
    }

    pub(crate) fn joined(parts: impl IntoIterator<Item = Self>, joint: &Self) -> Self {
        Self(Form::Joined(parts.into_iter().flat_map(|part| [joint.clone(), part]).skip(1).collect()))
    }

    /// Nothing, unless the condition holds.
    pub(crate) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    /// Its English, if it is a pattern.
    pub(crate) fn pattern(&self) -> &'static str {
        if let Form::Pattern(pattern, _) = self.0 { pattern } else { "" }
    }

    pub(crate) fn english(&self) -> String {
        self.worded(&English)
    }

    pub(crate) fn worded(&self, book: &dyn Phrasebook) -> String {
        match &self.0 {
            Form::Text(text) => text.clone(),
            Form::Pattern(pattern, parts) => filled(&book.pattern(pattern), parts, book),
            Form::Noun { amount, noun } => book.noun(amount.as_deref(), noun),
            Form::Joined(parts) => parts.iter().map(|part| part.worded(book)).collect(),
        }
    }
}

fn filled(pattern: &str, parts: &[(&str, Phrase)], book: &dyn Phrasebook) -> String {
    let mut pieces = pattern.split('{');
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (slot, after) = piece.split_once('}').unwrap_or(("", piece));
        let name = slot.trim_end_matches(":?");
        let part = parts.iter().find(|part| part.0 == name).map(|part| part.1.worded(book)).unwrap_or_default();
        words += &if name == slot { part } else { format!("{part:?}") };
        words += after;
    }
    words
}

impl Default for Phrase {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Add for Phrase {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self(Form::Joined(vec![self, next]))
    }
}

impl AddAssign for Phrase {
    fn add_assign(&mut self, next: Self) {
        *self = std::mem::take(self) + next;
    }
}

/// The phrases behind a type's public strings, which are their English.
#[derive(Clone, Debug, Default)]
pub struct Glossary(Vec<Phrase>);

impl Glossary {
    /// Keeps the phrase, and gives its English.
    pub fn enter(&mut self, phrase: Phrase) -> String {
        let english = phrase.english();
        self.0.push(phrase);
        english
    }

    /// A string that was never entered, such as one read from a file, stays as it is.
    pub fn phrase(&self, english: &str) -> Phrase {
        self.0.iter().find(|phrase| phrase.english() == english).cloned().unwrap_or_else(|| Phrase::text(english))
    }
}
