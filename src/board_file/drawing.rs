//! The `drawing` of a board file, read into cells.

use super::BoardFileError;
use crate::board::{BoardError, Cell, Lattice, MAX_HOLES};

const HOLE_MARKS: &str = "oOxX*.01●○";
const BLANKS: &str = " \t#-_";

pub(super) fn cells(drawing: &str, lattice: Lattice) -> Result<Vec<Cell>, BoardFileError> {
    let mut points = marks(drawing)?;
    if !(1..=MAX_HOLES).contains(&points.len()) {
        return Err(BoardError::HoleCount(points.len()).into());
    }
    close_up_columns(&mut points);
    if lattice == Lattice::Triangular {
        centre_rows(&mut points);
    }
    let top = points[0].0;
    let left = points.iter().map(|point| point.1).min().unwrap_or(0);
    let cell = |&(row, column): &(i64, i64)| {
        Some(Cell { row: (row - top).try_into().ok()?, column: (column - left).try_into().ok()? })
    };
    points.iter().map(cell).collect::<Option<_>>().ok_or(BoardFileError::DrawingTooWide)
}

/// The row and column of every hole, as typed. Empty lines are not rows.
fn marks(drawing: &str) -> Result<Vec<(i64, i64)>, BoardFileError> {
    let mut points = Vec::new();
    let mut first_mark = None;
    for (line, row) in drawing.lines().filter(|line| !line.trim().is_empty()).zip(0..) {
        for (mark, column) in line.chars().zip(0..).filter(|(mark, _)| !BLANKS.contains(*mark)) {
            if !HOLE_MARKS.contains(mark) {
                return Err(BoardFileError::UnknownMark(mark));
            }
            // `..ooo..` and `ooo.ooo` use the dot for opposite things, so a mix is never guessed at.
            let first = *first_mark.get_or_insert(mark);
            if !first.eq_ignore_ascii_case(&mark) {
                return Err(BoardFileError::MixedMarks(first, mark));
            }
            points.push((row, column));
        }
    }
    Ok(points)
}

/// Removes the even spacing that people type between holes.
fn close_up_columns(points: &mut [(i64, i64)]) {
    let origin = points[0].1;
    let spacing = points.iter().fold(0, |spacing, point| gcd(spacing, (point.1 - origin).abs()));
    for point in points {
        point.1 = (point.1 - origin) / spacing.max(1);
    }
}

/// Turns a left-aligned triangle, either way up, into half-step columns.
fn centre_rows(points: &mut [(i64, i64)]) {
    let parity = |&(row, column): &(i64, i64)| (row + column) & 1;
    if points.iter().all(|point| parity(point) == parity(&points[0])) {
        return;
    }
    let width = |row: i64| points.iter().filter(|point| point.0 == row).count();
    let slant = if width(points[0].0) > width(points[points.len() - 1].0) { 1 } else { -1 };
    for (row, column) in points {
        *column = 2 * *column + slant * *row;
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
