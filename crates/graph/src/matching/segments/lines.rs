//! The segments along one direction, as bits: the cells of each, and the segment of each cell.
//!
//! Invariant: a cell's segment is the last one that starts at or before it, so a count of bits finds its number.
//! Takes half a byte a cell. Checked through `SegmentMatching`.

use super::bits::{Bits, Fill, WORD, for_each_one};

/// The segments that meet one word of a line.
#[derive(Clone, Copy)]
struct Strip {
    starts: u64,
    /// The number of the first that starts here, and of the one before it on this line.
    first: u32,
    earlier: u32,
}

/// Up to 64 places of one segment.
#[derive(Clone, Copy, Default)]
pub struct Window {
    pub line: usize,
    pub start: usize,
    open: u64,
    is_last: bool,
}

pub struct Lines {
    pub open: Bits,
    /// Each segment's first open cell, and the spare bit that ends each line.
    starts: Bits,
    /// By word and then by line, so that the segments across a run of cells lie together. They are numbered likewise.
    strips: Vec<Strip>,
    /// The number of segments.
    pub len: usize,
}

impl Lines {
    /// `clear` has the cells that are no wall.
    pub fn new(open: Bits, clear: &Bits) -> Self {
        let mut starts = open.clone();
        for line in 0..open.rows {
            let mut fill = Fill::default();
            for (word, &clear) in starts.row_mut(line).iter_mut().zip(clear.row(line)) {
                *word &= !fill.after(*word, clear);
            }
        }
        let words = open.columns.div_ceil(WORD);
        let mut strips = Vec::with_capacity(words * open.rows);
        let mut latest = vec![0; open.rows];
        let mut len = 0;
        for word in 0..words {
            for (line, latest) in latest.iter_mut().enumerate() {
                let starts = starts.row(line)[word];
                strips.push(Strip { starts, first: len, earlier: *latest });
                len += starts.count_ones();
                *latest = if starts == 0 { *latest } else { len - 1 };
            }
        }
        for line in 0..open.rows {
            starts.set(line, open.columns);
        }
        Self { open, starts, strips, len: len as usize }
    }

    /// The number of the segment that holds an open cell.
    #[inline(always)]
    pub fn number(&self, line: usize, place: usize) -> usize {
        let strip = self.strips[place / WORD * self.open.rows + line];
        let started = (strip.starts << (WORD - 1 - place % WORD)).count_ones();
        std::hint::select_unpredictable(started == 0, strip.earlier, (strip.first + started).wrapping_sub(1)) as usize
    }

    /// The first 64 places of the segment that holds this one.
    #[inline(always)]
    pub fn window(&self, line: usize, place: usize) -> Window {
        let mut start = place + 1;
        loop {
            let before = self.starts.window_before(line, start);
            if before != 0 {
                start -= before.leading_zeros() as usize + 1;
                return self.window_from(line, start, self.starts.window(line, start) & !1);
            }
            start -= WORD;
        }
    }

    #[inline(always)]
    fn window_from(&self, line: usize, start: usize, later_starts: u64) -> Window {
        let inside = !later_starts & later_starts.wrapping_sub(1);
        Window { line, start, open: self.open.window(line, start) & inside, is_last: later_starts != 0 }
    }

    /// Shows the place of each open cell of a segment, from this window on.
    #[inline(always)]
    pub fn for_each_cell(&self, mut window: Window, mut visit: impl FnMut(usize)) {
        loop {
            for_each_one(&[window.open], |offset| visit(window.start + offset));
            if window.is_last {
                return;
            }
            let start = window.start + WORD;
            window = self.window_from(window.line, start, self.starts.window(window.line, start));
        }
    }

    /// Shows the line and the first place of each segment, line by line.
    #[inline(always)]
    pub fn for_each_start(&self, mut visit: impl FnMut(usize, usize)) {
        for line in 0..self.open.rows {
            for_each_one(self.starts.row(line), |place| {
                if place < self.open.columns {
                    visit(line, place);
                }
            });
        }
    }
}
