//! How much memory one job has taken.
//!
//! The allocator counts for the whole process. So a job's meter reads only while it has run alone.
//! Jobs that overlap are held to their budgets by their estimates.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use qipan::cli::allocator;

static STARTED: AtomicU64 = AtomicU64::new(0);
static ENDED: AtomicU64 = AtomicU64::new(0);

pub struct Meter {
    /// How many jobs had started with this one, unless another was still running.
    alone_as: Option<u64>,
    bytes_before: u64,
}

impl Meter {
    pub fn start() -> Self {
        let earlier = STARTED.fetch_add(1, SeqCst);
        Self { alone_as: (ENDED.load(SeqCst) == earlier).then_some(earlier + 1), bytes_before: allocator::in_use() }
    }

    pub fn read(&self) -> u64 {
        let is_alone = self.alone_as == Some(STARTED.load(SeqCst));
        if is_alone { allocator::in_use().saturating_sub(self.bytes_before) } else { 0 }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        ENDED.fetch_add(1, SeqCst);
    }
}
