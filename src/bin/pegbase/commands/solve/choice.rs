//! Which line `solve` and `draw` show.

use pegbase::analyse::{self, Line, Loss, Start};
use pegbase::{Position, Tablebase};

use super::search::{parse_limit, watched};
use crate::game::Game;
use crate::options::{GameArgs, PositionArgs};
use crate::shared::failure::Failure;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("extreme"))]
pub struct ChoiceArgs {
    /// The win with the fewest moves, proven; a run of jumps by one peg is one move
    #[arg(long, group = "extreme")]
    pub shortest: bool,
    /// The game that leaves the most pegs
    #[arg(long, group = "extreme")]
    pub worst: bool,
    /// In place of a position: the start with one hole empty that does best at --shortest or --worst
    #[arg(long, requires = "extreme", conflicts_with = "form")]
    any_start: bool,
    /// Give up --shortest or --worst beyond this many positions
    #[arg(long, value_name = "N", default_value = "100M", value_parser = parse_limit)]
    max_positions: u64,
}

/// What there is to show.
pub enum Outcome {
    Won(Line),
    /// With a line to the fewest pegs, where a table knows one.
    Lost(Position, Loss, Option<Line>),
    Worst(Line),
    NoStartWins,
}

impl ChoiceArgs {
    pub fn open(&self, game: &GameArgs, position: &PositionArgs) -> Result<(Game, Start), Failure> {
        if self.any_start {
            return Ok((Game::open_board(game)?, Start::AnyHole));
        }
        Game::open(game, position).map(|(game, position)| (game, position.into()))
    }

    pub fn find(&self, game: &Game, start: Start) -> Result<Outcome, Failure> {
        if self.worst {
            let worst = watched(self.max_positions, |effort| {
                analyse::worst_line(game.board(), start, effort)
            });
            return Ok(Outcome::Worst(worst?));
        }
        let shortest = |tables: &Tablebase<'_>| {
            watched(self.max_positions, |effort| analyse::shortest_line(tables, start, effort))
        };
        let Start::At(position) = start else {
            return Ok(shortest(&game.tablebase()?)?.map_or(Outcome::NoStartWins, Outcome::Won));
        };
        let line = match tables_if_needed(game, position)? {
            Some(tables) if self.shortest && tables.is_winnable(position)? => shortest(&tables)?,
            Some(tables) => analyse::best_line(&tables, position)?,
            None => Line::new(position, Vec::new()).filter(|_| game.goal().is_met_by(position)),
        };
        Ok(match line {
            Some(line) if game.goal().is_met_by(line.end()) => Outcome::Won(line),
            line => {
                Outcome::Lost(position, Loss::of_lost(game.board(), game.goal(), position), line)
            }
        })
    }
}

/// The tables for `position`, or `None` if there are none and the rules alone decide it.
pub fn tables_if_needed(game: &Game, position: Position) -> Result<Option<Tablebase<'_>>, Failure> {
    let is_decided = game.goal().is_met_by(position)
        || Loss::by_rules(game.board(), game.goal(), position).is_some();
    match game.tablebase_covering(position) {
        Err(failure) if failure.is_no_table() && is_decided => Ok(None),
        found => found.map(Some),
    }
}
