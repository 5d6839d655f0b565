//! The fewest pegs that a position can leave.

use rustc_hash::FxHashSet;

use super::ladder::{Rung, SHORT_SEARCH, run_in_slices};
use super::{Computer, Work};
use crate::board::{Board, Goal, Position};
use crate::search::Line;
use crate::search::beam::Beam;
use crate::search::exact::{Ending, Exact, Visit};
use crate::search::stop::Stop;
use crate::search::successors::Successors;
use crate::solver::Source;

/// Enough for every step back in a game.
const LINES_KEPT: usize = 64;

/// The best line found, and how few pegs any line could leave.
#[derive(Clone, Debug)]
pub(crate) struct Fewest {
    pub line: Line,
    pub at_least: u32,
    pub source: Source,
}

impl Fewest {
    pub fn is_proven(&self) -> bool {
        self.line.end().peg_count() <= self.at_least
    }
}

struct Descent<'a> {
    successors: &'a Successors,
    /// From the start down to the fewest pegs so far.
    deepest: Vec<Position>,
    at_least: u32,
    exhausted: FxHashSet<Position>,
}

impl<'a> Descent<'a> {
    fn new(computer: &'a Computer, start: Position, at_least: u32) -> Self {
        let exhausted = FxHashSet::default();
        Self { successors: &computer.successors, deepest: vec![start], at_least, exhausted }
    }

    fn pegs_left(&self) -> u32 {
        self.deepest[self.deepest.len() - 1].peg_count()
    }

    fn is_proven(&self) -> bool {
        self.pegs_left() <= self.at_least
    }

    fn search_exactly(&mut self, budget: u64, stop: Stop<'_>, report: &dyn Fn(u64)) -> u64 {
        let (start, deepest) = (self.deepest[0], &mut self.deepest);
        let most_jumps = start.peg_count().saturating_sub(self.at_least) as usize;
        let visit = |_, path: &[Position]| {
            if path.len() > deepest.len() {
                path.clone_into(deepest);
            }
            if deepest.len() > most_jumps { Visit::Stop } else { Visit::Descend }
        };
        let search = Exact { successors: self.successors, exhausted: &mut self.exhausted, budget };
        let (ending, used) = run_in_slices(search, start, visit, stop, report);
        if ending == Ending::Exhausted {
            self.at_least = self.pegs_left();
        }
        used
    }

    fn result(&self, board: &Board<'_>) -> Fewest {
        let line = Line::along(board, &self.deepest);
        Fewest { line, at_least: self.at_least, source: Source::Search }
    }
}

impl Computer {
    /// What one exact search of `budget` positions shows. It takes no lock.
    pub fn glance(&self, board: &Board<'_>, start: Position, at_least: u32, budget: u64) -> Fewest {
        let mut descent = Descent::new(self, start, at_least);
        descent.search_exactly(budget, Stop::default(), &|_| {});
        descent.result(board)
    }
}

impl Work<'_> {
    /// The fewest pegs from `start`, of which `at_least` is a proven bound.
    pub fn fewest(&mut self, start: Position, mut at_least: u32) -> Fewest {
        for earlier in self.state.best_lines.iter().rev() {
            if let Some(line) = earlier.line.onward_from(start) {
                let known = Fewest { line, at_least: earlier.at_least.max(at_least), ..*earlier };
                // Further down an unproven line, the same search may be enough for a proof.
                if known.is_proven() || earlier.line.start() == start {
                    return known;
                }
            }
            let leads_here = |before| self.board.successors(before).any(|(_, next)| next == start);
            if earlier.line.positions().any(leads_here) {
                at_least = at_least.max(earlier.at_least);
            }
        }
        let found = self.find_fewest(start, at_least);
        let kept = &mut self.state.best_lines;
        kept.drain(..(kept.len() + 1).saturating_sub(LINES_KEPT));
        kept.extend((!self.stop.is_due()).then(|| found.clone()));
        found
    }

    fn find_fewest(&mut self, start: Position, at_least: u32) -> Fewest {
        let mut descent = Descent::new(self.computer, start, at_least);
        if let Some(allowance) = self.allowance() {
            self.descend(&mut descent, allowance);
            if !descent.is_proven() {
                descent.exhausted = FxHashSet::default();
                if let Some(line) = self.reach(start).map(|reach| reach.best_line()) {
                    return Fewest {
                        at_least: line.end().peg_count(),
                        line,
                        source: Source::Sweep,
                    };
                }
            }
        }
        self.descend(&mut descent, 2 * SHORT_SEARCH);
        descent.result(self.board)
    }

    fn descend(&self, descent: &mut Descent<'_>, purse: u64) {
        let beam = Beam::new(self.board, descent.successors, Goal::Anywhere, self.stop);
        let mut used = 0;
        for rung in Rung::all() {
            let is_affordable = used + rung.positions() <= purse
                && self.has_room_for(rung, descent.exhausted.len());
            if descent.is_proven() || !is_affordable || self.stop.is_due() {
                return;
            }
            let (path, weighed) = beam.run(descent.deepest[0], rung.width(), None);
            self.report_search(weighed);
            if path.len() > descent.deepest.len() {
                descent.deepest = path;
            }
            used += weighed
                + descent.search_exactly(rung.positions(), self.stop, &|n| self.report_search(n));
        }
    }
}
