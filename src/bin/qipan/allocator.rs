//! The system allocator, with huge pages behind large blocks and a plain message when memory runs out.
//!
//! Page faults and address translation are a large part of reading a big matrix or filling a table;
//! docs/performance.md has the measured gain.
//!
//! Invariant: every call goes unchanged to the system allocator, and `MADV_HUGEPAGE` is only advice
//! about pages of a block just obtained. It changes neither their contents nor who may use them.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

use rustix::mm::{Advice, madvise};

/// Smaller blocks would rarely hold a whole huge page, which is 2 MiB.
const LARGE: usize = 3 << 20;
/// `madvise` needs a page boundary. On a system with larger pages it just fails.
const PAGE: usize = 4096;

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        // Estimates refuse most jobs before this, but they are only estimates. Nothing here allocates.
        let _ = std::io::stderr().write_all(b"qipan: the system has no more memory for this job\n");
        std::process::exit(crate::cli::LIMIT.into());
    } else if size >= LARGE {
        let offset = block.addr() % PAGE;
        // SAFETY: the range is the pages that the live block lies on, and the advice alters no memory.
        let _ = unsafe { madvise(block.wrapping_sub(offset).cast(), size + offset, Advice::LinuxHugepage) };
    }
    block
}

// SAFETY: each method keeps the contract by passing its arguments on to `System`.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
