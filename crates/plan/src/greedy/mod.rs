//! Solutions that are made straight from the board, in time about linear in its cells.
//!
//! A search's model can take longer to build than its caller will wait, or more memory than there is. One of these
//! is then the best so far. Checked by `verify`.

mod arrangement;
mod cover;
mod placement;
mod tiles;

pub use cover::cover;
pub use placement::placement;
pub use tiles::{lay_tiles, packing};
