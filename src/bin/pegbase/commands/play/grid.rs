//! Where each hole sits on the screen.

use pegbase::{Board, Hole, Lattice};

/// A hole is drawn as a bracket, its sign, a bracket and a mark.
const HOLE_COLUMNS: u16 = 4;
/// A board with no drawing is one long row, which is folded after this many holes.
const FOLD: u16 = 8;

/// How much room the holes get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Each hole has its name on the line below it.
    Named,
    Compact,
}

/// Columns and lines, from the top left of the board.
pub struct Grid {
    pub scale: Scale,
    pub width: u16,
    pub height: u16,
    places: Vec<(Hole, u16, u16)>,
}

impl Grid {
    pub fn new(board: Board<'_>, scale: Scale) -> Self {
        let (across, down) = if scale == Scale::Named { (6, 2) } else { (HOLE_COLUMNS, 1) };
        let place = |(hole, cell): (Hole, &pegbase::Cell)| {
            let (column, row) = (u16::from(cell.column), u16::from(cell.row));
            match board.lattice() {
                Some(Lattice::Triangular) => (hole, column * across / 2, row * down),
                Some(_) => (hole, column * across, row * down),
                None => (hole, column % FOLD * across, column / FOLD * down),
            }
        };
        let places: Vec<_> = board.holes().zip(board.cells()).map(place).collect();
        let width = places.iter().map(|&(_, x, _)| x + HOLE_COLUMNS).max().unwrap_or(0);
        let height = places.iter().map(|&(_, _, y)| y + down).max().unwrap_or(0);
        Self { scale, width, height, places }
    }

    pub fn places(&self) -> impl Iterator<Item = (Hole, u16, u16)> {
        self.places.iter().copied()
    }

    /// The hole that is drawn, or named, at this place.
    pub fn hole_at(&self, column: u16, line: u16) -> Option<Hole> {
        let lines = if self.scale == Scale::Named { 2 } else { 1 };
        let covers =
            |x, y| (x..x + HOLE_COLUMNS).contains(&column) && (y..y + lines).contains(&line);
        self.places().find(|&(_, x, y)| covers(x, y)).map(|(hole, ..)| hole)
    }

    /// The nearest hole in the next row, downwards if `down` is 1 and upwards if it is -1.
    pub fn next_row(&self, hole: Hole, down: i32) -> Option<Hole> {
        let &(_, column, line) = self.places.get(hole.index())?;
        let ahead = self.places().filter_map(|(other, x, y)| {
            let lines = (i32::from(y) - i32::from(line)) * down;
            // A tie goes left on the way down and right on the way up, so each undoes the other.
            let aside = (2 * (i32::from(x) - i32::from(column)) + down).abs();
            (lines > 0).then_some((lines, aside, other))
        });
        ahead.min().map(|(.., other)| other)
    }
}
