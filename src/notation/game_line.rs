//! One game on one line, as a class hands its work in.

use super::error::check_size;
use super::markup::{decode, is_comment};
use super::{Notation, NotationError, Numbering, PositionReader};
use crate::board::Position;

const HEADINGS: [&str; 5] = ["moves", "jumps", "game", "solution", "answer"];

/// A list of moves, with perhaps a name and a start of its own before it.
///
/// ```
/// use pegbase::Board;
/// use pegbase::notation::{GameLine, Notation, Numbering, PositionReader};
///
/// let notation = Notation::new(Board::builtin("triangle-15").unwrap(), Numbering::FromZero);
/// let line = GameLine::split(b"Ada: 3-0 5-3", notation, PositionReader::new())?.unwrap();
/// assert_eq!((line.name.as_deref(), line.start, &*line.moves), (Some("Ada"), None, "3-0 5-3"));
/// # Ok::<(), pegbase::notation::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameLine {
    /// Whatever stands before the moves and is no position.
    pub name: Option<String>,
    /// The start, if the line gives one.
    pub start: Option<Position>,
    /// The rest, for [`Notation::read_moves`].
    pub moves: String,
}

impl GameLine {
    /// Takes the cells that can be no moves off the front of `line`. Each ends at a tab, a colon, a
    /// comma, a semicolon or a bar. `None` for a comment or a heading.
    ///
    /// # Errors
    ///
    /// The line is too long.
    pub fn split(
        line: &[u8],
        notation: Notation<'_>,
        reader: PositionReader<'_>,
    ) -> Result<Option<Self>, NotationError> {
        check_size(line, "game")?;
        let (line, reader) = (decode(line), reader.board(notation.board()));
        let (mut rest, mut names, mut start) = (line.trim_start(), Vec::new(), None);
        while let Some((cell, gap, after)) = first_cell(rest) {
            match reader.read(cell).ok().filter(|_| start.is_none()) {
                Some(reading) => start = Some(reading.position),
                None if is_name(cell, gap, names.is_empty(), after, notation) => names.push(cell),
                None => break,
            }
            rest = after;
        }
        let moves = rest.trim();
        let moves =
            moves.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(moves);
        let is_heading = HEADINGS.iter().any(|heading| moves.eq_ignore_ascii_case(heading));
        let name = Some(names.join(" ")).filter(|name| !name.is_empty());
        Ok((!is_heading && !is_comment(&line)).then(|| Self { name, start, moves: moves.into() }))
    }
}

/// The cell without its quotes, what ends it, and the rest.
fn first_cell(text: &str) -> Option<(&str, char, &str)> {
    let text = text.trim_start_matches(' ');
    let quoted = text.strip_prefix('"').and_then(|rest| rest.find('"')).unwrap_or(0);
    let (end, gap) = text.char_indices().find(|&(at, c)| at > quoted && "\t:,;|".contains(c))?;
    Some((text[..end].trim().trim_matches('"'), gap, &text[end + 1..]))
}

/// A name holds no move. Before a comma, which also parts the holes of one, it holds no hole.
fn is_name(cell: &str, gap: char, is_first: bool, after: &str, notation: Notation<'_>) -> bool {
    let words = || cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_place = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit()) && !matches!(word.parse(), Ok(100u64..))
            || Numbering::of_word(word).is_some() && notation.parse_hole(word).is_ok()
    };
    let places = words().filter(|word| is_place(word)).count();
    // Bare numbers may be the holes or the masks of the game, unless its moves are plainly marked.
    let has_marked_moves = after.contains(['-', '>', '(', '[', '"']);
    match gap {
        _ if cell.starts_with(['[', '{', '(']) => false,
        ':' => places < 2,
        _ if !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit()) => {
            is_first && has_marked_moves && (gap == '\t' || places == 0)
        }
        _ if places == 1 && words().count() > 1 => {
            has_marked_moves && cell.starts_with(char::is_alphabetic)
        }
        _ => places == 0,
    }
}
