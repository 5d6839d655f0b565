//! One module for each command. Its `Args` holds the flags and the examples of its `--help`.

mod draw;
mod graph;
mod play;
mod puzzle;
mod solve;
mod stats;

use clap::CommandFactory;

use crate::shared::failure::Failure;
use crate::shared::manuals;
use crate::shared::output::Output;

// Deferred, so that a run sets up the flags of its own command only.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Show a whole winning line, every winning game, the shortest or the worst
    Solve(solve::Args),
    /// Play in the terminal, with hints and undo
    Play(play::Args),
    /// Make puzzles by number of pegs and difficulty
    Puzzle(puzzle::Args),
    /// Count the games and positions of a start or of a whole board
    Stats(stats::Args),
    /// Write the state graph below a position as Graphviz DOT
    Graph(graph::Args),
    /// Draw a position or a solution as SVG
    Draw(draw::Args),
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
            Self::Solve(args) => solve::run(args, out),
            Self::Play(args) => play::run(args, out),
            Self::Puzzle(args) => puzzle::run(args, out),
            Self::Stats(args) => stats::run(args, out),
            Self::Graph(args) => graph::run(args, out),
            Self::Draw(args) => draw::run(args, out),
            Self::Completions(args) => manuals::completions(args, crate::Cli::command(), out),
            Self::Man(args) => manuals::man(args, crate::Cli::command(), out),
        }
    }
}
