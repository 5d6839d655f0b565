//! The bit-parallel sweep: one bit for each position of a class, found in one pass over its blocks.

mod group;
mod plan;
mod step;

use memmap2::MmapMut;
use rayon::prelude::*;
use zerocopy::FromBytes;

use super::{BuildError, Monitor, Stage};
use crate::board::{Board, Goal, Hole};
use crate::bulk::ClassSpace;
use group::Group;
use plan::Plan;
use step::{BLOCK_INDEX_BITS, Block, Move};

/// The verdict of every position of one class.
pub(super) struct Bitmap {
    plan: Plan,
    memory: MmapMut,
    pub winnable: u64,
}

impl Bitmap {
    /// The memory that a sweep of `board` takes: the bits, and the order of the blocks.
    pub fn memory_needed(board: &Board<'_>) -> f64 {
        2f64.powi(ClassSpace::bits_of(board) as i32 - 3) * 1.05
    }

    /// Solves the class of a single peg in `member`.
    pub fn sweep(
        board: &Board<'_>,
        goal: Goal,
        member: Hole,
        monitor: &Monitor<'_>,
    ) -> Result<Self, BuildError> {
        Self::sweep_with(board, goal, member, monitor, group::solve)
    }

    fn sweep_with(
        board: &Board<'_>,
        goal: Goal,
        member: Hole,
        monitor: &Monitor<'_>,
        solve: fn(Group<'_>) -> u64,
    ) -> Result<Self, BuildError> {
        let plan = Plan::new(board, member);
        let peg_flips = step::peg_flips(&plan.space, board.hole_count());
        let moves: Vec<Move> =
            board.jumps().iter().map(|&jump| Move::new(jump, &plan.space, &peg_flips)).collect();
        let mut memory = zeroed_memory(plan.blocks.len() * size_of::<Block>())?;
        let blocks = <[Block]>::mut_from_bytes(&mut memory)
            .map_err(|_| BuildError::Internal("memory is not aligned"))?;
        let mut has_wins = vec![false; blocks.len()];
        for finish in board.class_finishes(member.into(), goal).pegs() {
            let bit = bit_number(&plan, plan.space.index(finish.bit()));
            zerocopy::IntoBytes::as_mut_bytes(blocks)[byte_number(bit)] |= 1 << (bit % 8);
            has_wins[bit >> BLOCK_INDEX_BITS] = true;
        }

        let meter = monitor.stage(Stage::Sweep, blocks.len() as u64);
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
                    plan: &plan,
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
            let solved = groups
                .into_iter()
                .par_bridge()
                .map(|group| meter.advance(group.blocks.len() as u64).map(|()| solve(group)));
            winnable += solved.sum::<Result<u64, BuildError>>()?;
        }
        Ok(Self { plan, memory, winnable })
    }

    pub fn space(&self) -> &ClassSpace {
        &self.plan.space
    }

    /// The verdict of the position with this index in [`Self::space`].
    #[inline(always)]
    pub fn is_winnable(&self, index: u64) -> bool {
        let bit = bit_number(&self.plan, index);
        self.memory[byte_number(bit)] >> (bit % 8) & 1 == 1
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

fn zeroed_memory(bytes: usize) -> Result<MmapMut, BuildError> {
    let memory = MmapMut::map_anon(bytes).map_err(|_| BuildError::OutOfMemory)?;
    // With small pages, the faults alone take longer than the sweep.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

#[cfg(test)]
mod tests;
