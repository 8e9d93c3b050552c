//! What is left of a term once some of its cells have colours.
//!
//! A signature lists the values of the largest parts that read only those cells. Two colourings of the same cells with
//! one signature give the term the same value, whatever the other cells turn out to be.

use super::term::{Cells, Fold, Term};

/// Stands before each value, or alone for a part that has none.
const DEFINED: i64 = 0;
const UNDEFINED: i64 = 1;

pub struct SignatureWriter<'a> {
    pub cells: Cells<'a>,
    /// A bit for each slot whose colour is not known yet.
    pub unknown: u64,
    pub signature: Vec<i64>,
}

impl SignatureWriter<'_> {
    pub fn sign(&mut self, term: &Term) {
        match term {
            // These may give lists, which have no value of their own.
            Term::List(_) | Term::Index(_) | Term::Choose(_) => self.sign_inner(term),
            _ if self.is_known(term) => _ = self.push(term.value(&self.cells).ok()),
            Term::Fold(fold @ (Fold::Sum | Fold::Min | Fold::Max | Fold::All | Fold::Any), items) => {
                self.sign_fold(*fold, items);
            }
            Term::And(sides) => self.sign_fold(Fold::All, &sides[..]),
            Term::Or(sides) => self.sign_fold(Fold::Any, &sides[..]),
            Term::Sum => self.signature.push(self.known_colours().iter().map(|&colour| colour.max(0)).sum()),
            Term::Count(colour) if self.is_known(colour) => {
                let colour = self.push(colour.value(&self.cells).ok());
                let count = self.known_colours().into_iter().filter(|&own| Some(own) == colour).count();
                self.signature.push(count as i64);
            }
            Term::Distinct | Term::Count(_) | Term::At(..) => {
                let mut colours = self.known_colours();
                if !matches!(term, Term::At(..)) {
                    colours.sort_unstable();
                }
                self.signature.extend(colours);
                self.sign_inner(term);
            }
            _ => self.sign_inner(term),
        }
    }

    fn sign_inner(&mut self, term: &Term) {
        for part in term.inner() {
            self.sign(part);
        }
    }

    /// The known items count as one, and may decide the whole.
    fn sign_fold(&mut self, fold: Fold, items: &[Term]) {
        let (known, open): (Vec<&Term>, Vec<&Term>) = items.iter().partition(|item| self.is_known(item));
        let so_far = self.push(fold.of(known.iter().map(|item| item.value(&self.cells))).ok());
        let is_decided = matches!(fold, Fold::All | Fold::Any) && so_far.is_some_and(|value| value != fold.neutral());
        // An item before the deciding one is still worked out, and may have no value.
        for item in open.into_iter().filter(|item| !is_decided || item.may_fail()) {
            self.sign(item);
        }
    }

    fn push(&mut self, value: Option<i64>) -> Option<i64> {
        match value {
            Some(value) => self.signature.extend([DEFINED, value]),
            None => self.signature.push(UNDEFINED),
        }
        value
    }

    fn is_known(&self, term: &Term) -> bool {
        let reads_unknown = match term {
            Term::Colour(slot) => self.is_unknown(*slot),
            Term::Sum | Term::Distinct | Term::Count(_) | Term::At(..) => {
                self.counted().any(|slot| self.is_unknown(slot))
            }
            _ => false,
        };
        !reads_unknown && term.inner().iter().all(|part| self.is_known(part))
    }

    fn is_unknown(&self, slot: usize) -> bool {
        self.unknown >> slot & 1 == 1
    }

    fn counted(&self) -> std::ops::Range<usize> {
        self.cells.counted.0..self.cells.counted.1
    }

    /// Of the counted cells.
    fn known_colours(&self) -> Vec<i64> {
        self.counted().filter(|&slot| !self.is_unknown(slot)).map(|slot| self.cells.colours[slot].into()).collect()
    }
}
