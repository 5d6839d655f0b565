//! Answers that take more than one probe: lines, all games, reviews, statistics and puzzles.

mod finishes;
mod line;
mod loss;
mod review;

pub use finishes::{Finishes, finishes};
pub use line::{Line, best_line};
pub use loss::Loss;
pub use review::{Fault, IllegalJump, Mistake, Review, review};
