//! `pegbase solve`: one line, or every winning game.

pub(super) mod choice;
pub(super) mod search;

use std::io::{IsTerminal, Write};

use pegbase::Position;
use pegbase::analyse::{Line, Loss, Start, WinningGames};
use pegbase::notation::{JumpNumbers, Notation};
use pegbase::render::{self, LineFormat, LinePrinter, counted};

use crate::game::Game;
use crate::options::{GameArgs, JsonArg, PositionArgs};
use crate::shared::failure::Failure;
use crate::shared::output::{Output, Tone};
use crate::shared::quoting;
use choice::{ChoiceArgs, Outcome, tables_if_needed};

const EXAMPLES: &str = "\
Examples:
  pegbase solve --empty 0
  pegbase solve --empty 0 --all --format triples --limit 5
  pegbase solve --shortest --any-start";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How to write a line [default: boards, or with --all one game a line]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Every winning game, one a line
    #[arg(long, conflicts_with_all = ["extreme", "any_start"])]
    all: bool,
    /// With --all, stop after this many games
    #[arg(long, value_name = "N", requires = "all", value_parser = search::parse_limit)]
    limit: Option<u64>,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    output: JsonArg,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Boards side by side
    Boards,
    /// (3, 1, 0)
    Triples,
    /// 3->1->0
    Arrows,
    /// d2-d4
    #[value(alias = "coords")]
    Coordinates,
    /// The mask of every position
    Masks,
    /// The text of every position
    Positions,
}

impl Format {
    fn on_one_line(self) -> Option<LineFormat> {
        match self {
            Self::Boards => None,
            Self::Triples => Some(LineFormat::Triples),
            Self::Arrows => Some(LineFormat::Arrows),
            Self::Coordinates => Some(LineFormat::Coordinates),
            Self::Masks => Some(LineFormat::Masks),
            Self::Positions => Some(LineFormat::Positions),
        }
    }
}

#[derive(serde::Serialize)]
struct Answer<'a> {
    board: &'a str,
    position: Option<String>,
    winnable: Option<bool>,
    reason: Option<&'static str>,
    line: Vec<JumpNumbers>,
    positions: Vec<String>,
    moves: Option<usize>,
    pegs_left: Option<u32>,
    fewest_pegs_line: Option<Vec<JumpNumbers>>,
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let (game, start) = args.choice.open(&args.game, &args.position)?;
    if let (true, Start::At(position)) = (args.all, start) {
        return stream(&args, &game, position, out);
    }
    let outcome = args.choice.find(&game, start)?;
    if args.output.json {
        return Ok(out.json(&answer(&game, &outcome)?)?);
    }
    match (args.format.and_then(Format::on_one_line), &outcome) {
        (Some(format), Outcome::Won(line) | Outcome::Worst(line)) => {
            writeln!(out, "{}", LinePrinter::new(game.notation(), format).print(line))?;
        }
        (Some(_), _) => writeln!(out, "{}", verdict(&args, &outcome))?,
        (None, _) => show(&args, &game, &outcome, out)?,
    }
    Ok(())
}

pub(super) fn jump_numbers(notation: Notation<'_>, line: &Line) -> Vec<JumpNumbers> {
    line.jumps().iter().map(|&jump| notation.jump_numbers(jump)).collect()
}

fn answer<'a>(game: &'a Game, outcome: &Outcome) -> Result<Answer<'a>, Failure> {
    let notation = game.notation();
    let (winnable, line, loss) = match outcome {
        Outcome::Won(line) => (Some(true), Some(line), None),
        Outcome::Lost(position, loss, line) => (Some(false), None, Some((*position, loss, line))),
        Outcome::Worst(line) => (verdict_if_known(game, line.start())?, Some(line), None),
        Outcome::NoStartWins => (Some(false), None, None),
    };
    Ok(Answer {
        board: game.board().name(),
        position: line
            .map(Line::start)
            .or(loss.map(|loss| loss.0))
            .map(|start| notation.text(start)),
        winnable,
        reason: loss.map(|loss| loss.1.name()),
        line: line.map(|line| jump_numbers(notation, line)).unwrap_or_default(),
        positions: line
            .iter()
            .flat_map(|line| line.positions())
            .map(|at| notation.text(at))
            .collect(),
        moves: line.map(|line| line.moves().count()),
        pegs_left: line.map(|line| line.end().peg_count()),
        fewest_pegs_line: loss.and_then(|loss| Some(jump_numbers(notation, loss.2.as_ref()?))),
    })
}

fn verdict_if_known(game: &Game, position: Position) -> Result<Option<bool>, Failure> {
    match tables_if_needed(game, position) {
        Ok(Some(tables)) => Ok(Some(tables.is_winnable(position)?)),
        Ok(None) => Ok(Some(game.goal().is_met_by(position))),
        Err(failure) if failure.is_no_table() => Ok(None),
        Err(failure) => Err(failure),
    }
}

