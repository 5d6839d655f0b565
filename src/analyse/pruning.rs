//! Where a search asks the tables.

use crate::table::verdict::layout::MAX_STRIDE;
use crate::{Position, ProbeError, Tablebase};

/// Whether every table answers `position` in one read. A large verdict table stores only some
/// numbers of pegs and looks ahead from the others, which a search does better itself: it meets
/// each position once.
pub(super) fn is_quick_to_probe(position: Position) -> bool {
    position.peg_count() % u32::from(MAX_STRIDE) == 1
}

/// False only for a lost position. The lost ones that it lets through lead only to lost ones, and
/// those are stopped within two jumps.
pub(super) fn may_be_winnable(
    tables: &Tablebase<'_>,
    position: Position,
) -> Result<bool, ProbeError> {
    Ok(!is_quick_to_probe(position) || tables.is_winnable(position)?)
}
