//! The question of a contest problem, as it would be typed.

use qipan_format::Request;
use qipan_model::{Error, Result, phrase};

/// A question's words, less the two options that a request has no field for.
pub struct Command {
    pub request: Request,
    pub is_forced: bool,
    pub has_weights: bool,
}

impl Command {
    pub fn read(text: &str) -> Result<Self> {
        let mut words = shlex::split(text).ok_or_else(|| Error::input(phrase!("a quotation mark is not closed")))?;
        let mut take = |flag: &str| words.extract_if(.., |word| word == flag).count() > 0;
        let is_forced = take("--forced");
        let has_weights = take("--weights");
        Ok(Self { request: Request::from_words(&words)?, is_forced, has_weights })
    }
}
