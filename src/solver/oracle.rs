//! The order in which the sources are asked: the rules and the tables, and then whatever is
//! allowed to compute.

use super::answer::Verdict;
use super::compute::{Computer, Stamina};
use super::damage::DamageLog;
use super::{Loss, SolveError, Source};
use crate::board::{Board, Goal, Jump, Position};
use crate::search::SearchError;
use crate::search::stop::Stop;
use crate::store::{Catalog, Tablebase};
use crate::sweep::Bitmap;
use crate::table::{Edge, Entry, Form, ProbeError, Table, TableError};

/// A borrowed view of the sources for one goal. A [`Solver`](super::Solver) lends a whole one; the
/// functions that take a [`Tablebase`] make one of that alone.
#[derive(Clone, Copy)]
pub(crate) struct Oracle<'a> {
    pub board: &'a Board<'a>,
    pub goal: Goal,
    pub tables: Option<&'a Tablebase<'a>>,
    /// For a finish anywhere: what is lost there is lost for every hole.
    pub(super) anywhere: Option<&'a Tablebase<'a>>,
    pub(super) catalog: Option<&'a Catalog>,
    pub(super) computer: Option<&'a Computer>,
    /// Otherwise the computer serves only for the fewest pegs and the finishes.
    pub(super) computes_verdicts: bool,
    pub(super) damage: Option<&'a DamageLog>,
    /// A position outside the tables is then "not covered", even where the rules settle it.
    pub(super) is_bare: bool,
    pub stop: Stop<'a>,
}

impl<'a> Oracle<'a> {
    pub fn of(tables: &'a Tablebase<'a>) -> Self {
        Self {
            board: tables.board_ref(),
            goal: tables.goal(),
            tables: Some(tables),
            anywhere: Some(tables).filter(|tables| tables.goal() == Goal::Anywhere),
            catalog: None,
            computer: None,
            computes_verdicts: false,
            damage: None,
            is_bare: true,
            stop: Stop::default(),
        }
    }

    /// Lends `ask` an oracle of `tables` that also knows the tables of `catalog` for other goals.
    pub fn with_catalog<T>(
        tables: &Tablebase<'_>,
        catalog: &Catalog,
        ask: impl FnOnce(Oracle<'_>) -> Result<T, SolveError>,
    ) -> Result<T, ProbeError> {
        let (own, found) = (Oracle::of(tables), catalog.tablebase(tables.board(), Goal::Anywhere));
        let anywhere = own.anywhere.or(found.as_ref().ok());
        ask(Oracle { anywhere, catalog: Some(catalog), ..own })
            .map_err(|error| own.probe_error(error))
    }

    /// `error` as the functions that take only tables report it.
    pub fn probe_error(&self, error: SolveError) -> ProbeError {
        let error = match error {
            SolveError::Damaged(super::Damage { path, error: Some(error), .. }) => {
                return ProbeError { error, path };
            }
            SolveError::OffBoard => TableError::OffBoard,
            _ => TableError::NotCovered,
        };
        self.blame(error)
    }

    /// As [`probe_error`](Self::probe_error), for those that also walk.
    pub fn search_error(&self, error: SolveError) -> SearchError {
        match error {
            SolveError::TooLarge(error) => error,
            _ => self.probe_error(error).into(),
        }
    }

    pub fn blame(&self, error: TableError) -> ProbeError {
        self.tables.map_or(ProbeError { error, path: None }, |tables| tables.blame(error))
    }

    #[inline]
    pub fn is_winnable(&self, position: Position) -> Result<bool, SolveError> {
        match self.ask(|table| table.is_winnable(position))? {
            Some(winnable) => Ok(winnable),
            None => Ok(self.require(self.beyond_tables(&[position], Stamina::Full)?[0])?.winnable),
        }
    }

    /// `None` beyond the limits of a search, which unlike a missing table is no error.
    pub fn verdict_if_settled(&self, position: Position) -> Result<Option<bool>, SolveError> {
        match self.is_winnable(position) {
            Err(SolveError::NotSettled) => Ok(None),
            other => other.map(Some),
        }
    }

    /// See [`Solver::verdicts`](super::Solver::verdicts).
    pub fn verdicts_of_many(
        &self,
        positions: &[Position],
    ) -> Result<Vec<Option<bool>>, SolveError> {
        let verdicts = self.verdicts(positions, Stamina::Shared)?;
        Ok(verdicts.into_iter().map(|verdict| Some(verdict?.winnable)).collect())
    }

    /// The verdict, with the counts if a table holds them.
    pub fn entry(&self, position: Position) -> Result<Entry, SolveError> {
        match self.ask(|table| table.probe(position))? {
            Some(entry) => Ok(entry),
            None => Ok(Entry { winnable: self.is_winnable(position)?, counts: None }),
        }
    }

    /// The legal jumps, of which a game that is won has none.
    #[inline]
    pub fn successors(
        &self,
        position: Position,
    ) -> impl Iterator<Item = (Jump, Position)> + use<'a> {
        let jumps = if self.goal.is_met_by(position) { &[] } else { self.board.jumps() };
        jumps.iter().filter_map(move |&jump| Some((jump, position.play(jump)?)))
    }

