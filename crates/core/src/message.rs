//! A sentence in an answer. It reads as its English, and keeps the phrase for other languages.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Phrase;

/// A sentence that is a `str` in English. A `Voice` can word its [`phrase`](Message::phrase) in another way.
#[derive(Clone, Default)]
pub struct Message {
    english: String,
    phrase: Phrase,
}

impl Message {
    /// The sentence, to be put in any language.
    pub fn phrase(&self) -> Phrase {
        self.phrase.clone()
    }

    /// The sentence in English.
    pub fn as_str(&self) -> &str {
        &self.english
    }
}

impl From<Phrase> for Message {
    fn from(phrase: Phrase) -> Self {
        Self { english: phrase.english(), phrase }
    }
}

impl From<String> for Message {
    /// Text that stays as it is in every language.
    fn from(english: String) -> Self {
        Self { phrase: Phrase::text(&english), english }
    }
}

impl From<&str> for Message {
    fn from(english: &str) -> Self {
        english.to_owned().into()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.english
    }
}

impl Borrow<str> for Message {
    fn borrow(&self) -> &str {
        &self.english
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.english == other.english
    }
}

impl Eq for Message {}

impl PartialEq<&str> for Message {
    fn eq(&self, other: &&str) -> bool {
        self.english == *other
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.english, out)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.english, out)
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.english.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(Self::from)
    }
}
