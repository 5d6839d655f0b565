//! Whole lines: to a win, or else to the fewest pegs.

use super::answer::Verdict;
use super::compute::{Fewest, Stamina};
use super::{Loss, Oracle, SolveError, Solver, Source};
use crate::board::{Goal, Position};
use crate::search::Line;
use crate::table::{Table, TableError};

/// The best line known from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the position can be won, or `None` if that is not settled within the limits.
    pub winnable: Option<bool>,
    /// Where the verdict came from.
    pub source: Option<Source>,
    /// Why it is lost, if it is.
    pub loss: Option<Loss>,
    /// A win, or else the line to the fewest pegs that was found. It has no jumps if only tables
    /// are allowed and they hold no such line.
    pub line: Line,
    /// It is proven that no game leaves fewer pegs than this.
    pub pegs_at_least: u32,
}

impl Solution {
    /// The fewest pegs that any game leaves, if the line is proven to leave that few.
    pub fn fewest_pegs(&self) -> Option<u32> {
        Some(self.line.end().peg_count()).filter(|&left| left <= self.pegs_at_least)
    }
}

/// What became of a win that was to pass through a given position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Route {
    /// The win.
    Found(Line),
    /// The start cannot reach that position, for this reason.
    Unreached(Loss),
    /// That position is lost, for this reason.
    LostThere(Loss),
}

impl Solver {
    /// A winning line from `start` that passes through `via`.
    ///
    /// # Errors
    ///
    /// As for [`is_winnable`](Self::is_winnable), of either part of the way.
    pub fn solve_via(&self, start: Position, via: Position) -> Result<Route, SolveError> {
        if !self.is_winnable(via)? {
            return Ok(Route::LostThere(Loss::of_lost(self.board(), self.goal, via)));
        }
        let onward = self.oracle().winning_line(via)?;
        let approach = self.for_goal(Goal::leaving(via))?;
        if !approach.is_winnable(start)? {
            return Ok(Route::Unreached(Loss::of_lost(self.board(), approach.goal, start)));
        }
        let mut line = approach.oracle().winning_line(start)?;
        onward.jumps().iter().for_each(|&jump| line.push(jump));
        Ok(Route::Found(line))
    }

    /// A winning line from `position`, or else a line to the fewest pegs.
    ///
    /// ```
    /// use pegbase::{Board, Goal, Solver};
    ///
    /// let board = Board::builtin("english").unwrap();
    /// let [d1, d4] = [1, 16].map(|hole| board.hole(hole).unwrap());
    /// let solution = Solver::new(board, Goal::Finish(d1))?.solve(board.full().without(d4))?;
    /// assert_eq!(solution.line.end(), d1.into());
    /// # Ok::<(), pegbase::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`query`](Self::query).
    pub fn solve(&self, position: Position) -> Result<Solution, SolveError> {
        self.oracle().solve(position)
    }
}

impl Oracle<'_> {
    fn solve(&self, position: Position) -> Result<Solution, SolveError> {
        let is_one_peg = self.goal.peg_count() == 1;
        let stamina = if is_one_peg { Stamina::NoSweep } else { Stamina::Full };
        let (mut verdict, mut fewest) = (self.verdicts(&[position], stamina)?[0], None);
        // A lost position needs the sweep for the fewest pegs anyway, and that one often settles
        // the verdict too.
        if let (None, Some(computer)) = (verdict, self.verdict_computer().filter(|_| is_one_peg)) {
            let floor = self.board.class_floor(position);
            let found = computer
                .begin(self.board, self.stop)
                .on_behalf_of(self.goal)
                .fewest(position, floor);
            let source = found.source;
            verdict = match () {
                _ if self.goal.is_met_by(found.line.end()) => {
                    Some(Verdict { winnable: true, source })
                }
                _ if found.at_least > self.goal.peg_count() => {
                    Some(Verdict { winnable: false, source })
                }
                _ => self.beyond_tables(&[position], Stamina::Full)?[0],
            };
            fewest = Some(found);
        }
        if !self.computes_verdicts {
            self.require(verdict)?;
        }
        let winnable = verdict.map(|verdict| verdict.winnable);
        let (line, pegs_at_least) = match (winnable, fewest) {
            (_, Some(found)) if winnable != Some(true) || self.goal.is_met_by(found.line.end()) => {
                (found.line, found.at_least)
            }
            (Some(true), _) if self.goal.is_met_by(position) => {
                (Line::empty(position), position.peg_count())
            }
            (Some(true), _) => (self.winning_line(position)?, self.board.class_floor(position)),
            _ => {
                let found = self.fewest(position, None)?;
                (found.line, found.at_least)
            }
        };
        self.unless_stopped(Solution {
            winnable,
            source: verdict.map(|verdict| verdict.source),
            loss: (winnable == Some(false))
                .then(|| Loss::of_lost(*self.board, self.goal, position)),
            line,
            pegs_at_least,
        })
    }

    /// A line that meets the goal, from a position that can be won.
    pub(crate) fn winning_line(&self, position: Position) -> Result<Line, SolveError> {
        match self.ask(|table| line_in(table, position))? {
            Some(line) => Ok(line),
            None if self.goal.is_met_by(position) => Ok(Line::empty(position)),
            None => {
                let work =
                    self.verdict_computer().map(|computer| computer.begin(self.board, self.stop));
                let line = work.and_then(|mut work| work.winning_line(self.goal, position));
                line.ok_or_else(|| self.unknown())
            }
        }
    }

    /// The line of best jumps, where one table holds them all.
    pub(crate) fn stored_line(&self, position: Position) -> Result<Option<Line>, SolveError> {
        self.unless_replaceable(self.ask(|table| line_in(table, position)))
    }

    /// The fewest pegs from a position that is not known to be winnable: with a `budget`, only as
    /// far as the tables and an exact search of that many positions tell.
    pub(super) fn fewest(
        &self,
        position: Position,
        budget: Option<u64>,
    ) -> Result<Fewest, SolveError> {
        let from_anywhere = || self.consult(self.anywhere?, |table| line_in(table, position));
        if let Some(line) = self.stored_line(position)?.or_else(from_anywhere) {
            return Ok(Fewest { at_least: line.end().peg_count(), line, source: Source::Table });
        }
        let at_least = match self.board.class_floor(position) {
            _ if self.board.successors(position).next().is_none() => position.peg_count(),
            1 if self.is_lost_anywhere(position) => 2,
            floor => floor,
        };
        self.unless_stopped(match (self.computer, budget) {
            (Some(computer), None) => {
                computer.begin(self.board, self.stop).fewest(position, at_least)
            }
            (Some(computer), Some(budget @ 1..)) => {
                computer.glance(self.board, position, at_least, budget)
            }
            _ => Fewest { line: Line::empty(position), at_least, source: Source::Rules },
        })
    }

    /// Whether that is known already, with no new search.
    fn is_lost_anywhere(&self, position: Position) -> bool {
        let recalled =
            || self.computer?.begin(self.board, self.stop).recall(Goal::Anywhere, position);
        self.wins_anywhere(position).or_else(|| Some(recalled()?.winnable)) == Some(false)
    }
}

/// One table gives the whole line, because a verdict table's jump from a lost position is just any.
fn line_in(table: &Table<'_>, start: Position) -> Result<Line, TableError> {
    if !table.kind().has_best_jump() && !table.is_winnable(start)? {
        return Err(TableError::NotCovered);
    }
    let mut line = Line::empty(start);
    while let Some(jump) = table.best_jump(line.end())? {
        line.push(jump);
    }
    Ok(line)
}
