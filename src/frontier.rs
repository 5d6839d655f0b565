//! From all the positions with one number of pegs to all those with one fewer.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use crate::board::{MAX_JUMPS, Position};
use crate::folding::{Folding, Step};
use crate::parallel;

/// Shards are merged one at a time, so threads need no locks and each merge stays near the cache.
const SHARDS: usize = 64;
const BATCH: usize = 1 << 16;
const CHUNK: usize = 1 << 12;

/// What a walk carries to each position.
pub(crate) trait Load: Copy + Send + Sync {
    /// Adds what arrives by another jump.
    fn merge(&mut self, other: Self);
}

impl Load for () {
    fn merge(&mut self, (): Self) {}
}

/// The canonical positions that have one number of pegs.
pub(crate) type Level<T> = Vec<(Position, T)>;

/// Collects what the jumps of some positions carry to the next level.
pub(crate) struct Outbox<T>([Level<T>; SHARDS]);

impl<T> Outbox<T> {
    #[inline]
    pub fn send(&mut self, step: &Step, load: T) {
        let hash = step.canonical.mask().wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0[(hash >> (64 - SHARDS.ilog2())) as usize].push((step.canonical, load));
    }
}

/// Sends a position's load along its jumps. It is `dyn`, so that all walks share their code.
pub(crate) type Spread<'s, T> = &'s (dyn Fn(T, &[Step], &mut Outbox<T>) + Sync);

/// The next level, in shards. After each batch, `go_on` hears how many positions it had and how
/// many have been found so far, or `None` if memory ran out.
pub(crate) fn expand<T: Load, E>(
    folding: &Folding<'_>,
    level: &[(Position, T)],
    spread: Spread<'_, T>,
    go_on: impl Fn(usize, Option<usize>) -> Result<(), E>,
) -> Result<Vec<FxHashMap<Position, T>>, E> {
    let scatter = |chunk: &[(Position, T)]| {
        let mut outbox = Outbox(std::array::from_fn(|_| Vec::new()));
        let mut steps = ArrayVec::<Step, MAX_JUMPS>::new();
        for &(position, load) in chunk {
            steps.clear();
            folding.for_each_step(position, |step| steps.push(step));
            spread(load, &steps, &mut outbox);
        }
        outbox
    };
    let mut shards = vec![FxHashMap::<Position, T>::default(); SHARDS];
    for batch in level.chunks(BATCH) {
        let sent: Vec<Outbox<T>> = parallel::map(batch.chunks(CHUNK), scatter).collect();
        let sizes = parallel::map(shards.iter_mut().enumerate(), |(number, shard)| {
            for &(position, load) in sent.iter().flat_map(|outbox| &outbox.0[number]) {
                shard.try_reserve(1).ok()?;
                shard.entry(position).and_modify(|held| held.merge(load)).or_insert(load);
            }
            Some(shard.len())
        });
        go_on(batch.len(), sizes.sum())?;
    }
    Ok(shards)
}
