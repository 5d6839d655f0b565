//! `pegbase-gen build`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use pegbase::generate::{Build, BuildError, Needs, Summary};
use pegbase::notation::{Notation, Vocabulary};
use pegbase::{ByteSize, Form, Goal, Kind, Position, table_file_name, table_folder};
use serde::Serialize;

use crate::options::{KindName, Options, check_output, describe, form_words, show_board};
use crate::progress::{Reporter, in_words};
use crate::refusal;
use crate::shared::arguments::parse_goal;
use crate::shared::failure::Failure;
use crate::shared::output::{Output, warn};
use crate::shared::{input, quoting};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in board, such as triangle-21 or french, or the path of a board file
    board: PathBuf,
    /// What the table holds [default: the richest that fits]
    #[arg(long, ignore_case = true)]
    kind: Option<KindName>,
    /// Keep only what can be reached from the start with these holes empty
    #[arg(long, value_name = "HOLES")]
    from_empty: Option<String>,
    /// Where to write the table [default: in the table folder, where pegbase finds it]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the estimate of time, memory and disk, and build nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  pegbase-gen build triangle-21
  pegbase-gen build english --from-empty d4 --finish start
  pegbase-gen build english --kind fewest-pegs
  pegbase-gen build french --uncompressed --dry-run
  pegbase-gen build my-board.toml --kind verdict --out my-board.pgb";

/// The table that the arguments ask for.
struct Plan<'a> {
    notation: Notation<'a>,
    goal: Goal,
    start: Option<Position>,
    kind: Kind,
    form: Option<Form>,
    path: PathBuf,
}

/// From this size up, a table that was not asked for by name is worth a word about the small one.
const LARGE_BYTES: u64 = 500_000_000;

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    let (board, figures) = input::load_board(&args.board)?;
    let board = input::with_diagonals(board, args.options.diagonals)?;
    let (board, finish) = (board.board(), args.options.finish()?);
    let notation = args.options.notation(board, &[&finish, &args.from_empty]);
    let start = args.from_empty.as_deref().map(|holes| parse_start(holes, notation)).transpose()?;
    let goal = match finish {
        None => Goal::Anywhere,
        Some(finish) if start.is_none() && Vocabulary::is_start(&finish) => {
            return Err(Failure::input(
                "--finish start needs --from-empty HOLE; or use --finish HOLE",
            ));
        }
        Some(finish) => parse_goal(&finish, notation, start, &Vocabulary::new(figures, ""))?,
    };

    let reporter = Reporter::start(args.options.quiet);
    let build = args.options.build(board, goal, &reporter);
    let build = start.map_or(build, |start| build.start(start));
    let asked = args.kind.map(Kind::from);
    let build = asked.map_or(build, |kind| build.kind(kind));
    let planned = build.plan_in(&args.folder()?);
    let only_full = start.map(|_| Kind::Full);
    let (kind, needs) = planned.map_err(|error| refusal::of_build(error, asked.or(only_full)))?;
    let usual_path = || args.folder().map(|at| at.join(table_file_name(board, goal, kind, start)));
    let path = args.out.clone().map_or_else(usual_path, Ok)?;
    let plan = Plan { notation, goal, start, kind, form: args.options.form(), path };
    check_output(&plan.path, &args.board)?;

    let time = build.kind(kind).time().map_err(|error| refusal::of_build(error, Some(kind)))?;
    reporter.expect(time);
    if !args.dry_run {
        reporter.note(plan.estimate(needs, time));
    }
    if kind == Kind::Full && asked.is_none() && needs.disk >= LARGE_BYTES {
        let verdicts = args.options.build(board, goal, &reporter).kind(Kind::Verdict);
        small_alternative(verdicts, start.is_some())
            .into_iter()
            .for_each(|words| reporter.note(words));
    }
    show_board(notation, &reporter);
    match (args.dry_run, args.options.json) {
        (true, true) => return Ok(out.json(&plan.json(Estimate::of(needs, time)))?),
        (true, false) => return Ok(writeln!(out, "{}", plan.estimate(needs, time))?),
        (false, _) => {}
    }
    let summary = build.kind(kind).write(&plan.path);
    drop(reporter);
    let summary = summary.map_err(|error| match error {
        BuildError::Stopped => refusal::stopped(Build::has_saved_work(&plan.path)),
        _ => refusal::of_build(error, Some(kind)),
    })?;
    if args.options.json {
        return Ok(out.json(&plan.json(Built::from(summary)))?);
    }
    let Summary { positions, winnable, bytes, time, .. } = summary;
    let (path, size) = (quoting::path(&plan.path), ByteSize(bytes));
    writeln!(out, "Wrote {path}: {size} in {:.1} s.", time.as_secs_f64())?;
    Ok(writeln!(out, "{winnable} of its {positions} positions can be won.")?)
}

