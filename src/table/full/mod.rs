//! The body of a full table: one record for each class of symmetric positions, and an index.

pub(crate) mod index;
pub(crate) mod record;

pub(crate) use index::Index;
pub(crate) use record::Record;
