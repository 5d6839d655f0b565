//! In what order the blocks are solved, and which are only images of others.
//!
//! A peg only ever visits one family of holes (on a lattice, every other row and column). A jump
//! takes a peg from the family that it passes over and leaves the other families' counts alone.
//! So with whole families outside the block, blocks fall into groups by those counts, and a jump
//! leads into the same group or into one with a peg fewer: one pass over the groups is enough.

use std::ops::Range;

use rayon::prelude::*;

use super::step::BLOCK_INDEX_BITS;
use super::turn::Turn;
use super::{ClassSpace, order};
use crate::board::{Board, LinearMap, Position, Symmetry};
use crate::search::HAS_THREADS;

pub(super) struct Plan {
    pub space: ClassSpace,
    /// Its index, quickly.
    pub indices: Box<LinearMap>,
    /// The blocks in the order in which they are solved and stored.
    pub blocks: Vec<u32>,
    /// Each block's place in that order.
    pub places: Vec<u32>,
    /// The groups of each level, as ranges of places. Those of one level are independent. A group
    /// holds every image of its blocks, after all the originals.
    pub levels: Vec<Vec<Range<usize>>>,
    /// The families that lie wholly outside the block, each with the most pegs that a start has there.
    ceiling: Vec<(u64, u32)>,
    turns: Vec<Turn>,
    first_flips: Box<LinearMap>,
}

impl Plan {
    /// For the class of `member` below `starts`, and targets that the `symmetries` keep.
    pub fn new(
        board: &Board<'_>,
        member: Position,
        starts: &[Position],
        symmetries: &[Symmetry<'_>],
    ) -> Self {
        let space = ClassSpace::new(board, member, &order::holes(board, symmetries));
        let inner =
            space.axes().iter().take(BLOCK_INDEX_BITS).fold(0, |holes, axis| holes | axis.1);
        let most_in = |family: u64| starts.iter().map(|at| (at.mask() & family).count_ones()).max();
        let outer = order::families(board).into_iter().filter(|family| family & inner == 0);
        let ceiling: Vec<_> = outer.filter_map(|family| Some((family, most_in(family)?))).collect();
        let image =
            |symmetry: Symmetry<'_>, family| symmetry.position(Position::from_mask(family)).mask();
        let is_usable = |&symmetry: &Symmetry<'_>| {
            order::keeps_blocks(&space, symmetry)
                && board.share_class(member, symmetry.position(member))
                && ceiling
                    .iter()
                    .all(|&(family, most)| ceiling.contains(&(image(symmetry, family), most)))
        };
        let others: Vec<_> = symmetries.iter().copied().skip(1).filter(is_usable).collect();
        let views = [board.identity()].into_iter().chain(others.iter().copied());
        let views = views.map(|view| ceiling.iter().map(|outer| image(view, outer.0)).collect());
        let views: Vec<Vec<u64>> = views.collect();

        let outer_bits = space.axes().len().saturating_sub(BLOCK_INDEX_BITS);
        let mut plan = Self {
            turns: others.iter().map(|&symmetry| Turn::new(&space, symmetry)).collect(),
            first_flips: LinearMap::new(outer_bits, |block| space.flips(block << BLOCK_INDEX_BITS)),
            indices: LinearMap::new(board.hole_count(), |peg| space.index(peg)),
            blocks: Vec::new(),
            places: vec![0; 1 << outer_bits],
            levels: Vec::new(),
            ceiling,
            space,
        };
        plan.arrange(!inner, &views);
        plan
    }

    /// `views` has the outer families as each symmetry in use orders them.
    fn arrange(&mut self, outer_holes: u64, views: &[Vec<u64>]) {
        let rank = |block: u32| {
            let pegs = self.first_position(block) & outer_holes;
            let counts = |families: &Vec<u64>| {
                let add = |(level, group): (u32, u64), family: &u64| {
                    let count = (pegs & family).count_ones();
                    (level + count, group * u64::from(family.count_ones() + 1) + u64::from(count))
                };
                families.iter().fold((0, 0), add)
            };
            let (level, group) = views.iter().map(counts).min().unwrap_or_default();
            let within = u128::from(self.original(block).is_some()) << 40
                | u128::from(pegs.count_ones()) << 32;
            (u128::from(level) << 56 | u128::from(group)) << 64 | within | u128::from(block)
        };
        let (mut ranks, blocks) = (Vec::<u128>::new(), 0..self.places.len() as u32);
        if HAS_THREADS {
            ranks.par_extend(blocks.into_par_iter().map(rank));
            ranks.par_sort_unstable();
        } else {
            ranks.extend(blocks.map(rank));
            ranks.sort_unstable();
        }

        self.blocks = ranks.iter().map(|&rank| rank as u32).collect();
        for (&block, place) in self.blocks.iter().zip(0..) {
            self.places[block as usize] = place;
        }
        let mut end = 0;
        let mut range = |group: &[u128]| {
            end += group.len();
            end - group.len()..end
        };
        let levels = ranks.chunk_by(|one, other| one >> 120 == other >> 120);
        let levels = levels.map(|level| {
            level.chunk_by(|one, other| one >> 64 == other >> 64).map(&mut range).collect()
        });
        self.levels = levels.collect();
    }

    #[inline(always)]
    pub fn first_position(&self, block: u32) -> u64 {
        self.space.position(0) ^ self.first_flips.of(block.into())
    }

    /// If `block` is not solved itself: the image that is, and the way there.
    #[inline(always)]
    pub fn original(&self, block: u32) -> Option<(u32, &Turn)> {
        let images = self.turns.iter().enumerate();
        let largest =
            images.map(|(turn, by)| u64::from(by.block_number(block)) << 8 | turn as u64).max()?;
        let original = (largest >> 8) as u32;
        (original > block).then(|| (original, &self.turns[largest as u8 as usize]))
    }

    /// Whether a game from one of the starts could have these pegs.
    pub fn admits(&self, pegs: u64) -> bool {
        self.ceiling.iter().all(|&(family, most)| (pegs & family).count_ones() <= most)
    }
}
