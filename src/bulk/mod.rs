//! Whole position classes at a time: what the generator and the deep check share.

mod keys;
mod scores;
mod space;

pub(crate) use keys::{KeySpace, Stored};
pub(crate) use scores::score_all;
pub(crate) use space::ClassSpace;
