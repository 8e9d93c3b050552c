//! What is particular to a *packing*: the heaviest set of vertices with at most one from each clique.
//!
//! It is the hard case of placing and tiling. It can be presolved, annealed, and priced without a relaxation.
//! Checked against exhaustive search.

mod anneal;
mod dual;
mod presolve;
mod reduce;

use std::sync::{Arc, OnceLock};

use qipan_core::{Groups, Range};

pub use presolve::Presolved;

use crate::linear::Program;
use crate::system::{Choice, System};

pub struct Packing {
    /// Its rows are the cliques. Each vertex is in one at least.
    pub(super) program: Arc<Program>,
    /// Where each vertex lies, which suggests orders for a sweep.
    sites: Vec<(u32, u32)>,
    /// Whether dominated vertices may be dropped. The priced cliques may then be larger than the given ones.
    may_reduce: bool,
    cliques_of: OnceLock<Groups<u32>>,
}

impl Packing {
    pub fn new(weights: Vec<i128>, cliques: Groups<u32>, sites: Vec<(u32, u32)>, may_reduce: bool) -> Self {
        let program =
            Program { weights, ranges: vec![Range::AT_MOST_ONE; cliques.len()], rows: cliques, accepts: None };
        Self { program: Arc::new(program), sites, may_reduce, cliques_of: OnceLock::new() }
    }

    fn cliques_of(&self) -> &Groups<u32> {
        self.cliques_of.get_or_init(|| self.program.rows.transposed(self.sites.len()))
    }

    /// With a variable for each vertex, and no sizes.
    pub(super) fn system(&self) -> System {
        let mut system = System { items: self.program.ranges.clone(), ..System::default() };
        for (claims, &site) in self.cliques_of().iter().zip(&self.sites) {
            system.add_choices(site, vec![Choice::default(), Choice { size: 0, claims: claims.to_vec() }]);
        }
        system
    }
}
