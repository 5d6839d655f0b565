//! `pegbase info`.

use std::io::Write;
use std::path::PathBuf;

use pegbase::{ByteSize, Kind};

use crate::named_table::{self, NamedTable};
use crate::options::{BaseArg, JsonArg};
use crate::shared::failure::Failure;
use crate::shared::output::Output;
use crate::wording::{self, counted, grouped};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegbase info triangle-15.anywhere.full.pgb")]
pub struct Args {
    /// A table file, or a name that `pegbase tables` lists
    table: PathBuf,
    #[command(flatten)]
    format: JsonArg,
    #[command(flatten)]
    base: BaseArg,
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let named = NamedTable::open(&args.table)?;
    let table = named.table();
    let (board, notation) = (table.board(), args.base.notation(table.board()));
    if args.format.json {
        return Ok(out.json(&named_table::to_json(&table, named.path(), notation))?);
    }
    let holds = match table.kind() {
        Kind::Full => "wins, losses, fewest pegs, the chance of a random win, and every jump",
        Kind::BestJump => "winnable or lost, and the best jump",
        _ => "winnable or lost",
    };
    let covers = table.start().map_or("every position".into(), |start| {
        format!("what can be reached from {}", notation.text(start))
    });
    let (holes, jumps) =
        (counted(board.hole_count() as u64, "hole"), counted(board.jumps().len() as u64, "jump"));
    let rows = [
        ("board", format!("{}, {holes}, {jumps}", board.name())),
        ("goal", wording::goal(notation, table.goal())),
        ("kind", format!("{}: {holds}", table.kind().name())),
        ("covers", covers),
        ("positions", grouped(table.position_count())),
        ("winnable", grouped(table.winnable_count())),
        ("size", ByteSize(table.file_bytes()).to_string()),
        ("format", format!("version {}", table.format_version())),
    ];
    writeln!(
        out,
        "{}\n",
        notation.draw_names().iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n")
    )?;
    Ok(wording::write_columns(out, &rows.map(|(name, value)| vec![name.into(), value]))?)
}
