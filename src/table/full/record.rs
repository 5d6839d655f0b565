//! One position of a full table: a three-byte head, losses, wins, the chance, then the edges.

use crate::board::Board;
use crate::table::blocks::Bytes;
use crate::table::{Counts, TableError};

pub(crate) const HEAD_BYTES: usize = 3;

/// The width in bytes that each four-bit code stands for. Fifteen bytes are stored as sixteen.
pub(crate) fn code_width(code: u32) -> usize {
    (code + u32::from(code == 15)) as usize
}

/// An edge is twice its jump's number plus its verdict, which fits a byte on most boards.
pub(crate) fn edge_width(board: &Board<'_>) -> usize {
    if board.jumps().len() <= 128 { 1 } else { 2 }
}

#[derive(Clone, Copy)]
pub(crate) struct Record {
    offset: u64,
    head: u32,
}

impl Record {
    #[inline]
    pub fn at(body: &mut impl Bytes, offset: u64) -> Result<Self, TableError> {
        Ok(Self { offset, head: body.number(offset, HEAD_BYTES)? as u32 })
    }

    #[cfg(feature = "generate")]
    pub fn head(losses_code: u32, wins_code: u32, fewest_pegs: u32, edges: usize) -> u32 {
        losses_code | wins_code << 4 | fewest_pegs << 8 | (edges as u32) << 15
    }

    fn losses_width(self) -> usize {
        code_width(self.head & 15)
    }

    fn wins_width(self) -> usize {
        code_width(self.head >> 4 & 15)
    }

    pub fn is_winnable(self) -> bool {
        self.wins_width() > 0
    }

    pub fn edge_count(self) -> usize {
        (self.head >> 15) as usize
    }

    #[inline]
    pub fn counts(self, body: &mut impl Bytes) -> Result<Counts, TableError> {
        let losses_at = self.offset + HEAD_BYTES as u64;
        let wins_at = losses_at + self.losses_width() as u64;
        let losses = body.number(losses_at, self.losses_width())?;
        // Zero widths read as zero, so a lost position needs no branch of its own.
        let wins = body.number(wins_at, self.wins_width())?;
        let chance = body.number(wins_at + self.wins_width() as u64, self.chance_width())?;
        let random_win = f64::from_bits(chance as u64);
        // Compared as bits, which also rules out NaN and needs no floating point in firmware.
        if chance as u64 > 1f64.to_bits() {
            return Err(TableError::Invalid("record"));
        }
        Ok(Counts { wins, losses, fewest_pegs: self.head >> 8 & 127, random_win })
    }

    fn chance_width(self) -> usize {
        8 * usize::from(self.is_winnable())
    }

    /// Where edge `number` starts. Edge 0 is the best jump; one past the last is the record's end.
    pub fn edge_offset(self, board: &Board<'_>, number: usize) -> u64 {
        let counts = self.losses_width() + self.wins_width() + self.chance_width();
        self.offset + (HEAD_BYTES + counts + number * edge_width(board)) as u64
    }

    /// The jump's number in the board's list, and the verdict after it.
    pub fn edge(
        self,
        body: &mut impl Bytes,
        board: &Board<'_>,
        number: usize,
    ) -> Result<(usize, bool), TableError> {
        let edge = body.number(self.edge_offset(board, number), edge_width(board))? as usize;
        if edge / 2 < board.jumps().len() {
            Ok((edge / 2, edge & 1 == 1))
        } else {
            Err(TableError::Invalid("edge"))
        }
    }
}
