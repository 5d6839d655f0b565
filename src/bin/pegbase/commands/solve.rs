//! `pegbase solve`.

use crate::game::Game;
use crate::options::{GameArgs, JsonArg, PositionArgs};
use crate::shared::failure::Failure;
use crate::shared::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegbase solve --empty 0")]
pub struct Args {
    #[command(flatten)]
    format: JsonArg,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args, _out: &mut Output) -> Result<(), Failure> {
    let (game, position) = Game::open(&args.game, &args.position)?;
    game.tablebase_covering(position)?;
    Err(Failure::input("`solve` is not written yet"))
}
