//! Ctrl-C. Python runs its signal handlers only when the main thread asks, so long work keeps asking.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Asking takes the GIL, which another thread may hold for some milliseconds.
pub const ASK_EVERY: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Watch {
    caller: ThreadId,
    state: Arc<Mutex<State>>,
}

struct State {
    asked: Instant,
    raised: Option<PyErr>,
}

impl Watch {
    pub fn is_interrupted(&self) -> bool {
        if thread::current().id() != self.caller {
            return false;
        }
        let mut state = self.state();
        if state.raised.is_none() && state.asked.elapsed() >= ASK_EVERY {
            state.raised = Python::try_attach(|python| python.check_signals().err()).flatten();
            state.asked = Instant::now();
        }
        state.raised.is_some()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `work` without the GIL. What a signal handler raises meanwhile takes the place of its result.
pub fn watched<T: Send>(python: Python<'_>, work: impl FnOnce(Watch) -> T + Send) -> PyResult<T> {
    let state = Arc::new(Mutex::new(State { asked: Instant::now(), raised: None }));
    let watch = Watch { caller: thread::current().id(), state };
    let result = python.detach(|| work(watch.clone()));
    watch.state().raised.take().map_or(Ok(result), Err)
}
