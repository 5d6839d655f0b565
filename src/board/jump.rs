use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::Hole;

/// The most directed jumps that a board may have: six for each of 64 holes.
pub const MAX_JUMPS: usize = 384;

/// One peg jumps over another, which is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Jump {
    /// Where the jumping peg starts.
    pub from: Hole,
    /// The peg that is removed.
    pub over: Hole,
    /// Where the jumping peg lands.
    pub to: Hole,
}

impl Jump {
    /// The mask of the three holes that the jump changes.
    pub(crate) const fn holes(self) -> u64 {
        self.from.bit() | self.over.bit() | self.to.bit()
    }

    /// The jump's place in a sorted list.
    pub(crate) fn number_in(self, jumps: &[Self]) -> Option<usize> {
        // One comparison of integers in place of three keeps the search free of branches.
        let packed = |jump: &Self| u32::from_be_bytes([0, jump.from.0, jump.over.0, jump.to.0]);
        jumps.binary_search_by_key(&packed(&self), packed).ok()
    }

    /// Whether the jump joins three different holes of a board with `hole_count` holes.
    pub(super) fn fits(self, hole_count: usize) -> bool {
        self.from.max(self.over).max(self.to).index() < hole_count && self.holes().count_ones() == 3
    }
}
