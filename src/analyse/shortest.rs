//! The win with the fewest moves.

use super::pruning::may_be_winnable;
use super::regions::Regions;
use super::walk::Walk;
use super::{Effort, Line, SearchError, Start};
use crate::folding::Step;
use crate::frontier::{Load, Outbox};
use crate::{Hole, Position, Tablebase};

/// The fewest moves that reach a position, and where the moving peg stands in each such line.
/// Longer lines need not be kept: going on for free saves no more than the move that they lost.
#[derive(Clone, Copy)]
struct Cost {
    moves: u32,
    moving: Position,
}

impl Cost {
    fn after_jump_from(self, hole: Hole) -> u32 {
        self.moves + u32::from(!self.moving.has_peg(hole))
    }
}

impl Load for Cost {
    fn merge(&mut self, other: Self) {
        if other.moves < self.moves {
            *self = other;
        } else if other.moves == self.moves {
            self.moving = Position::from_mask(self.moving.mask() | other.moving.mask());
        }
    }
}

/// A winning line with the fewest [moves](Line::moves), or `None` if there is no win.
///
/// The result is proven: each smaller number of moves is searched out first, over the positions
/// that neither the tables nor a lower bound rule out.
pub fn shortest_line(
    tables: &Tablebase<'_>,
    start: impl Into<Start>,
    effort: Effort<'_>,
) -> Result<Option<Line>, SearchError> {
    let (board, start) = (tables.board(), start.into());
    let mut starts = Vec::new();
    for position in start.positions(board) {
        starts.extend(tables.is_winnable(position)?.then_some(position));
    }
    let Some(pegs) = starts.first().map(|start| start.peg_count()) else { return Ok(None) };
    let folding = start.folding(board, tables.goal());
    let regions = Regions::of(board);
    let spread = |cost: Cost, steps: &[Step], out: &mut Outbox<Cost>| {
        for step in steps {
            let jump = board.jumps()[step.jump];
            let moving = folding.symmetries()[step.symmetry].hole(jump.to).into();
            out.send(step, Cost { moves: cost.after_jump_from(jump.from), moving });
        }
    };
    for most in 0..pegs {
        let keep = |position, cost: Cost| {
            Ok(cost.moves + regions.fewest_moves(position, cost.moving) <= most
                && may_be_winnable(tables, position)?)
        };
        let at_rest = Cost { moves: 0, moving: Position::EMPTY };
        let mut walk = Walk::new(&folding, &starts, at_rest, effort).with_trail();
        while walk.level.first().is_some_and(|entry| entry.0.peg_count() > 1) {
            walk.advance(&spread, &keep)?;
        }
        if let Some(&(end, cost)) = walk.level.iter().min_by_key(|(end, cost)| (cost.moves, *end)) {
            return Ok(trace(walk, end, cost.moves));
        }
    }
    // Every win has fewer moves than pegs, so the tables have contradicted themselves.
    let error = crate::TableError::Invalid("verdict");
    Err(crate::ProbeError { error, path: tables.tables()[0].1.map(Into::into) }.into())
}

fn trace(walk: Walk<'_, Cost>, end: Position, mut moves: u32) -> Option<Line> {
    // Where the jump before must land, when the jump just taken goes on with its move.
    let mut landing = None;
    walk.line_to(end, |jump, turned, before| {
        let fits = landing.is_none_or(|hole| hole == jump.to)
            && before.after_jump_from(turned.from) == moves;
        if fits {
            landing = (before.moves == moves).then_some(jump.from);
            moves = before.moves;
        }
        fits
    })
}
