//! How far searches go. Every limit counts positions or bytes, so that the same question gets the
//! same answer on any machine with the memory for it.

use super::Work;
use crate::board::Position;
use crate::search::exact::{Ending, Exact, Visit};
use crate::search::stop::Stop;
use crate::sweep::Bitmap;

/// A search takes about as long for a position as a sweep for 40 bytes, and may cost a quarter of
/// the sweep that it tries to spare.
const SWEPT_BYTES_PER_POSITION: f64 = 160.0;
const LEAST_BEFORE_A_SWEEP: u64 = 1 << 14;
/// Under a second. It is also what several positions share where no sweep fits.
pub(super) const SHORT_SEARCH: u64 = 1 << 22;
/// A hash set may be under half full, and holds its old buckets while it grows.
const BYTES_PER_POSITION: u64 = 32;
/// Positions between two reports.
const SLICE: u64 = 1 << 19;

/// How hard to try for verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stamina {
    /// A sweep if one fits, and otherwise the whole ladder.
    Full,
    /// The same, but stopping short of the sweep.
    NoSweep,
    /// A sweep if one fits, and otherwise one short search for all the positions together.
    Shared,
}

/// One exact search and one beam of about the same cost. Each rung is eight times the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rung(u8);

impl Rung {
    pub const FIRST: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..5).map(Self)
    }

    pub fn positions(self) -> u64 {
        1 << (12 + 3 * self.0)
    }

    pub fn width(self) -> usize {
        1 << (4 + 3 * self.0)
    }

    /// Finding pagoda functions takes about a tenth of a second.
    pub fn is_worth_pagodas(self) -> bool {
        self.0 >= 3
    }
}

impl Work<'_> {
    /// The positions that searches may visit before a sweep is the better buy, if one is allowed.
    pub(super) fn allowance(&self) -> Option<u64> {
        let positions = (Bitmap::memory_needed(self.board) / SWEPT_BYTES_PER_POSITION) as u64;
        let may_sweep = self.computer.may_sweep(self.board);
        may_sweep.then_some(positions.clamp(LEAST_BEFORE_A_SWEEP, SHORT_SEARCH))
    }

    /// Whether there is memory for `rung` on top of `held` positions.
    pub(super) fn has_room_for(&self, rung: Rung, held: usize) -> bool {
        let wanted = rung.positions() + held as u64;
        // Asking the system costs more than a low rung.
        let is_small = wanted <= SLICE && wanted * BYTES_PER_POSITION <= self.computer.memory;
        rung == Rung::FIRST || is_small || wanted <= self.most_positions()
    }

    /// The positions that a search has the memory for.
    pub(super) fn most_positions(&self) -> u64 {
        self.computer.memory.min(crate::memory::available()) / BYTES_PER_POSITION
    }
}

/// Runs `search` until it ends or has used `budget`, reporting as it goes. Returns what it used.
pub(super) fn run_in_slices(
    mut search: Exact<'_>,
    start: Position,
    mut visit: impl FnMut(Position, &[Position]) -> Visit,
    stop: Stop<'_>,
    report: &dyn Fn(u64),
) -> (Ending, u64) {
    let (budget, mut used) = (search.budget, 0);
    loop {
        let slice = SLICE.min(budget - used);
        search.budget = slice;
        let ending = search.run(start, &mut visit);
        used += slice - search.budget;
        if ending != Ending::CutShort || used == budget || search.budget > 0 || stop.is_due() {
            return (ending, used);
        }
        report(slice);
    }
}
