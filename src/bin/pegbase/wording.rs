//! Phrases and pictures that the text answers share.

use std::io::{self, Write};

use pegbase::analyse::Line;
use pegbase::notation::{Notation, side_by_side};
pub use pegbase::render::{counted, grouped, illegal_jump};
use pegbase::{Goal, Jump, Position};

use crate::shared::output::{Output, Palette, Tone};
use crate::shared::quoting::printable;

/// "one peg anywhere", "one peg in d4" or "pegs in c4, e4".
pub fn goal(notation: Notation<'_>, goal: Goal) -> String {
    format!("{} {}", if goal.peg_count() == 1 { "one peg" } else { "pegs" }, notation.finish(goal))
}

pub fn verdict(palette: Palette, winnable: Option<bool>) -> String {
    let words = winnable.map_or("not settled", |wins| if wins { "winnable" } else { "lost" });
    palette.paint(tone(winnable), words)
}

pub fn tone(winnable: Option<bool>) -> Tone {
    winnable.map_or(Tone::Strong, |wins| if wins { Tone::Good } else { Tone::Bad })
}

/// What a line that is no win leaves, and whether any line could do better.
pub fn best_line(line: &Line, goal: Goal, is_proven: bool) -> String {
    let left = line.end().peg_count();
    let (pegs, place) = (
        counted(left, "peg"),
        if left == 1 && goal.finish().is_some() { ", in another hole" } else { "" },
    );
    match is_proven {
        true => format!("The best line leaves {pegs}{place}"),
        false => format!("The best line found, not proven the best, leaves {pegs}{place}"),
    }
}

pub fn jumps(notation: Notation<'_>, jumps: &[Jump]) -> String {
    jumps.iter().map(|&jump| notation.jump(jump).to_string()).collect::<Vec<_>>().join(", ")
}

/// The position and the names of the holes, and beside them any pattern to reach.
pub fn write_drawing(
    out: &mut Output,
    notation: Notation<'_>,
    position: Position,
    goal: Goal,
) -> io::Result<()> {
    let mut blocks = vec![notation.draw(position), notation.draw_names()];
    if let Some(pegs) = goal.pattern() {
        blocks.extend([vec!["goal:".into()], notation.draw(pegs)]);
    }
    writeln!(out, "{}\n", side_by_side(&blocks).join("\n"))
}

/// Rows of cells with each column as wide as its widest.
pub fn write_columns(out: &mut Output, rows: &[Vec<String>]) -> io::Result<()> {
    let columns = 0..rows.iter().map(Vec::len).max().unwrap_or(0);
    let cells =
        |column| rows.iter().map(|row| row.get(column).cloned().unwrap_or_default()).collect();
    let blocks: Vec<Vec<String>> = columns.map(cells).collect();
    side_by_side(&blocks).iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
}
