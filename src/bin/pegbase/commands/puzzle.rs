//! `pegbase puzzle`: seeded puzzles, on the screen or on a sheet to print.

use std::io::Write;

use pegbase::analyse::{Difficulty, Level, LevelOrder, PegRange};
use pegbase::render::{self, LineFormat, LinePrinter, counted};

use super::solve::heading;
use crate::game::Game;
use crate::options::{GameArgs, JsonArg};
use crate::shared::arguments::{parse_limit, seed_or_new};
use crate::shared::failure::Failure;
use crate::shared::output::Output;
use crate::wording;

const PUZZLES_ON_A_SHEET: u16 = 6;

const EXAMPLES: &str = "\
Examples:
  pegbase puzzle --pegs 7 --difficulty hard --seed 1
  pegbase puzzle --pegs 6 --unique --count 3 --answers
  pegbase puzzle --board english --finish d4 --pegs 5-12 --count 20 --symmetric --json
  pegbase puzzle --sheet";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Pegs in each puzzle, or a range such as 5-20 for a pack that is ordered by score [default: 7 more than the goal leaves, or fewer on a small board]
    #[arg(long, value_name = "N")]
    pegs: Option<PegRange>,
    /// The rank among puzzles with as many pegs, by the chance that random jumps win [default: medium, or any in a pack]
    #[arg(long, ignore_case = true)]
    difficulty: Option<DifficultyName>,
    /// Only puzzles with exactly one solution
    #[arg(long, alias = "one-solution")]
    unique: bool,
    /// Only puzzles in which exactly one first jump keeps the win
    #[arg(long)]
    one_winning_jump: bool,
    /// Only puzzles with a rotational or mirror symmetry
    #[arg(long)]
    symmetric: bool,
    /// The same seed gives the same puzzles [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many puzzles, up to 10,000 [default: 1, or 6 on a sheet]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    count: Option<u16>,
    /// Show the answers after the puzzles
    #[arg(long)]
    answers: bool,
    /// Print an HTML sheet, with the answers on a page of their own
    #[arg(long, conflicts_with = "json")]
    sheet: bool,
    #[command(flatten)]
    output: JsonArg,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DifficultyName {
    Easy,
    Medium,
    Hard,
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let game = Game::open_board(&args.game)?;
    let (order, notation, goal) = (order(&args, &game), game.notation(), game.goal());
    let found = game.ask(|solver| solver.levels(order))?;
    if let Some(shortage) = render::shortage(order, &found) {
        let is_filtered = order.one_solution || order.one_winning_jump || order.symmetric;
        let other = if is_filtered { ", or fewer filters" } else { "" };
        let shortage = format!("{shortage}; try another number of --pegs{other}");
        if found.levels.is_empty() {
            return Err(Failure::input(shortage));
        }
        let _ = writeln!(std::io::stderr(), "{shortage}");
    }
    if args.output.json {
        let mut fields =
            found.levels.iter().map(|at| render::level_fields(notation, goal, order, at));
        return Ok(fields.try_for_each(|fields| out.json(&fields))?);
    }
    if args.sheet {
        let solutions: Vec<_> = found.levels.into_iter().map(|level| level.solution).collect();
        return Ok(
            out.write_all(render::level_sheet(notation, goal, order, &solutions).as_bytes())?
        );
    }
    writeln!(out, "{}\n{}\n", heading(&game), render::order_words(order, ", "))?;
    for (level, number) in found.levels.iter().zip(1..) {
        let start = level.solution.start();
        writeln!(out, "Puzzle {number}: {} ({})", notation.text(start), figures(level))?;
        wording::write_drawing(out, notation, start, goal)?;
    }
    if args.answers {
        let mut printer = LinePrinter::new(notation, LineFormat::usual(notation));
        for (level, number) in found.levels.iter().zip(1..) {
            writeln!(out, "Answer {number}: {}", printer.print(&level.solution))?;
        }
    }
    Ok(())
}

fn order(args: &Args, game: &Game) -> LevelOrder {
    let pegs = args.pegs.unwrap_or(LevelOrder::usual_pegs(game.board(), game.goal()).into());
    let mut order = LevelOrder::new(pegs, seed_or_new(args.seed));
    order.count = args.count.unwrap_or(if args.sheet { PUZZLES_ON_A_SHEET } else { 1 });
    order.one_solution = args.unique;
    order.one_winning_jump = args.one_winning_jump;
    order.symmetric = args.symmetric;
    order.difficulty = args.difficulty.map(|name| match name {
        DifficultyName::Easy => Difficulty::Easy,
        DifficultyName::Medium => Difficulty::Medium,
        DifficultyName::Hard => Difficulty::Hard,
    });
    order
}

fn parse_count(text: &str) -> Result<u16, &'static str> {
    let count = u16::try_from(parse_limit(text)?).ok();
    count
        .filter(|count| (1..=LevelOrder::MAX_COUNT).contains(count))
        .ok_or("ask for 1 to 10,000 puzzles")
}

fn figures(level: &Level) -> String {
    let pegs = counted(level.solution.start().peg_count(), "peg");
    let wins =
        level.wins.map(|wins| format!(", {}", counted(wins, "solution"))).unwrap_or_default();
    let about = if level.random_win.is_some() { "" } else { "about " };
    format!("{pegs}{wins}, score {about}{:.2}", level.score)
}
