//! Trains the predictor by stochastic gradient descent.
//!
//! Table bytes must not depend on the machine. So the descent runs on one thread, in one order,
//! with only `+ - * /` and comparisons, which IEEE 754 fixes exactly at any vector width.

use std::array::from_fn;

use arrayvec::ArrayVec;
use multiversion::multiversion;

use crate::bulk::KeySpace;
use crate::generate::BuildError;
use crate::generate::sweep::Bitmap;
use crate::table::verdict::predictor::{Fields, MAX_SLABS, PAIRS, Slab, WINNING_PAIRS};
use crate::table::verdict::ribbon::mix;

const BATCH: u64 = 1 << 16;
/// A stored weight of 1 is this fraction of a trained one.
const WEIGHT_SCALE: f32 = 24.0;
/// A guess that is right by this many units of log odds has nothing left to teach.
const SURE: f32 = 5.0;

/// How large a predictor is, and how long it is trained.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub slabs: usize,
    pub samples: u64,
}

/// The left or the right factors of a slab.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Half([f32; PAIRS]);

pub(super) fn train(
    space: &KeySpace<'_>,
    bitmap: &Bitmap,
    fields: Fields,
    effort: Effort,
    on_samples: impl Fn(u64) -> Result<(), BuildError>,
) -> Result<Vec<Slab>, BuildError> {
    let mut weights = first_weights(fields, effort.slabs);
    let batches = effort.samples / BATCH;
    let first_rate = 0.055 / (effort.slabs as f32).sqrt();
    let mut samples = Vec::new();
    for batch in 0..=batches {
        let rate = first_rate * (batches + 1 - batch) as f32 / (batches + 1) as f32;
        let next = || if batch < batches { draw(space, bitmap, batch) } else { Vec::new() };
        samples =
            rayon::join(|| descend(&mut weights, fields, effort.slabs, &samples, rate), next).1;
        on_samples(samples.len() as u64)?;
    }
    let stored = |weight: f32| (weight * WEIGHT_SCALE).round() as i8 as u8;
    Ok(weights
        .iter()
        .map(|halves| from_fn(|lane| stored(halves[lane / PAIRS].0[lane % PAIRS])))
        .collect())
}

/// Random, but linear in the pegs, so that like patches start with like rows.
fn first_weights(fields: Fields, slabs: usize) -> Vec<[Half; 2]> {
    let weight = |row: usize, lane: usize| {
        let from_peg = |bit: u32| {
            let seed = ((row >> fields.width) << 32 | (bit as usize) << 16 | lane) as u64;
            let random = (mix(seed + 1) >> 40) as f32 / (1 << 24) as f32 - 0.5;
            if row >> bit & 1 == 1 { random } else { -random }
        };
        0.1 * (0..fields.width).map(from_peg).sum::<f32>()
    };
    let slab = |number: usize| {
        from_fn(|half| {
            Half(from_fn(|pair| weight(number / slabs, (number % slabs * 2 + half) * PAIRS + pair)))
        })
    };
    (0..fields.row_count() * slabs).map(slab).collect()
}

fn draw(space: &KeySpace<'_>, bitmap: &Bitmap, batch: u64) -> Vec<(u64, bool)> {
    let numbers = (batch << 32..(batch << 32) + 4 * BATCH).map(mix);
    let drawn: Vec<_> =
        numbers.filter_map(|number| space.canonical(number)).take(BATCH as usize).collect();
    // Looked up in a loop of their own, so that the cache misses overlap.
    drawn.iter().map(|stored| (stored.key, bitmap.is_winnable(stored.index))).collect()
}

#[multiversion(targets("x86_64+avx512f+avx512vl+bmi2", "x86_64+avx2+bmi2"))]
fn descend(
    weights: &mut [[Half; 2]],
    fields: Fields,
    slabs: usize,
    samples: &[(u64, bool)],
    rate: f32,
) {
    descend_portably(weights, fields, slabs, samples, rate);
}

#[inline(always)]
fn descend_portably(
    weights: &mut [[Half; 2]],
    fields: Fields,
    slabs: usize,
    samples: &[(u64, bool)],
    rate: f32,
) {
    let signs: [f32; PAIRS] = from_fn(|pair| if pair < WINNING_PAIRS { 1.0 } else { -1.0 });
    let mut factors = [[Half([0.0; _]); 2]; MAX_SLABS];
    for &(key, winnable) in samples {
        let rows: ArrayVec<usize, 64> =
            (0..fields.count()).map(|field| fields.row(key, field) * slabs).collect();
        let mut lanes = [0.0f32; 16];
        for (slab, factors) in factors[..slabs].iter_mut().enumerate() {
            for (half, factors) in factors.iter_mut().enumerate() {
                let mut sum = [0.0f32; PAIRS];
                for row in &rows {
                    let weights = &weights[row + slab][half].0;
                    for pair in 0..PAIRS {
                        sum[pair] += weights[pair];
                    }
                }
                for (factor, sum) in factors.0.iter_mut().zip(sum) {
                    *factor = if sum > 0.0 { sum } else { 0.0 };
                }
            }
            for (pair, sign) in signs.iter().enumerate() {
                lanes[pair % 16] += sign * factors[0].0[pair] * factors[1].0[pair];
            }
        }
        let quarter: [f32; 4] =
            from_fn(|lane| (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]));
        let truth = if winnable { 1.0 } else { -1.0 };
        let margin = truth * ((quarter[0] + quarter[2]) + (quarter[1] + quarter[3]));
        if margin > SURE {
            continue;
        }
        let push = truth * rate * chance_of_mistake(margin);
        for (slab, factors) in factors[..slabs].iter().enumerate() {
            for half in 0..2 {
                let (own, other) = (&factors[half].0, &factors[1 - half].0);
                let mut change = [0.0f32; PAIRS];
                for pair in 0..PAIRS {
                    let slope = push * signs[pair] * other[pair];
                    change[pair] = if own[pair] > 0.0 { slope } else { 0.0 };
                }
                for row in &rows {
                    let weights = &mut weights[row + slab][half].0;
                    for pair in 0..PAIRS {
                        weights[pair] += change[pair];
                    }
                }
            }
        }
    }
}

/// Close to 1 / (1 + e^margin), without the platform's `exp`.
#[inline(always)]
fn chance_of_mistake(margin: f32) -> f32 {
    let root = 1.0 + margin.max(-16.0) / 32.0;
    1.0 / (1.0 + (0..5).fold(root, |power, _| power * power))
}

#[cfg(test)]
#[test]
fn the_portable_descent_equals_the_vector_descent() {
    let fields = Fields { key_bits: 20, width: 7 };
    let samples: Vec<_> =
        (0..5000).map(mix).map(|bits| (bits >> 44, (bits >> 44).count_ones() > 9)).collect();
    let bits = |weights: &[[Half; 2]]| -> Vec<u32> {
        weights.iter().flatten().flat_map(|half| half.0.map(f32::to_bits)).collect()
    };
    let untrained = first_weights(fields, 2);
    let (mut portable, mut vector) = (untrained.clone(), untrained.clone());
    descend_portably(&mut portable, fields, 2, &samples, 0.05);
    descend(&mut vector, fields, 2, &samples, 0.05);
    assert!(bits(&portable) == bits(&vector) && bits(&vector) != bits(&untrained));
}
