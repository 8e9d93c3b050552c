//! The record of a count that is split across machines or across time.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, phrase};

/// Counts by size, from size 0. A plain count has one entry.
pub type Tally = Vec<BigUint>;

/// How the parts of a count combine. Tallies add and multiply as polynomials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recipe {
    Part(usize),
    /// A decimal integer.
    Constant(String),
    /// One thing of this size.
    Sized(usize),
    Sum(Vec<Recipe>),
    Product(Vec<Recipe>),
    /// The exponent is a decimal integer.
    Power(Box<Recipe>, String),
    /// The number with these residues: each is a prime and a part.
    Residues(Vec<(u64, usize)>),
    /// An exact division, by a decimal integer.
    Quotient(Box<Recipe>, String),
    /// The root of a perfect square. No modulus applies within it.
    SquareRoot(Box<Recipe>),
    /// Everything within is reduced by this modulus.
    Modulo(Box<Recipe>, u64),
    /// The count for one size.
    OfSize(Box<Recipe>, u64),
    /// The count for the largest size, with that size.
    Largest(Box<Recipe>),
    /// The counts for all sizes.
    BySize(Box<Recipe>),
}

/// A table part way through its sweep.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub steps_done: u64,
    pub table: SavedTable,
}

/// A table's bytes as they are stored. They lie in words, so that a sweep can work on them where they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedTable {
    pub words: Vec<u64>,
    /// How many bytes count.
    pub len: usize,
}

impl SavedTable {
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }
}

/// What is known of one count: all of a checkpoint, or one shard's result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Share {
    /// A digest of the parts and the recipe; empty until a count has started.
    #[doc(hidden)]
    pub question: String,
    /// This shard, from 1, and the number of shards.
    #[doc(hidden)]
    pub shard: (u32, u32),
    #[doc(hidden)]
    pub recipe: Option<Recipe>,
    /// The least or greatest size or total, where a search found it and the recipe counts only that one.
    #[doc(hidden)]
    pub optimum: Option<i64>,
    #[doc(hidden)]
    pub parts: usize,
    #[doc(hidden)]
    pub done: BTreeMap<usize, Tally>,
    /// At most one part is under way at a time.
    #[doc(hidden)]
    pub under_way: Option<(usize, Progress)>,
}

impl Share {
    /// Whether it has every part of its own shard.
    pub fn is_finished(&self) -> bool {
        let (index, shards) = self.shard;
        let mut own = (index as usize - 1..self.parts).step_by(shards as usize);
        self.recipe.is_some() && own.all(|part| self.done.contains_key(&part))
    }

    #[doc(hidden)]
    pub fn owns(&self, part: usize) -> bool {
        part % self.shard.1 as usize + 1 == self.shard.0 as usize
    }
}

type Saver = Box<dyn Fn(&Share) -> Result<()> + Send + Sync>;
type Timer = Box<dyn Fn() -> bool + Send + Sync>;

/// Collects a [`Share`] while a count runs. Pass it in [`Control::with_ledger`](super::Control::with_ledger).
pub struct Ledger {
    share: Mutex<Share>,
    saver: Option<(Timer, Saver)>,
    /// The shard that the saved file is of. It stays that shard's part, whatever is added to it.
    saved_shard: (u32, u32),
}

impl Ledger {
    /// A ledger for shard `index` of `shards`, counted from 1. Shard 1 of 1 is the whole count.
    ///
    /// # Errors
    /// If `index` is not from 1 to `shards`.
    pub fn new(index: u32, shards: u32) -> Result<Self> {
        if !(1..=shards).contains(&index) {
            return Err(Error::input(phrase!(
                "there is no shard {index}/{shards}: I/N needs I from 1 to N",
                index,
                shards
            )));
        }
        Ok(Self {
            share: Mutex::new(Share { shard: (index, shards), ..Share::default() }),
            saver: None,
            saved_shard: (index, shards),
        })
    }

    /// Goes on from a saved share. The count refuses one that is from another question.
    /// A finished part of another shard serves too, and makes this shard follow the same plan.
    ///
    /// # Errors
    /// If the share is unfinished work of another shard.
    pub fn resume(self, saved: Share) -> Result<Self> {
        let shard = self.lock().shard;
        if saved.shard != shard && !saved.is_finished() {
            return Err(Error::input(phrase!(
                "the checkpoint is from shard {index}/{shards}",
                index = saved.shard.0,
                shards = saved.shard.1
            )));
        }
        Ok(Self { saved_shard: saved.shard, share: Mutex::new(Share { shard, ..saved }), ..self })
    }

    /// Calls `save` whenever there is progress to keep and `due` is true, and when the count stops
    /// or ends. An error from `save` ends the count.
    #[must_use]
    pub fn saving(
        self,
        due: impl Fn() -> bool + Send + Sync + 'static,
        save: impl Fn(&Share) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { saver: Some((Box::new(due), Box::new(save))), ..self }
    }

    /// What has been recorded so far.
    pub fn share(&self) -> Share {
        self.lock().clone()
    }

    #[doc(hidden)]
    pub fn lock(&self) -> MutexGuard<'_, Share> {
        self.share.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[doc(hidden)]
    pub fn saves(&self) -> bool {
        self.saver.is_some()
    }

    #[doc(hidden)]
    pub fn is_due(&self) -> bool {
        self.saver.as_ref().is_some_and(|(due, _)| due())
    }

    /// Saves the finished parts.
    #[doc(hidden)]
    pub fn save(&self) -> Result<()> {
        self.write(&mut self.lock())
    }

    fn write(&self, share: &mut Share) -> Result<()> {
        let Some((_, save)) = &self.saver else { return Ok(()) };
        let own = std::mem::replace(&mut share.shard, self.saved_shard);
        let outcome = save(share);
        share.shard = own;
        outcome
    }

    /// Saves them with a table that is part way through. The table is borrowed, as a copy might not fit.
    #[doc(hidden)]
    pub fn save_with(&self, part: usize, steps_done: u64, table: &mut SavedTable) -> Result<()> {
        let mut share = self.lock();
        let earlier = share.under_way.replace((part, Progress { steps_done, table: std::mem::take(table) }));
        let outcome = self.write(&mut share);
        if let Some((_, progress)) = std::mem::replace(&mut share.under_way, earlier) {
            *table = progress.table;
        }
        outcome
    }
}
