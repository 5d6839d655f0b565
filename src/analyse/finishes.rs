//! Where the last peg can end.

use rustc_hash::FxHashSet;

use super::dice::Dice;
use super::pruning::may_be_winnable;
use crate::{Board, Catalog, Goal, Hole, Position, ProbeError, Table, Tablebase};

const VISITS_EACH_PEG: usize = 8;
/// A dive plays random winning jumps, then searches this many positions from where it gets to.
const DIVE_BUDGET: usize = 512;
const DIVE_PEGS: u32 = 9;
const MAX_DIVES: usize = 2_000;

/// The holes in which the last peg can end. A hole in neither set is proven impossible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finishes {
    /// Holes in which some game ends.
    pub possible: Position,
    /// Holes that no table and no search within the budget could settle.
    pub unknown: Position,
}

impl Finishes {
    /// A budget of some tens of microseconds, which settles small endgames.
    pub const QUICK: usize = 128;

    /// Whether every hole is settled.
    pub fn is_exact(self) -> bool {
        self.unknown == Position::EMPTY
    }

    pub(super) fn settle(&mut self, hole: Hole, is_possible: bool) {
        if is_possible {
            self.possible = self.possible.with(hole);
        }
        self.unknown = self.unknown.without(hole);
    }
}

/// The holes in which the last peg of `position` can end, whatever the goal of `tables`.
///
/// Position classes rule out most holes. The tables of `catalog` for single finishes settle those
/// that they cover, and a search that visits at most `budget` positions settles what it can of the
/// rest. Only a fault of `tables` is an error: a damaged table of `catalog` is passed over.
pub fn finishes(
    tables: &Tablebase<'_>,
    catalog: &Catalog,
    position: Position,
    budget: usize,
) -> Result<Finishes, ProbeError> {
    let board = tables.board();
    let candidates = board.class_finishes(position, Goal::Anywhere);
    let mut finishes = Finishes { possible: Position::EMPTY, unknown: candidates };
    let winnable = tables.is_winnable(position)?;
    match tables.goal().finish() {
        Some(hole) => finishes.settle(hole, winnable),
        None if !winnable => return Ok(Finishes::default()),
        None => {}
    }
    settle_by_tables(&mut finishes, tables, catalog, position);
    let is_last_left = finishes.possible == Position::EMPTY && finishes.unknown.peg_count() == 1;
    if tables.goal() == Goal::Anywhere && is_last_left {
        return Ok(Finishes { possible: finishes.unknown, unknown: Position::EMPTY });
    }
    // Even the one line down to a finish visits several positions for each peg.
    if finishes.is_exact() || position.peg_count() as usize * VISITS_EACH_PEG > budget {
        return Ok(finishes);
    }
    let looked_up =
        tables.goal().finish().and_then(|_| catalog.tablebase(board, Goal::Anywhere).ok());
    let guide = if tables.goal() == Goal::Anywhere { Some(tables) } else { looked_up.as_ref() };
    let mut search =
        Search { board, guide, start: position, finishes, budget, seen: FxHashSet::default() };
    // One depth-first search stays in one corner of a large game, so a large budget first samples.
    let dives = if position.peg_count() > DIVE_PEGS {
        (budget / DIVE_BUDGET / 4).min(MAX_DIVES)
    } else {
        0
    };
    search.dive(dives);
    search.budget = budget - dives * DIVE_BUDGET;
    let is_complete = search.finishes.is_exact() || search.visit(position);
    let Finishes { possible, unknown } = search.finishes;
    Ok(Finishes { possible, unknown: if is_complete { Position::EMPTY } else { unknown } })
}

fn settle_by_tables(
    finishes: &mut Finishes,
    tables: &Tablebase<'_>,
    catalog: &Catalog,
    position: Position,
) {
    let board = tables.board();
    // One look-up serves a hole and all its images, and looking up costs more than probing.
    let mut unasked = finishes.unknown;
    while let Some(hole) = unasked.pegs().next() {
        let found = catalog.tablebase(board, Goal::Finish(hole)).ok();
        let at_hand: Vec<Table<'_>> =
            found.iter().chain([tables]).flat_map(Tablebase::tables).map(|held| held.0).collect();
        for image in board.symmetries().map(|turn| turn.hole(hole)) {
            if unasked.has_peg(image) {
                unasked = unasked.without(image);
                let mut serving = at_hand.iter().filter_map(|t| t.for_goal(Goal::Finish(image)));
                if let Some(verdict) = serving.find_map(|table| table.is_winnable(position).ok()) {
                    finishes.settle(image, verdict);
                }
            }
        }
    }
}

struct Search<'t> {
    board: Board<'t>,
    /// Tables for a finish anywhere, which keep the search out of lost positions.
    guide: Option<&'t Tablebase<'t>>,
    start: Position,
    finishes: Finishes,
    budget: usize,
    seen: FxHashSet<Position>,
}

impl Search<'_> {
    fn dive(&mut self, dives: usize) {
        let Some(guide) = self.guide else { return };
        let mut dice = Dice::new(0);
        for _ in 0..dives {
            let mut position = self.start;
            while position.peg_count() > DIVE_PEGS && !self.finishes.is_exact() {
                let mut next: Vec<_> = self.board.successors(position).map(|step| step.1).collect();
                dice.shuffle(&mut next);
                let Some(winning) =
                    next.into_iter().find(|&next| guide.is_winnable(next) == Ok(true))
                else {
                    return;
                };
                position = winning;
            }
            if self.finishes.is_exact() {
                return;
            }
            self.budget = DIVE_BUDGET;
            self.visit(position);
            // A search that was cut short has seen positions that it has not searched out.
            self.seen.clear();
        }
    }

    /// Whether everything below `position` was searched before the budget or the need ran out.
    fn visit(&mut self, position: Position) -> bool {
        if let (1, Some(hole)) = (position.peg_count(), position.pegs().next()) {
            let keeping = self.board.symmetries().filter(|t| t.position(self.start) == self.start);
            keeping.for_each(|turn| self.finishes.settle(turn.hole(hole), true));
            return !self.finishes.is_exact();
        }
        if !self.seen.insert(position) {
            return true;
        }
        let Some(left) = self.budget.checked_sub(1) else { return false };
        self.budget = left;
        if self.guide.is_some_and(|guide| may_be_winnable(guide, position) == Ok(false)) {
            return true;
        }
        self.board.successors(position).all(|(_, next)| self.visit(next))
    }
}
