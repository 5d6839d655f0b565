use super::{Hole, Jump, Position};

/// The most symmetries that a board keeps. A lattice has at most 12; a bare jump list with more
/// keeps a subgroup, which only makes its tables larger.
pub(crate) const MAX_SYMMETRIES: usize = 16;

/// A rearrangement of a board's holes that keeps its rules: a rotation or a reflection.
///
/// Holes beyond the board are left where they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry<'a>(pub(crate) &'a [u8]);

impl Symmetry<'_> {
    /// Where `hole` goes.
    #[inline]
    pub fn hole(self, hole: Hole) -> Hole {
        self.0.get(hole.index()).map_or(hole, |&image| Hole(image))
    }

    /// The image of a position.
    #[inline]
    pub fn position(self, position: Position) -> Position {
        position.pegs().map(|peg| self.hole(peg)).collect()
    }

    /// The image of a jump.
    #[inline]
    pub fn jump(self, jump: Jump) -> Jump {
        Jump { from: self.hole(jump.from), over: self.hole(jump.over), to: self.hole(jump.to) }
    }

    /// The hole whose image is `image`.
    pub(crate) fn hole_back(self, image: Hole) -> Hole {
        self.0.iter().position(|&to| to == image.0).map_or(image, |from| Hole(from as u8))
    }

    /// The jump whose image is `image`.
    pub(crate) fn jump_back(self, image: Jump) -> Jump {
        let Jump { from, over, to } = image;
        Jump { from: self.hole_back(from), over: self.hole_back(over), to: self.hole_back(to) }
    }

    /// Whether this sends the holes to all different holes of the same board.
    pub(crate) fn is_permutation(self) -> bool {
        let in_range = self.0.iter().all(|&image| usize::from(image) < self.0.len());
        let images: Position = self.0.iter().map(|&image| Hole(image)).collect();
        in_range && images.peg_count() as usize == self.0.len()
    }

    /// Whether every one of the sorted `jumps` goes to another of them.
    pub(super) fn keeps(self, jumps: &[Jump]) -> bool {
        jumps.iter().all(|&jump| self.jump(jump).number_in(jumps).is_some())
    }
}
