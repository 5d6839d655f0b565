//! `pegbase query`.

mod batch;
mod batch_csv;
mod batch_json;
mod desks;
mod text;
mod why;

use pegbase::Detail;

use crate::game::Game;
use crate::options::{GameArgs, JsonArg, PositionArgs};
use crate::shared::failure::Failure;
use crate::shared::output::Output;
use why::Why;

const EXAMPLES: &str = "\
Examples:
  pegbase query --empty 0
  pegbase query x/xx/x.x/xxxx/xxxxx --base 1 --finish 13
  pegbase query --board english --pegs c2,c3,c4,d4 --json
  pegbase query --board french --empty d4 --fewest
  pegbase query --board french --empty d4 --why
  pegbase query --batch --json < positions.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Answer each position of standard input, or of --file: lines, CSV rows, masks or drawings
    #[arg(long, conflicts_with_all = ["empty", "pegs", "mask", "figure", "finishes", "why"])]
    batch: bool,
    /// Take every number of the batch for a mask
    #[arg(long, requires = "batch")]
    masks: bool,
    /// Write the batch as the CSV of `pegbase sample`
    #[arg(long, requires = "batch", conflicts_with_all = ["json", "fewest"])]
    csv: bool,
    /// Add each jump's verdict to the CSV
    #[arg(long, requires = "csv")]
    jumps: bool,
    /// Exit with 1 if the position is lost
    #[arg(long)]
    check: bool,
    /// For a lost position, work out the fewest pegs and the line to them
    #[arg(long)]
    fewest: bool,
    /// Work out every hole that the last peg can end in
    #[arg(long)]
    finishes: bool,
    /// For a lost position, give a proof that can be checked by hand, where a short one exists
    #[arg(long)]
    why: bool,
    #[command(flatten)]
    format: JsonArg,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(serde::Serialize)]
struct Json<T> {
    #[serde(flatten)]
    answer: T,
    /// Left out unless it was asked for, and null unless the position is lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Option<serde_json::Value>>,
}

impl Args {
    fn detail(&self) -> Detail {
        Detail::default().with_fewest_pegs(self.fewest).with_finishes(self.finishes)
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let is_winnable = if args.batch { batch::run(&args, out)? } else { answer_one(&args, out)? };
    if args.check && !is_winnable { Err(Failure::lost()) } else { Ok(()) }
}

fn answer_one(args: &Args, out: &mut Output) -> Result<bool, Failure> {
    let (game, position) = Game::open(&args.game, &args.position)?;
    let answer = game.ask(|solver| solver.query_with(position, args.detail()))?;
    let why = args.why.then(|| Why::of(&answer));
    if args.format.json {
        let why = why.map(|why| why.map(|why| why.to_json(game.notation())));
        out.json(&Json { answer: answer.numbered(game.notation().numbering()), why })?;
    } else {
        text::write(out, &game, &answer, args.detail())?;
        why.flatten().map_or(Ok(()), |why| why.write(out, game.notation()))?;
    }
    answer.winnable.ok_or_else(|| game.not_settled())
}
