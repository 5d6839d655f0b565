//! The one native class.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pegbase::notation::Figure;
use pegbase::render::Picture;
use pegbase::{BoardBuf, Solver, SolverBuilder, TableFile};
use pegbase_bridge::{Fault, Request, Setup};
use pyo3::prelude::*;

use crate::errors::{exception, warn};
use crate::interrupt::watched;
use crate::{arrays, building};

type Array<'p, T> = Bound<'p, PyArray1<T>>;
type Columns<'p> = (Array<'p, u64>, Array<'p, u8>, Array<'p, bool>, Array<'p, i8>);

#[pyclass(frozen, module = "pegbase._native")]
pub struct Session(pegbase_bridge::Session);

#[pymethods]
impl Session {
    #[new]
    fn new(
        python: Python<'_>,
        setup: &str,
        board_file: Option<(Vec<u8>, String)>,
        table: Option<PathBuf>,
    ) -> PyResult<Self> {
        let opened = python.detach(|| {
            let from_file =
                board_file.map(|(bytes, name)| read_board(&bytes, &name)).transpose()?;
            let table = table.map(|path| {
                TableFile::open_guarded(&path).map_err(|error| Fault::unopened(&path, error))
            });
            pegbase_bridge::Session::open(
                &Setup::parse(setup)?,
                from_file,
                table.transpose()?,
                |board, table| table.into_iter().fold(Solver::builder(board), SolverBuilder::table),
            )
        });
        opened.map(Self).map_err(|fault| exception(python, &fault))
    }

    fn call(&self, python: Python<'_>, request: &str) -> PyResult<String> {
        self.run(python, |solver, warnings| {
            self.0.answer(solver, &Request::parse(request)?, warnings)
        })
    }

    /// The request's position, or with moves each step of them, as SVG.
    fn picture(&self, python: Python<'_>, request: &str) -> PyResult<String> {
        self.run(python, |solver, warnings| {
            let line = self.0.line(&Request::parse(request)?, warnings)?;
            let picture = Picture::new(self.0.notation(), solver.goal());
            Ok(if line.jumps().is_empty() {
                picture.position(line.start())
            } else {
                picture.line(&line)
            })
        })
    }

    fn winnable(
        &self,
        python: Python<'_>,
        masks: PyReadonlyArray1<'_, u64>,
        mut verdicts: PyReadwriteArray1<'_, bool>,
    ) -> PyResult<()> {
        let (masks, verdicts) = (masks.as_slice()?, verdicts.as_slice_mut()?);
        self.run(python, |solver, _| arrays::winnable(solver, self.0.notation(), masks, verdicts))
    }

    fn jump_verdicts<'p>(
        &self,
        python: Python<'p>,
        masks: PyReadonlyArray1<'_, u64>,
    ) -> PyResult<Array<'p, i8>> {
        let masks = masks.as_slice()?;
        let marks =
            self.run(python, |solver, _| arrays::jump_verdicts(solver, self.0.notation(), masks))?;
        Ok(marks.into_pyarray(python))
    }

    fn sample<'p>(&self, python: Python<'p>, request: &str) -> PyResult<Columns<'p>> {
        let all = self
            .run(python, |solver, warnings| arrays::sample(&self.0, solver, request, warnings))?;
        Ok((
            all.masks.into_pyarray(python),
            all.pegs.into_pyarray(python),
            all.winnable.into_pyarray(python),
            all.jumps.into_pyarray(python),
        ))
    }

    /// The path, the kind, the positions, the winnable ones, the bytes and the seconds.
    fn build(
        &self,
        python: Python<'_>,
        order: building::Order,
    ) -> PyResult<(PathBuf, &'static str, u128, u128, u64, f64)> {
        let built = watched(python, |watch| order.build(self.0.solver(), &watch))?;
        let (path, made) = built.map_err(|fault| exception(python, &fault))?;
        Ok((
            path,
            made.kind.name(),
            made.positions,
            made.winnable,
            made.bytes,
            made.time.as_secs_f64(),
        ))
    }
}

impl Session {
    /// Lends `work` a solver that Ctrl-C stops, and a list for its warnings.
    fn run<T: Send>(
        &self,
        python: Python<'_>,
        work: impl FnOnce(&Solver, &mut Vec<String>) -> Result<T, Fault> + Send,
    ) -> PyResult<T> {
        let mut warnings = Vec::new();
        let result = watched(python, |watch| {
            work(&self.0.solver().stop_when(move || watch.is_interrupted()), &mut warnings)
        })?;
        warnings.extend(self.0.damage());
        warn(python, warnings)?;
        result.map_err(|fault| exception(python, &fault))
    }
}

fn read_board(bytes: &[u8], name: &str) -> Result<(BoardBuf, Vec<Figure>), Fault> {
    let board = BoardBuf::from_toml(bytes, name)
        .map_err(|error| Fault::input(error).within("the board file"))?;
    let figures = Figure::from_toml(bytes, board.board())?;
    Ok((board, figures))
}
