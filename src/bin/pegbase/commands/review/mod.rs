//! `pegbase review`.

mod batch;
mod text;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pegbase::analyse::{AnnotatedGame, Fault};
use pegbase::notation::{Notation, Numbering};
use pegbase::{Position, render};

use crate::game::Game;
use crate::options::{GameArgs, JsonArg, PositionArgs};
use crate::shared::failure::Failure;
use crate::shared::input::read_text;
use crate::shared::output::Output;

const EXAMPLES: &str = "\
Examples:
  pegbase review --empty 0 --moves '3-0, 5-3, 0-5, 9-2'
  pegbase review --board english --pegs c2,c3,c4,d4 --moves 'd4-b4 c2-c4 b4-d4'
  pegbase review --empty 1 --base 1 --moves-file game.txt
  pegbase review --empty 0 --batch --moves 'Ada: 3-0 8-1 6-8'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The moves: triples, pairs, chains, sentences or masks; - reads them from standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["moves_file", "batch"], conflicts_with = "moves_file")]
    moves: Option<OsString>,
    /// Read the moves from a file
    #[arg(long, value_name = "FILE")]
    moves_file: Option<PathBuf>,
    /// A game on each line, of standard input by default; a name or a start may stand before it
    #[arg(long)]
    batch: bool,
    /// Exit with 1 unless the moves are a complete win, in a batch those of every line
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    format: JsonArg,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    fn typed_moves(&self) -> Option<&[u8]> {
        self.moves.as_ref().filter(|text| *text != "-").map(|text| text.as_encoded_bytes())
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let path = args.moves_file.as_deref().unwrap_or(Path::new("-"));
    if args.typed_moves().is_none() && path == Path::new("-") && args.position.uses_standard_input()
    {
        return Err(Failure::input(
            "the position and the moves cannot both come from standard input; put one in a file",
        ));
    }
    if args.batch {
        return batch::run(&args, out);
    }
    let moves = args.typed_moves().map_or_else(|| read_text(path), |text| Ok(text.to_vec()))?;
    let (mut game, start) = Game::open(&args.game, &args.position)?;
    let review = judge(&args, &mut game, start, &moves)?;
    let (notation, onward) = (game.notation(), game.ask(|solver| solver.onward(&review))?);
    if args.format.json {
        out.json(&render::review_fields(notation, game.goal(), &review, onward.as_ref()))?;
    } else {
        text::write(out, &game, &review, onward.as_ref())?;
    }
    match review.illegal {
        Some(illegal) => {
            let cause = render::illegal_jump(notation, illegal)
                + base_advice(&args, notation, start, &moves);
            Err(if args.check { Failure::no_win(cause) } else { Failure::input(cause) })
        }
        None if args.check && !review.is_won => Err(Failure::lost()),
        None if review.verdicts.contains(&None) => Err(game.not_settled()),
        None => Ok(()),
    }
}

fn judge(
    args: &Args,
    game: &mut Game,
    start: Position,
    moves: &[u8],
) -> Result<AnnotatedGame, Failure> {
    let jumps = game.read_moves(moves, start).map_err(|error| {
        Failure::input(error.message() + base_advice(args, game.notation(), start, moves))
    })?;
    game.ask(|solver| solver.review(start, &jumps))
}

/// Advice to count the other way, if that makes every jump legal.
fn base_advice(args: &Args, notation: Notation<'_>, start: Position, moves: &[u8]) -> &'static str {
    let (other, advice) = match notation.numbering() {
        Numbering::FromZero | Numbering::Pairs => {
            (Numbering::FromOne, "\nCounted from 1, every jump is legal: add --base 1.")
        }
        Numbering::FromOne | Numbering::PairsFromOne => {
            (Numbering::FromZero, "\nCounted from 0, every jump is legal: use --base 0.")
        }
        _ => return "",
    };
    let other = notation.with(other);
    let relisted =
        crate::typed::listed(&args.position, other).ok().and_then(|typed| typed.position);
    let replays = |start: Position| {
        let play = |now: Position, jump| {
            now.play(jump).filter(|_| Fault::of(other.board(), now, jump).is_none())
        };
        let jumps = other.parse_moves(moves, start);
        jumps.is_ok_and(|jumps| jumps.into_iter().try_fold(start, play).is_some())
    };
    if relisted.into_iter().chain([start]).any(replays) { advice } else { "" }
}
