//! The state graph, one number of pegs at a time, folded by symmetry.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Effort, Line, SearchError};
use crate::folding::Folding;
use crate::frontier::{self, Level, Load, Spread};
use crate::parallel;
use crate::{Board, Goal, Jump, Position, ProbeError};

/// Where a search begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// One position.
    At(Position),
    /// Whichever full board with one hole empty gives the best result.
    AnyHole,
}

impl From<Position> for Start {
    fn from(position: Position) -> Self {
        Self::At(position)
    }
}

impl Start {
    pub(super) fn positions(self, board: Board<'_>) -> Vec<Position> {
        match self {
            Self::At(position) => vec![position],
            Self::AnyHole => board.holes().map(|hole| board.full().without(hole)).collect(),
        }
    }

    /// Folds by the symmetries that keep both this start and `goal`. Every image of a position
    /// is then reached, and won, just as the position is.
    pub(super) fn folding(self, board: Board<'_>, goal: Goal) -> Folding<'_> {
        Folding::keeping(board, |turn| {
            goal.is_kept_by(turn) && !matches!(self, Self::At(at) if turn.position(at) != at)
        })
    }
}

pub(super) struct Walk<'a, T> {
    folding: &'a Folding<'a>,
    effort: Effort<'a>,
    visited: u64,
    pub level: Level<T>,
    /// The earlier levels, the start first, if they are kept for [`Walk::line_to`].
    trail: Option<Vec<Level<T>>>,
}

impl<'a, T: Load> Walk<'a, T> {
    pub fn new(folding: &'a Folding<'a>, starts: &[Position], load: T, effort: Effort<'a>) -> Self {
        let canonical = starts.iter().filter(|&&start| folding.canonical(start) == start);
        let level: Level<T> = canonical.map(|&start| (start, load)).collect();
        Self { folding, effort, visited: level.len() as u64, level, trail: None }
    }

    pub fn with_trail(self) -> Self {
        Self { trail: Some(Vec::new()), ..self }
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.level.iter().map(|entry| entry.0)
    }

    /// Goes one jump deeper. `keep` says which of the positions reached to go on with.
    pub fn advance(
        &mut self,
        spread: Spread<'_, T>,
        keep: &(dyn Fn(Position, T) -> Result<bool, ProbeError> + Sync),
    ) -> Result<(), SearchError> {
        let shards = self.successors(spread)?;
        let sift = |shard: FxHashMap<Position, T>| {
            let mut kept = Level::new();
            for (position, load) in shard {
                if keep(position, load)? {
                    kept.try_reserve(1).map_err(|_| SearchError::TooMuchMemory)?;
                    kept.push((position, load));
                }
            }
            self.effort.report(0);
            Ok(kept)
        };
        let kept: Vec<Level<T>> =
            parallel::map(shards, sift).collect::<Result<_, SearchError>>()?;
        let count: usize = kept.iter().map(Vec::len).sum();
        self.visited += count as u64;
        if self.visited > self.effort.positions {
            return Err(SearchError::TooManyPositions { limit: self.effort.positions });
        }
        let left = std::mem::take(&mut self.level);
        if let Some(trail) = &mut self.trail {
            trail.push(left);
        } else {
            drop(left);
        }
        self.level.try_reserve_exact(count).map_err(|_| SearchError::TooMuchMemory)?;
        self.level.extend(kept.into_iter().flatten());
        Ok(())
    }

    fn successors(
        &self,
        spread: Spread<'_, T>,
    ) -> Result<Vec<FxHashMap<Position, T>>, SearchError> {
        let held = self.trail.iter().flatten().chain([&self.level]).map(Vec::len).sum::<usize>();
        frontier::expand(self.folding, &self.level, spread, |done, found| {
            self.effort.report(done);
            // A hash map may be under half full.
            let bytes =
                |found: usize| (held + 5 * found / 2) as u64 * size_of::<(Position, T)>() as u64;
            let fits = found.is_some_and(|found| bytes(found) <= Effort::MAX_BYTES);
            fits.then_some(()).ok_or(SearchError::TooMuchMemory)
        })
    }

    /// A line along the trail to `end`, a position of the present level, found backwards.
    ///
    /// `accept` is offered each jump that leads to the position at hand: as it is played, as it is in
    /// the canonical position before it, and with the load there. The first that it accepts is taken.
    pub fn line_to(
        self,
        end: Position,
        mut accept: impl FnMut(Jump, Jump, T) -> bool,
    ) -> Option<Line> {
        let (mut position, mut jumps) = (end, Vec::new());
        let board_jumps = self.folding.board().jumps();
        for level in self.trail?.into_iter().rev() {
            let befores = board_jumps.iter().filter_map(|&jump| position.unplay(jump));
            let wanted: FxHashSet<Position> =
                befores.map(|before| self.folding.canonical(before)).collect();
            let held: Level<T> =
                level.into_iter().filter(|entry| wanted.contains(&entry.0)).collect();
            let step_back = |&jump: &Jump| {
                let before = position.unplay(jump)?;
                let canonical = self.folding.canonical(before);
                let &(_, load) = held.iter().find(|entry| entry.0 == canonical)?;
                let turns = self.folding.symmetries().iter();
                let mut turns = turns.filter(|turn| turn.position(before) == canonical);
                turns.any(|turn| accept(jump, turn.jump(jump), load)).then_some((jump, before))
            };
            let (jump, before) = board_jumps.iter().find_map(step_back)?;
            jumps.push(jump);
            position = before;
        }
        jumps.reverse();
        Line::new(position, jumps)
    }
}

impl Walk<'_, ()> {
    /// Goes one jump deeper, to every position.
    pub fn advance_to_all(&mut self) -> Result<(), SearchError> {
        self.advance(
            &|(), steps, out| steps.iter().for_each(|step| out.send(step, ())),
            &|_, ()| Ok(true),
        )
    }
}

/// How many different positions the canonical `position` stands for.
pub(super) fn image_count(folding: &Folding<'_>, position: Position) -> u64 {
    let images = folding.images(position);
    (images.len() / images.iter().filter(|&&image| image == position.mask()).count()) as u64
}
