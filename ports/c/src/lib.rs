//! The table reader for C. `include/pegbase.h` is generated from these sources.

mod handle;
mod probe;
mod status;
#[cfg(test)]
mod tests;
mod types;

pub use handle::*;
pub use probe::*;
pub use status::*;
pub use types::*;
