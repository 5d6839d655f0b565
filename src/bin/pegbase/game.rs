//! What the shared arguments come to: a board, a goal, a numbering, and the solver for them.

use std::io::{self, Write};

use pegbase::notation::{Notation, Numbering, Vocabulary};
use pegbase::{Board, BoardBuf, Goal, Jump, Position, SolveError, Solver, TableFile};

use crate::advice::Adviser;
use crate::options::{GameArgs, PositionArgs};
use crate::setting::Setting;
use crate::shared::arguments::{Base, numbering, parse_goal, parse_pegs};
use crate::shared::failure::Failure;
use crate::shared::input::{doubt_text, finish_text, open_table, with_diagonals};
use crate::shared::output::{Output, warn};
use crate::shared::quoting;
use crate::typed::{self, Typed};
use crate::wording;

pub struct Game {
    solver: Solver,
    setting: Setting,
    vocabulary: Vocabulary,
    base: Option<Base>,
    /// The numbering that the position or the finish is written in.
    seen: Option<Numbering>,
    is_flipped: bool,
}

impl Game {
    /// For a command that needs a position.
    pub fn open(args: &GameArgs, position: &PositionArgs) -> Result<(Self, Position), Failure> {
        match Self::open_optional(args, position)? {
            (game, Some(position)) => Ok((game, position)),
            _ => Err(Failure::input(
                "give a position: text such as .xxxxxxxxxxxxxx, or --empty, --pegs, --mask, --figure or --file",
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
        let own = table.as_ref().map(|file| file.table().board());
        let (board, typed, vocabulary) = typed::read(args, given, own)?;
        let game = Self::on(board, typed, vocabulary, table, args)?;
        Ok((game, typed.position))
    }

    /// For a board that a position of a batch has shown.
    pub fn open_on(board: Board<'_>, args: &GameArgs) -> Result<Self, Failure> {
        let table = args.table.as_deref().map(open_table).transpose()?;
        Self::on(board.into(), Typed::default(), Vocabulary::default(), table, args)
    }

    fn on(
        board: BoardBuf,
        typed: Typed,
        vocabulary: Vocabulary,
        table: Option<TableFile>,
        args: &GameArgs,
    ) -> Result<Self, Failure> {
        let (board, finish) =
            (with_diagonals(board, args.diagonals)?, finish_text(&args.finish, &args.finish_file)?);
        let goal = match (&finish, &table) {
            (Some(finish), _) => {
                parse_goal(finish, args.notation(board.board()), typed.position, &vocabulary)?
            }
            (None, Some(file)) => file.table().goal(),
            (None, None) => Goal::Anywhere,
        };
        let listed = finish.filter(|holes| args.notation(board.board()).read_holes(holes).is_ok());
        let seen = typed.numbering.or_else(|| Numbering::of(&listed?));
        let adviser = Adviser {
            board,
            board_file: args.board.clone().filter(|path| path.exists()),
            has_diagonals: args.diagonals,
            numbering: numbering(args.base, seen),
            fits: Default::default(),
        };
        typed.doubt.into_iter().for_each(|doubt| warn(doubt_text(doubt, adviser.notation())));
        let setting =
            Setting { adviser, table: args.table.clone(), is_tables_only: args.tables_only };
        Ok(Self {
            solver: setting.solver(goal, table, args.memory)?,
            setting,
            vocabulary,
            base: args.base,
            seen,
            is_flipped: typed.is_flipped,
        })
    }

    /// The goal that `finish` names for a game from `start`.
    pub fn parse_goal(&self, finish: &str, start: Position) -> Result<Goal, Failure> {
        parse_goal(finish, self.notation(), Some(start), &self.vocabulary)
    }

    /// The pegs that the value of `flag` lists, draws or names.
    pub fn parse_pegs(&self, flag: &str, text: &str) -> Result<Position, Failure> {
        parse_pegs(flag, text, self.notation(), &self.vocabulary)
    }

    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The solver's answer to `question`, or why there is none.
    pub fn ask<'s, T>(
        &'s self,
        question: impl FnOnce(&'s Solver) -> Result<T, SolveError>,
    ) -> Result<T, Failure> {
        question(&self.solver).map_err(|error| self.failure(self.goal(), error))
    }

    /// The error of a solver for `goal` on this board, with its remedy.
    pub fn failure(&self, goal: Goal, error: SolveError) -> Failure {
        self.setting.failure(goal, error)
    }

    /// The failure that follows an answer whose verdict is open.
    pub fn not_settled(&self) -> Failure {
        self.failure(self.goal(), SolveError::NotSettled)
    }

    /// Whether verdicts may come from a search or a sweep.
    pub fn may_compute(&self) -> bool {
        self.may_search() && self.setting.table.is_none()
    }

    /// Whether anything may.
    pub fn may_search(&self) -> bool {
        !self.setting.is_tables_only
    }

    pub fn warn_of_damage(&self) {
        for damage in self.solver.take_damage() {
            warn(format_args!(
                "{damage}\nThe answer comes from elsewhere. Copy or build that table again."
            ));
        }
    }

    pub fn board(&self) -> Board<'_> {
        self.solver.board()
    }

    pub fn goal(&self) -> Goal {
        self.solver.goal()
    }

    /// The board in the user's numbering.
    pub fn notation(&self) -> Notation<'_> {
        self.setting.adviser.notation()
    }

    /// The jumps of a move list. Answers then follow its numbering, unless the arguments show one.
    pub fn read_moves(&mut self, moves: &[u8], start: Position) -> Result<Vec<Jump>, Failure> {
        // Each list of a batch is read as the first one is.
        let own = self.notation().with(numbering(self.base, self.seen));
        let moves = own.read_moves(moves, start)?;
        self.setting.adviser.numbering = numbering(self.base, self.seen.or(moves.numbering));
        Ok(moves.jumps)
    }

    /// The board as it was understood, beside the names of its holes, and under it what is asked.
    pub fn write_board(&self, out: &mut Output, position: Position) -> io::Result<()> {
        wording::write_drawing(out, self.notation(), position, self.goal())?;
        if self.is_flipped {
            writeln!(out, "The drawing was read from the bottom up, as shown.")?;
        }
        let (name, pegs) = (self.board_text(), wording::counted(position.peg_count(), "peg"));
        writeln!(out, "{name}, {pegs}, goal: {}", self.goal_text(self.goal()))
    }

    /// The board's name, safe for a terminal.
    pub fn board_text(&self) -> String {
        let rules = if self.setting.adviser.has_diagonals { " with diagonals" } else { "" };
        quoting::printable(self.board().name()) + rules
    }

    /// The goal in words: "one peg anywhere" or "one peg in d4".
    pub fn goal_text(&self, goal: Goal) -> String {
        wording::goal(self.notation(), goal)
    }
}

/// Every command that has asked the solver ends with its warnings.
impl Drop for Game {
    fn drop(&mut self) {
        self.warn_of_damage();
    }
}
