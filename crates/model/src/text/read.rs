//! What a reader gives.

use crate::{Message, Phrase};

/// What was read, with anything about it that the user should hear.
#[derive(Clone, Debug)]
pub struct Read<T> {
    /// The thing read.
    pub value: T,
    /// What the format's own rules did with the input, where its author may not expect it.
    pub warnings: Vec<Message>,
}

impl<T> Read<T> {
    /// Its warnings, to be put in any language.
    pub fn warning_phrases(&self) -> impl Iterator<Item = Phrase> {
        self.warnings.iter().map(Message::phrase)
    }

    #[doc(hidden)]
    pub fn new(value: T, warnings: impl IntoIterator<Item = Phrase>) -> Self {
        Self { value, warnings: warnings.into_iter().map(Message::from).collect() }
    }

    #[doc(hidden)]
    pub fn plain(value: T) -> Self {
        Self::new(value, [])
    }
}
