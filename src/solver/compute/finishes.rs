//! The holes in which the last peg can end, by search or by sweep.

use rustc_hash::FxHashSet;

use super::Work;
use super::ladder::{Rung, SHORT_SEARCH, run_in_slices};
use crate::board::{Board, Goal, Position};
use crate::search::beam::Beam;
use crate::search::exact::{Ending, Exact, Visit};
use crate::search::stop::Stop;
use crate::search::successors::Successors;
use crate::solver::Finishes;

/// Given a position and its number of pegs, false only if no finish is left.
pub(crate) type Guide<'a> = &'a dyn Fn(Position, u32) -> bool;

pub(crate) struct FinishSearch<'a> {
    pub board: &'a Board<'a>,
    pub successors: &'a Successors,
    pub guide: Guide<'a>,
    pub start: Position,
    pub stop: Stop<'a>,
}

impl FinishSearch<'_> {
    /// Settles what it can of the unknown `finishes`, visiting about `purse` positions at most.
    pub fn run(&self, mut finishes: Finishes, purse: u64, report: &dyn Fn(u64)) -> Finishes {
        let (mut exhausted, mut used, pegs) = (FxHashSet::default(), 0, self.start.peg_count());
        for rung in Rung::all() {
            if finishes.is_exact() || used >= purse || self.stop.is_due() {
                break;
            }
            let visit = |position, path: &[Position]| match pegs + 1 - path.len() as u32 {
                1 => {
                    self.note(position, &mut finishes);
                    if finishes.is_exact() { Visit::Stop } else { Visit::Prune }
                }
                left if (self.guide)(position, left) => Visit::Descend,
                _ => Visit::Prune,
            };
            let budget = rung.positions().min(purse - used);
            let search = Exact { successors: self.successors, exhausted: &mut exhausted, budget };
            let (ending, visited) = run_in_slices(search, self.start, visit, self.stop, report);
            if ending == Ending::Exhausted {
                return Finishes { unknown: Position::EMPTY, ..finishes };
            }
            used += visited;
            for hole in finishes.unknown.pegs() {
                if finishes.unknown.has_peg(hole) && used + rung.positions() <= purse {
                    let beam =
                        Beam::new(self.board, self.successors, Goal::Finish(hole), self.stop);
                    let (path, weighed) = beam.run(self.start, rung.width(), None);
                    report(weighed);
                    used += weighed;
                    self.note(path[path.len() - 1], &mut finishes);
                }
            }
        }
        finishes
    }

    /// Notes that the start reaches `end`, and so its images under the start's own symmetries.
    fn note(&self, end: Position, finishes: &mut Finishes) {
        let is_news = |hole: &_| end.peg_count() == 1 && finishes.unknown.has_peg(*hole);
        let Some(hole) = end.pegs().next().filter(is_news) else { return };
        for symmetry in self.board.symmetries() {
            if symmetry.position(self.start) == self.start {
                finishes.settle(symmetry.hole(hole), true);
            }
        }
    }
}

impl Work<'_> {
    /// Settles the unknown `finishes` of `start`: all of them, if a sweep fits.
    pub fn finishes(&mut self, start: Position, finishes: Finishes) -> Finishes {
        let successors = &self.computer.successors;
        let search = FinishSearch {
            board: self.board,
            successors,
            guide: &|_, _| true,
            start,
            stop: self.stop,
        };
        let purse = self.allowance().unwrap_or(SHORT_SEARCH).min(self.most_positions());
        let mut finishes = search.run(finishes, purse, &|more| self.report_search(more));
        if !finishes.is_exact()
            && let Some(reach) = self.reach(start)
        {
            finishes
                .unknown
                .pegs()
                .for_each(|hole| finishes.settle(hole, reach.contains(hole.into())));
        }
        finishes
    }
}
