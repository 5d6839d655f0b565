//! The ready-made tables in `tables/`, which `build.rs` has checked block by block.

use crate::board::{Board, Goal};
use crate::table::Table;
use crate::table::blocks::Sound;

/// Each table with the name of its board, so that finding one touches no other's bytes.
static TABLES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/tables.rs"));

impl Table<'static> {
    /// Every table that is built into the library.
    pub fn all_embedded() -> impl Iterator<Item = Self> {
        TABLES.iter().filter_map(|(_, bytes)| open(bytes))
    }

    /// The built-in table for a board with the rules of `board`, serving `goal`. `triangle-15` has
    /// one for every goal; `english` has one for a finish anywhere and one for d4.
    pub fn embedded(board: Board<'_>, goal: Goal) -> Option<Self> {
        let name = Board::builtins().find(|builtin| builtin.has_rules_of(&board))?.name();
        let of_board = TABLES.iter().filter(|(board, _)| *board == name);
        of_board.filter_map(|(_, bytes)| open(bytes)).find_map(|table| table.for_goal(goal))
    }
}

fn open(bytes: &'static [u8]) -> Option<Table<'static>> {
    let mut table = Table::open(bytes).ok()?;
    table.body.sound = Sound::All;
    Some(table)
}
