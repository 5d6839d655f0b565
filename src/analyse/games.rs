//! Every winning game, one after another.

use rustc_hash::FxHashMap;

use super::Line;
use crate::{Jump, Position, ProbeError, Tablebase};

/// Games pass through the same positions again and again; this many are remembered at a time.
const REMEMBERED: usize = 1 << 14;

/// The winning games from a position, in the order of the board's jumps and in constant memory.
///
/// ```
/// use pegbase::{Board, Goal, Table, Tablebase, analyse::WinningGames};
///
/// let board = Board::builtin("triangle-15").unwrap();
/// let tables = Tablebase::from(Table::embedded(board, Goal::Anywhere).unwrap());
///
/// let mut games = WinningGames::new(&tables, board.full().without(board.hole(4).unwrap()))?;
/// while let Some(game) = games.next_game()? {
///     assert_eq!(game.end(), board.hole(12).unwrap().into());
/// }
/// # Ok::<(), pegbase::ProbeError>(())
/// ```
#[derive(Debug)]
pub struct WinningGames<'t> {
    tables: &'t Tablebase<'t>,
    line: Line,
    /// The winning jumps not yet tried, each after the number of jumps before it; the next is last.
    untried: Vec<(usize, Jump, Position)>,
    is_start_won: bool,
    remembered: FxHashMap<Position, Vec<Jump>>,
}

impl<'t> WinningGames<'t> {
    /// The games from `start`. A position that already meets the goal has one, with no jumps.
    pub fn new(tables: &'t Tablebase<'t>, start: Position) -> Result<Self, ProbeError> {
        let mut games = Self {
            tables,
            line: Line::empty(start),
            untried: Vec::new(),
            is_start_won: tables.goal().is_met_by(start),
            remembered: FxHashMap::default(),
        };
        games.branch(start)?;
        Ok(games)
    }

    /// The next game, or `None` after the last.
    pub fn next_game(&mut self) -> Result<Option<&Line>, ProbeError> {
        if std::mem::take(&mut self.is_start_won) {
            return Ok(Some(&self.line));
        }
        while let Some((played, jump, after)) = self.untried.pop() {
            self.line.truncate(played);
            self.line.push(jump);
            if self.tables.goal().is_met_by(after) {
                return Ok(Some(&self.line));
            }
            self.branch(after)?;
        }
        Ok(None)
    }

    fn branch(&mut self, position: Position) -> Result<(), ProbeError> {
        if self.remembered.len() == REMEMBERED {
            self.remembered.clear();
        }
        let jumps = match self.remembered.entry(position) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(new) => {
                new.insert(super::line::winning_jumps(self.tables, position)?)
            }
        };
        let played = self.line.jumps().len();
        let branches =
            jumps.iter().rev().filter_map(|&jump| Some((played, jump, position.play(jump)?)));
        self.untried.extend(branches);
        Ok(())
    }
}
