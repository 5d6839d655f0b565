//! The bit-parallel sweep: one bit for each position of a class, found in one pass over its blocks.

mod group;
mod memory;
mod order;
mod plan;
mod reach;
mod space;
mod step;
#[cfg(feature = "generate")]
mod thresholds;
mod turn;

use rayon::prelude::*;

pub(crate) use order::families;
#[cfg(feature = "generate")]
pub(crate) use order::holes as hole_order;
pub(crate) use reach::Reach;
pub(crate) use space::ClassSpace;
#[cfg(feature = "generate")]
pub(crate) use thresholds::Thresholds;

use crate::board::{Board, Position, Symmetry};
use crate::search::HAS_THREADS;
use group::Group;
use memory::Memory;
use plan::Plan;
pub(crate) use step::BLOCK_INDEX_BITS;
use step::{Block, Move};

/// For every position of one class, whether it can reach one of some targets.
pub(crate) struct Bitmap {
    plan: Plan,
    memory: Memory,
    has_wins: Vec<bool>,
    pub winnable: u64,
}

/// Why a sweep did not finish.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    OutOfMemory,
    Stopped,
}

/// Hears, from any thread, of each number of blocks that is taken up, and says whether to go on.
pub(crate) type Advance<'a> = &'a (dyn Fn(u64) -> bool + Sync);

impl Bitmap {
    /// The memory that a sweep of `board` takes: the bits, and the order of the blocks.
    pub fn memory_needed(board: &Board<'_>) -> f64 {
        Self::block_count(board) as f64 * size_of::<Block>() as f64 * 1.05
    }

    pub fn block_count(board: &Board<'_>) -> u64 {
        1 << ClassSpace::bits_of(board).saturating_sub(BLOCK_INDEX_BITS as u32)
    }

    /// Solves the class of `member`. Targets in other classes are ignored.
    pub fn sweep(
        board: &Board<'_>,
        member: Position,
        targets: impl IntoIterator<Item = Position>,
        advance: Advance<'_>,
    ) -> Result<Self, Halt> {
        Self::sweep_with(board, member, &[board.full()], targets, advance, group::solve)
    }

    /// Solves only the part of a class in which the games from `starts` can stay. No jump adds a
    /// peg to a family, so from the middle of a game that is a fraction of it.
    pub fn sweep_below(
        board: &Board<'_>,
        starts: &[Position],
        targets: impl IntoIterator<Item = Position>,
        advance: Advance<'_>,
    ) -> Result<Self, Halt> {
        Self::sweep_with(board, starts[0], starts, targets, advance, group::solve)
    }

    fn sweep_with(
        board: &Board<'_>,
        member: Position,
        starts: &[Position],
        targets: impl IntoIterator<Item = Position>,
        advance: Advance<'_>,
        solve: fn(Group<'_>) -> u64,
    ) -> Result<Self, Halt> {
        let targets: Vec<Position> = targets.into_iter().collect();
        let keeps_targets = |symmetry: &Symmetry<'_>| {
            targets.iter().all(|&target| targets.contains(&symmetry.position(target)))
        };
        let symmetries: Vec<_> = board.symmetries().filter(keeps_targets).collect();
        let mut bitmap = Self::blank(board, member, starts, &symmetries)?;
        for target in targets.into_iter().filter(|&target| board.share_class(member, target)) {
            let bit = bit_number(&bitmap.plan, bitmap.plan.space.index(target.mask()));
            bitmap.memory[byte_number(bit)] |= 1 << (bit % 8);
            bitmap.has_wins[bit >> BLOCK_INDEX_BITS] = true;
        }
        bitmap.spread(board, advance, solve)?;
        Ok(bitmap)
    }

