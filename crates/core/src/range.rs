//! How many times something may be used.

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range {
    pub least: u32,
    /// `u32::MAX` for no limit.
    pub most: u32,
}

impl Range {
    pub const AT_MOST_ONE: Self = Self::at_most(1);
    pub const EXACTLY_ONE: Self = Self::exactly(1);
    pub const AT_LEAST_ONE: Self = Self { least: 1, most: u32::MAX };

    pub const fn at_most(most: u32) -> Self {
        Self { least: 0, most }
    }

    pub const fn exactly(times: u32) -> Self {
        Self { least: times, most: times }
    }

    pub fn contains(self, times: u32) -> bool {
        (self.least..=self.most).contains(&times)
    }

    /// The bits that a sweep needs to count uses. With no limit, it only notes that there was one.
    pub fn bits(self) -> u32 {
        if self == Self::AT_LEAST_ONE { 1 } else { self.most.max(1).ilog2() + 1 }
    }
}

impl Serialize for Range {
    /// Stored digests have a flag for an item that is used once at most: whether it must be.
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.most == 1 { (self.least == 1).serialize(out) } else { (self.least, self.most).serialize(out) }
    }
}
