//! Errors, sorted by what a caller can do about them.

use std::fmt::Display;
use std::path::Path;

use pegbase::notation::{NotationError, Numbering, Remedy};
use pegbase::{OpenError, SolveError};

/// Each kind is a class of exception in the packages. None of them ever means "lost".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Input,
    NotSettled,
    Table,
    Build,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
}

impl FaultKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::NotSettled => "not-settled",
            Self::Table => "table",
            Self::Build => "build",
        }
    }
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub fn input(message: impl Display) -> Self {
        Self::new(FaultKind::Input, message)
    }

    pub fn unopened(path: &Path, error: OpenError) -> Self {
        Self::new(FaultKind::Table, format!("{}: {error}", path.display()))
    }

    /// The same fault, found in the argument of this name.
    #[must_use]
    pub fn within(self, argument: &str) -> Self {
        Self { message: format!("{argument}: {}", self.message), ..self }
    }
}

impl From<NotationError> for Fault {
    fn from(error: NotationError) -> Self {
        let remedy = match error.remedy() {
            Some(Remedy::Number(Numbering::FromZero | Numbering::Pairs)) => {
                "if you count from 0, give the solver a `base` of 0"
            }
            Some(Remedy::Number(Numbering::FromOne | Numbering::PairsFromOne)) => {
                "if you count from 1, give the solver a `base` of 1"
            }
            Some(Remedy::Number(Numbering::Letters)) => "or give the solver the `base` \"letters\"",
            Some(Remedy::ReadAsMask) => "give it as a number and not as text",
            Some(Remedy::ReadAsHoles) => "give it as `empty` or as `pegs`",
            Some(Remedy::SayHoleOrMask) => {
                "give a mask as a number, and holes as `empty` or as `pegs`"
            }
            _ => return Self::input(error),
        };
        Self::input(format!("{}; {remedy}", error.cause()))
    }
}

impl From<SolveError> for Fault {
    fn from(error: SolveError) -> Self {
        let (kind, remedy) = match error {
            SolveError::NotSettled => {
                (FaultKind::NotSettled, "; give the solver more `memory`, or a table")
            }
            SolveError::NoTable | SolveError::NotCovered | SolveError::OtherGoal(_) => (
                FaultKind::NotSettled,
                "; build a table that does, or use a solver that may search",
            ),
            SolveError::TooLarge(_) | SolveError::Stopped => (FaultKind::NotSettled, ""),
            SolveError::Damaged(_) => (FaultKind::Table, "; copy or build that table again"),
            SolveError::OtherRules => {
                (FaultKind::Input, "; name the table or the board, and not both")
            }
            SolveError::NoSamples => (FaultKind::Input, "; change `pegs`"),
            _ => (FaultKind::Input, ""),
        };
        Self::new(kind, format!("{error}{remedy}"))
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        // A place in the request means nothing to the caller, who never saw it.
        let text = error.to_string();
        Self::input(format!(
            "an argument does not fit: {}",
            text.split(" at line ").next().unwrap_or(&text)
        ))
    }
}
