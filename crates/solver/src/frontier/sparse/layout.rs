//! Where each field lies in a state.
//!
//! Fields lie in the order in which they expire, the soonest highest. So a stage drops top bits, keeps sorted states in
//! a few sorted runs, and looks the same in every middle row. Saved tables depend on this order.
//! Invariant: no field straddles two words. A step takes time linear in the fields. Checked through the sweep.

use rustc_hash::FxHashMap;

use super::stage::{Field, Move};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Variable(u32),
    Item(u32),
    /// An automaton or a diagram.
    Machine(u32),
    Total,
    /// A connection, and one of its vertices.
    Label(u32, u32),
    /// Whether a connection is finished.
    Finished(u32),
}

#[derive(Clone, Copy)]
struct Slot {
    owner: Owner,
    /// The last step that reads it.
    expires: u32,
    bits: u32,
}

#[derive(Default)]
pub struct Layout {
    slots: Vec<Slot>,
    /// The owners before the current step, from the lowest bit.
    earlier: Vec<Owner>,
    before: FxHashMap<Owner, Field>,
    after: FxHashMap<Owner, Field>,
}

impl Layout {
    pub fn before(&self, owner: Owner) -> Option<Field> {
        self.before.get(&owner).copied()
    }

    pub fn after(&self, owner: Owner) -> Option<Field> {
        self.after.get(&owner).copied()
    }

    /// Moves on by one step, which writes so many bits for each owner, to be read until some step.
    /// Returns the width of the states after it.
    pub fn advance(&mut self, step: u32, written: impl Iterator<Item = (Owner, u32, u32)>) -> u32 {
        std::mem::swap(&mut self.before, &mut self.after);
        self.earlier.clear();
        self.earlier.extend(self.slots.iter().map(|slot| slot.owner));
        for (owner, bits, expires) in written {
            match self.before(owner) {
                None => self.slots.push(Slot { owner, expires, bits }),
                Some(field) if field.mask.count_ones() == bits => {}
                Some(_) => self.slots.iter_mut().filter(|slot| slot.owner == owner).for_each(|slot| slot.bits = bits),
            }
        }
        self.slots.retain(|slot| slot.expires > step && slot.bits > 0);
        self.slots.sort_by_key(|slot| std::cmp::Reverse(slot.expires));

        self.after.clear();
        let mut width = 0u32;
        for &Slot { owner, bits, .. } in &self.slots {
            if width % u128::BITS + bits > u128::BITS {
                width = width.next_multiple_of(u128::BITS);
            }
            let mask = u64::MAX >> (u64::BITS - bits);
            self.after.insert(owner, Field { word: (width / u128::BITS) as usize, shift: width % u128::BITS, mask });
            width += bits;
        }
        width
    }

    /// How the fields that are not rewritten go to their new places. Neighbours that go equally far go together.
    pub fn moves(&self, is_rewritten: impl Fn(Owner) -> bool) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::new();
        for &owner in self.earlier.iter().filter(|&&owner| !is_rewritten(owner)) {
            let (Some(old), Some(new)) = (self.before(owner), self.after(owner)) else { continue };
            let rotation = new.shift.wrapping_sub(old.shift);
            let own = Move { from: old.word, to: new.word, mask: old.placed(old.mask), rotation };
            match moves.last_mut() {
                Some(last) if (last.from, last.to, last.rotation) == (own.from, own.to, rotation) => {
                    last.mask |= own.mask;
                }
                _ => moves.push(own),
            }
        }
        moves
    }
}
