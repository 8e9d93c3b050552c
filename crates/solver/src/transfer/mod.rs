//! Counting by what each constraint still needs, and the transfer matrices of strips.
//!
//! Every constraint of a [`Network`] is a least decision diagram, so a state of the sweep holds each one's
//! residual and not the values behind it. A [`Program`] packs those into words. It is swept once for a count, or cut
//! into a [`PeriodicProgram`], whose states are listed as a [`Transfer`] graph, merged, and turned into a generating function.
//! Checked against backtracking, and the functions against further terms.

mod counts;
mod graph;
mod merge;
mod network;
mod part;
mod periodic;
mod program;
mod ranking;
mod series;
mod sizes;
mod states;
mod step;
mod sweep;

pub use graph::{PathCounts, Transfer};
pub use network::{Network, TableDiagrams};
pub use part::ResidualSweep;
pub use periodic::PeriodicProgram;
pub use program::Program;
pub use ranking::Ranking;
pub use sizes::Direction;
pub use sweep::Totals;
