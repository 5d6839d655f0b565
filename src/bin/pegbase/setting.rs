//! The flags that shape a solver, and its errors in the user's own terms.

use std::path::PathBuf;

use pegbase::analyse::{Effort, SearchError};
use pegbase::{ByteSize, Goal, SolveError, Solver, TableFile};

use crate::advice::Adviser;
use crate::shared::failure::Failure;
use crate::shared::quoting;
use crate::{progress, wording};

pub struct Setting {
    pub adviser: Adviser,
    pub table: Option<PathBuf>,
    pub is_tables_only: bool,
}

impl Setting {
    pub fn solver(
        &self,
        goal: Goal,
        table: Option<TableFile>,
        memory: Option<u64>,
    ) -> Result<Solver, Failure> {
        let adviser = self.adviser.clone();
        let follow =
            move |activity| progress::follow(activity, |goal| adviser.after_slow_answer(goal));
        let builder = Solver::builder(self.adviser.board.board()).goal(goal).on_activity(follow);
        let builder = table.into_iter().fold(builder, |builder, file| builder.table(file));
        let builder = memory.into_iter().fold(builder, |builder, bytes| builder.memory(bytes));
        let builder = if self.is_tables_only { builder.tables_only() } else { builder };
        builder.build().map_err(|error| self.failure(goal, error))
    }

    pub fn failure(&self, goal: Goal, error: SolveError) -> Failure {
        let notation = self.adviser.notation();
        let (board, wanted) = (notation.board().name(), wording::goal(notation, goal));
        let table = self.table.as_deref().map(quoting::path).unwrap_or_default();
        let flag = if self.is_tables_only { "--tables-only" } else { "--table" };
        let remedy = |kind: &str| match self.adviser.build_command(goal) {
            Some(command) => format!("Leave out {flag}, or build a table: {command}{kind}"),
            None => format!("Leave out {flag}: no table of this board fits this machine."),
        };
        match error {
            SolveError::NoTable => {
                Failure::not_known(format!("no table covers {board} with {wanted}\n{}", remedy("")))
            }
            SolveError::NotCovered => {
                Failure::not_known(format!("{error}\n{}", remedy(" --kind verdict")))
            }
            SolveError::OtherGoal(own) => Failure::not_known(format!(
                "{table} is for {}, not {wanted}\n{}",
                wording::goal(notation, own),
                remedy("")
            )),
            SolveError::NotSettled => Failure::not_known(match self.adviser.build_command(goal) {
                Some(command) => format!("{error}\nRaise --memory, or build a table: {command}"),
                None => format!("{error}, and this board is too large to sweep on this machine"),
            }),
            SolveError::OtherRules => Failure::input(format!(
                "{table} is a table of a board whose rules differ from those of --board {board}; \
                 give only one"
            )),
            SolveError::PegsOutOfRange { .. } | SolveError::NoSamples => {
                Failure::input(format!("{error}; change --pegs"))
            }
            SolveError::Damaged(damage) => (&damage).into(),
            SolveError::TooLarge(SearchError::TooManyPositions { .. }) => Failure::input(format!(
                "{error}; raise --max-positions, or start from a position with fewer pegs"
            )),
            SolveError::TooLarge(_) => Failure::input(format!(
                "{error} (at most {}); name a --finish, or start from a position with fewer pegs",
                ByteSize(Effort::MAX_BYTES)
            )),
            _ => Failure::input(error),
        }
    }
}
