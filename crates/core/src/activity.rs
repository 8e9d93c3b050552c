//! What a job is doing, and how far it has got.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Phrase, phrase};

/// A step in words that follow "while", and the share of it that is done.
#[derive(Default)]
pub struct Activity(Mutex<(Option<Phrase>, f64)>);

impl Activity {
    fn lock(&self) -> MutexGuard<'_, (Option<Phrase>, f64)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin(&self, doing: Phrase) {
        *self.lock() = (Some(doing), 0.0);
    }

    pub fn advance(&self, share: f64) {
        self.lock().1 = share;
    }

    pub fn share(&self) -> f64 {
        self.lock().1
    }

    pub fn in_words(&self) -> Phrase {
        let (doing, share) = self.lock().clone();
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
