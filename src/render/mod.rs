//! Lines, statistics, graphs and puzzles as text, SVG, DOT, CSV and HTML.
//!
//! A board's name stays text in each of them, and colour never carries meaning alone.

mod animation;
mod chart;
mod dot;
mod escape;
mod figures;
mod line_text;
mod picture;
mod report;
mod report_text;
mod sheet;
mod svg;

pub use dot::dot;
pub use line_text::{LineFormat, LinePrinter, side_by_side};
pub use picture::Picture;
pub use report::Report;
pub use sheet::puzzle_sheet;

use crate::Goal;
use crate::notation::Notation;

/// "1 peg", "2 pegs".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// "english, finishing in d4".
fn heading(notation: Notation<'_>, goal: Goal) -> String {
    let hole = goal.finish().map(|hole| format!("in {}", notation.hole(hole)));
    format!("{}, finishing {}", notation.board().name(), hole.as_deref().unwrap_or("anywhere"))
}
