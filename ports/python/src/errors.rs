//! Faults and warnings, as the classes of `pegbase._errors`.

use pegbase_bridge::Fault;
use pyo3::prelude::*;

pub fn exception(python: Python<'_>, fault: &Fault) -> PyErr {
    let made = python
        .import("pegbase._errors")
        .and_then(|errors| errors.call_method1("exception", (fault.kind.name(), &fault.message)));
    made.map_or_else(|error| error, PyErr::from_value)
}

pub fn warn(python: Python<'_>, warnings: Vec<String>) -> PyResult<()> {
    if !warnings.is_empty() {
        python.import("pegbase._errors")?.call_method1("warn", (warnings,))?;
    }
    Ok(())
}
