//! Works out a rule's formulas once for all the places where they must come out the same.

use std::cell::RefCell;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use qipan_model::{Control, Coordinates, Factor, Formula, Position, Result, ValueSink, View};

/// Results by a key, and by those coordinates that were read in making them.
pub struct Memo<K, T> {
    /// For each key, the flags of the coordinates read, each with its results.
    known: RefCell<FxHashMap<K, Vec<ByCoordinates<T>>>>,
}

struct ByCoordinates<T> {
    read: u16,
    results: FxHashMap<Coordinates, T>,
}

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self { known: RefCell::default() }
    }
}

fn masked(coordinates: Coordinates, read: u16) -> Coordinates {
    std::array::from_fn(|place| if read >> place & 1 == 1 { coordinates[place] } else { 0 })
}

impl<K: Hash + Eq, T: Clone> Memo<K, T> {
    /// The result, and the flags of the coordinates that it depends on.
    pub fn get(&self, key: K, at: Coordinates, make: impl FnOnce(Arc<Position>) -> Result<T>) -> Result<(T, u16)> {
        let recall = |kind: &ByCoordinates<T>| Some((kind.results.get(&masked(at, kind.read))?.clone(), kind.read));
        if let Some(known) = self.known.borrow().get(&key).and_then(|kinds| kinds.iter().find_map(recall)) {
            return Ok(known);
        }
        let position = Position::new(at);
        let result = make(position.clone())?;
        let read = position.read();
        let mut known = self.known.borrow_mut();
        let kinds = known.entry(key).or_default();
        let place = kinds.iter().position(|kind| kind.read == read).unwrap_or_else(|| {
            kinds.push(ByCoordinates { read, results: FxHashMap::default() });
            kinds.len() - 1
        });
        kinds[place].results.insert(masked(at, read), result.clone());
        Ok((result, read))
    }
}

/// Gives the value for each colouring of the slots, the first one fastest.
pub fn tabulate(formula: &dyn Formula, mut view: View, slots: &[usize], colours: u8, found: ValueSink) -> Result<()> {
    if formula.tabulate(&view, slots, colours, found)? {
        return Ok(());
    }
    loop {
        found(&[formula.value(&view)?])?;
        if !view.advance(slots, colours) {
            return Ok(());
        }
    }
}

/// As `tabulate`. A function that treats the later slots alike is asked once for each multiset of their colours.
pub fn tabulate_factor(
    factor: &Factor,
    mut view: View,
    (slots, colours): (&[usize], u8),
    control: &Control,
    mut found: impl FnMut(&[i64]),
) -> Result<()> {
    const CASES_PER_CHECK: usize = 1 << 10;
    let mut unchecked = 0;
    let mut sink = |values: &[i64]| {
        found(values);
        unchecked += values.len();
        if unchecked >= CASES_PER_CHECK {
            unchecked = 0;
            control.check()?;
        }
        Ok(())
    };
    if !factor.is_symmetric {
        return tabulate(&*factor.formula, view, slots, colours, &mut sink);
    } else if factor.formula.tabulate(&view, slots, colours, &mut sink)? {
        return Ok(());
    }
    let mut values = FxHashMap::default();
    let mut sorted = Vec::new();
    loop {
        sorted.clear();
        sorted.extend(slots.iter().map(|&slot| view.colours[slot]));
        sorted[1..].sort_unstable();
        if !values.contains_key(&sorted) {
            values.insert(sorted.clone(), factor.formula.value(&view)?);
        }
        sink(&[values[&sorted]])?;
        if !view.advance(slots, colours) {
            return Ok(());
        }
    }
}
