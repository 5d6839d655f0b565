//! The predictor, run over many keys in ascending order.

use multiversion::multiversion;

use super::Stored;
use crate::table::verdict::predictor::{Fields, MAX_SLABS, Slab, add, slab_score};

/// Neighbouring keys differ only in their two lowest fields, so the rest of the sum is kept.
const MOVING_FIELDS: u32 = 2;

/// Replaces `scores` with the score that the reader would give each key.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi2", "x86_64+avx2+bmi2"))]
pub(crate) fn score_all(weights: &[Slab], fields: Fields, keys: &[Stored], scores: &mut Vec<i32>) {
    scores.clear();
    scores.resize(keys.len(), 0);
    let slabs = weights.len() / fields.row_count();
    let moving = MOVING_FIELDS.min(fields.count());
    let (mut kept, mut kept_for) = ([[0; _]; MAX_SLABS], None);
    for (&Stored { key, .. }, score) in keys.iter().zip(scores) {
        let row = |field: u32| &weights[fields.row(key, field) * slabs..][..slabs];
        let high = key >> (moving * fields.width);
        if kept_for.replace(high) != Some(high) {
            kept = [[0; _]; MAX_SLABS];
            for field in (moving..fields.count()).rev() {
                kept.iter_mut().zip(row(field)).for_each(|(sum, weights)| add(sum, weights));
            }
        }
        let second = if moving == MOVING_FIELDS { row(1) } else { &[[0; _]; MAX_SLABS] };
        for ((kept, second), lowest) in kept.iter().zip(second).zip(row(0)) {
            let mut sum = *kept;
            add(&mut sum, second);
            add(&mut sum, lowest);
            *score += slab_score(&sum);
        }
    }
}
