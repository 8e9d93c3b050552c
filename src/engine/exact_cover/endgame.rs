//! Counts the covers of a problem with few options, held as bits.
//!
//! Nearly all of a search's nodes lie deep, where few options are left. There, choosing one is a mask,
//! counting an item's is a population count, and nothing needs undoing. Checked against exhaustive search.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::Problem;
use crate::engine::job::Pace;
use crate::model::Result;

const WORDS: usize = 4;
/// The most options, and the most primary items.
pub const CAPACITY: usize = 64 * WORDS;
const NODES_PER_CHECK: u64 = 1 << 18;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Bits([u64; WORDS]);

impl Bits {
    fn first(len: usize) -> Self {
        Self(std::array::from_fn(|word| u64::MAX.unbounded_shr((64 * (word + 1)).saturating_sub(len) as u32)))
    }

    fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    #[inline(always)]
    fn with(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.with(other, |own, other| own & !other)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let (word, bits) = self.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let bit = bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(64 * word + bit)
    }
}

/// What choosing an option takes away.
#[derive(Clone, Copy, Default)]
struct Effect {
    options: Bits,
    items: Bits,
}

#[derive(Clone, Copy, Default)]
struct Position {
    live: Bits,
    open: Bits,
    untried: Bits,
}

/// Working space, kept from one count to the next.
pub struct Endgame {
    /// For each of the problem's items, its options and its place among the open ones.
    of_item: Vec<(Bits, usize)>,
    of_colour: FxHashMap<(u32, u32), Bits>,
    of_open: [Bits; CAPACITY],
    effects: [Effect; CAPACITY],
    path: [Position; CAPACITY + 1],
}

impl Endgame {
    pub fn new(problem: &Problem) -> Box<Self> {
        Box::new(Self {
            of_item: vec![Default::default(); problem.items],
            of_colour: FxHashMap::default(),
            of_open: [Bits::default(); CAPACITY],
            effects: [Effect::default(); CAPACITY],
            path: [Position::default(); CAPACITY + 1],
        })
    }

    /// The ways to cover the `open` primary items by some of `options`, which have no other primary items.
    pub fn count(&mut self, problem: &Problem, open: &[u32], options: &[u32], pace: &Pace) -> Result<u64> {
        self.load(problem, open, options);
        let start = Position { live: Bits::first(options.len()), open: Bits::first(open.len()), ..Position::default() };
        dispatch!(Level::new(), _ => self.search(start, pace))
    }

    fn load(&mut self, problem: &Problem, open: &[u32], options: &[u32]) {
        let entries = || {
            let numbered = options.iter().enumerate();
            numbered.flat_map(|(bit, &option)| problem.options[option as usize].iter().map(move |&entry| (bit, entry)))
        };
        self.of_colour.clear();
        entries().for_each(|(_, (item, _))| self.of_item[item as usize].0 = Bits::default());
        open.iter().enumerate().for_each(|(place, &item)| self.of_item[item as usize] = (Bits::default(), place));
        entries().for_each(|(bit, (item, colour))| {
            self.of_item[item as usize].0.insert(bit);
            if colour != 0 {
                self.of_colour.entry((item, colour)).or_default().insert(bit);
            }
        });
        self.of_open.iter_mut().zip(open).for_each(|(options, &item)| *options = self.of_item[item as usize].0);
        self.effects[..options.len()].fill(Effect::default());
        entries().for_each(|(bit, (item, colour))| {
            let (effect, (users, place)) = (&mut self.effects[bit], self.of_item[item as usize]);
            let rivals = if colour == 0 { users } else { users.without(self.of_colour[&(item, colour)]) };
            effect.options = effect.options.with(rivals, |own, rivals| own | rivals);
            if (item as usize) < problem.primary {
                effect.items.insert(place);
            }
        });
    }

    #[inline(always)]
    fn search(&mut self, start: Position, pace: &Pace) -> Result<u64> {
        let (mut count, mut visited, mut pruned) = (u64::from(start.open == Bits::default()), 0, 0);
        let (mut here, mut depth) = (Position { untried: self.scarcest(start.live, start.open), ..start }, 0);
        loop {
            let Some(option) = here.untried.pop() else {
                let Some(above) = usize::checked_sub(depth, 1) else { break };
                (here, depth) = (self.path[above], above);
                continue;
            };
            visited += 1;
            if visited % NODES_PER_CHECK == 0 {
                pace.control.check()?;
            }
            let effect = self.effects[option];
            let (live, open) = (here.live.without(effect.options), here.open.without(effect.items));
            let untried = self.scarcest(live, open);
            if untried != Bits::default() {
                self.path[depth] = std::mem::replace(&mut here, Position { live, open, untried });
                depth += 1;
            } else if open == Bits::default() {
                count += 1;
            } else {
                pruned += 1;
            }
        }
        pace.count_search(visited, pruned);
        Ok(count)
    }

    /// The live options of the open item that has the fewest.
    #[inline(always)]
    fn scarcest(&self, live: Bits, open: Bits) -> Bits {
        let live_of = |item: usize| self.of_open[item % CAPACITY].with(live, |own, live| own & live);
        let mut best = usize::MAX;
        for (word, mut items) in open.0.into_iter().enumerate() {
            while items != 0 {
                let item = 64 * word + items.trailing_zeros() as usize;
                let options: u32 = live_of(item).0.iter().map(|bits| bits.count_ones()).sum();
                best = best.min(options as usize * CAPACITY + item);
                items &= items - 1;
            }
        }
        if best == usize::MAX { Bits::default() } else { live_of(best) }
    }
}
