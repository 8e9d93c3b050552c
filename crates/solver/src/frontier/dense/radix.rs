//! The plain kernel: any number of colours, one pass over the table for each gate.
//!
//! The lowest digits form a chunk. Masks say what passes at each place in a chunk, so the inner
//! loops are straight runs that the compiler vectorises.
//! Invariant: entries stay below the modulus. A gate takes O(entries · colours) time. Checked against backtracking.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::word::{Entries, Word};
use super::{Circuit, Gate};
use crate::job::Monitor;
use qipan_core::Result;

/// The least entries in a chunk: longer runs vectorise better, and need larger masks.
const MIN_CHUNK: usize = 200;
/// Chunks in one thread's task.
const TASK_CHUNKS: usize = 64;

pub fn run<W: Word>(
    circuit: &Circuit,
    done: usize,
    entries: &mut Entries<W>,
    modulus: W,
    monitor: &Monitor,
) -> Result<()> {
    let radix = circuit.radix;
    let len = radix.pow(circuit.slots as u32);
    let chunk = (0..).map(|digits| radix.pow(digits)).find(|&chunk| chunk >= MIN_CHUNK.min(len)).unwrap_or(len);
    for (number, gate) in circuit.gates.iter().enumerate().skip(done) {
        let top = gate.controls.iter().fold(gate.target, |top, &slot| top.max(slot));
        Pass::new(gate, radix, chunk, modulus).apply(entries.grow(radix.pow(top as u32 + 1).max(chunk)));
        monitor.tick(number + 1, (number + 1) as f64 / circuit.gates.len() as f64, |save| entries.save(save))?;
    }
    Ok(())
}

struct Pass<W> {
    radix: usize,
    chunk: usize,
    /// From one value of the target's digit to the next.
    stride: usize,
    /// The strides of the controls above the chunk.
    high: Vec<usize>,
    /// For each value of those controls, chunk-long masks. If the target is above the chunk there
    /// is one for each new and old digit. If not, one for each difference between them.
    masks: Vec<Vec<W>>,
    modulus: W,
}

impl<W: Word> Pass<W> {
    fn new(gate: &Gate, radix: usize, chunk: usize, modulus: W) -> Self {
        let stride = radix.pow(gate.target as u32);
        let strides: Vec<usize> = gate.controls.iter().map(|&slot| radix.pow(slot as u32)).collect();
        let high: Vec<usize> = strides.iter().copied().filter(|&stride| stride >= chunk).collect();
        let masks_for = |spelling: usize| {
            let base: usize =
                high.iter().zip(0..).map(|(stride, place)| spelling / radix.pow(place) % radix * stride).sum();
            let controls: Vec<usize> = (0..chunk).map(|at| spell(&strides, base + at, radix)).collect();
            let passes = |at: usize, old: usize, new: usize| {
                old < radix && gate.passes[(controls[at] * radix + old) * radix + new]
            };
            let mask = |entry: usize| {
                let kind = entry / chunk;
                let at = entry % chunk;
                let own = at / stride % radix;
                W::mask(if stride >= chunk {
                    passes(at, kind % radix, kind / radix)
                } else {
                    passes(at, (own + kind).wrapping_sub(radix - 1), own)
                })
            };
            (0..chunk * if stride >= chunk { radix * radix } else { 2 * radix - 1 }).map(mask).collect()
        };
        let masks = (0..radix.pow(high.len() as u32)).map(masks_for).collect();
        Self { radix, chunk, stride, high, masks, modulus }
    }

    fn apply(&self, table: &mut [W]) {
        let level = Level::new();
        let task_len = TASK_CHUNKS * self.chunk;
        if self.stride < self.chunk {
            let tasks = table.par_chunks_mut(task_len).enumerate();
            return tasks
                .for_each(|(task, entries)| dispatch!(level, _ => self.within_chunks(task * task_len, entries)));
        }
        let group_len = self.stride * self.radix;
        table.par_chunks_mut(group_len).enumerate().with_min_len(task_len / group_len).for_each(|(group, entries)| {
            let mut tasks: Vec<Vec<&mut [W]>> = (0..self.stride.div_ceil(task_len)).map(|_| Vec::new()).collect();
            for digit in entries.chunks_mut(self.stride) {
                for (task, run) in tasks.iter_mut().zip(digit.chunks_mut(task_len)) {
                    task.push(run);
                }
            }
            tasks.into_par_iter().enumerate().for_each(|(task, mut runs)| {
                dispatch!(level, _ => self.across_chunks(group * group_len + task * task_len, &mut runs));
            });
        });
    }

    #[inline(always)]
    fn within_chunks(&self, start: usize, entries: &mut [W]) {
        let margin = (self.radix - 1) * self.stride;
        let mut old = vec![W::zero(); self.chunk + 2 * margin];
        for (number, new) in entries.chunks_exact_mut(self.chunk).enumerate() {
            old[margin..][..self.chunk].copy_from_slice(new);
            let masks = &self.masks[spell(&self.high, start + number * self.chunk, self.radix)];
            self.gather(new, masks, &old, self.stride);
        }
    }

    #[inline(always)]
    fn across_chunks(&self, start: usize, runs: &mut [&mut [W]]) {
        let mut old = vec![W::zero(); self.chunk * self.radix];
        for offset in (0..runs[0].len()).step_by(self.chunk) {
            for (old, run) in old.chunks_exact_mut(self.chunk).zip(&*runs) {
                old.copy_from_slice(&run[offset..][..self.chunk]);
            }
            let masks = &self.masks[spell(&self.high, start + offset, self.radix)];
            for (run, masks) in runs.iter_mut().zip(masks.chunks_exact(old.len())) {
                self.gather(&mut run[offset..][..self.chunk], masks, &old, self.chunk);
            }
        }
    }

    /// Sets `new` to the sum of masked runs of `old` that start `spacing` apart.
    #[inline(always)]
    fn gather(&self, new: &mut [W], masks: &[W], old: &[W], spacing: usize) {
        new.fill(W::zero());
        for (term, mask) in masks.chunks_exact(self.chunk).enumerate() {
            for ((new, &mask), &old) in new.iter_mut().zip(mask).zip(&old[term * spacing..]) {
                *new = new.add_modulo(old & mask, self.modulus);
            }
        }
    }
}

/// The digits of `index` at these strides, as one number with the first lowest.
fn spell(strides: &[usize], index: usize, radix: usize) -> usize {
    strides.iter().rev().fold(0, |spelling, stride| spelling * radix + index / stride % radix)
}
