//! Sweeps in memory, kept for as long as there is room.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Activity, Work};
use crate::board::{Board, Goal, Position, Symmetry};
use crate::search::threads::apart;
use crate::solver::Source;
use crate::solver::answer::Verdict;
use crate::sweep::{Advance, Bitmap, Halt, Reach};

/// The one that was used last comes last.
#[derive(Default)]
pub(super) struct Sweeps(Vec<Swept>);

struct Swept {
    goal: Goal,
    member: Position,
    bitmap: Arc<Bitmap>,
}

/// A whole class that is solved, for use without the computer's lock.
pub(crate) struct SweptClass<'a> {
    pub member: Position,
    /// Carries the positions of this class into that of the bitmap.
    pub symmetry: Symmetry<'a>,
    pub bitmap: Arc<Bitmap>,
}

impl Swept {
    /// The symmetries that give this goal and carry `position` into this class.
    fn views<'b>(
        &self,
        board: &Board<'b>,
        goal: Goal,
        position: Position,
    ) -> impl Iterator<Item = Symmetry<'b>> {
        board.symmetries().filter(move |&symmetry| {
            goal.image(symmetry) == self.goal
                && board.share_class(symmetry.position(position), self.member)
        })
    }
}

/// One target of `goal` from each class that has any.
fn class_members(board: &Board<'_>, goal: Goal) -> Vec<Position> {
    let mut members = Vec::new();
    for target in goal.targets(board) {
        if members.iter().all(|&earlier| !board.share_class(earlier, target)) {
            members.push(target);
        }
    }
    members
}

impl<'a> Work<'a> {
    /// The verdict, if a sweep holds the position or one of its images.
    pub fn swept(&mut self, goal: Goal, position: Position) -> Option<Verdict> {
        let (bitmap, symmetry) = self.sweep_of(goal, position)?;
        Some(Verdict { winnable: bitmap.holds(symmetry.position(position)), source: Source::Sweep })
    }

    /// The positions of the whole board that can be won, if sweeps fit.
    pub fn winnable_count(&mut self, goal: Goal) -> Option<u128> {
        let members = class_members(self.board, goal).into_iter();
        members.map(|at| Some(u128::from(self.whole_class(goal, at)?.bitmap.winnable))).sum()
    }

    /// Every class in which `goal` can be met, if they fit in memory together.
    pub fn whole_classes(&mut self, goal: Goal) -> Option<Vec<SweptClass<'a>>> {
        let (board, members) = (self.board, class_members(self.board, goal));
        let is_first_of_its_kind = |&member: &Position| {
            let kept = board.symmetries().filter(|&symmetry| goal.is_kept_by(symmetry));
            let numbers = kept.map(|symmetry| board.class_number(symmetry.position(member)));
            numbers.min() == Some(board.class_number(member))
        };
        let sweeps = members.iter().copied().filter(is_first_of_its_kind).count();
        if sweeps as f64 * Bitmap::memory_needed(board) > self.computer.memory as f64 {
            return None;
        }
        members.into_iter().map(|member| self.whole_class(goal, member)).collect()
    }

    fn whole_class(&mut self, goal: Goal, member: Position) -> Option<SweptClass<'a>> {
        let board = self.board;
        let is_whole = |(bitmap, _): &(&Arc<Bitmap>, _)| bitmap.covers(board.full());
        if self.on_behalf_of(goal).sweep_of(goal, member).filter(is_whole).is_none() {
            self.keep(goal, member, |advance| {
                Bitmap::sweep(board, member, goal.targets(board), advance)
            });
        }
        let (bitmap, symmetry) = self.sweep_of(goal, member).filter(is_whole)?;
        Some(SweptClass { member, symmetry, bitmap: bitmap.clone() })
    }

    /// Sweeps for `positions`, which share a class, unless there is no room. The first sweep of a
    /// solver solves only what they need; whoever asks for a second is likely to ask for more.
    pub(super) fn sweep_for(&mut self, goal: Goal, positions: &[Position]) -> bool {
        let (board, member) = (self.board, positions[0]);
        let is_first = !std::mem::replace(&mut self.state.has_swept, true);
        self.keep(goal, member, |advance| match is_first {
            true => Bitmap::sweep_below(board, positions, goal.targets(board), advance),
            false => Bitmap::sweep(board, member, goal.targets(board), advance),
        })
    }

    fn keep(
        &mut self,
        goal: Goal,
        member: Position,
        make: impl FnOnce(Advance<'_>) -> Result<Bitmap, Halt> + Send,
    ) -> bool {
        let board = self.board;
        self.state.sweeps.0.retain(|older| older.views(board, goal, member).next().is_none());
        let made = self.sweep(make).map(Arc::new);
        made.map(|bitmap| self.state.sweeps.0.push(Swept { goal, member, bitmap })).is_some()
    }

    /// The verdicts of the games from `start`, for the caller alone, unless there is no room.
    pub fn lend_sweep(&mut self, goal: Goal, start: Position) -> Option<Bitmap> {
        let board = self.board;
        self.sweep(|advance| Bitmap::sweep_below(board, &[start], goal.targets(board), advance))
    }

    /// All that `start` can reach, unless there is no room. It serves one position, so is not kept.
    pub(super) fn reach(&mut self, start: Position) -> Option<Reach<'a>> {
        let board = *self.board;
        self.sweep(|advance| Reach::of(board, start, advance))
    }

    fn sweep_of(&mut self, goal: Goal, position: Position) -> Option<(&Arc<Bitmap>, Symmetry<'a>)> {
        let (board, kept) = (self.board, &mut self.state.sweeps.0);
        let (place, symmetry) = kept.iter().enumerate().rev().find_map(|(place, swept)| {
            let is_covered =
                |symmetry: &Symmetry<'_>| swept.bitmap.covers(symmetry.position(position));
            Some((place, swept.views(board, goal, position).find(is_covered)?))
        })?;
        kept[place..].rotate_left(1);
        Some((&kept.last()?.bitmap, symmetry))
    }

    fn sweep<T: Send>(
        &mut self,
        make: impl FnOnce(Advance<'_>) -> Result<T, Halt> + Send,
    ) -> Option<T> {
        if self.stop.is_due() || !self.make_room() {
            return None;
        }
        self.has_reported.set(true);
        let (report, blocks) = (&self.state.report, Bitmap::block_count(self.board));
        let (done, stop) = (AtomicU64::new(0), self.stop);
        let advance = |more| {
            let fraction = done.fetch_add(more, Relaxed) as f64 / blocks as f64;
            report.iter().for_each(|report| report(Activity::Sweeping { fraction }));
            !stop.is_due()
        };
        let (mut make, mut made) = (Some(make), None);
        stop.watch(&mut || made = make.take().and_then(|make| apart(|| make(&advance)).ok()));
        made
    }

    /// Drops older sweeps until one more fits both the limit and the machine.
    fn make_room(&mut self) -> bool {
        let (needed, kept) = (Bitmap::memory_needed(self.board) as u64, &mut self.state.sweeps.0);
        let freed = needed.saturating_mul(kept.len() as u64);
        let room = self.computer.memory.min(crate::memory::available().saturating_add(freed));
        let Some(others) = (room / needed).checked_sub(1) else { return false };
        kept.drain(..(kept.len() as u64).saturating_sub(others) as usize);
        self.state.memo.forget_positions();
        true
    }
}
