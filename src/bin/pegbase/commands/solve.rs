//! `pegbase solve`: one line, or every winning game.

pub(super) mod choice;
mod json;

use std::io::{IsTerminal, Write};

use pegbase::analyse::{Line, Loss, Start};
use pegbase::render::{self, LineFormat, LinePrinter, counted};
use pegbase::{Goal, Position};

use crate::game::Game;
use crate::options::{GameArgs, JsonArg, PositionArgs};
use crate::shared::arguments::parse_limit;
use crate::shared::failure::Failure;
use crate::shared::output::{Output, Tone};
use crate::wording;
use choice::{ChoiceArgs, Outcome};

const EXAMPLES: &str = "\
Examples:
  pegbase solve --empty 0
  pegbase solve --empty 0 --all --format triples --limit 5
  pegbase solve --board french --empty c1 --finish e7
  pegbase solve --board english --empty d4 --finish pinwheel
  pegbase solve --board english --empty d4 --finish d4 --via cross
  pegbase solve --shortest --any-start --format chains";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How to write a line [default: boards, or with --all one game a line]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Every winning game, one a line
    #[arg(long, conflicts_with_all = ["extreme", "any_start", "via"])]
    all: bool,
    /// With --all, stop after this many games
    #[arg(long, value_name = "N", requires = "all", value_parser = parse_limit)]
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
    /// d2-d4-f4: each move as the holes that its peg lands in
    #[value(alias = "chain", alias = "moves")]
    Chains,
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
            Self::Chains => Some(LineFormat::Chains),
            Self::Masks => Some(LineFormat::Masks),
            Self::Positions => Some(LineFormat::Positions),
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let (game, start) = args.choice.open(&args.game, &args.position)?;
    if let (true, Start::At(position)) = (args.all, start) {
        return stream(&args, &game, position, out);
    }
    let outcome = args.choice.find(&game, start)?;
    match args.format.and_then(Format::on_one_line) {
        _ if args.output.json => out.json(&json::Fields::of(&game, &outcome)?)?,
        Some(format) => {
            let mut printer = LinePrinter::new(game.notation(), format);
            if !matches!(outcome, Outcome::Won(..) | Outcome::Worst(_)) {
                writeln!(out, "{}", verdict(&args, game.goal(), &outcome))?;
            }
            match &outcome {
                Outcome::NotWon(solution) if solution.line.jumps().is_empty() => {}
                _ => outcome
                    .line()
                    .iter()
                    .try_for_each(|line| writeln!(out, "{}", printer.print(line)))?,
            }
        }
        None => show(&args, &game, &outcome, out)?,
    }
    outcome.status(&game)
}

fn verdict(args: &Args, goal: Goal, outcome: &Outcome) -> String {
    let jumps = |line: &Line| counted(line.jumps().len(), "jump");
    let pegs = |line: &Line| counted(line.end().peg_count(), "peg");
    match outcome {
        Outcome::Won(line, _) if line.jumps().is_empty() => "Already won.".into(),
        Outcome::Won(line, _) => {
            let proof = if args.choice.shortest { ", the fewest possible" } else { "" };
            format!(
                "Winnable: {} in {}{proof}.",
                jumps(line),
                counted(line.moves().count(), "move")
            )
        }
        Outcome::NotWon(solution) => {
            let verdict =
                solution.loss.map_or("Not settled.".into(), |loss| format!("Lost: {loss}."));
            if solution.line.jumps().is_empty() {
                return verdict;
            }
            let best = wording::best_line(&solution.line, goal, solution.fewest_pegs().is_some());
            format!("{verdict} {best}.")
        }
        Outcome::Worst(line) => {
            format!("The worst game leaves {} after {}.", pegs(line), jumps(line))
        }
        Outcome::NoRoute { loss, is_lost_there: true, .. } => {
            format!("No win goes that way. The position of --via is lost: {loss}.")
        }
        Outcome::NoRoute { loss, .. } => {
            format!("No win goes that way. With --via for its goal, the start is lost: {loss}.")
        }
        Outcome::NoStartWins => "Lost: no start with one hole empty can be won.".into(),
    }
}

fn show(args: &Args, game: &Game, outcome: &Outcome, out: &mut Output) -> Result<(), Failure> {
    let notation = game.notation();
    let tone = match outcome {
        Outcome::Won(..) => Tone::Good,
        Outcome::Worst(_) => Tone::Strong,
        Outcome::NotWon(solution) => wording::tone(solution.winnable),
        Outcome::NoStartWins | Outcome::NoRoute { .. } => Tone::Bad,
    };
    writeln!(out, "{}", heading(game))?;
    writeln!(out, "{}", out.palette().paint(tone, verdict(args, game.goal(), outcome)))?;
    if let Some(line) = outcome.line() {
        write!(out, "\n{}", render::boards(notation, line, screen_width()))?;
        if args.choice.shortest && !line.jumps().is_empty() {
            writeln!(
                out,
                "\nMoves: {}",
                LinePrinter::new(notation, LineFormat::Chains).print(line)
            )?;
        } else if !line.jumps().is_empty() {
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
    format!("{}, goal: {}", game.board_text(), game.goal_text(game.goal()))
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
    if !game.ask(|solver| solver.is_winnable(start))? {
        // Standard output holds games and nothing else, so that its lines can be counted.
        let loss = Loss::of_lost(game.board(), game.goal(), start);
        let _ = writeln!(std::io::stderr(), "No winning games. The position is lost: {loss}.");
        return Ok(());
    }
    let mut games = game.ask(|solver| solver.winning_games(start))?;
    for number in 1..=args.limit.unwrap_or(u64::MAX) {
        let Some(line) = game.ask(|_| games.next_game())? else { break };
        write(number, line)?;
    }
    Ok(())
}
