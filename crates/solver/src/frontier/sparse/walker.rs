//! Takes layers through stages, and remembers the arcs for when the same stage meets the same layer again.
//!
//! Invariant: it stays within the memory budget, by forgetting. A stage costs one sort, or nothing if its arcs are
//! remembered. Checked against backtracking.

use std::sync::Arc;

use qipan_core::{Control, Result, phrase};
use rustc_hash::FxHashMap;

use super::layer::{Arcs, Layer};
use super::stage::Stage;

/// Arcs are forgotten if unused for this many stages for each bit of state: about a dozen rows.
const MEMORY_SPAN: usize = 16;

struct Remembered {
    /// Held so that no other stage can take its address.
    _stage: Arc<Stage>,
    from: Layer,
    arcs: Arc<Arcs>,
    to: Layer,
    last_used: usize,
}

impl Remembered {
    fn bytes(&self) -> usize {
        // A layer is often shared with the next entry, but either may be forgotten first.
        self.from.bytes() + self.arcs.bytes() + self.to.bytes()
    }
}

/// Takes layers through stages within the memory budget, remembering arcs while there is room.
pub struct Walker<'a> {
    control: &'a Control,
    remembered: FxHashMap<(usize, u64), Remembered>,
    remembered_bytes: usize,
    /// Bytes that the caller holds for good, and that the current layer and arcs take.
    pub held: usize,
    current: usize,
    /// Bytes that were in use before the walk began.
    pub outside: u64,
    clock: usize,
    span: usize,
}

impl<'a> Walker<'a> {
    pub fn new(bits: u32, control: &'a Control) -> Self {
        let span = MEMORY_SPAN * (bits as usize + 4);
        Self {
            control,
            remembered: FxHashMap::default(),
            remembered_bytes: 0,
            held: 0,
            current: 0,
            outside: control.in_use(),
            clock: 0,
            span,
        }
    }

    /// Finds room for `bytes` more, by forgetting arcs if need be.
    pub fn make_room(&mut self, bytes: f64) -> Result<()> {
        let needed = bytes + (self.held + self.current) as f64 + self.outside as f64;
        // The meter also sees what other walks remember.
        let foreseen = (needed + self.remembered_bytes as f64).max(self.control.in_use() as f64 + bytes);
        if foreseen > self.control.memory() as f64 {
            self.forget();
        }
        self.control.reserve_in_all(needed, phrase!("the reachable states, still growing,"))
    }

    pub fn forget(&mut self) {
        self.remembered.clear();
        self.remembered_bytes = 0;
    }

    /// `recurs` says whether the stage will come again, and `busy` how many bytes the counts take.
    pub fn advance(
        &mut self,
        from: &Layer,
        stage: &Arc<Stage>,
        recurs: bool,
        busy: usize,
    ) -> Result<(Arc<Arcs>, Layer)> {
        self.clock += 1;
        let key = (Arc::as_ptr(stage).addr(), from.fingerprint);
        if let Some(known) = self.remembered.get_mut(&key).filter(|known| known.from.keys == from.keys) {
            known.last_used = self.clock;
            known.from = from.clone();
            self.current = known.bytes();
            return Ok((known.arcs.clone(), known.to.clone()));
        }
        self.current = from.bytes();
        let (arcs, to) = self.expand(from, stage, busy)?;
        let entry =
            Remembered { _stage: stage.clone(), from: from.clone(), arcs: Arc::new(arcs), to, last_used: self.clock };
        let result = (entry.arcs.clone(), entry.to.clone());
        self.current = entry.bytes();
        if self.clock.is_multiple_of(self.span / 4) {
            self.remembered.retain(|_, known| known.last_used + self.span > self.clock);
            self.remembered_bytes = self.remembered.values().map(Remembered::bytes).sum();
        }
        if recurs && (self.remembered_bytes + entry.bytes()) as u64 <= self.control.memory() / 2 {
            self.remembered_bytes += entry.bytes();
            self.remembered.insert(key, entry);
        }
        Ok(result)
    }

    /// A stage this large takes long enough to be worth cutting short, unless the layer is to be saved.
    pub(super) fn check_within_stage(&self, arcs: usize) -> Result<()> {
        const LARGE: usize = 1 << 20;
        if arcs > LARGE && self.control.ledger().is_none() { self.control.check() } else { Ok(()) }
    }
}