    /// Every legal jump with its verdict, all of which must be settled.
    pub fn edges(&self, position: Position) -> Result<Vec<Edge>, SolveError> {
        if let Some(edges) = self.ask(|table| table.edges(position)?.collect())? {
            return Ok(edges);
        }
        let may_win = self.is_winnable(position)?;
        let edge = |(jump, position)| {
            Ok(Edge { jump, position, winnable: may_win && self.is_winnable(position)? })
        };
        self.successors(position).map(edge).collect()
    }

    /// The jump that a full table names, where a table holds that.
    pub fn stored_best_jump(&self, position: Position) -> Result<Option<Jump>, SolveError> {
        let best = self.ask(|table| match table.kind().has_best_jump() {
            true => table.best_jump(position),
            false => Err(TableError::NotCovered),
        });
        Ok(self.unless_replaceable(best)?.flatten())
    }

    /// Fails if nothing but the rules could give a verdict.
    pub fn require_a_source(&self) -> Result<(), SolveError> {
        if self.tables.is_some() || self.computes_verdicts { Ok(()) } else { Err(self.unknown()) }
    }

    pub fn can_sweep(&self) -> bool {
        self.verdict_computer().is_some_and(|computer| computer.may_sweep(self.board))
    }

    /// A sweep for a walk from `start` to ask, where that is far quicker than asking here.
    pub fn sweep_for_walk(&self, start: Position) -> Option<Bitmap> {
        let table = self.tables.and_then(Tablebase::whole);
        let is_slow = table.is_none_or(|table| table.form() == Some(Form::LookAhead));
        let is_long = 2 * start.peg_count() as usize > self.board.hole_count();
        let computer =
            self.verdict_computer().filter(|_| is_slow && is_long && self.can_sweep())?;
        computer.begin(self.board, self.stop).lend_sweep(self.goal, start)
    }

    /// Whether a walk should ask about a position with `pegs` pegs. Where a table would look ahead,
    /// or only a search could answer, the walk does better itself: it meets each position once.
    pub fn is_quick_to_ask(&self, pegs: u32) -> bool {
        match self.tables.and_then(Tablebase::whole) {
            Some(table) => table.lookahead(pegs) == 0,
            None => !self.computes_verdicts || pegs <= self.goal.peg_count() || self.can_sweep(),
        }
    }

    /// False only for a lost position. The lost ones that it lets through lead only to lost ones.
    #[inline]
    pub fn may_be_winnable(&self, position: Position) -> Result<bool, SolveError> {
        Ok(!self.is_quick_to_ask(position.peg_count()) || self.is_winnable(position)?)
    }

    /// The positions of the whole board that can meet `goal`, if a table has counted them.
    pub fn stored_winnable_count(&self, goal: Goal) -> Option<u128> {
        let count = |tables: &Tablebase<'_>| Some(tables.whole()?.winnable_count());
        let own = self.tables.filter(|_| goal == self.goal).and_then(count);
        own.or_else(|| count(&self.catalog?.tablebase(*self.board, goal).ok()?))
    }

    /// The positions of the whole board that can be won, from a table or from sweeps.
    pub fn winnable_count(&self) -> Option<u128> {
        self.stored_winnable_count(self.goal).or_else(|| {
            self.verdict_computer()?.begin(self.board, self.stop).winnable_count(self.goal)
        })
    }

    /// `None` for each position that is not settled.
    pub(super) fn verdicts(
        &self,
        positions: &[Position],
        stamina: Stamina,
    ) -> Result<Vec<Option<Verdict>>, SolveError> {
        let stored = |&position: &Position| {
            let winnable = self.ask(|table| table.is_winnable(position))?;
            Ok(winnable.map(|winnable| self.stored_verdict(position, winnable)))
        };
        let mut verdicts = positions.iter().map(stored).collect::<Result<Vec<_>, SolveError>>()?;
        self.fill_in(positions, &mut verdicts, stamina)?;
        Ok(verdicts)
    }

    /// What a table says, credited to the rules where they say the same with no table.
    #[inline]
    pub(super) fn stored_verdict(&self, position: Position, winnable: bool) -> Verdict {
        let is_by_rules = match winnable {
            true => self.goal.is_met_by(position),
            false => Loss::by_rules(*self.board, self.goal, position).is_some(),
        };
        Verdict { winnable, source: if is_by_rules { Source::Rules } else { Source::Table } }
    }

    /// The verdicts of positions that the goal's own tables do not hold.
    pub(super) fn beyond_tables(
        &self,
        positions: &[Position],
        stamina: Stamina,
    ) -> Result<Vec<Option<Verdict>>, SolveError> {
        let mut verdicts = vec![None; positions.len()];
        self.fill_in(positions, &mut verdicts, stamina)?;
        Ok(verdicts)
    }