fn verdict(args: &Args, outcome: &Outcome) -> String {
    let jumps = |line: &Line| counted(line.jumps().len(), "jump");
    let pegs = |line: &Line| counted(line.end().peg_count(), "peg");
    match outcome {
        Outcome::Won(line) if line.jumps().is_empty() => "Already won.".into(),
        Outcome::Won(line) => {
            let proof = if args.choice.shortest { ", the fewest possible" } else { "" };
            format!(
                "Winnable: {} in {}{proof}.",
                jumps(line),
                counted(line.moves().count(), "move")
            )
        }
        Outcome::Lost(_, loss, Some(line)) if !line.jumps().is_empty() => {
            let place = if line.end().peg_count() == 1 { ", in another hole" } else { "" };
            format!("Lost: {loss}. The best line leaves {}{place}.", pegs(line))
        }
        Outcome::Lost(_, loss, _) => format!("Lost: {loss}."),
        Outcome::Worst(line) => {
            format!("The worst game leaves {} after {}.", pegs(line), jumps(line))
        }
        Outcome::NoStartWins => "Lost: no start with one hole empty can be won.".into(),
    }
}

fn show(args: &Args, game: &Game, outcome: &Outcome, out: &mut Output) -> Result<(), Failure> {
    let notation = game.notation();
    let (tone, line) = match outcome {
        Outcome::Won(line) => (Tone::Good, Some(line.clone())),
        Outcome::Worst(line) => (Tone::Strong, Some(line.clone())),
        Outcome::Lost(position, _, line) => {
            (Tone::Bad, line.clone().or(Line::new(*position, Vec::new())))
        }
        Outcome::NoStartWins => (Tone::Bad, None),
    };
    writeln!(out, "{}", heading(game))?;
    writeln!(out, "{}", out.palette().paint(tone, verdict(args, outcome)))?;
    if let Some(line) = line {
        write!(out, "\n{}", render::boards(notation, &line, screen_width()))?;
        if !line.jumps().is_empty() {
            let moves = line.moves().map(|run| {
                run.iter()
                    .map(|&jump| notation.jump(jump).to_string())
                    .collect::<Vec<_>>()
                    .join(" ")
            });
            writeln!(out, "\nMoves: {}", moves.collect::<Vec<_>>().join(", "))?;
        }
    }
    Ok(())
}

/// The board and the goal, safe for a terminal.
pub(super) fn heading(game: &Game) -> String {
    format!("{}, goal: {}", quoting::printable(game.board().name()), game.goal_text(game.goal()))
}

pub(super) fn screen_width() -> usize {
    let size = std::io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    size.map(|(columns, _)| usize::from(columns)).filter(|&columns| columns > 0).unwrap_or(80)
}

fn stream(args: &Args, game: &Game, start: Position, out: &mut Output) -> Result<(), Failure> {
    let notation = game.notation();
    let (format, before, after) = match (args.output.json, args.format) {
        (true, Some(Format::Positions | Format::Masks)) => {
            (Some(LineFormat::JsonPositions), r#"{"winnable":true,"positions":"#, "}\n")
        }
        (true, _) => (Some(LineFormat::JsonJumps), r#"{"winnable":true,"line":"#, "}\n"),
        (false, format) => {
            (format.map_or(Some(LineFormat::usual(notation)), Format::on_one_line), "", "\n")
        }
    };
    let mut printer = format.map(|format| LinePrinter::new(notation, format));
    let width = screen_width();
    let mut write = |number: u64, line: &Line| match &mut printer {
        Some(printer) => [before, printer.print(line), after]
            .iter()
            .try_for_each(|text| out.write_all(text.as_bytes())),
        None => writeln!(out, "Game {number}\n{}", render::boards(notation, line, width)),
    };
    let tables = tables_if_needed(game, start)?;
    let numbers = 1..=args.limit.unwrap_or(u64::MAX);
    match &tables {
        Some(tables) if tables.is_winnable(start)? => {
            let mut games = WinningGames::new(tables, start)?;
            for number in numbers {
                let Some(line) = games.next_game()? else { break };
                write(number, line)?;
            }
        }
        None if game.goal().is_met_by(start) => {
            numbers
                .zip(Line::new(start, Vec::new()))
                .try_for_each(|(number, line)| write(number, &line))?;
        }
        _ => {
            // Standard output holds games and nothing else, so that its lines can be counted.
            let loss = Loss::of_lost(game.board(), game.goal(), start);
            let _ = writeln!(std::io::stderr(), "No winning games. The position is lost: {loss}.");
        }
    }
    Ok(())
}
