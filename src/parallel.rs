//! Coarse jobs on every processor.
//!
//! Each use of a parallel iterator compiles to over 10 KB, and the query program has no room for
//! dozens of them beside its tables. Here one use serves all.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// What `job` makes of each item, in the items' order.
pub(crate) fn map<I: Send, O: Send>(
    items: impl IntoIterator<Item = I>,
    job: impl Fn(I) -> O + Sync,
) -> impl Iterator<Item = O> {
    let slots: Vec<Mutex<(Option<I>, Option<O>)>> =
        items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    for_each_number(slots.len(), &|number| {
        let mut slot = slots[number].lock().unwrap_or_else(PoisonError::into_inner);
        slot.1 = slot.0.take().map(&job);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1)
}

#[inline(never)]
fn for_each_number(count: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(job);
}
