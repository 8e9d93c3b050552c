//! How an option is declared. One declaration gives its field, its flag, its help and the tasks that take it.

use qipan_model::{Error, Phrase, Result, phrase};

use super::{Request, Source, Task};

/// What follows an option's flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Nothing.
    Nothing,
    /// One word.
    Word,
    /// A word, which may start with `-`. The option may be repeated.
    Words,
    /// A file's name.
    File,
    /// A number, or else a file's name.
    NumberOrFile,
}

/// What a user gave for an option.
#[derive(Clone)]
pub enum Given<'a> {
    /// The flag alone.
    Flag,
    /// A word.
    Word(&'a str),
    /// A file, which the front end has read.
    File(Source),
}

/// One option of a [`Request`].
pub struct Declared {
    /// As in `--by-size`.
    pub flag: &'static str,
    /// What its value is called in help. It is empty for a switch.
    pub value_name: &'static str,
    /// A sentence for help.
    pub help: &'static str,
    /// What follows the flag.
    pub takes: Takes,
    /// The tasks that it applies to.
    pub tasks: &'static [Task],
    pub(super) is_given: fn(&Request) -> bool,
    pub(super) setter: fn(&mut Request, Given) -> Option<Result<()>>,
}

impl Declared {
    /// Its other spelling, if it has one.
    pub fn alias(&self) -> Option<&'static str> {
        match self.flag {
            "--colours" => Some("--colors"),
            "--pieces" => Some("--cells"),
            "--maximize" => Some("--maximise"),
            _ => None,
        }
    }

    /// Sets the option in a request.
    ///
    /// # Errors
    /// If it cannot have that value.
    pub fn set(&self, request: &mut Request, given: Given) -> Result<()> {
        let text = if let Given::Word(word) = given { word } else { "" };
        let misspelt = || Error::input(phrase!("{flag} cannot be {text}", flag = Phrase::flag(self.flag), text));
        (self.setter)(request, given).unwrap_or_else(|| Err(misspelt()))
    }
}

/// The type of an option's field.
pub(super) trait Field: Default + PartialEq {
    const TAKES: Takes;

    /// `None` if it cannot have that value.
    fn set(&mut self, given: Given) -> Option<()>;
}

impl Given<'_> {
    pub(super) fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

impl Field for bool {
    const TAKES: Takes = Takes::Nothing;

    fn set(&mut self, given: Given) -> Option<()> {
        matches!(given, Given::Flag).then(|| *self = true)
    }
}

/// Symbols, with a line for each time that they are given.
impl Field for String {
    const TAKES: Takes = Takes::Words;

    fn set(&mut self, given: Given) -> Option<()> {
        let joint = if self.is_empty() { "" } else { "\n" };
        given.word().map(|word| self.extend([joint, word]))
    }
}

impl Field for Vec<String> {
    const TAKES: Takes = Takes::Words;

    fn set(&mut self, given: Given) -> Option<()> {
        given.word().map(|word| self.push(word.into()))
    }
}

/// Items with commas between them.
impl Field for Option<Vec<String>> {
    const TAKES: Takes = Takes::Words;

    fn set(&mut self, given: Given) -> Option<()> {
        given.word().map(|word| self.get_or_insert_default().extend(word.split(',').map(String::from)))
    }
}

impl Field for Option<Source> {
    const TAKES: Takes = Takes::File;

    fn set(&mut self, given: Given) -> Option<()> {
        *self = Some(if let Given::File(file) = given { file } else { Source::Spelt(given.word()?.into()) });
        Some(())
    }
}

macro_rules! parsed_fields {
    ($($value:ty),*) => {$(
        impl Field for Option<$value> {
            const TAKES: Takes = Takes::Word;

            fn set(&mut self, given: Given) -> Option<()> {
                given.word()?.parse().ok().map(|value| *self = Some(value))
            }
        }
    )*};
}

parsed_fields!(String, u8, u64);

/// Declares [`Request`] and its `OPTIONS`. An option is `field: Type = "--flag" "VALUE" for TASKS`, under its help. It may
/// end in `, takes Variant` or `, set by function` where its type does not say enough.
macro_rules! request {
    (
        $(#[$meta:meta])*
        pub struct Request { $($fields:tt)* }

        options {$(
            #[doc = $help:literal]
            $(#[serde($serde:meta)])?
            $field:ident: $type:ty = $flag:literal $($value_name:literal)? for $tasks:expr
                $(, takes $takes:ident)? $(, set by $setter:path)?;
        )*}
    ) => {
        $(#[$meta])*
        pub struct Request {
            $(#[doc = $help] $(#[serde($serde)])? pub $field: $type,)*
            $($fields)*
        }

        impl Request {
            /// Every option, in the order in which help shows them.
            pub const OPTIONS: &[Declared] = &[$(Declared {
                flag: $flag,
                value_name: concat!($($value_name)?),
                help: $help.trim_ascii(),
                takes: request!(@or $(Takes::$takes,)? <$type as Field>::TAKES),
                tasks: $tasks,
                is_given: |request| request.$field != <$type>::default(),
                setter: request!(@or $($setter,)? |request, given| request.$field.set(given).map(Ok)),
            }),*];
        }
    };
    (@or $first:expr $(, $default:expr)?) => { $first };
}

pub(super) use request;
