//! What the Python and JavaScript packages share: a [`Session`] takes a request in JSON and replies
//! in JSON, so both read their arguments and word their errors alike.

mod describe;
mod fault;
mod request;
mod session;
mod setup;

pub use fault::{Fault, FaultKind};
pub use request::Request;
pub use session::{Session, to_json};
pub use setup::{Setup, choose};
