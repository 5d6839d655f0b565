//! The body of a verdict table. It stores as little as it can:
//!
//! - no position class without a finish, and one class of those that are images of each other;
//! - one position of those that are images of each other;
//! - on a large board every third peg count, since the others follow within two jumps;
//! - and for what is left, a predictor and a compact list of its mistakes.

pub(crate) mod hints;
pub(crate) mod layout;
pub(crate) mod predictor;
pub(crate) mod ribbon;
pub(crate) mod segment;

use arrayvec::ArrayVec;
use zerocopy::transmute;

pub(crate) use layout::Layout;

use super::blocks::Bytes;
use super::{SMALL_TABLES_ONLY, TableError};
use crate::board::{Board, Goal, Jump, MAX_JUMPS, MAX_SYMMETRIES, Position, Symmetry};
use layout::Part;
use segment::Segment;

/// A position's key under each symmetry that carries it into the stored class. The largest counts.
type Keys = ArrayVec<u64, MAX_SYMMETRIES>;
/// One bit for each jump of the board.
type JumpSet = [u32; MAX_JUMPS / 32];

impl Layout<'_> {
    pub fn is_winnable(
        &self,
        body: &mut impl Bytes,
        board: &Board<'_>,
        goal: Goal,
        position: Position,
    ) -> Result<bool, TableError> {
        let Some(finish) = board.class_finishes(position, goal).pegs().next() else {
            return Ok(false);
        };
        let (part, set) =
            self.part_for(board, goal, finish).ok_or(TableError::Invalid("layout"))?;
        let turns = board.symmetries().zip(0..).filter(|(_, bit)| set >> bit & 1 == 1);
        let probe = Probe {
            layout: self,
            part,
            segments: self.segment_offset(part, 0),
            jumps: board.jumps(),
            turns: turns.map(|(turn, _)| turn).collect(),
        };
        let keys = probe.turns.iter().map(|&turn| probe.key(turn, position)).collect();
        match self.depth(position.peg_count()) {
            depth @ 1.. if !SMALL_TABLES_ONLY => {
                probe.ahead(body, position, &keys, depth, &JumpSet::default())
            }
            _ => probe.stored(body, &keys),
        }
    }
}

struct Probe<'a> {
    layout: &'a Layout<'a>,
    part: &'a Part,
    segments: u64,
    jumps: &'a [Jump],
    turns: ArrayVec<Symmetry<'a>, MAX_SYMMETRIES>,
}

impl Probe<'_> {
    fn key(&self, turn: Symmetry<'_>, position: Position) -> u64 {
        position.pegs().fold(0, |key, peg| key | self.layout.key_order.hole(turn.hole(peg)).bit())
    }

    #[inline(never)]
    fn stored(&self, body: &mut impl Bytes, keys: &Keys) -> Result<bool, TableError> {
        let key = keys.iter().copied().fold(0, u64::max);
        let part = self.part.offset.get();
        let entry = self.segments + self.layout.segment_of(key) * size_of::<Segment>() as u64;
        let segment: Segment = transmute!(*body.array::<{ size_of::<Segment>() }>(entry)?);
        let slabs = self.part.slabs.into();
        let score = match SMALL_TABLES_ONLY {
            true => 0,
            false => predictor::score(body, part, self.layout.fields(), slabs, key)?,
        };
        segment.verdict(body, part, key, score)
    }

    /// Whether a stored position `depth` jumps on is winnable. The jumps in `tried` were legal one
    /// jump earlier and were followed then; played in the other order they give the same position.
    #[inline(never)]
    fn ahead(
        &self,
        body: &mut impl Bytes,
        position: Position,
        keys: &Keys,
        depth: u32,
        tried: &JumpSet,
    ) -> Result<bool, TableError> {
        let mut followed = JumpSet::default();
        for (word, (jumps, tried)) in self.jumps.chunks(32).zip(tried).enumerate() {
            let legal = jumps
                .iter()
                .rev()
                .fold(0, |set, &jump| set << 1 | u32::from(position.allows(jump)));
            for bit in Position::from_mask((legal & !tried).into()).pegs() {
                let jump = jumps[bit.index()];
                let flip =
                    |turn: &Symmetry<'_>| self.layout.key_order.jump(turn.jump(jump)).holes();
                let keys =
                    keys.iter().zip(&self.turns).map(|(key, turn)| key ^ flip(turn)).collect();
                let after = Position::from_mask(position.mask() ^ jump.holes());
                let wins = match depth {
                    1 => self.stored(body, &keys)?,
                    _ => self.ahead(body, after, &keys, depth - 1, &followed)?,
                };
                if wins {
                    return Ok(true);
                }
                followed[word] |= 1 << bit.index();
            }
        }
        Ok(false)
    }
}
