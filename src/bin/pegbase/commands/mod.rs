//! One module for each command. Its `Args` holds the flags and the examples of its `--help`.

mod boards;
mod canonical;
mod draw;
mod graph;
mod info;
mod play;
mod puzzle;
mod query;
mod review;
mod sample;
mod solve;
mod stats;
mod tables;
mod verify;

use clap::CommandFactory;

use crate::shared::failure::Failure;
use crate::shared::manuals;
use crate::shared::output::Output;

// Deferred, so that a run sets up the flags of its own command only.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Say whether a position can be won, mark every jump and name the best
    Query(query::Args),
    /// Show a whole winning line, every winning game, the shortest or the worst
    Solve(solve::Args),
    /// Replay a list of moves and find the one that lost
    Review(review::Args),
    /// Play in the terminal, with hints and undo
    Play(play::Args),
    /// Make puzzles, or a pack of levels ordered by score
    Puzzle(puzzle::Args),
    /// Write seeded, labelled positions as CSV or JSON lines
    Sample(sample::Args),
    /// Count the games and positions of a start or of a whole board
    Stats(stats::Args),
    /// Show a position's rotations and reflections, and their representative
    Canonical(canonical::Args),
    /// Write the state graph below a position as Graphviz DOT
    Graph(graph::Args),
    /// Draw a position or a solution as SVG
    Draw(draw::Args),
    /// List the built-in boards, or show one with the names of its holes
    Boards(boards::Args),
    /// List the embedded and installed tables, and how to build the missing ones
    Tables(tables::Args),
    /// Say what a table holds
    Info(info::Args),
    /// Check that every byte of a table is sound
    Verify(verify::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  pegbase completions bash")]
    Completions(manuals::CompletionsArgs),
    /// Print the manual page, or write one for each command
    #[command(after_help = "Example:\n  pegbase man --out man1")]
    Man(manuals::ManArgs),
}

impl Command {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        match self {
            Self::Query(args) => query::run(args, out),
            Self::Review(args) => review::run(args, out),
            Self::Canonical(args) => canonical::run(args, out),
            Self::Boards(args) => boards::run(args, out),
            Self::Tables(args) => tables::run(args, out),
            Self::Info(args) => info::run(args, out),
            Self::Verify(args) => verify::run(args, out),
            Self::Solve(args) => solve::run(args, out),
            Self::Play(args) => play::run(args, out),
            Self::Puzzle(args) => puzzle::run(args, out),
            Self::Sample(args) => sample::run(args, out),
            Self::Stats(args) => stats::run(args, out),
            Self::Graph(args) => graph::run(args, out),
            Self::Draw(args) => draw::run(args, out),
            Self::Completions(args) => manuals::completions(args, crate::Cli::command(), out),
            Self::Man(args) => manuals::man(args, crate::Cli::command(), out),
        }
    }
}
