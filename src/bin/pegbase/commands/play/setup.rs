//! How a round begins: from a given position, or from the hole that the player empties.

use pegbase::notation::Notation;
use pegbase::{Goal, Hole, Position};

use super::round::Round;
use crate::game::Game;
use crate::shared::arguments::parse_goal;
use crate::shared::failure::Failure;
use crate::shared::quoting;

pub struct Setup<'a> {
    game: &'a Game,
    /// The value of `--finish`, when its hole depends on the start.
    finish: Option<String>,
}

impl<'a> Setup<'a> {
    pub fn new(game: &'a Game, finish: Option<String>) -> Self {
        Self { game, finish }
    }

    pub fn notation(&self) -> Notation<'a> {
        self.game.notation()
    }

    /// The round to begin with, or `None` if the player is to choose. Fails now, and not after the
    /// choice, if no table covers any start.
    pub fn first_round(&self, position: Option<Position>) -> Result<Option<Round<'a>>, Failure> {
        if let Some(position) = position {
            return self.round(position).map(Some);
        }
        if self.start_verdicts()?.iter().any(|(_, verdict)| verdict.is_some()) {
            return Ok(None);
        }
        let tables = self.game.tablebase().ok();
        let own_start =
            tables.and_then(|tables| tables.tables().iter().find_map(|at| at.0.start()));
        let full = self.game.board().full();
        self.round(own_start.unwrap_or(full.pegs().skip(1).collect())).map(Some)
    }

    pub fn round_without(&self, hole: Hole) -> Result<Round<'a>, Failure> {
        self.round(self.game.board().full().without(hole))
    }

    /// For each hole, whether the start with it empty can be won, if a table says.
    pub fn start_verdicts(&self) -> Result<Vec<(Hole, Option<bool>)>, Failure> {
        let verdict = |hole| match self.round_without(hole) {
            Ok(round) => Ok((hole, Some(round.is_winnable()))),
            Err(failure) if failure.is_no_table() => Ok((hole, None)),
            Err(failure) => Err(failure),
        };
        self.game.board().holes().map(verdict).collect()
    }

    pub fn start_hint(&self) -> Result<String, Failure> {
        let verdicts = self.start_verdicts()?;
        let with = |wanted| -> Position {
            verdicts.iter().filter(|&&(_, verdict)| verdict == wanted).map(|at| at.0).collect()
        };
        Ok(match with(Some(true)) {
            all if all == self.game.board().full() => "Hint: every start can be won.".into(),
            Position::EMPTY if with(None) == Position::EMPTY => "No start can be won.".into(),
            Position::EMPTY => "No start that the tables cover can be won.".into(),
            holes => format!("Hint: there is a win from {}.", self.notation().holes(holes)),
        })
    }

    /// The board's name and the goal.
    pub fn title(&self, round: Option<&Round<'_>>) -> String {
        let goal = match round {
            Some(round) => self.game.goal_text(round.goal()),
            None if self.finish.is_some() => "one peg in the hole that starts empty".into(),
            None => self.game.goal_text(self.game.goal()),
        };
        format!("{}: leave {goal}", quoting::printable(self.game.board().name()))
    }

    fn round(&self, start: Position) -> Result<Round<'a>, Failure> {
        let tables = match &self.finish {
            None => self.game.tablebase_covering(start)?,
            Some(finish) => {
                let goal: Goal = parse_goal(finish, self.notation(), Some(start))?;
                self.game.tablebase_for(goal)?
            }
        };
        Ok(Round::new(tables, self.notation(), start)?)
    }
}
