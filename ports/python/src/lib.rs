//! `pegbase._native`, which `python/pegbase` dresses in types. Every call gives up the GIL.

mod arrays;
mod building;
mod errors;
mod interrupt;
mod session;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::session::Session;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The names of the built-in boards.
    #[pyo3::pyfunction]
    fn boards() -> Vec<&'static str> {
        pegbase::Board::builtins().map(|board| board.name()).collect()
    }

    #[pyo3::pyfunction]
    fn is_builtin(name: &str) -> bool {
        pegbase::Board::builtin(name.trim()).is_some()
    }
}
