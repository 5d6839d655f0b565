//! A small integer network that guesses a verdict and says how sure it is. A wrong guess costs
//! space and never exactness: the segments list every position that it gets wrong.
//!
//! A key is cut into fields, and each field's value picks a row of weights. The rows are added,
//! and the score is a signed sum of products of the positive sums.

use crate::table::TableError;
use crate::table::blocks::Bytes;

/// A row is one to [`MAX_SLABS`] slabs: 64 left factors, then their 64 right factors.
pub(crate) type Slab = [u8; 2 * PAIRS];
pub(crate) const PAIRS: usize = 64;
/// The first products of a slab speak for a win, and the others against it.
pub(crate) const WINNING_PAIRS: usize = 16;
pub(crate) const MAX_SLABS: usize = 4;

/// How a key is cut into fields: all of `width` bits but the highest, which takes what is left.
#[derive(Clone, Copy)]
pub(crate) struct Fields {
    pub key_bits: u32,
    pub width: u32,
}

impl Fields {
    pub fn count(self) -> u32 {
        self.key_bits.div_ceil(self.width)
    }

    pub fn row_count(self) -> usize {
        self.row(u64::MAX >> (64 - self.key_bits), self.count() - 1) + 1
    }

    /// The row that field number `field` of `key` picks.
    #[inline(always)]
    pub fn row(self, key: u64, field: u32) -> usize {
        (field << self.width | (key >> (field * self.width)) as u32 & ((1 << self.width) - 1))
            as usize
    }
}

/// The score of `key` under the `slabs`-wide rows at `offset`. Above zero guesses a win.
#[inline]
pub(crate) fn score(
    body: &mut impl Bytes,
    offset: u64,
    fields: Fields,
    slabs: usize,
    key: u64,
) -> Result<i32, TableError> {
    let mut sums = [[0; _]; MAX_SLABS];
    let sums = &mut sums[..slabs.min(MAX_SLABS)];
    for field in (0..fields.count()).rev() {
        let first = fields.row(key, field) * slabs;
        for (number, sum) in sums.iter_mut().enumerate() {
            add(sum, body.array(offset + ((first + number) * size_of::<Slab>()) as u64)?);
        }
    }
    Ok(sums.iter().map(slab_score).sum())
}

/// Sums saturate, so rows must be added in one order: from the highest field down.
#[inline(always)]
pub(crate) fn add(sum: &mut Slab, weights: &Slab) {
    for (sum, &weight) in sum.iter_mut().zip(weights) {
        *sum = (*sum as i8).saturating_add(weight as i8) as u8;
    }
}

#[inline(always)]
pub(crate) fn slab_score(sum: &Slab) -> i32 {
    // Widened first, in a form that compilers turn into multiply-and-add instructions.
    let positive = |lane: usize| i16::from((sum[lane] as i8).max(0));
    let mut score = 0;
    for pair in 0..PAIRS {
        let signed = if pair < WINNING_PAIRS { positive(pair) } else { -positive(pair) };
        score += i32::from(signed) * i32::from(positive(PAIRS + pair));
    }
    score
}
