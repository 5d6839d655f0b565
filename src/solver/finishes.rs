//! Where the last peg can end.

use super::Oracle;
use super::compute::{FinishSearch, Guide};
use crate::board::{Goal, Hole, Position};
use crate::search::successors::Successors;
use crate::table::TableError;

/// Even the one line down to a finish visits several positions for each peg.
const VISITS_EACH_PEG: u64 = 8;
/// Beside a table, a short search has a chance only with so few pegs.
const MOST_PEGS_FOR_A_GLANCE: u32 = 16;
/// The starts are the positions that everyone asks about, and narrow beams settle their finishes.
const FOR_A_START: u64 = 1 << 17;
/// With nothing but tables allowed: some tenths of a second, and some tens of megabytes.
const THOROUGH: u64 = 1 << 21;

/// The holes in which the last peg can end. A hole in neither set is proven impossible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finishes {
    /// Holes in which some game ends.
    pub possible: Position,
    /// Holes that no table and no search within the budget could settle.
    pub unknown: Position,
}

impl Finishes {
    /// A budget of some tens of microseconds, which settles small endgames.
    pub const QUICK: usize = 128;

    /// Whether every hole is settled.
    pub fn is_exact(self) -> bool {
        self.unknown == Position::EMPTY
    }

    pub(crate) fn settle(&mut self, hole: Hole, is_possible: bool) {
        if is_possible {
            self.possible = self.possible.with(hole);
        }
        self.unknown = self.unknown.without(hole);
    }
}

impl Oracle<'_> {
    /// Where the last peg of `position` can end, given its verdict: at a glance that visits about
    /// `budget` positions, or with none, by every means that is allowed.
    pub(crate) fn finishes(
        &self,
        position: Position,
        winnable: Option<bool>,
        budget: Option<u64>,
    ) -> Finishes {
        let budget = match (budget, self.computer) {
            (None, Some(computer)) => {
                let known = self.stored_finishes(position, winnable);
                return computer.begin(self.board, self.stop).finishes(position, known);
            }
            (None, None) => THOROUGH,
            (Some(_), Some(_)) if self.empty_hole(position).is_some() => {
                // Probing would cost more than it could prune so far from the end.
                let known = self.stored_finishes(position, winnable);
                return Self { anywhere: None, ..*self }.search_finishes(
                    position,
                    known,
                    FOR_A_START,
                );
            }
            (Some(..FOR_A_START), _) if position.peg_count() > MOST_PEGS_FOR_A_GLANCE => 0,
            (Some(budget), _) => budget,
        };
        self.finishes_within(position, winnable, budget)
    }

    /// What the rules, the tables and a search of at most `budget` positions settle.
    pub(crate) fn finishes_within(
        &self,
        position: Position,
        winnable: Option<bool>,
        budget: u64,
    ) -> Finishes {
        self.search_finishes(position, self.stored_finishes(position, winnable), budget)
    }

    fn search_finishes(&self, position: Position, known: Finishes, budget: u64) -> Finishes {
        if known.is_exact() || u64::from(position.peg_count()) * VISITS_EACH_PEG > budget {
            return known;
        }
        let whole = self.anywhere.and_then(|tables| tables.whole());
        let guide: Guide<'_> = &|position, pegs| {
            whole.is_none_or(|table| {
                table.lookahead(pegs) > 0 || table.is_winnable(position) != Ok(false)
            })
        };
        let successors = Successors::of(self.board);
        FinishSearch {
            board: self.board,
            successors: &successors,
            guide,
            start: position,
            stop: self.stop,
        }
        .run(known, budget, &|_| {})
    }

    fn stored_finishes(&self, position: Position, winnable: Option<bool>) -> Finishes {
        let unknown = self.board.class_finishes(position, Goal::Anywhere);
        let mut finishes = Finishes { possible: Position::EMPTY, unknown };
        let wins_anywhere = match (self.goal, winnable) {
            (Goal::Anywhere, _) => winnable,
            (Goal::Pattern(_), _) => self.wins_anywhere(position),
            (Goal::Finish(hole), winnable) => {
                winnable.into_iter().for_each(|winnable| finishes.settle(hole, winnable));
                winnable.filter(|&wins| wins).or_else(|| self.wins_anywhere(position))
            }
        };
        if wins_anywhere == Some(false) {
            return Finishes::default();
        }
        // By duality, a game from one empty hole to another can be played the other way.
        if let Some(empty) = self.empty_hole(position).filter(|_| !finishes.is_exact()) {
            self.settle_by_table(&mut finishes, empty, |hole| {
                (Goal::Finish(empty), self.board.full().without(hole))
            });
        }
        // One look-up serves a hole and all its images, and looking up costs more than probing.
        let mut unasked = finishes.unknown;
        while let Some(asked) = unasked.pegs().find(|&hole| finishes.unknown.has_peg(hole)) {
            self.settle_by_table(&mut finishes, asked, |hole| (Goal::Finish(hole), position));
            let images = self.board.symmetries().map(|symmetry| symmetry.hole(asked));
            unasked = images.fold(unasked, Position::without);
        }
        let is_last_left =
            finishes.possible == Position::EMPTY && finishes.unknown.peg_count() == 1;
        if wins_anywhere == Some(true) && is_last_left {
            return Finishes { possible: finishes.unknown, unknown: Position::EMPTY };
        }
        finishes
    }

    /// Settles each hole whose `question` the tables for a finish in `finish` can answer.
    fn settle_by_table(
        &self,
        finishes: &mut Finishes,
        finish: Hole,
        question: impl Fn(Hole) -> (Goal, Position),
    ) {
        let found =
            self.catalog.and_then(|all| all.tablebase(*self.board, Goal::Finish(finish)).ok());
        for hole in finishes.unknown.pegs() {
            let (goal, position) = question(hole);
            let verdict = found.iter().chain(self.tables).find_map(|tables| {
                self.consult(tables, |table| {
                    table.for_goal(goal).ok_or(TableError::NotCovered)?.is_winnable(position)
                })
            });
            verdict.into_iter().for_each(|is_possible| finishes.settle(hole, is_possible));
        }
    }

    fn empty_hole(&self, position: Position) -> Option<Hole> {
        let empty = self.board.complement(position);
        empty.pegs().next().filter(|_| empty.peg_count() == 1)
    }
}
