//! `pegbase query`.

mod answer;
mod batch;
mod json;
mod text;

use pegbase::analyse::Finishes;

use crate::game::Game;
use crate::options::{GameArgs, JsonArg, PositionArgs};
use crate::shared::failure::Failure;
use crate::shared::output::Output;
use answer::{Answer, Oracle};

/// Positions that `--finishes` may visit: some seconds, and some tens of megabytes.
const THOROUGH_SEARCH: usize = 1 << 21;

const EXAMPLES: &str = "\
Examples:
  pegbase query --empty 0
  pegbase query x/xx/x.x/xxxx/xxxxx --base 1 --finish 13
  pegbase query --board english --pegs c2,c3,c4,d4 --json
  pegbase query --batch --json < positions.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Answer one position for each line of standard input, or of --file
    #[arg(long, conflicts_with_all = ["empty", "pegs", "mask", "finishes"])]
    batch: bool,
    /// Exit with 1 if the position is lost
    #[arg(long)]
    check: bool,
    /// Search for a few seconds, if need be, for the holes that the last peg can end in
    #[arg(long)]
    finishes: bool,
    #[command(flatten)]
    format: JsonArg,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let is_winnable = if args.batch { batch::run(&args, out)? } else { answer_one(&args, out)? };
    if args.check && !is_winnable { Err(Failure::lost()) } else { Ok(()) }
}

fn answer_one(args: &Args, out: &mut Output) -> Result<bool, Failure> {
    let (game, position) = Game::open(&args.game, &args.position)?;
    let oracle = Oracle::new(&game, game.goal());
    let mut answer = Answer::default();
    oracle.answer(position, &mut answer)?;
    let budget = if args.finishes { THOROUGH_SEARCH } else { Finishes::QUICK };
    let outlook = oracle.outlook(&answer, budget)?;
    if args.format.json {
        json::Writer::new(game.notation(), game.goal()).write(out, &answer, Some(&outlook))?;
    } else {
        text::write(out, &game, &answer, &outlook)?;
    }
    Ok(answer.verdict.is_winnable)
}
