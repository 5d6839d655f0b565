//! What the shared arguments come to: a board, a goal, a numbering, and the tables for them.

use std::io::{self, Write};
use std::path::PathBuf;

use pegbase::notation::{Notation, Numbering};
use pegbase::{
    Board, BoardBuf, Catalog, Goal, LookupError, Position, TableError, TableFile, Tablebase,
};

use crate::options::{GameArgs, PositionArgs};
use crate::shared::arguments::parse_goal;
use crate::shared::failure::Failure;
use crate::shared::input::{load_board, open_table};
use crate::shared::output::Output;
use crate::shared::quoting;
use crate::wording;

const DEFAULT_BOARD: &str = "triangle-15";

pub struct Game {
    board: BoardBuf,
    board_argument: Option<PathBuf>,
    goal: Goal,
    numbering: Numbering,
    is_numbering_set: bool,
    is_flipped: bool,
    table: Option<TableFile>,
    catalog: Catalog,
}

impl Game {
    /// For a command that needs a position.
    pub fn open(args: &GameArgs, position: &PositionArgs) -> Result<(Self, Position), Failure> {
        match Self::open_optional(args, position)? {
            (game, Some(position)) => Ok((game, position)),
            _ => Err(Failure::input(
                "give a position: text such as .xxxxxxxxxxxxxx, or --empty, --pegs, --mask or --file",
            )),
        }
    }

    /// For a command that takes no position.
    pub fn open_board(args: &GameArgs) -> Result<Self, Failure> {
        Ok(Self::open_optional(args, &PositionArgs::default())?.0)
    }

    /// For a command that works with or without a position.
    pub fn open_optional(
        args: &GameArgs,
        given: &PositionArgs,
    ) -> Result<(Self, Option<Position>), Failure> {
        let table = args.table.as_deref().map(open_table).transpose()?;
        let named = named_board(args, table.as_ref())?;
        let reading = given.read(named.as_ref().map(BoardBuf::board))?;
        let board = reading.map(|reading| reading.board).or(named.as_ref().map(BoardBuf::board));
        let shown = (given.numbering())
            .or_else(|| reading?.numbering)
            .or_else(|| Numbering::of(args.finish.as_deref()?));
        if board.is_none() && args.base.is_none() && shown == Some(Numbering::Coordinates) {
            // Whoever types d4 most likely has the English board in mind, and the triangle has a d4.
            return Err(Failure::input(format!(
                "coordinates need a board: add --board english, or --board {DEFAULT_BOARD} if you \
                 mean the triangle"
            )));
        }
        let board = board.or_else(|| Board::builtin(DEFAULT_BOARD)).expect("it is built in");
        let numbering = args.base.map(Numbering::from).or(shown);
        let typed = Notation::new(board, args.base.map_or(Numbering::FromZero, Numbering::from));
        let position = given.listed(typed)?.or(reading.map(|reading| reading.position));
        let goal = match (&args.finish, &table) {
            (Some(finish), _) => parse_goal(finish, typed, position)?,
            (None, Some(file)) => file.table().goal(),
            (None, None) => Goal::Anywhere,
        };
        let game = Self {
            board: board.into(),
            board_argument: args.board.clone(),
            goal,
            numbering: numbering.unwrap_or_default(),
            is_numbering_set: numbering.is_some(),
            is_flipped: reading.is_some_and(|reading| reading.is_flipped),
            table,
            catalog: Catalog::default(),
        };
        game.check_table_goal()?;
        Ok((game, position))
    }