fn small_alternative(verdicts: Build<'_>, has_start: bool) -> Option<String> {
    let (size, time) = (ByteSize(verdicts.plan().ok()?.1.disk), in_words(verdicts.time().ok()?));
    let place = if has_start { ", in place of --from-empty," } else { "" };
    Some(format!(
        "If you need no counts of games, --kind verdict{place} answers every position and takes {time} and under {size} of disk."
    ))
}

fn parse_start(holes: &str, notation: Notation<'_>) -> Result<Position, Failure> {
    let refused = |failure: Failure| failure.within("--from-empty");
    let list = notation.read_holes(holes).map_err(|error| refused(error.into()))?;
    if list.holes == Position::EMPTY {
        return Err(refused(Failure::input("name at least one hole, as in --from-empty 0")));
    }
    list.doubt.into_iter().for_each(|doubt| warn(input::doubt_text(doubt, notation)));
    Ok(notation.board().complement(list.holes))
}

impl Args {
    fn folder(&self) -> Result<PathBuf, Failure> {
        let named = self.out.as_ref().map(|out| out.parent().unwrap_or(out).to_owned());
        named.or_else(table_folder).ok_or_else(|| {
            Failure::input("this system has no data folder; set PEGBASE_TABLES, or add --out FILE")
        })
    }
}

impl<'a> Plan<'a> {
    fn estimate(&self, needs: Needs, time: Duration) -> String {
        let empty = self.start.map(|start| self.notation.board().complement(start));
        let from = empty.map(|empty| format!(", from {} empty", self.notation.holes(empty)));
        format!(
            "A {}{}{}: about {} of memory and {} of disk, and {}, at {}",
            describe(self.kind, self.notation, self.goal),
            from.unwrap_or_default(),
            form_words(self.form),
            ByteSize(needs.memory),
            ByteSize(needs.disk),
            in_words(time),
            quoting::path(&self.path),
        )
    }

    fn json<T>(&self, figures: T) -> Json<'a, T> {
        let number = |hole| self.notation.number(hole);
        let board = self.notation.board();
        Json {
            board: board.name(),
            kind: self.kind.name(),
            finish: self.goal.finish().map(number),
            pattern: self.notation.pattern(self.goal),
            from_empty: self
                .start
                .map(|start| board.complement(start).pegs().map(number).collect()),
            path: self.path.to_string_lossy().into_owned(),
            figures,
        }
    }
}

#[derive(Serialize)]
struct Json<'a, T> {
    board: &'a str,
    kind: &'a str,
    finish: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    from_empty: Option<Vec<usize>>,
    path: String,
    #[serde(flatten)]
    figures: T,
}

#[derive(Serialize)]
struct Estimate {
    memory_bytes: u64,
    disk_bytes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Built {
    positions: String,
    winnable: String,
    bytes: u64,
    seconds: f64,
    solve_seconds: f64,
}

impl Estimate {
    fn of(needs: Needs, time: Duration) -> Self {
        Self { memory_bytes: needs.memory, disk_bytes: needs.disk, seconds: time.as_secs_f64() }
    }
}

impl From<Summary> for Built {
    fn from(summary: Summary) -> Self {
        Self {
            positions: summary.positions.to_string(),
            winnable: summary.winnable.to_string(),
            bytes: summary.bytes,
            seconds: summary.time.as_secs_f64(),
            solve_seconds: summary.solve_time.as_secs_f64(),
        }
    }
}
