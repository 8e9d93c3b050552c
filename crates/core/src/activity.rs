//! What a job is doing, and how far it has got.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Phrase, phrase};

#[derive(Default)]
pub struct Activity(Mutex<Step>);

#[derive(Clone, Default)]
struct Step {
    /// In words that follow "while".
    doing: Option<Phrase>,
    /// How much of it is done.
    share: f64,
}

impl Activity {
    fn lock(&self) -> MutexGuard<'_, Step> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin(&self, doing: Phrase) {
        *self.lock() = Step { doing: Some(doing), share: 0.0 };
    }

    pub fn advance(&self, share: f64) {
        self.lock().share = share;
    }

    pub fn share(&self) -> f64 {
        self.lock().share
    }

    pub fn in_words(&self) -> Phrase {
        let Step { doing, share } = self.lock().clone();
        let doing = doing.unwrap_or(phrase!("reading the question"));
        match (100.0 * share) as u32 {
            _ if share == 0.0 => doing,
            0 => phrase!("{doing}, with under 1% of the steps done", doing),
            percent => phrase!("{doing}, with {percent}% of the steps done", doing, percent),
        }
    }

    pub fn stopped(&self) -> Phrase {
        phrase!("stopped while {doing}", doing = self.in_words())
    }
}
