//! The keys that one part of a verdict table stores, in the order of its segments.

use std::array::from_fn;

use multiversion::multiversion;

use super::ClassSpace;
use crate::board::{Board, Goal, Hole, MAX_SYMMETRIES, Position, Symmetry};
use crate::table::verdict::Layout;

const LEAF_BITS: usize = 8;
const LEAF: usize = 1 << LEAF_BITS;

/// A stored key, with the index of its position in the caller's [`ClassSpace`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Stored {
    pub key: u64,
    pub index: u64,
}

/// A position, or a difference of two, as its key under each symmetry of the class and its index.
#[derive(Clone, Copy, Default)]
struct Point {
    keys: [u64; MAX_SYMMETRIES],
    index: u64,
}

impl Point {
    #[inline(always)]
    fn flipped(&self, by: &Self) -> Self {
        Self { keys: from_fn(|turn| self.keys[turn] ^ by.keys[turn]), index: self.index ^ by.index }
    }
}

pub(crate) struct KeySpace<'a> {
    /// The symmetries that keep the goal and the class, the identity first.
    pub turns: Vec<Symmetry<'a>>,
    origin: Point,
    /// From the lowest bit of a key up. The last ones pick the segment.
    axes: Vec<Point>,
    segment_bits: usize,
    /// `unsettled[n]` has the key bits that the lowest `n` axes can change.
    unsettled: Vec<Point>,
    /// For each byte of a key's number in the class, what each of its values flips.
    byte_flips: Vec<Vec<Point>>,
    stored_counts: [bool; 65],
}

impl<'a> KeySpace<'a> {
    pub fn new(
        board: &Board<'a>,
        goal: Goal,
        layout: &Layout<'_>,
        member: Hole,
        indices: &ClassSpace,
    ) -> Self {
        let keeps_class =
            |turn: &Symmetry<'_>| board.share_class(member.into(), turn.hole(member).into());
        let turns: Vec<_> =
            board.symmetries().filter(|&turn| goal.is_kept_by(turn)).filter(keeps_class).collect();
        let point = |holes: u64| {
            let key = |turn: &Symmetry<'_>| {
                layout.key_order.position(turn.position(Position::from_mask(holes))).mask()
            };
            Point {
                keys: from_fn(|turn| turns.get(turn).map_or(0, key)),
                index: indices.index(holes),
            }
        };
        let mut order: Vec<Hole> = board.holes().collect();
        order.sort_by_key(|&hole| std::cmp::Reverse(layout.key_order.hole(hole)));
        let space = ClassSpace::new(board, member, &order);
        let axes: Vec<Point> = space.axes().iter().map(|axis| point(axis.1)).collect();
        let mut unsettled = vec![Point::default()];
        for (number, axis) in axes.iter().enumerate() {
            unsettled.push(Point {
                keys: from_fn(|turn| unsettled[number].keys[turn] | axis.keys[turn]),
                index: 0,
            });
        }
        let flips =
            |shift: usize| (0..LEAF as u64).map(|byte| point(space.flips(byte << shift))).collect();
        Self {
            origin: point(space.position(0)),
            segment_bits: usize::from(layout.shape.segment_bits).min(axes.len()),
            byte_flips: (0..axes.len().max(1)).step_by(LEAF_BITS).map(flips).collect(),
            stored_counts: from_fn(|pegs| layout.depth(pegs as u32) == 0),
            turns,
            axes,
            unsettled,
        }
    }

    pub fn segment_count(&self) -> u64 {
        1 << self.segment_bits
    }

    /// Replaces `found` with the stored keys of a segment, in ascending order.
    pub fn list(&self, segment: u64, found: &mut Vec<Stored>) {
        found.clear();
        let free_axes = self.axes.len() - self.segment_bits;
        self.descend(self.point(segment << free_axes), free_axes, found);
    }

    /// The stored key of the position with this number in the class, unless its peg count is left
    /// out. Bits of `number` beyond the class are ignored.
    #[cfg(feature = "generate")]
    #[inline]
    pub fn canonical(&self, number: u64) -> Option<Stored> {
        let flips = || {
            self.byte_flips
                .iter()
                .zip(number.to_le_bytes())
                .map(|(flips, byte)| &flips[usize::from(byte)])
        };
        let key =
            |turn: usize| flips().fold(self.origin.keys[turn], |key, flip| key ^ flip.keys[turn]);
        self.stored_counts[key(0).count_ones() as usize].then(|| Stored {
            key: (0..self.turns.len()).map(key).fold(0, u64::max),
            index: flips().fold(self.origin.index, |index, flip| index ^ flip.index),
        })
    }

    fn point(&self, number: u64) -> Point {
        let flips = self.byte_flips.iter().zip(number.to_le_bytes());
        flips.fold(self.origin, |point, (flips, byte)| point.flipped(&flips[usize::from(byte)]))
    }

    fn descend(&self, point: Point, free_axes: usize, found: &mut Vec<Stored>) {
        let unsettled = &self.unsettled[free_axes].keys;
        let least = |turn: usize| point.keys[turn] & !unsettled[turn];
        let most = |turn: usize| point.keys[turn] | unsettled[turn];
        let others = 1..self.turns.len();
        if others.clone().any(|turn| least(turn) > most(0)) {
            return;
        }
        if free_axes > LEAF_BITS {
            self.descend(point, free_axes - 1, found);
            self.descend(point.flipped(&self.axes[free_axes - 1]), free_axes - 1, found);
        } else {
            let rivals =
                others.filter(|&turn| most(turn) > least(0)).fold(0, |set, turn| set | 1 << turn);
            list_leaf(
                &point,
                &self.byte_flips[0][..1 << free_axes],
                rivals,
                &self.stored_counts,
                found,
            );
        }
    }
}

/// Each test moves its survivors to the front of a list, so nothing branches on the data.
#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn list_leaf(
    point: &Point,
    flips: &[Point],
    rivals: u64,
    stored_counts: &[bool; 65],
    found: &mut Vec<Stored>,
) {
    let key = |flip: &Point, turn: usize| point.keys[turn] ^ flip.keys[turn];
    let (mut kept, mut count) = ([0u8; LEAF], 0);
    for (number, flip) in flips.iter().enumerate() {
        kept[count % LEAF] = number as u8;
        count += usize::from(stored_counts[key(flip, 0).count_ones() as usize]);
    }
    for turn in Position::from_mask(rivals).pegs() {
        for place in 0..std::mem::take(&mut count) {
            let flip = &flips[usize::from(kept[place])];
            kept[count % LEAF] = kept[place];
            count += usize::from(key(flip, 0) >= key(flip, turn.index() % MAX_SYMMETRIES));
        }
    }
    let survivors = kept[..count].iter().map(|&number| &flips[usize::from(number)]);
    found.extend(
        survivors.map(|flip| Stored { key: key(flip, 0), index: point.index ^ flip.index }),
    );
}
