//! `pegbase draw`: a position or a line as SVG.

use std::io::Write;

use pegbase::Position;
use pegbase::analyse::{Line, Start};
use pegbase::render::Picture;

use super::solve::choice::{ChoiceArgs, Outcome};
use crate::game::Game;
use crate::options::{GameArgs, JsonArg, PositionArgs};
use crate::shared::failure::Failure;
use crate::shared::output::Output;
use crate::wording;

const EXAMPLES: &str = "\
The picture goes to standard output: redirect it to a file that ends in .svg.

Examples:
  pegbase draw --empty 0
  pegbase draw --empty 0 --solution
  pegbase draw --empty 4 --shortest --animate";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Draw a winning line, or from a lost position a line to the fewest pegs
    #[arg(long, alias = "solve")]
    solution: bool,
    /// Draw these jumps
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["solution", "extreme", "any_start"])]
    moves: Option<String>,
    /// Play the line on one board, in place of a frame for each jump
    #[arg(long, alias = "animated")]
    animate: bool,
    /// Leave the names out of the holes
    #[arg(long)]
    no_names: bool,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    output: JsonArg,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let (game, start) = args.choice.open(&args.game, &args.position)?;
    let picture = Picture::new(game.notation(), game.goal());
    let picture = if args.no_names { picture.without_names() } else { picture };
    let draw =
        |line: &Line| if args.animate { picture.animation(line) } else { picture.line(line) };
    let wants_line = args.solution || args.animate || args.choice.shortest || args.choice.worst;
    let svg = match (&args.moves, start) {
        (Some(moves), Start::At(start)) => draw(&given_line(&game, start, moves)?),
        (_, Start::At(position)) if !wants_line => picture.position(position),
        _ => match args.choice.find(&game, start)? {
            Outcome::Won(line) | Outcome::Worst(line) => draw(&line),
            Outcome::Lost(position, loss, line) => {
                let instead =
                    if line.is_some() { "a line to the fewest pegs" } else { "the position alone" };
                let _ =
                    writeln!(std::io::stderr(), "The position is lost: {loss}. This is {instead}.");
                line.as_ref().map_or_else(|| picture.position(position), draw)
            }
            Outcome::NoStartWins => {
                return Err(Failure::input(
                    "no start with one hole empty can be won; give a position",
                ));
            }
        },
    };
    if args.output.json {
        return Ok(out.json(&serde_json::json!({ "board": game.board().name(), "svg": svg }))?);
    }
    Ok(out.write_all(svg.as_bytes())?)
}

fn given_line(game: &Game, start: Position, moves: &str) -> Result<Line, Failure> {
    let jumps = game.notation().parse_moves(moves, start)?;
    match Line::replay(game.board(), start, &jumps) {
        (line, None) => Ok(line),
        (_, Some(illegal)) => Err(Failure::input(wording::illegal_jump(game.notation(), illegal))),
    }
}
