//! Data that rides along with a value without being part of what it is.

use std::cmp::Ordering;

/// Compares equal to any other, so that a type which holds it can derive its comparisons.
#[derive(Clone, Copy, Debug, Default)]
pub struct Incidental<T>(pub T);

impl<T> PartialEq for Incidental<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Incidental<T> {}

impl<T> PartialOrd for Incidental<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Incidental<T> {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}
