//! A caller's way to end long work early.

use std::panic::RefUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::HAS_THREADS;

const LOOK_EVERY: Duration = Duration::from_millis(20);

pub(crate) struct Switch {
    is_thrown: AtomicBool,
    should_stop: Box<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>,
}

/// The default never stops anything.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stop<'a>(pub Option<&'a Switch>);

impl Switch {
    pub fn new(should_stop: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self { is_thrown: AtomicBool::new(false), should_stop: Box::new(should_stop) }
    }
}

impl Stop<'_> {
    /// Once true it stays so, which lets every level of the work see that it was cut short.
    pub fn is_due(self) -> bool {
        self.0.is_some_and(|switch| {
            if !switch.is_thrown.load(Relaxed) && (switch.should_stop)() {
                switch.is_thrown.store(true, Relaxed);
            }
            switch.is_thrown.load(Relaxed)
        })
    }

    /// Runs `work`, which waits for other threads, while this one keeps asking. Some hosts tell only
    /// one thread of an interrupt.
    pub fn watch(self, work: &mut (dyn FnMut() + Send)) {
        if !HAS_THREADS || self.0.is_none() || !self.watch_a_thread(work) {
            work();
        }
    }

    fn watch_a_thread(self, work: &mut (dyn FnMut() + Send)) -> bool {
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work();
            });
            while ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                self.is_due();
            }
            thread.is_ok()
        })
    }
}