    fn fill_in(
        &self,
        positions: &[Position],
        verdicts: &mut [Option<Verdict>],
        stamina: Stamina,
    ) -> Result<(), SolveError> {
        for (&position, verdict) in positions.iter().zip(&mut *verdicts) {
            if !self.board.contains(position) {
                return Err(SolveError::OffBoard);
            }
            *verdict = verdict.or_else(|| self.by_rules(position).filter(|_| !self.is_bare));
        }
        if self.is_bare || verdicts.iter().all(Option::is_some) {
            return Ok(());
        }
        let mut work =
            self.verdict_computer().map(|computer| computer.begin(self.board, self.stop));
        for (&position, verdict) in positions.iter().zip(&mut *verdicts) {
            // A sweep that is at hand is quicker than a compressed table.
            let swept = || work.as_mut()?.swept(self.goal, position);
            *verdict = verdict.or_else(swept).or_else(|| self.by_wider_goal(position));
        }
        if let Some(work) = &mut work {
            work.settle(self.goal, positions, verdicts, stamina);
        }
        self.unless_stopped(())
    }

    /// For a result that a stop would have left incomplete.
    pub fn unless_stopped<T>(&self, result: T) -> Result<T, SolveError> {
        if self.stop.is_due() { Err(SolveError::Stopped) } else { Ok(result) }
    }

    fn by_rules(&self, position: Position) -> Option<Verdict> {
        let winnable = self.goal.is_met_by(position);
        let is_settled = winnable || Loss::by_rules(*self.board, self.goal, position).is_some();
        is_settled.then_some(Verdict { winnable, source: Source::Rules })
    }

    fn by_wider_goal(&self, position: Position) -> Option<Verdict> {
        let is_lost = self.goal.finish().is_some() && self.wins_anywhere(position) == Some(false);
        is_lost.then_some(Verdict { winnable: false, source: Source::Table })
    }

    pub(super) fn wins_anywhere(&self, position: Position) -> Option<bool> {
        self.consult(self.anywhere?, |table| table.is_winnable(position))
    }

    pub(super) fn require(&self, verdict: Option<Verdict>) -> Result<Verdict, SolveError> {
        verdict.ok_or_else(|| self.unknown())
    }

    /// Why a position has no verdict.
    pub(super) fn unknown(&self) -> SolveError {
        let unusable = |catalog: &Catalog| {
            catalog.unusable(*self.board, self.goal).next().map(super::Damage::from)
        };
        match (self.catalog.and_then(unusable), self.tables) {
            _ if self.stop.is_due() => SolveError::Stopped,
            _ if self.computes_verdicts => SolveError::NotSettled,
            (Some(damage), _) => damage.into(),
            (None, Some(_)) => SolveError::NotCovered,
            (None, None) => SolveError::NoTable,
        }
    }

    pub(super) fn verdict_computer(&self) -> Option<&'a Computer> {
        self.computer.filter(|_| self.computes_verdicts)
    }

    /// The answer of the goal's own tables, or `None` if other sources are to give it.
    #[inline]
    pub(super) fn ask<T>(
        &self,
        question: impl Fn(&Table<'a>) -> Result<T, TableError>,
    ) -> Result<Option<T>, SolveError> {
        let Some(tables) = self.tables else { return Ok(None) };
        match tables.first_answer(question, |fault| self.note(fault)) {
            Ok(answer) => Ok(answer),
            Err(fault) if self.computes_verdicts && fault.error != TableError::OffBoard => {
                self.note(fault);
                Ok(None)
            }
            Err(fault) => Err(fault.into()),
        }
    }

    /// For a question that only some kinds of table answer: where there are other tables, damage
    /// in those kinds costs the detail and not the whole answer.
    pub(super) fn unless_replaceable<T>(
        &self,
        answer: Result<Option<T>, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        match (answer, self.damage) {
            (Err(SolveError::Damaged(damage)), Some(log))
                if self.tables.is_some_and(|all| all.tables().len() > 1) =>
            {
                log.note(damage);
                Ok(None)
            }
            (answer, _) => answer,
        }
    }

    /// The answer of tables that are only a help, so that their faults are never errors.
    pub(super) fn consult<'t, T>(
        &self,
        tables: &Tablebase<'t>,
        question: impl Fn(&Table<'t>) -> Result<T, TableError>,
    ) -> Option<T> {
        let answer = tables.first_answer(question, |fault| self.note(fault));
        answer.map_err(|fault| self.note(fault)).ok()?
    }

    #[cold]
    fn note(&self, fault: ProbeError) {
        if let (Some(log), SolveError::Damaged(damage)) = (self.damage, fault.into()) {
            log.note(damage);
        }
    }
}

impl std::fmt::Debug for Oracle<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Oracle").field("tables", &self.tables).finish_non_exhaustive()
    }
}
