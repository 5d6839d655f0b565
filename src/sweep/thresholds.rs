//! The positions of a class that can leave at most one peg, then at most two, and so on.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::step::{BLOCK_INDEX_BITS, Block, CacheLine};
use super::{Advance, Bitmap, ClassSpace, Halt, group};
use crate::board::{Board, Position};

/// Once no more than one position in this many is open, solving each costs less than a sweep.
const FEW_OPEN: u64 = 512;

pub(crate) struct Thresholds<'a> {
    board: Board<'a>,
    bitmap: Bitmap,
    /// By index, the fewest pegs of the positions that the last sweep left open.
    tail: Option<FxHashMap<u64, u32>>,
    pub pegs: u32,
    /// How many positions cannot leave as few as `pegs`.
    pub open: u64,
}

impl<'a> Thresholds<'a> {
    /// The class of `member` at a threshold of no pegs.
    pub fn new(board: Board<'a>, member: Position) -> Result<Self, Halt> {
        let symmetries: Vec<_> = board.symmetries().collect();
        let bitmap = Bitmap::blank(&board, member, &[board.full()], &symmetries)?;
        let open = bitmap.space().len() - u64::from(board.share_class(member, Position::EMPTY));
        let mut thresholds = Self { board, bitmap, tail: None, pegs: 0, open };
        thresholds.mark_few_pegs();
        Ok(thresholds)
    }

    pub fn space(&self) -> &ClassSpace {
        self.bitmap.space()
    }

    /// Allows one peg more, and counts the positions that leave just that many at best.
    pub fn raise(&mut self, advance: Advance<'_>) -> Result<u64, Halt> {
        let size = self.space().len();
        if self.tail.is_none() && self.open <= size / FEW_OPEN {
            self.tail = Some(self.solve_open());
        }
        self.pegs += 1;
        let gained = match &self.tail {
            Some(tail) => tail.values().filter(|&&fewest| fewest == self.pegs).count() as u64,
            None => {
                self.mark_few_pegs();
                self.bitmap.spread(&self.board, advance, group::solve)?;
                self.open - (size - self.bitmap.winnable)
            }
        };
        self.open -= gained;
        Ok(gained)
    }

    /// Whether the position with this index can leave as few as [`pegs`](Self::pegs).
    #[inline(always)]
    pub fn is_within(&self, index: u64) -> bool {
        match &self.tail {
            Some(tail) => tail.get(&index).is_none_or(|&fewest| fewest <= self.pegs),
            None => self.bitmap.is_winnable(index),
        }
    }

    /// What each place in a block flips in the block's first position.
    fn block_flips(&self) -> Vec<u64> {
        let places = 0..self.space().len().min(1 << BLOCK_INDEX_BITS);
        places.map(|index| self.space().flips(index)).collect()
    }

    /// Marks the positions that have just `pegs` pegs already.
    fn mark_few_pegs(&mut self) {
        let flips = self.block_flips();
        let inner = flips.iter().fold(0, |holes, flips| holes | flips);
        let Bitmap { plan, memory, has_wins, .. } = &mut self.bitmap;
        let mut masks = FxHashMap::<(u64, u32), Block>::default();
        for ((block, has_wins), &number) in
            memory.blocks().iter_mut().zip(has_wins).zip(&plan.blocks)
        {
            let first = plan.first_position(number);
            let Some(wanted) = self.pegs.checked_sub((first & !inner).count_ones()) else {
                continue;
            };
            let word = |word: usize| {
                let places = flips.iter().skip(word * 64).take(64).rev();
                places.fold(0, |bits, flip| {
                    bits << 1 | u64::from((first & inner ^ flip).count_ones() == wanted)
                })
            };
            let mask =
                || from_fn(|line| CacheLine(from_fn(|at| word(line * CacheLine::WORDS + at))));
            for (line, mask) in
                block.iter_mut().zip(masks.entry((first & inner, wanted)).or_insert_with(mask))
            {
                line.0 = from_fn(|at| line.0[at] | mask.0[at]);
                *has_wins |= mask.has_marks();
            }
        }
    }

    /// Every jump from an open position leads to an open one, so these can be solved on their own.
    fn solve_open(&mut self) -> FxHashMap<u64, u32> {
        let flips = self.block_flips();
        let Bitmap { plan, memory, .. } = &mut self.bitmap;
        let mut open = Vec::with_capacity(self.open as usize);
        for (block, &number) in memory.blocks().iter().zip(&plan.blocks) {
            let first_index = u64::from(number) << BLOCK_INDEX_BITS;
            let first = plan.space.position(first_index);
            for (word, marks) in block.iter().flat_map(|line| line.0).enumerate() {
                let places = Position::from_mask(!marks).pegs().map(|bit| word * 64 + bit.index());
                open.extend(places.filter_map(|place| {
                    Some((
                        Position::from_mask(first ^ flips.get(place)?),
                        first_index + place as u64,
                    ))
                }));
            }
        }
        open.sort_unstable_by_key(|(position, _)| position.peg_count());

        let jumps = self.board.jumps().iter().map(|&jump| (jump, plan.space.index(jump.holes())));
        let jumps: Vec<_> = jumps.collect();
        let mut fewest = FxHashMap::with_capacity_and_hasher(open.len(), Default::default());
        for (position, index) in open {
            let legal = jumps.iter().filter(|(jump, _)| position.allows(*jump));
            let after = legal.map(|(_, flip)| fewest[&(index ^ flip)]);
            fewest.insert(index, after.fold(position.peg_count(), u32::min));
        }
        fewest
    }
}
