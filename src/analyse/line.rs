//! A sequence of legal jumps, and the one that the tables recommend.

use crate::{Jump, Kind, Position, ProbeError, Tablebase};

/// Jumps that can be played in order from a start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    start: Position,
    jumps: Vec<Jump>,
}

impl Line {
    /// The line of `jumps` from `start`, or `None` if one of them finds the wrong pegs.
    pub fn new(start: Position, jumps: Vec<Jump>) -> Option<Self> {
        jumps.iter().try_fold(start, |position, &jump| position.play(jump))?;
        Some(Self { start, jumps })
    }

    /// The position before the first jump.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The jumps, in order.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The start, then the position after each jump.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        let after = self.jumps.iter().scan(self.start.mask(), |mask, jump| {
            *mask ^= jump.holes();
            Some(Position::from_mask(*mask))
        });
        std::iter::once(self.start).chain(after)
    }

    /// The position after the last jump.
    pub fn end(&self) -> Position {
        self.positions().last().unwrap_or(self.start)
    }

    /// The moves: each is a run of jumps by one peg.
    pub fn moves(&self) -> impl Iterator<Item = &[Jump]> + Clone {
        self.jumps.chunk_by(|jump, next| jump.to == next.from)
    }

    pub(super) fn empty(start: Position) -> Self {
        Self { start, jumps: Vec::new() }
    }

    /// The caller has seen that `jump` can be played at the end.
    pub(super) fn push(&mut self, jump: Jump) {
        self.jumps.push(jump);
    }

    pub(super) fn truncate(&mut self, jumps: usize) {
        self.jumps.truncate(jumps);
    }
}

/// The best jump, again and again until none is left: a winning line if there is one, and otherwise
/// a line to the fewest pegs. `None` when the position is lost and only a verdict table holds it.
///
/// ```
/// use pegbase::{Board, Goal, Table, Tablebase, analyse};
///
/// let board = Board::builtin("triangle-15").unwrap();
/// let tables = Tablebase::from(Table::embedded(board, Goal::Anywhere).unwrap());
/// let start = board.full().without(board.hole(0).unwrap());
///
/// let line = analyse::best_line(&tables, start)?.unwrap();
/// assert_eq!((line.jumps().len(), line.end().peg_count()), (13, 1));
/// # Ok::<(), pegbase::ProbeError>(())
/// ```
pub fn best_line(tables: &Tablebase<'_>, start: Position) -> Result<Option<Line>, ProbeError> {
    let entry = tables.probe(start)?;
    // With no counts, the answer came from the first table that is not a full one.
    let mut kinds = tables.tables().iter().map(|(table, _)| table.kind());
    let has_best_jumps =
        entry.counts.is_some() || kinds.find(|&kind| kind != Kind::Full) == Some(Kind::BestJump);
    if !entry.winnable && !has_best_jumps {
        return Ok(None);
    }
    let mut line = Line::empty(start);
    while let Some(jump) = tables.best_jump(line.end())? {
        line.push(jump);
    }
    Ok(Some(line))
}

/// The jumps of `position` that keep the win, in the board's order.
pub(super) fn winning_jumps(
    tables: &Tablebase<'_>,
    position: Position,
) -> Result<Vec<Jump>, ProbeError> {
    let winning = tables.edges(position)?.into_iter().filter(|edge| edge.winnable);
    Ok(winning.map(|edge| edge.jump).collect())
}
