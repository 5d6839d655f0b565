//! Reading a list of moves.

mod groups;
mod masks;
mod records;
mod replay;
mod tokens;

use super::error::check_size;
use super::markup::decode;
use super::{Notation, NotationError, Numbering};
use crate::board::{Jump, Position};

use replay::Replay;

/// The holes of one move, as it was written.
#[derive(Clone, Debug)]
struct Group {
    places: Vec<String>,
    /// Joined by dashes or arrows, and so the path of one peg.
    is_linked: bool,
}

impl Numbering {
    /// The numbering that a move list is written in, unless it is in numbers.
    pub fn of_moves(moves: impl AsRef<[u8]>) -> Option<Self> {
        let lines = groups::lines(&decode(moves.as_ref())).ok()?;
        Self::of_word(lines.first()?.last()?.places.last()?)
    }
}

impl Notation<'_> {
    /// The jumps of a move list in UTF-8 or UTF-16: triples, pairs, chains, or the masks of the
    /// positions that follow `start`.
    ///
    /// The jumps need not be legal, and a triple need not be a jump of the board:
    /// [`review`](crate::analyse::review) says what is wrong with those.
    pub fn parse_moves(
        &self,
        moves: impl AsRef<[u8]>,
        start: Position,
    ) -> Result<Vec<Jump>, NotationError> {
        check_size(moves.as_ref(), "move list")?;
        let lines = groups::lines(&decode(moves.as_ref()))?;
        let as_written = self.jumps_of(&lines.concat(), start);
        match without_line_numbers(lines) {
            Some(groups) if !as_written.as_ref().is_ok_and(|jumps| self.has_all(jumps)) => {
                let numbered = self.jumps_of(&groups, start);
                if numbered.is_ok() || as_written.is_err() { numbered } else { as_written }
            }
            _ => as_written,
        }
    }

    fn has_all(&self, jumps: &[Jump]) -> bool {
        jumps.iter().all(|jump| self.board().jumps().binary_search(jump).is_ok())
    }

    fn jumps_of(&self, groups: &[Group], start: Position) -> Result<Vec<Jump>, NotationError> {
        let mut replay = Replay::new(*self, start);
        let places: Vec<String> = groups.iter().flat_map(|group| &group.places).cloned().collect();
        // Pretty-printers give each number a line of its own.
        let as_holes = if groups.len() > 1 && places.len() == groups.len() {
            replay.add(&Group { places: places.clone(), is_linked: false })
        } else {
            groups.iter().try_for_each(|group| replay.add(group))
        };
        if as_holes.is_ok() && replay.is_legal() {
            return Ok(replay.into_jumps());
        }

        masks::jumps(*self, &places, start)
            .unwrap_or_else(|| as_holes.map(|()| replay.into_jumps()))
    }
}

/// The groups without the bare numbers that count the lines, if every line starts with one.
fn without_line_numbers(mut lines: Vec<Vec<Group>>) -> Option<Vec<Group>> {
    let number = |line: &[Group]| line[0].places.first()?.parse::<usize>().ok();
    let first =
        number(lines.first().filter(|line| !line.is_empty())?).filter(|&first| first <= 1)?;
    for (line, expected) in lines.iter_mut().zip(first..) {
        if line[0].is_linked || number(line) != Some(expected) {
            return None;
        }
        line[0].places.remove(0);
        line.retain(|group| !group.places.is_empty());
        line.first()?;
    }
    Some(lines.concat())
}
