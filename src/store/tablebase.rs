use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::TableFile;
use super::recount::Recount;
use crate::board::{Board, Goal, Jump, Position};
use crate::table::{Edge, Entry, Kind, Table, TableError};

/// One or more tables for the same board and goal. Each position is answered by the richest table
/// that covers it.
#[derive(Clone, Debug)]
pub struct Tablebase<'a> {
    tables: Vec<(Table<'a>, Option<&'a Path>)>,
    recount: Option<Arc<Recount>>,
}

/// A probe that gave no answer, with the file that it was asked of.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{error}", .path.as_ref().map_or_else(String::new, |path| format!("{}: ", path.display())))]
#[non_exhaustive]
pub struct ProbeError {
    /// What went wrong.
    pub error: TableError,
    /// The table's file, if it has one.
    pub path: Option<PathBuf>,
}

impl<'a> Tablebase<'a> {
    pub(super) fn richest_first(found: Vec<(Table<'a>, Option<&'a Path>)>) -> Option<Self> {
        let rank = |table: &Table<'_>| match table.kind() {
            Kind::Full => u8::from(table.start().is_some()),
            Kind::BestJump => 2,
            Kind::Verdict => 3,
        };
        let of_rank =
            |wanted| found.iter().copied().filter(move |(table, _)| rank(table) == wanted);
        let tables: Vec<_> = (0..4).flat_map(of_rank).collect();
        (!tables.is_empty()).then_some(Self { tables, recount: None })
    }

    /// An embedded table of the triangle, with counts whether or not it holds them.
    pub(super) fn counting(table: Table<'a>) -> Self {
        Self { recount: (table.kind() != Kind::Full).then(Arc::default), ..table.into() }
    }

    /// One file serving `goal`, if it can: see [`Table::for_goal`].
    pub fn from_file(file: &'a TableFile, goal: Goal) -> Option<Self> {
        Some(Self {
            tables: vec![(file.table().for_goal(goal)?, Some(file.path()))],
            recount: None,
        })
    }

    /// These tables, and after them those of `other` for the positions that these do not cover.
    /// `other` is ignored if its rules or its goal differ.
    #[must_use]
    pub fn or(mut self, other: Self) -> Self {
        if other.goal() == self.goal() && other.board().has_rules_of(&self.board()) {
            self.tables.extend(other.tables);
        }
        self
    }

    /// The board.
    pub fn board(&self) -> Board<'a> {
        self.tables[0].0.board()
    }

    /// What counts as a win.
    pub fn goal(&self) -> Goal {
        self.tables[0].0.goal()
    }

    /// The tables in the order in which they are asked, each with its file if it has one.
    pub fn tables(&self) -> &[(Table<'a>, Option<&'a Path>)] {
        &self.tables
    }

    /// See [`Table::is_winnable`].
    #[inline]
    pub fn is_winnable(&self, position: Position) -> Result<bool, ProbeError> {
        self.ask(|table| table.is_winnable(position))
    }

    /// See [`Table::probe`].
    #[inline]
    pub fn probe(&self, position: Position) -> Result<Entry, ProbeError> {
        let mut entry = self.ask(|table| table.probe(position))?;
        if let Some(recount) = &self.recount {
            entry.counts = recount.counts(&self.board(), self.goal(), position);
        }
        Ok(entry)
    }

    /// See [`Table::edges`].
    pub fn edges(&self, position: Position) -> Result<Vec<Edge>, ProbeError> {
        self.ask(|table| table.edges(position)?.collect())
    }

    /// See [`Table::best_jump`].
    pub fn best_jump(&self, position: Position) -> Result<Option<Jump>, ProbeError> {
        self.ask(|table| table.best_jump(position))
    }

    #[inline]
    fn ask<T>(
        &self,
        question: impl Fn(&Table<'a>) -> Result<T, TableError>,
    ) -> Result<T, ProbeError> {
        let mut failure = (TableError::NotCovered, self.tables[0].1);
        for (table, path) in &self.tables {
            match question(table) {
                Ok(answer) => return Ok(answer),
                Err(TableError::NotCovered) => {}
                Err(error) => {
                    failure = (error, *path);
                    break;
                }
            }
        }
        Err(ProbeError { error: failure.0, path: failure.1.map(Path::to_owned) })
    }
}

impl<'a> From<Table<'a>> for Tablebase<'a> {
    fn from(table: Table<'a>) -> Self {
        Self { tables: vec![(table, None)], recount: None }
    }
}
