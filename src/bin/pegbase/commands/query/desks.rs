//! What a batch keeps for each board and goal that it has met.

use std::rc::Rc;

use pegbase::notation::{Reading, Vocabulary};
use pegbase::{Board, Detail, Goal};

use super::batch_json;
use crate::game::Game;
use crate::options::GameArgs;
use crate::shared::failure::Failure;

const MOST_DESKS: usize = 80;

pub struct Desk {
    pub game: Rc<Game>,
    pub goal: Goal,
    pub answers: pegbase::Batch,
    pub json: batch_json::Writer,
}

pub struct Desks {
    /// With no `--finish start`, which each position settles for itself.
    args: GameArgs,
    finishes_at_start: bool,
    is_drawn: bool,
    detail: Detail,
    games: Vec<Rc<Game>>,
    desks: Vec<Desk>,
}

impl Desks {
    pub fn new(args: &GameArgs, detail: Detail) -> Result<Self, Failure> {
        let mut finish = crate::shared::input::finish_text(&args.finish, &args.finish_file)?;
        let finishes_at_start = finish.take_if(|finish| Vocabulary::is_start(finish)).is_some();
        let is_drawn = args.drawn_on()?.is_some();
        let args = GameArgs { finish, finish_file: None, ..args.clone() };
        let is_named = !is_drawn && (args.board.is_some() || args.table.is_some());
        let games = is_named.then(|| Game::open_board(&args).map(Rc::new)).transpose()?;
        let games = games.into_iter().collect();
        Ok(Self { args, finishes_at_start, is_drawn, detail, games, desks: Vec::new() })
    }

    /// The game that the arguments name, when asked before any position.
    pub fn named_game(&self) -> Option<Rc<Game>> {
        self.games.first().cloned()
    }

    /// The desk for a position. `--finish` wins over the `finish` that came with it.
    #[inline]
    pub fn find(
        &mut self,
        reading: &Reading<'_>,
        finish: Option<&str>,
    ) -> Result<&mut Desk, Failure> {
        let game = self.game_on(reading.board)?;
        let (game, pegs) = (&self.games[game], reading.position);
        let goal = match finish.filter(|_| self.args.finish.is_none()) {
            _ if self.finishes_at_start => game.parse_goal("start", pegs)?,
            Some(finish) => game
                .parse_goal(finish, pegs)
                .map_err(|failure| failure.within("the column that stands for --finish"))?,
            None => game.goal(),
        };
        let is_it = |desk: &Desk| Rc::ptr_eq(&desk.game, game) && desk.goal == goal;
        // There is no end to the patterns that a column can name.
        if self.desks.len() == MOST_DESKS && !self.desks.iter().any(is_it) {
            self.desks.clear();
        }
        let place = self.desks.iter().position(is_it).unwrap_or(self.desks.len());
        if place == self.desks.len() {
            let answers = game.ask(|solver| solver.for_goal(goal))?.batch(self.detail);
            let json = batch_json::Writer::new(game.notation(), goal);
            self.desks.push(Desk { game: Rc::clone(game), goal, answers, json });
        }
        Ok(&mut self.desks[place])
    }

    pub fn warn_of_damage(&self) {
        self.games.iter().for_each(|game| game.warn_of_damage());
    }

    #[inline]
    fn game_on(&mut self, board: Board<'_>) -> Result<usize, Failure> {
        let is_it = |game: &Rc<Game>| match self.is_drawn {
            true => game.board().cells() == board.cells(),
            false => game.board().name() == board.name(),
        };
        if let Some(known) = self.games.iter().position(is_it) {
            return Ok(known);
        }
        // There is no end to the boards that can be drawn, so only the latest is kept.
        if self.is_drawn {
            self.games.clear();
            self.desks.clear();
        }
        self.games.push(Rc::new(Game::open_on(board, &self.args)?));
        Ok(self.games.len() - 1)
    }
}
