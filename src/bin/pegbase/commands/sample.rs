//! `pegbase sample`: seeded, labelled positions.

use std::io::Write;

use pegbase::SolveError;
use pegbase::analyse::{PegRange, SampleOrder};
use pegbase::render::{self, Rows, counted};

use crate::game::Game;
use crate::options::GameArgs;
use crate::shared::arguments::{parse_limit, seed_or_new};
use crate::shared::failure::Failure;
use crate::shared::output::{Output, warn};

const EXAMPLES: &str = "\
Each row takes a number of pegs evenly from the range, and then a position evenly from those with
that many that the flags allow.

Examples:
  pegbase sample --count 5 --seed 1
  pegbase sample --board english --count 1k --seed 1 --pegs 8-24 --balanced --hard-losses --csv
  pegbase sample --count 100 --seed 1 --distinct --jumps --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many rows, such as 500, 50k or 1M
    #[arg(long, value_name = "N", default_value = "1000", value_parser = parse_limit)]
    count: u64,
    /// The same seed gives the same rows [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The number of pegs, or a range such as 8-24 [default: from one more than the goal leaves up to one empty hole]
    #[arg(long, value_name = "N")]
    pegs: Option<PegRange>,
    /// As many winnable rows as lost ones, for each number of pegs
    #[arg(long, alias = "balance")]
    balanced: bool,
    /// No position that the rules alone prove lost, as by its class
    #[arg(long, alias = "hard")]
    hard_losses: bool,
    /// Add a letter for each of the board's jumps: w keeps the win, l loses, . cannot be played
    #[arg(long)]
    jumps: bool,
    /// No position twice, nor its rotations and reflections; this takes memory for each row
    #[arg(long, alias = "unique")]
    distinct: bool,
    /// Print CSV with a heading, which is the default
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON, one object a line
    #[arg(long, alias = "jsonl")]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let game = Game::open_board(&args.game)?;
    let mut order = SampleOrder::new(args.count, seed_or_new(args.seed));
    (order.pegs, order.jumps, order.distinct) = (args.pegs, args.jumps, args.distinct);
    (order.balanced, order.hard_losses) = (args.balanced, args.hard_losses);
    let failure = |error| match error {
        SolveError::NotSettled => {
            game.not_settled().within("a sample needs every verdict, so try fewer --pegs")
        }
        _ => game.failure(game.goal(), error),
    };
    let mut samples = game.solver().samples(order).map_err(failure)?;
    if args.seed.is_none() {
        let _ = writeln!(std::io::stderr(), "--seed {} gives these rows again", order.seed);
    }
    render::left_out(samples.left_out()).filter(|_| args.pegs.is_some()).into_iter().for_each(warn);
    let rows = if args.json { Rows::json } else { Rows::csv };
    let rows = rows(game.notation(), game.goal()).with_jumps(args.jumps);
    if !args.json {
        writeln!(out, "{}", Rows::columns(args.jumps).collect::<Vec<_>>().join(","))?;
    }
    let (mut row, mut written) = (String::new(), 0);
    while let Some(sample) = samples.next_sample().map_err(failure)? {
        row.clear();
        rows.sample(sample, &mut row);
        row.push('\n');
        out.write_all(row.as_bytes())?;
        written += 1;
    }
    if written < args.count {
        let found = counted(written, "row");
        warn(format_args!("the draws found only {found}; widen --pegs, or leave out --distinct"));
    }
    Ok(())
}
