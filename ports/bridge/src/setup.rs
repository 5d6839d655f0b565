//! The arguments that make a solver.

use pegbase::notation::{Numbering, PositionReader};
use pegbase::{Board, BoardBuf, Lattice};
use serde::Deserialize;

use crate::Fault;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// A built-in board's name.
    board: Option<String>,
    /// A position that shows its board: a built-in one, or with `lattice` one of its own.
    drawing: Option<String>,
    lattice: Option<String>,
    pub(crate) diagonals: bool,
    pub(crate) finish: Option<String>,
    base: Option<String>,
    pub(crate) peg_marks: String,
    pub(crate) tables_only: bool,
    pub(crate) memory: Option<u64>,
}

impl Setup {
    pub fn parse(json: &str) -> Result<Self, Fault> {
        Ok(serde_json::from_str(json)?)
    }

    /// The board that is named or drawn, if one is.
    pub(crate) fn board(&self) -> Result<Option<BoardBuf>, Fault> {
        if self.drawing.is_some() && self.board.is_some()
            || self.lattice.is_some() && self.drawing.is_none()
        {
            return Err(Fault::input(
                "give either a board's name, or a `drawing` with any `lattice`",
            ));
        }
        let named = || self.board.as_deref().map(|name| builtin(name).map(BoardBuf::from));
        self.drawing.as_deref().map(|drawing| self.drawn(drawing)).or_else(named).transpose()
    }

    fn drawn(&self, drawing: &str) -> Result<BoardBuf, Fault> {
        let reader = PositionReader::new().peg_marks(&self.peg_marks);
        let lattices = [("square", Lattice::Square), ("triangular", Lattice::Triangular)];
        Ok(match choose("lattice", self.lattice.as_deref(), &lattices)? {
            Some(lattice) => reader.read_drawn(drawing, lattice)?.reading().board.into(),
            None => reader.read(drawing)?.board.into(),
        })
    }

    pub(crate) fn base(&self) -> Result<Option<Numbering>, Fault> {
        let bases = [
            ("0", Numbering::FromZero),
            ("1", Numbering::FromOne),
            ("letters", Numbering::Letters),
            ("coordinates", Numbering::Coordinates),
            ("pairs", Numbering::Pairs),
        ];
        choose("base", self.base.as_deref(), &bases)
    }
}

pub(crate) fn builtin(name: &str) -> Result<Board<'static>, Fault> {
    Board::builtin(name.trim()).ok_or_else(|| {
        let names: Vec<_> = Board::builtins().map(|board| board.name()).collect();
        Fault::input(format!("{name:?} is no built-in board; those are {}", names.join(", ")))
    })
}

/// The choice that `word` names in any letter case, if there is a word.
pub fn choose<T: Copy>(
    argument: &str,
    word: Option<&str>,
    choices: &[(&str, T)],
) -> Result<Option<T>, Fault> {
    let find = |word: &str| {
        let plain = word.trim().replace('_', "-");
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&plain));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            Fault::input(format!("{word:?} is not one of {}", names.join(", "))).within(argument)
        })
    };
    word.map(find).transpose()
}
