//! The system allocator, with a count of the bytes in use, a cap on it, and huge pages behind large blocks.
//!
//! Estimates refuse most jobs before they start, but only a count can hold every job to its budget.
//! Huge pages halve the time to read a big matrix or fill a table.
//!
//! Invariant: every call goes unchanged to the system allocator, and `MADV_HUGEPAGE` is only advice
//! about pages of a block just obtained. It changes neither their contents nor who may use them.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

/// The cap is looked at whenever a counter passes a multiple of 2^this.
const GRAIN_BITS: u32 = 16;
/// Threads have stacks at least 2^this apart, so a stack address picks a counter that is seldom shared.
const STACK_BITS: u32 = 21;

/// On a cache line of its own.
#[repr(align(64))]
struct Counter(AtomicI64);

static COUNTERS: [Counter; 16] = [const { Counter(AtomicI64::new(0)) }; 16];
static CAP: AtomicI64 = AtomicI64::new(i64::MAX);

pub struct Allocator;

/// The bytes that all live blocks take.
pub fn in_use() -> u64 {
    COUNTERS.iter().map(|counter| counter.0.load(Relaxed)).sum::<i64>().max(0) as u64
}

/// From now on, a block that takes the total past `bytes` ends the process.
pub fn set_cap(bytes: u64) {
    CAP.store(bytes.try_into().unwrap_or(i64::MAX), Relaxed);
}

/// What a block takes with the system's own bookkeeping.
fn footprint(size: usize) -> i64 {
    (size + size_of::<usize>()).next_multiple_of(16).max(32) as i64
}

fn count(change: i64) {
    let counter = &COUNTERS[((&raw const change).addr() >> STACK_BITS) % COUNTERS.len()].0;
    let before = counter.fetch_add(change, Relaxed);
    if (before + change) >> GRAIN_BITS > before >> GRAIN_BITS && in_use() as i64 > CAP.load(Relaxed) {
        give_up(b"qipan: the job would need more memory than the budget (--memory)\n");
    }
}

fn give_up(message: &[u8]) -> ! {
    set_cap(u64::MAX);
    let _ = std::io::stderr().write_all(message);
    std::process::exit(super::LIMIT.into());
}

fn obtained(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        give_up(b"qipan: the system has no more memory for this job\n");
    }
    advise_huge_pages(block, size);
    block
}

#[cfg(target_os = "linux")]
fn advise_huge_pages(block: *mut u8, size: usize) {
    use rustix::mm::{Advice, madvise};
    /// Smaller blocks would rarely hold a whole huge page, which is 2 MiB.
    const LARGE: usize = 3 << 20;
    /// `madvise` needs a page boundary. On a system with larger pages it just fails.
    const PAGE: usize = 4096;
    if size >= LARGE {
        let offset = block.addr() % PAGE;
        // SAFETY: the range is the pages that the live block lies on, and the advice alters no memory.
        let _ = unsafe { madvise(block.wrapping_sub(offset).cast(), size + offset, Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise_huge_pages(_: *mut u8, _: usize) {}

// SAFETY: each method keeps the contract by passing its arguments on to `System`.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(footprint(layout.size()));
        obtained(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(footprint(layout.size()));
        obtained(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(footprint(size) - footprint(layout.size()));
        obtained(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-footprint(layout.size()));
        unsafe { System.dealloc(block, layout) }
    }
}

/// Makes the system hand back freed blocks, which it otherwise keeps for reuse, up to 64 MiB a thread.
pub fn keep_nothing_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a tuning parameter. Fixing this one also stops glibc from raising the trim threshold.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
