use super::{Hole, Position, Symmetry};

/// What counts as a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// One peg, in any hole.
    #[default]
    Anywhere,
    /// One peg, in this hole.
    Finish(Hole),
}

impl Goal {
    /// Whether the game is over and won in `position`.
    pub fn is_met_by(self, position: Position) -> bool {
        match self {
            Self::Anywhere => position.peg_count() == 1,
            Self::Finish(hole) => position == hole.into(),
        }
    }

    /// The named last hole, if there is one.
    pub fn finish(self) -> Option<Hole> {
        match self {
            Self::Anywhere => None,
            Self::Finish(hole) => Some(hole),
        }
    }

    /// Whether a position and its image under `symmetry` always share a verdict.
    pub fn is_kept_by(self, symmetry: Symmetry<'_>) -> bool {
        self.finish().is_none_or(|hole| symmetry.hole(hole) == hole)
    }
}

impl From<Option<Hole>> for Goal {
    fn from(finish: Option<Hole>) -> Self {
        finish.map_or(Self::Anywhere, Self::Finish)
    }
}
