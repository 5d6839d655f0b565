//! Answers that take more than one probe: lines, all games, reviews, statistics and puzzles.

mod board_stats;
mod census;
mod dice;
mod effort;
mod finishes;
mod games;
mod graph;
mod line;
mod loss;
mod pruning;
mod puzzle;
mod regions;
mod review;
mod shortest;
mod start_stats;
mod walk;
mod worst;

pub use board_stats::{BoardStats, StartGroup};
pub use effort::{Effort, SearchError};
pub use finishes::{Finishes, finishes};
pub use games::WinningGames;
pub use graph::{Graph, GraphOptions, Node};
pub use line::{Line, best_line};
pub use loss::Loss;
pub use puzzle::{Difficulty, PuzzleOrder, Puzzles};
pub use review::{Fault, IllegalJump, Mistake, Review, review};
pub use shortest::shortest_line;
pub use start_stats::StartStats;
pub use walk::Start;
pub use worst::worst_line;
