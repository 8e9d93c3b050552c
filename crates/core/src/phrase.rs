//! Words for people, kept as a pattern and its parts, so that they can be put in another language or medium.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::{Add, AddAssign};

use crate::visible;

/// A message as data. A `Voice` puts it in words.
// It is not `Display`, so that `format!` cannot turn it into English by accident.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    /// A number, or a user's own text. It is never translated, and is made [`visible`], line breaks included.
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
#[macro_export]
macro_rules! phrase {
    ($pattern:literal $(,)?) => {
        $crate::Phrase::of_pattern($pattern, Vec::new())
    };
    ($pattern:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {{
        #[allow(unused_imports, reason = "the caller may have it already")]
        use $crate::ToPhrase as _;
        // The compiler checks that the names are those of the pattern.
        let _ = format_args!(concat!($pattern) $(, $name = "")+);
        let parts = vec![$((stringify!($name), $crate::phrase!(@value $name $($value)?).to_phrase())),+];
        $crate::Phrase::of_pattern($pattern, parts)
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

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
    #[doc(hidden)]
    pub const EMPTY: Self = Self(Form::Text(String::new()));
    pub(crate) const LINE_BREAK: Self = Self::of_pattern("\n", Vec::new());

    #[doc(hidden)]
    pub const fn of_pattern(pattern: &'static str, parts: Vec<(&'static str, Self)>) -> Self {
        Self(Form::Pattern(pattern, parts))
    }

    #[doc(hidden)]
    pub fn text(text: impl Display) -> Self {
        Self(Form::Text(text.to_string()))
    }

    /// Text whose line breaks are meant.
    #[doc(hidden)]
    pub fn lines(text: &str) -> Self {
        Self::joined(text.split('\n').map(Self::text), &Self::LINE_BREAK)
    }

    /// An option, by its flag. It is never translated.
    #[doc(hidden)]
    pub fn flag(flag: &'static str) -> Self {
        Self::of_pattern(flag, Vec::new())
    }

    /// One that could be [`counted`].
    #[doc(hidden)]
    pub fn noun(noun: &str) -> Self {
        Self(Form::Noun { amount: None, noun: noun.into() })
    }

    #[doc(hidden)]
    pub fn joined(parts: impl IntoIterator<Item = Self>, joint: &Self) -> Self {
        Self(Form::Joined(parts.into_iter().flat_map(|part| [joint.clone(), part]).skip(1).collect()))
    }

    /// Nothing, unless the condition holds.
    #[doc(hidden)]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    /// Its English, if it is a pattern.
    #[doc(hidden)]
    pub fn pattern(&self) -> &'static str {
        if let Form::Pattern(pattern, _) = self.0 { pattern } else { "" }
    }

    #[doc(hidden)]
    pub fn english(&self) -> String {
        self.worded(&English)
    }

    #[doc(hidden)]
    pub fn worded(&self, book: &dyn Phrasebook) -> String {
        match &self.0 {
            Form::Text(text) => visible(text).into(),
            Form::Pattern(pattern, parts) => filled(&book.pattern(pattern), parts, book),
            Form::Noun { amount, noun } => book.noun(amount.as_deref(), &visible(noun)),
            Form::Joined(parts) => parts.iter().map(|part| part.worded(book)).collect(),
        }
    }

    fn quoted(&self, book: &dyn Phrasebook) -> String {
        match &self.0 {
            // Quoting spells out hidden characters too, and would double the backslashes of worded text.
            Form::Text(text) => format!("{text:?}"),
            _ => format!("{:?}", self.worded(book)),
        }
    }
}

fn filled(pattern: &str, parts: &[(&str, Phrase)], book: &dyn Phrasebook) -> String {
    let mut pieces = pattern.split('{');
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (slot, after) = piece.split_once('}').unwrap_or(("", piece));
        let name = slot.trim_end_matches(":?");
        if let Some((_, part)) = parts.iter().find(|part| part.0 == name) {
            words += &if name == slot { part.worded(book) } else { part.quoted(book) };
        }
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
