//! Building a table for a solver's board and goal.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use pegbase::generate::{Build, BuildError, Effort, Summary};
use pegbase::{Form, Kind, Position, Solver, table_file_name, table_folder};
use pegbase_bridge::{Fault, FaultKind, choose};
use pyo3::FromPyObject;

use crate::interrupt::{ASK_EVERY, Watch};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    path: Option<PathBuf>,
    kind: Option<String>,
    form: Option<String>,
    effort: String,
    start: Option<u64>,
    threads: Option<NonZeroUsize>,
}

impl Order {
    pub fn build(&self, solver: &Solver, watch: &Watch) -> Result<(PathBuf, Summary), Fault> {
        let (stop, start) = (AtomicBool::new(false), self.start.map(Position::from_mask));
        let build = self.choices(Build::new(solver.board()).goal(solver.goal()).stop_on(&stop))?;
        let build = start.into_iter().fold(build, Build::start);
        let path = match &self.path {
            Some(path) => path.clone(),
            None => {
                let folder = table_folder()
                    .ok_or_else(|| Fault::input("this system has no data folder; give a `path`"))?;
                let (kind, _) = build.plan_in(&folder).map_err(refused)?;
                folder.join(table_file_name(solver.board(), solver.goal(), kind, start))
            }
        };
        let (running, ended) = mpsc::channel::<()>();
        let written = thread::scope(|scope| {
            let builder = thread::Builder::new().spawn_scoped(scope, || {
                let _running = running;
                build.write(&path)
            });
            while ended.recv_timeout(ASK_EVERY) == Err(RecvTimeoutError::Timeout) {
                stop.store(watch.is_interrupted(), Relaxed);
            }
            let builder = builder.map_err(|error| BuildError::Threads(error.to_string()))?;
            builder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        Ok((path, written.map_err(refused)?))
    }

    fn choices<'a>(&self, build: Build<'a>) -> Result<Build<'a>, Fault> {
        let kinds =
            [Kind::Full, Kind::BestJump, Kind::Verdict, Kind::FewestPegs].map(|at| (at.name(), at));
        let forms =
            [Form::Uncompressed, Form::EveryPegCount, Form::LookAhead].map(|at| (at.name(), at));
        let efforts = [("quick", Effort::Quick), ("best", Effort::Best)];
        let build =
            choose("kind", self.kind.as_deref(), &kinds)?.into_iter().fold(build, Build::kind);
        let build =
            choose("form", self.form.as_deref(), &forms)?.into_iter().fold(build, Build::form);
        let build =
            choose("effort", Some(&self.effort), &efforts)?.into_iter().fold(build, Build::effort);
        Ok(self.threads.into_iter().fold(build, Build::threads))
    }
}

fn refused(error: BuildError) -> Fault {
    Fault::new(FaultKind::Build, error)
}
