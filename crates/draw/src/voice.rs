//! Words a phrase for a language and a medium.
//!
//! `words/page.json` rewords the patterns that speak of flags, files or a terminal. `words/chinese.json` translates
//! every pattern of both kinds, and every noun. A test keeps both complete.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use qipan_model::{Phrase, Phrasebook, english_noun, flags};

/// A language that qipan speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

/// Where words are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Medium {
    /// Beside a drawing in text, by someone who gives options as flags.
    Command,
    /// Beside a picture, by someone who fills in a form.
    Page,
    /// By a programmer, who gives options as fields and methods.
    #[default]
    Library,
}

/// How phrases are worded.
///
/// ```
/// use qipan::draw::{Language, Voice};
///
/// let error = "3x3".parse::<qipan::Board>()?.fix((5, 5).into(), 0).unwrap_err();
/// let mut voice = Voice::default();
/// voice.language = Language::Chinese;
/// assert_eq!(voice.say(&error.phrase()), "(6,6) 不是空地，不能固定");
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    /// The language.
    pub language: Language,
    /// The medium.
    pub medium: Medium,
}

#[derive(serde::Deserialize)]
struct Chinese {
    patterns: BTreeMap<String, String>,
    /// Each noun's measure word, and the noun.
    nouns: BTreeMap<String, [String; 2]>,
}

static PAGE: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| catalogue(include_str!("words/page.json")));
static CHINESE: LazyLock<Chinese> = LazyLock::new(|| catalogue(include_str!("words/chinese.json")));

fn catalogue<T: serde::de::DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).expect("the tests read every catalogue")
}

impl Voice {
    /// The phrase in words. Users' own text in it is not translated, and has its control characters spelt out.
    pub fn say(&self, phrase: &Phrase) -> String {
        phrase.worded(self)
    }
}

impl Phrasebook for Voice {
    fn pattern<'a>(&'a self, english: &'a str) -> Cow<'a, str> {
        let english = match self.medium {
            Medium::Command | Medium::Library => english,
            Medium::Page => PAGE.get(english).map_or(english, String::as_str),
        };
        let translated = match self.language {
            Language::English => english,
            Language::Chinese => CHINESE.patterns.get(english).map_or(english, String::as_str),
        };
        if self.medium == Medium::Library { flags::as_names(translated) } else { translated.into() }
    }

    fn noun(&self, amount: Option<&str>, noun: &str) -> String {
        if self.language == Language::English {
            return english_noun(amount, noun);
        }
        // A user may name a piece anything.
        let (measure, noun) = CHINESE.nouns.get(noun).map_or(("个", noun), |[measure, noun]| (measure, noun));
        amount.map_or_else(|| noun.into(), |amount| format!("{amount} {measure}{noun}"))
    }
}
