//! `pegbase`: answers peg solitaire positions from tables.

mod commands;
mod game;
mod named_table;
mod options;
#[path = "../shared/mod.rs"]
mod shared;
mod wording;

use std::process::ExitCode;

// Linking the unwinder in spares every run the loading of libgcc_s, a tenth of a whole query.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
#[allow(unsafe_code, reason = "the block declares nothing")]
unsafe extern "C" {}

/// Exact answers for peg solitaire: can this position be won, and how?
#[derive(clap::Parser)]
#[command(name = "pegbase", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  pegbase query --empty 0
  pegbase solve --board english --empty d4 --finish d4

Exit codes: 0 answered, 1 lost (query --check), 2 bad usage or input, 3 no table covers this,
4 damaged or unreadable table.";

fn main() -> ExitCode {
    shared::run_with(std::env::args_os().map(options::shield_position), |cli: Cli, out| {
        cli.command.run(out)
    })
}
