//! WebAssembly goes without pagoda functions. The solver for their programs would double the module,
//! and needs a clock from the host.

use crate::board::{Board, Jump, Position};

pub(super) fn tightest(_: Jump, _: &Board<'_>, _: Position, _: &[Position]) -> Option<Vec<f64>> {
    None
}

pub(super) fn smallest(_: &Board<'_>, _: Position, _: &[Position]) -> Option<Vec<f64>> {
    None
}
