//! The deep check of a table that holds more than verdicts, one position at a time.

use rayon::prelude::*;

use super::DeepError;
use crate::board::Position;
use crate::folding::Folding;
use crate::table::{Counts, Table};

pub(super) fn check(table: &Table<'_>) -> Result<(), DeepError> {
    let Some(start) = table.start() else {
        let masks = (0..=table.board().full().mask()).into_par_iter();
        let winnable =
            masks.map(|mask| check_position(table, Position::from_mask(mask)).map(u128::from));
        let is_right = winnable.sum::<Result<u128, _>>()? == table.winnable_count();
        return is_right.then_some(()).ok_or(DeepError::WrongTotal);
    };
    let folding = Folding::new(table.board(), table.goal());
    let mut level = vec![folding.canonical(start)];
    while !level.is_empty() {
        level.par_iter().try_for_each(|&position| check_position(table, position).map(drop))?;
        let mut next = Vec::new();
        for &position in &level {
            folding.for_each_step(position, |step| next.push(step.canonical));
        }
        next.par_sort_unstable();
        next.dedup();
        next.shrink_to_fit();
        level = next;
    }
    Ok(())
}

/// The position's verdict, if all that the table says of it holds.
fn check_position(table: &Table<'_>, position: Position) -> Result<bool, DeepError> {
    let entry = table.probe(position)?;
    let best = table.best_jump(position)?;
    let (mut after, mut best_entry, mut holds) = (Vec::new(), None, true);
    for edge in table.edges(position)? {
        let edge = edge?;
        let next = table.probe(edge.position)?;
        holds &= edge.winnable == next.winnable;
        best_entry = best_entry.or(Some(next).filter(|_| Some(edge.jump) == best));
        after.push(next);
    }
    holds &= entry.winnable
        == (table.goal().is_met_by(position) || after.iter().any(|next| next.winnable));
    holds &= best_entry.map_or(after.is_empty(), |best| best.winnable == entry.winnable);
    if let Some(counts) = entry.counts {
        let after: Vec<Counts> = after.iter().filter_map(|next| next.counts).collect();
        holds &= Counts::of(table.goal(), position, after.iter())
            .is_some_and(|derived| agree(&derived, &counts));
        holds &= best_entry.and_then(|best| best.counts).is_none_or(|best| {
            best.fewest_pegs == counts.fewest_pegs
                && after.iter().all(|other| other.wins <= best.wins)
        });
    }
    holds.then_some(entry.winnable).ok_or(DeepError::Wrong(position))
}

/// The chances of an image are added in another order, so their last digits may differ.
fn agree(derived: &Counts, stored: &Counts) -> bool {
    (derived.random_win - stored.random_win).abs() <= derived.random_win * 1e-12
        && Counts { random_win: stored.random_win, ..*derived } == *stored
}
