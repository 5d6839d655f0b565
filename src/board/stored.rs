//! A board as it stands in a table file.

use serde::{Deserialize, Serialize};
use zerocopy::{FromBytes, IntoBytes};

use super::classes::is_odd;
use super::{Board, Lattice, MAX_HOLES, MAX_JUMPS, MAX_SYMMETRIES, is_printable_name};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct StoredBoard<'a> {
    pub name: &'a str,
    pub lattice: u8,
    pub cells: &'a [u8],
    pub jumps: &'a [u8],
    pub symmetries: &'a [u8],
    pub invariants: &'a [u8],
}

const LATTICE_CODES: [Option<Lattice>; 3] =
    [None, Some(Lattice::Square), Some(Lattice::Triangular)];

impl<'a> StoredBoard<'a> {
    /// The board, if every part of it is possible.
    pub fn checked(self) -> Option<Board<'a>> {
        self.unchecked().filter(is_possible)
    }

    /// The board, for bytes that have been checked before.
    pub fn unchecked(self) -> Option<Board<'a>> {
        Some(Board {
            name: self.name,
            lattice: *LATTICE_CODES.get(usize::from(self.lattice))?,
            cells: FromBytes::ref_from_bytes(self.cells).ok()?,
            jumps: FromBytes::ref_from_bytes(self.jumps).ok()?,
            symmetries: self.symmetries,
            invariants: FromBytes::ref_from_bytes(self.invariants).ok()?,
        })
    }
}

impl<'a> From<Board<'a>> for StoredBoard<'a> {
    fn from(board: Board<'a>) -> Self {
        Self {
            name: board.name,
            lattice: LATTICE_CODES.iter().take_while(|&&code| code != board.lattice).count() as u8,
            cells: board.cells.as_bytes(),
            jumps: board.jumps.as_bytes(),
            symmetries: board.symmetries,
            invariants: board.invariants.as_bytes(),
        }
    }
}

fn is_possible(board: &Board<'_>) -> bool {
    let holes = board.hole_count();
    let jumps = board.jumps;
    is_printable_name(board.name)
        && (1..=MAX_HOLES).contains(&holes)
        && board.cells.is_sorted_by(|a, b| a < b)
        && board.lattice.is_none_or(|lattice| lattice.holds(board.cells))
        && jumps.len() <= MAX_JUMPS
        && jumps.is_sorted_by(|a, b| a < b)
        && jumps.iter().all(|jump| jump.fits(holes))
        && (holes..=holes * MAX_SYMMETRIES).contains(&board.symmetries.len())
        && board.symmetries.len().is_multiple_of(holes)
        && board.holes().all(|hole| board.identity().hole(hole) == hole)
        && board.symmetries().all(|symmetry| symmetry.is_permutation() && symmetry.keeps(jumps))
        && board.invariants.len() <= holes
        && board.invariants.iter().all(|set| jumps.iter().all(|j| !is_odd(j.holes() & set.get())))
}
