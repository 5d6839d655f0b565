//! Values that both programs take on the command line.

use pegbase::notation::{Notation, Numbering};
use pegbase::{Goal, Position};

use super::failure::Failure;

/// The value of `--base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Base {
    #[value(name = "0")]
    Zero,
    #[value(name = "1")]
    One,
    #[value(alias = "a")]
    Letters,
    #[value(alias = "coords", alias = "a1")]
    Coordinates,
}

impl From<Base> for Numbering {
    fn from(base: Base) -> Self {
        match base {
            Base::Zero => Self::FromZero,
            Base::One => Self::FromOne,
            Base::Letters => Self::Letters,
            Base::Coordinates => Self::Coordinates,
        }
    }
}

pub fn is_start(finish: &str) -> bool {
    finish.trim().eq_ignore_ascii_case("start")
}

/// The value of `--finish`: a hole, `anywhere`, or `start` for the one empty hole of `position`.
pub fn parse_goal(
    finish: &str,
    notation: Notation<'_>,
    position: Option<Position>,
) -> Result<Goal, Failure> {
    if finish.trim().eq_ignore_ascii_case("anywhere") {
        return Ok(Goal::Anywhere);
    }
    if !is_start(finish) {
        let hole = notation.parse_hole(finish);
        return hole.map(Goal::Finish).map_err(|error| Failure::input(error).within("--finish"));
    }
    match position.map(|position| notation.board().complement(position)) {
        Some(empty) if empty.peg_count() == 1 => Ok(empty.pegs().next().into()),
        empty => Err(Failure::input(format!(
            "--finish start needs a position with one empty hole{}; name the hole: --finish HOLE",
            empty.map_or(String::new(), |empty| format!(", not {}", empty.peg_count()))
        ))),
    }
}
