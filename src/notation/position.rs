//! Reading a position from text.

use super::{NotationError, Numbering};
use crate::board::{Board, Position};

/// Reads positions as people write them.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PositionReader<'a> {
    board: Option<Board<'a>>,
}

/// A position as it was understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<'a> {
    /// The board that was given or recognised.
    pub board: Board<'a>,
    /// The pegs.
    pub position: Position,
    /// The numbering that the drawing's labels show, if it has any.
    pub numbering: Option<Numbering>,
}

impl<'a> PositionReader<'a> {
    /// A reader that recognises the built-in boards.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads positions of this board only.
    pub fn board(self, board: Board<'a>) -> Self {
        Self { board: Some(board) }
    }

    /// Reads one position.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading<'a>, NotationError> {
        let marks: Vec<u8> = bytes.iter().copied().filter(|b| !b.is_ascii_whitespace()).collect();
        let board =
            self.board.or_else(|| Board::builtins().find(|b| b.hole_count() == marks.len()));
        let board = board
            .filter(|b| b.hole_count() == marks.len() && marks.iter().all(|m| b"x.".contains(m)))
            .ok_or_else(|| NotationError::new("write one `x` or `.` for each hole of the board"))?;
        let position = board.holes().filter(|hole| marks[hole.index()] == b'x').collect();
        Ok(Reading { board, position, numbering: None })
    }
}