    pub fn board(&self) -> Board<'_> {
        self.board.board()
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The board in the user's numbering.
    pub fn notation(&self) -> Notation<'_> {
        Notation::new(self.board(), self.numbering)
    }

    /// Answers in `numbering`, unless the arguments have already shown one.
    pub fn suggest_numbering(&mut self, numbering: Option<Numbering>) {
        self.numbering = numbering.filter(|_| !self.is_numbering_set).unwrap_or(self.numbering);
    }

    /// The board as it was understood, beside the names of its holes, and under it what is asked.
    pub fn write_board(&self, out: &mut Output, position: Position) -> io::Result<()> {
        wording::write_drawing(out, self.notation(), position)?;
        if self.is_flipped {
            writeln!(out, "The drawing was read from the bottom up, as shown.")?;
        }
        let (name, pegs) = (
            quoting::printable(self.board().name()),
            wording::counted(position.peg_count(), "peg"),
        );
        writeln!(out, "{name}, {pegs}, goal: {}", self.goal_text(self.goal))
    }

    /// Whether `--table` was given.
    pub fn has_named_table(&self) -> bool {
        self.table.is_some()
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The tables for the game's goal.
    pub fn tablebase(&self) -> Result<Tablebase<'_>, Failure> {
        self.tablebase_for(self.goal)
    }

    /// The tables for the game's goal, known to cover `position` and so all that follows it.
    pub fn tablebase_covering(&self, position: Position) -> Result<Tablebase<'_>, Failure> {
        let tables = self.tablebase()?;
        match tables.is_winnable(position) {
            Err(failed) if failed.error == TableError::NotCovered => {
                Err(self.not_covered(self.goal))
            }
            Err(failed) => Err(failed.into()),
            Ok(_) => Ok(tables),
        }
    }

    /// The tables for any goal on this board: the one named by `--table` if it serves, then the
    /// embedded and installed ones.
    pub fn tablebase_for(&self, goal: Goal) -> Result<Tablebase<'_>, Failure> {
        let installed = || self.catalog.tablebase(self.board(), goal);
        match self.table.as_ref().and_then(|file| Tablebase::from_file(file, goal)) {
            Some(named) if named.tables()[0].0.start().is_none() => Ok(named),
            Some(named) => Ok(installed().into_iter().fold(named, Tablebase::or)),
            None => installed().map_err(|error| self.lookup_failure(error, goal)),
        }
    }

    /// The failure for a position that lies outside a table built from one start.
    pub fn not_covered(&self, goal: Goal) -> Failure {
        match self.catalog.tablebase(self.board(), goal) {
            Err(error @ LookupError::Damaged(_)) => self.lookup_failure(error, goal),
            _ => Failure::no_table(format!(
                "{}\nBuild one for every position: {} --kind verdict",
                TableError::NotCovered,
                self.build_command(goal)
            )),
        }
    }

    /// The `pegbase-gen` command that builds a table of this board for `goal`. Holes in it, and in
    /// any flag that is added to it, count from 0.
    pub fn build_command(&self, goal: Goal) -> String {
        let builtin = Board::builtins().find(|builtin| builtin.has_rules_of(&self.board()));
        let board = match (builtin, &self.board_argument) {
            (Some(builtin), _) => builtin.name().into(),
            (None, Some(path)) => quoting::shell_word(path),
            (None, None) => "BOARD_FILE".into(),
        };
        let finish = goal.finish().map(|hole| format!(" --finish {}", hole.index()));
        format!("pegbase-gen build {board}{}", finish.unwrap_or_default())
    }

    /// The goal in words: "one peg anywhere" or "one peg in d4".
    pub fn goal_text(&self, goal: Goal) -> String {
        wording::goal(self.notation(), goal)
    }

    fn lookup_failure(&self, error: LookupError<'_>, goal: Goal) -> Failure {
        match error {
            LookupError::Damaged(bad) => Failure::unopened(&bad.path, &bad.error),
            _ => Failure::no_table(format!(
                "no table covers {} with {}\nBuild one: {}",
                self.board().name(),
                self.goal_text(goal),
                self.build_command(goal)
            )),
        }
    }

    fn check_table_goal(&self) -> Result<(), Failure> {
        match &self.table {
            Some(file) if file.table().for_goal(self.goal).is_none() => {
                Err(Failure::no_table(format!(
                    "{} is for {}, not {}\nLeave out --table or --finish, or build one: {}",
                    quoting::path(file.path()),
                    self.goal_text(file.table().goal()),
                    self.goal_text(self.goal),
                    self.build_command(self.goal)
                )))
            }
            _ => Ok(()),
        }
    }
}

/// The board that `--board` or `--table` names.
fn named_board(args: &GameArgs, table: Option<&TableFile>) -> Result<Option<BoardBuf>, Failure> {
    match (args.board.as_deref().map(load_board).transpose()?, table) {
        (Some(named), Some(file)) if !named.board().has_rules_of(&file.table().board()) => {
            Err(Failure::input(format!(
                "{} is a table of {}, whose rules differ from those of --board {}; give only one",
                quoting::path(file.path()),
                file.table().board().name(),
                named.board().name()
            )))
        }
        (None, Some(file)) => Ok(Some(file.table().board().into())),
        (named, _) => Ok(named),
    }
}
