//! Whether some diagrams stay the same when their variables move.
//!
//! Each is written out as a table over its variables in ascending order, so mirror images compare equal. Takes time
//! linear in the distinct tables. Checked against counts with no symmetry.

use std::sync::Arc;

use qipan_core::{Control, Error, Result, phrase};
use rustc_hash::FxHashMap;

use super::{Diagram, System};
use crate::job::identity;

const MAX_CASES: usize = 1 << 20;

impl System {
    pub(super) fn diagrams_survive_moving(&self, images: &[u32], control: &Control) -> Result<bool> {
        let too_large =
            || Error::limit(phrase!("--distinct compares rules by their cases, and one has more than 2^20"));
        if !self.tests.is_empty() {
            return Err(too_large());
        }
        let mut digests = FxHashMap::default();
        let mut written = |image: &dyn Fn(u32) -> u32| {
            let mut all = Vec::new();
            for (scope, diagram) in &self.diagrams {
                control.check()?;
                let mut sorted: Vec<u32> = scope.iter().map(|&variable| image(variable)).collect();
                sorted.sort_unstable();
                sorted.dedup();
                let radix = scope.first().map_or(1, |&first| self.variables[first as usize].values as usize);
                let cases = radix.checked_pow(sorted.len() as u32).filter(|&cases| cases <= MAX_CASES);
                let cases = cases.ok_or_else(too_large)?;
                let place = |&variable: &u32| sorted.partition_point(|&other| other < image(variable));
                let key = (Arc::as_ptr(diagram), scope.iter().map(place).collect::<Vec<usize>>());
                let digest = digests.entry(key).or_insert_with_key(|(_, places)| digest(diagram, places, radix, cases));
                all.push((sorted, digest.clone()));
            }
            all.sort_unstable();
            Ok(all)
        };
        Ok(written(&|variable| variable)? == written(&|variable| images[variable as usize])?)
    }
}

/// Of its table, where it reads the digits at these places in turn.
fn digest(diagram: &Diagram, places: &[usize], radix: usize, cases: usize) -> String {
    let size = |case: usize| diagram.size_of(places.iter().map(|&place| case / radix.pow(place as u32) % radix), radix);
    identity(&(0..cases).map(size).collect::<Vec<Option<i64>>>())
}
