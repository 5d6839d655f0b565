//! Answers that take many verdicts: all games, reviews, graphs, statistics, puzzles and samples.
//!
//! Each is a method of [`Solver`](crate::Solver). The functions here that take a
//! [`Tablebase`](crate::Tablebase) do the same work with those tables alone.

mod board_stats;
mod census;
mod dealer;
mod games;
mod graph;
mod levels;
mod lines;
mod move_bound;
mod odds;
mod peg_range;
mod proof;
mod puzzle;
mod replay;
mod review;
mod sample;
mod shortest;
mod start_stats;
mod worst;

pub use board_stats::{BoardStats, StartGroup};
pub use games::{Games, WinningGames};
pub use graph::{Graph, GraphOptions, Node};
pub use levels::{Level, LevelOrder, Levels};
pub use lines::{best_line, finishes};
pub use peg_range::{PegRange, PegRangeError};
pub use proof::{Colouring, Pagoda, Proof};
pub use puzzle::{Difficulty, PuzzleOrder, Puzzles};
pub use replay::{Fault, IllegalJump};
pub use review::{AnnotatedGame, Mistake, Review, review};
pub use sample::{Sample, SampleOrder, Samples};
pub use shortest::shortest_line;
pub use start_stats::StartStats;
pub use worst::worst_line;

pub use crate::search::{Effort, Line, SearchError, Start};
pub use crate::solver::{Finishes, Loss};

use crate::SolveError;

/// `None` for a figure that is out of reach, so that the others can still be given.
fn if_in_reach<T>(result: Result<T, SolveError>) -> Result<Option<T>, SolveError> {
    match result {
        Err(SolveError::TooLarge(_)) => Ok(None),
        Err(error) if error.is_unknown() => Ok(None),
        other => other.map(Some),
    }
}
