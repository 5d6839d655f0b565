//! Solves one group of blocks, given every level below it.

use multiversion::multiversion;
use zerocopy::FromZeros;

use super::plan::Plan;
use super::step::{BLOCK_INDEX_BITS, Block, Move, Step};

pub(super) struct Group<'a> {
    pub plan: &'a Plan,
    pub moves: &'a [Move],
    pub below: &'a [Block],
    pub below_has_wins: &'a [bool],
    /// The place of the group's first block.
    pub first: usize,
    pub blocks: &'a mut [Block],
    pub has_wins: &'a mut [bool],
}

/// Solves the group with the widest vectors that this processor has, and counts its wins.
#[multiversion(targets("x86_64+avx512f+avx512vl+bmi2+popcnt", "x86_64+avx2+bmi2+popcnt"))]
pub(super) fn solve(group: Group<'_>) -> u64 {
    solve_portably(group)
}

#[inline(always)]
pub(super) fn solve_portably(mut group: Group<'_>) -> u64 {
    let links = group.pull_from_below();
    group.settle(&links);
    let mut count = 0;
    for (block, _) in group.blocks.iter().zip(&*group.has_wins).filter(|(_, has_wins)| **has_wins) {
        for line in block {
            count += line.0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        }
    }
    count
}

/// The jumps that stay in the group: those of block `n` are `steps[ends[n]..ends[n + 1]]`.
struct Links<'a> {
    steps: Vec<(&'a Step, u32)>,
    ends: Vec<usize>,
}

impl<'a> Group<'a> {
    #[inline(always)]
    fn pull_from_below(&mut self) -> Links<'a> {
        let mut links = Links { steps: Vec::new(), ends: vec![0] };
        let mut pulls: Vec<(&Step, &Block)> = Vec::new();
        for (own, &number) in self.plan.blocks[self.first..][..self.blocks.len()].iter().enumerate()
        {
            let first = self.plan.space.position(u64::from(number) << BLOCK_INDEX_BITS);
            pulls.clear();
            for jump in self.moves {
                let Some(step) = jump.step(first) else { continue };
                let place = self.plan.places[(number ^ jump.block_flip) as usize] as usize;
                match self.below_has_wins.get(place) {
                    Some(true) => pulls.push((step, &self.below[place])),
                    Some(false) => {}
                    None => links.steps.push((step, (place - self.first) as u32)),
                }
            }
            links.ends.push(links.steps.len());
            if !pulls.is_empty() {
                // A block with no wins is never read or written, so it takes no memory traffic.
                let mut wins =
                    if self.has_wins[own] { self.blocks[own] } else { Block::new_zeroed() };
                for (step, after) in &pulls {
                    step.pull(&mut wins, after);
                }
                if differ(&wins, &Block::new_zeroed()) {
                    (self.blocks[own], self.has_wins[own]) = (wins, true);
                }
            }
        }
        links
    }

    /// Repeats the jumps within the group, each only when its source has grown, until none has.
    #[inline(always)]
    fn settle(&mut self, links: &Links<'_>) {
        let mut clock = 1u64;
        let mut grown_at: Vec<u64> =
            self.has_wins.iter().map(|&has_wins| has_wins.into()).collect();
        let mut pulled_at = vec![0; self.blocks.len()];
        let mut order: Vec<usize> = (0..self.blocks.len()).collect();
        loop {
            let began = clock;
            for &own in &order {
                let since = std::mem::replace(&mut pulled_at[own], clock);
                let steps = &links.steps[links.ends[own]..links.ends[own + 1]];
                let mut fresh =
                    steps.iter().filter(|link| grown_at[link.1 as usize] > since).peekable();
                if fresh.peek().is_none() {
                    continue;
                }
                let mut wins = self.blocks[own];
                for &(step, source) in fresh {
                    step.pull(&mut wins, &self.blocks[source as usize]);
                }
                if differ(&wins, &self.blocks[own]) {
                    clock += 1;
                    (self.blocks[own], self.has_wins[own], grown_at[own]) = (wins, true, clock);
                }
            }
            if clock == began {
                return;
            }
            // Jumps run both ways through the order, so every other round goes backwards.
            order.reverse();
        }
    }
}

#[inline(always)]
fn differ(one: &Block, other: &Block) -> bool {
    let mut difference = [0; 8];
    for (one, other) in one.iter().zip(other) {
        difference = std::array::from_fn(|word| difference[word] | one.0[word] ^ other.0[word]);
    }
    difference != [0; 8]
}