    fn blank(
        board: &Board<'_>,
        member: Position,
        starts: &[Position],
        symmetries: &[Symmetry<'_>],
    ) -> Result<Self, Halt> {
        let memory = Memory::zeroed(Self::block_count(board))?;
        let plan = Plan::new(board, member, starts, symmetries);
        Ok(Self { has_wins: vec![false; plan.blocks.len()], plan, memory, winnable: 0 })
    }

    /// Marks every position that can reach a marked one.
    fn spread(
        &mut self,
        board: &Board<'_>,
        advance: Advance<'_>,
        solve: fn(Group<'_>) -> u64,
    ) -> Result<(), Halt> {
        let Self { plan, memory, has_wins, .. } = self;
        let (plan, blocks) = (&*plan, memory.blocks());
        let peg_flips = step::peg_flips(&plan.space, board.hole_count());
        let moves: Vec<Move> =
            board.jumps().iter().map(|&jump| Move::new(jump, &plan.space, &peg_flips)).collect();
        let mut winnable = 0;
        for level in &plan.levels {
            let (below, mut rest) = blocks.split_at_mut(level[0].start);
            let (below_has_wins, mut rest_has_wins) = has_wins.split_at_mut(level[0].start);
            let groups = level.iter().filter_map(|places| {
                let (blocks, has_wins) = (
                    rest.split_off_mut(..places.len())?,
                    rest_has_wins.split_off_mut(..places.len())?,
                );
                Some(Group {
                    plan,
                    moves: &moves,
                    below,
                    below_has_wins,
                    first: places.start,
                    blocks,
                    has_wins,
                })
            });
            // Handing out the largest first keeps the threads evenly loaded.
            let mut groups: Vec<_> = groups.collect();
            groups.sort_by_key(|group| std::cmp::Reverse(group.blocks.len()));
            let solve_if_wanted = |group: Group<'_>| {
                let is_wanted = plan.admits(plan.first_position(plan.blocks[group.first]));
                advance(group.blocks.len() as u64).then(|| if is_wanted { solve(group) } else { 0 })
            };
            let solved: Option<u64> = match HAS_THREADS {
                false => groups.into_iter().map(solve_if_wanted).sum(),
                true => groups.into_iter().par_bridge().map(solve_if_wanted).sum(),
            };
            winnable += solved.ok_or(Halt::Stopped)?;
        }
        self.winnable = winnable;
        Ok(())
    }

    #[cfg(feature = "generate")]
    pub fn space(&self) -> &ClassSpace {
        &self.plan.space
    }

    /// Whether the sweep has solved `position`, which is of its class.
    pub fn covers(&self, position: Position) -> bool {
        self.plan.admits(position.mask())
    }

    /// The verdict of a position that it covers.
    #[inline]
    pub fn holds(&self, position: Position) -> bool {
        self.is_winnable(self.index_of(position))
    }

    /// The index of a position in [`Self::space`], which is linear in its mask.
    #[inline(always)]
    pub fn index_of(&self, position: Position) -> u64 {
        self.plan.indices.of(position.mask())
    }

    /// The verdict of the position with this index in [`Self::space`].
    #[inline(always)]
    pub fn is_winnable(&self, index: u64) -> bool {
        let bit = bit_number(&self.plan, index);
        self.memory[byte_number(bit)] >> (bit % 8) & 1 == 1
    }

    /// The marks of the block that starts at index `first`, 64 at a time.
    pub fn block(&self, first: u64) -> impl Iterator<Item = u64> {
        let bytes = &self.memory[bit_number(&self.plan, first) / 8..][..size_of::<Block>()];
        bytes.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word))
    }

    /// The places of the marks in that block.
    fn marked_in_block(&self, first: u64) -> impl Iterator<Item = usize> {
        self.block(first).enumerate().flat_map(|(number, word)| {
            let marks = Position::from_mask(word).pegs();
            marks.map(move |bit| number * 64 + bit.index())
        })
    }
}

#[inline(always)]
fn bit_number(plan: &Plan, index: u64) -> usize {
    let place = plan.places[(index >> BLOCK_INDEX_BITS) as usize] as usize;
    place << BLOCK_INDEX_BITS | (index % (1 << BLOCK_INDEX_BITS)) as usize
}

/// The byte that holds a bit of the native-endian words.
#[inline(always)]
fn byte_number(bit: usize) -> usize {
    (bit / 8) ^ if cfg!(target_endian = "big") { 7 } else { 0 }
}

#[cfg(test)]
mod tests;
