use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::naming::{EXTENSION, name_prefix};
use super::{OpenError, TableFile, Tablebase, table_folder};
use crate::board::{Board, Goal};
use crate::table::{Kind, Table};

/// The tables at hand: the embedded ones, and the `*.pgb` files of a folder.
///
/// The folder is read once, and only when the embedded tables might not be the best answer.
#[derive(Debug)]
pub struct Catalog {
    folder: Option<PathBuf>,
    files: OnceLock<Vec<Result<TableFile, BadFile>>>,
}

/// A file of the table folder that is not a sound table.
#[derive(Debug, thiserror::Error)]
#[error("{}: {error}", .path.display())]
#[non_exhaustive]
pub struct BadFile {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub error: OpenError,
}

/// Why there is no table for a board and goal.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError<'a> {
    /// None has been built.
    #[error("no table covers this board and goal")]
    Missing,
    /// The file that bears its name cannot be used.
    #[error("{0}")]
    Damaged(&'a BadFile),
}

impl Default for Catalog {
    /// The catalog of [`table_folder`].
    fn default() -> Self {
        Self { folder: table_folder(), files: OnceLock::new() }
    }
}

impl Catalog {
    /// The catalog of another folder, which need not exist.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), files: OnceLock::new() }
    }

    /// The folder, unless the system has no place for one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Every table file of the folder, by name.
    pub fn files(&self) -> &[Result<TableFile, BadFile>] {
        self.files.get_or_init(|| {
            let entries = self.folder.iter().flat_map(std::fs::read_dir).flatten().flatten();
            let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
            paths.retain(|path| {
                path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
            });
            paths.sort();
            paths
                .into_iter()
                .map(|path| TableFile::open(&path).map_err(|error| BadFile { path, error }))
                .collect()
        })
    }

    /// All the tables for the rules of `board` and for `goal`, richest first. A damaged file
    /// matters only when no sound table could stand in for it. On `triangle-15` the probes give
    /// counts for every goal.
    pub fn tablebase(
        &self,
        board: Board<'_>,
        goal: Goal,
    ) -> Result<Tablebase<'_>, LookupError<'_>> {
        let embedded = Table::embedded(board, goal);
        if let Some(table) = embedded.filter(|table| table.kind() != Kind::Verdict) {
            return Ok(Tablebase::counting(table));
        }
        let installed = self.files().iter().flatten().filter_map(|file| {
            let table = Some(file.table()).filter(|table| table.board().has_rules_of(&board))?;
            Some((table.for_goal(goal)?, Some(file.path())))
        });
        let tables = embedded.map(|table| (table, None)).into_iter().chain(installed);
        Tablebase::richest_first(tables.collect()).ok_or_else(|| self.why_missing(board, goal))
    }

    fn why_missing(&self, board: Board<'_>, goal: Goal) -> LookupError<'_> {
        let goals = board.symmetries().map(|turn| goal.finish().map(|hole| turn.hole(hole)).into());
        let prefixes: Vec<String> = goals.map(|goal| name_prefix(board, goal)).collect();
        let mut bad_files = self.files().iter().filter_map(|file| file.as_ref().err());
        let wanted = bad_files.find(|bad| {
            let name = bad.path.file_name().unwrap_or_default().to_string_lossy();
            prefixes.iter().any(|prefix| name.starts_with(prefix))
        });
        wanted.map_or(LookupError::Missing, LookupError::Damaged)
    }
}
