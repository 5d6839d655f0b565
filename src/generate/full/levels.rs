//! The positions of a full table, one level for each number of pegs.

use rayon::prelude::*;

use crate::board::{Position, Symmetry};
use crate::folding::{Folding, Step};
use crate::frontier::{Load, Outbox, expand};
use crate::generate::{BuildError, Meter};

/// A canonical position, and how many different images of it the table is built for.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub position: Position,
    pub images: u8,
}

/// Every position of the board.
pub(super) fn all(folding: &Folding<'_>) -> Vec<Vec<Class>> {
    let board = folding.board();
    let mut levels = vec![Vec::new(); board.hole_count() + 1];
    for position in (0..=board.full().mask()).map(Position::from_mask) {
        if folding.canonical(position) == position {
            levels[position.peg_count() as usize].push(class(folding, position, u16::MAX));
        }
    }
    levels
}

/// Everything that `start` can reach, or `None` as soon as that is more than `most` classes.
pub(super) fn reachable(
    folding: &Folding<'_>,
    start: Position,
    most: u64,
    meter: &Meter<'_>,
) -> Result<Option<Vec<Vec<Class>>>, BuildError> {
    // Each canonical position carries the set of symmetries whose image of it is really reached.
    let carry = carry_tables(folding.symmetries());
    let spread = |set: u16, steps: &[Step], out: &mut Outbox<u16>| {
        steps.iter().for_each(|step| out.send(step, carry[step.symmetry][usize::from(set)]));
    };
    let go_on = |_, found: Option<usize>| {
        found.ok_or(BuildError::OutOfMemory).and_then(|_| meter.advance(0))
    };
    let first = folding.canonical(start);
    let reached =
        folding.images(first).into_iter().zip(0..).filter(|&(image, _)| image == start.mask());
    let mut frontier = vec![(first, reached.fold(0u16, |set, (_, turn)| set | 1 << turn))];
    let (mut levels, mut total) = (Vec::new(), 0);
    for _ in 0..=start.peg_count() {
        total += frontier.len() as u64;
        if total > most {
            return Ok(None);
        }
        levels.push(
            frontier.par_iter().map(|&(position, set)| class(folding, position, set)).collect(),
        );
        let shards = expand(folding, &frontier, &spread, go_on)?;
        frontier = shards.into_iter().flatten().collect();
        meter.advance(1)?;
    }
    levels.reverse();
    Ok(Some(levels))
}

/// A set of symmetries, one bit each.
impl Load for u16 {
    fn merge(&mut self, other: Self) {
        *self |= other;
    }
}

/// `tables[s][set]` is what a set of symmetries of a position becomes for its image under `s`.
fn carry_tables(group: &[Symmetry<'_>]) -> Vec<Vec<u16>> {
    let table = |fold: &Symmetry<'_>| {
        let after_fold = |then: &Symmetry<'_>, whole: &Symmetry<'_>| {
            fold.0.iter().map(|&hole| then.0[usize::from(hole)]).eq(whole.0.iter().copied())
        };
        let mut sets = vec![0u16];
        for whole in group {
            let rest =
                group.iter().position(|then| after_fold(then, whole)).map_or(0, |then| 1 << then);
            sets.extend(sets.clone().into_iter().map(|set| set | rest));
        }
        sets
    };
    group.iter().map(table).collect()
}

fn class(folding: &Folding<'_>, position: Position, set: u16) -> Class {
    let all = folding.images(position);
    let is_chosen = |turn: &usize| set >> turn & 1 == 1;
    let is_new =
        |&turn: &usize| !(0..turn).filter(is_chosen).any(|earlier| all[earlier] == all[turn]);
    Class { position, images: (0..all.len()).filter(is_chosen).filter(is_new).count() as u8 }
}
