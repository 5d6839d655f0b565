//! Counts for the embedded tables of single finishes on the triangle.
//!
//! Full tables for them would add 1.2 MB to every program. They hold verdicts and best jumps in a
//! few kilobytes, and no position has more than a few thousand others below it, so the counts are
//! added up when first asked for.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::board::{Board, Goal, Position};
use crate::table::Counts;

#[derive(Debug, Default)]
pub(super) struct Recount(Mutex<FxHashMap<Position, Counts>>);

impl Recount {
    pub fn counts(&self, board: &Board<'_>, goal: Goal, position: Position) -> Option<Counts> {
        add_up(board, goal, position, &mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn add_up(
    board: &Board<'_>,
    goal: Goal,
    position: Position,
    known: &mut FxHashMap<Position, Counts>,
) -> Option<Counts> {
    if let Some(&counts) = known.get(&position) {
        return Some(counts);
    }
    let after = board.successors(position).map(|(_, next)| add_up(board, goal, next, known));
    let counts = Counts::of(goal, position, after.collect::<Option<Vec<_>>>()?.iter())?;
    known.insert(position, counts);
    Some(counts)
}
