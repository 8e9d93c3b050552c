//! Bands: stretches of a lattice that threads work on side by side, a few steps at a time.
//!
//! Invariant: a band touches only its own stretch of each array. Work that lies too near a cut waits, and
//! the next turn's cuts lie half a band further on. The cuts depend on the lattice alone, so the result is the same
//! on any number of threads. A turn costs time linear in its queue. Checked by `verify`, on boards of several bands.

use std::ops::Range;

use rayon::prelude::*;

/// A band holds at least this many places, about what a second-level cache does. With shorter bands, the threads spend
/// more on waking and on passing cache lines than they save.
const LEAST_LEN: usize = 1 << 19;
/// And at least this many margins, so that little work waits.
const LEAST_MARGINS: usize = 64;
/// With less than this for each band to do, a turn is quicker on one thread.
const LEAST_QUEUE: usize = 48;

pub struct Bands {
    len: usize,
    /// How far from a place one step reads or writes.
    margin: usize,
    is_shifted: bool,
}

/// One band's stretch of the arrays, and its part of the queue. Places count from the band's start.
pub struct Band<'a> {
    pub words: &'a mut [u32],
    pub bytes: &'a mut [u8],
    pub queue: Vec<u32>,
    /// The places from which a step stays inside.
    pub inner: Range<u32>,
}

impl Band<'_> {
    /// Whether it is the whole lattice.
    pub fn is_whole(&self) -> bool {
        self.inner.len() == self.words.len()
    }

    /// Moves the places that lie too near a cut to the queue, where they wait. Returns how many are left, at the front.
    #[inline]
    pub fn set_aside_outer(&mut self, places: &mut [u32]) -> usize {
        let inner = self.inner.clone();
        if self.is_whole() || places.iter().fold(true, |all, place| all & inner.contains(place)) {
            return places.len();
        }
        let mut kept = 0;
        for turn in 0..places.len() {
            if inner.contains(&places[turn]) {
                places[kept] = places[turn];
                kept += 1;
            } else {
                self.queue.push(places[turn]);
            }
        }
        kept
    }
}

impl Bands {
    pub fn new(margin: usize) -> Self {
        let len = LEAST_LEN.max(LEAST_MARGINS * margin).next_power_of_two();
        Self { len, margin, is_shifted: false }
    }

    /// From now on the whole lattice is one band, and nothing waits.
    pub fn join(&mut self) {
        self.len = usize::MAX;
    }

    /// Lets `work` replace each band's part of the queue, and adds up what it returns.
    pub fn turn(
        &mut self,
        words: &mut [u32],
        bytes: &mut [u8],
        queue: &mut Vec<u32>,
        work: impl Fn(&mut Band) -> usize + Sync,
    ) -> usize {
        let places = words.len();
        if places <= self.len || queue.len() < LEAST_QUEUE * places.div_ceil(self.len) {
            let mut whole = Band { words, bytes, queue: std::mem::take(queue), inner: 0..places as u32 };
            let done = work(&mut whole);
            *queue = whole.queue;
            return done;
        }
        self.is_shifted = !self.is_shifted;
        let shift = if self.is_shifted { self.len / 2 } else { 0 };
        let start_of = |band: usize| (band * self.len).saturating_sub(shift) as u32;
        let mut bands = self.cut(words, bytes, shift);
        for place in queue.drain(..) {
            let band = (place as usize + shift) >> self.len.ilog2();
            bands[band].queue.push(place - start_of(band));
        }
        let done = bands.par_iter_mut().map(&work).sum();
        for (number, band) in bands.iter().enumerate() {
            queue.extend(band.queue.iter().map(|place| place + start_of(number)));
        }
        done
    }

    /// The first band is `shift` shorter than the others.
    fn cut<'a>(&self, mut words: &'a mut [u32], mut bytes: &'a mut [u8], shift: usize) -> Vec<Band<'a>> {
        let mut bands = Vec::new();
        while !words.is_empty() {
            let is_first = bands.is_empty();
            let len = words.len().min(if is_first { self.len - shift } else { self.len });
            let is_last = len == words.len();
            // The lattice's padding is the margin at its two ends.
            let start = if is_first { 0 } else { self.margin };
            let end = if is_last { len } else { len - self.margin };
            bands.push(Band {
                words: words.split_off_mut(..len).unwrap_or_default(),
                bytes: bytes.split_off_mut(..len).unwrap_or_default(),
                queue: Vec::new(),
                inner: start as u32..end as u32,
            });
        }
        bands
    }
}
