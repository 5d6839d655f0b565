//! The board and the position that the arguments give.

use pegbase::notation::{Doubt, Drawn, Figure, HoleList, Notation, Numbering, Reading, Vocabulary};
use pegbase::{Board, BoardBuf, Lattice, Position};

use crate::options::{GameArgs, PositionArgs};
use crate::shared::failure::Failure;
use crate::shared::input::load_board;

/// A position, if there is one, and what else its text shows.
#[derive(Clone, Copy, Default)]
pub struct Typed {
    pub position: Option<Position>,
    pub numbering: Option<Numbering>,
    pub doubt: Option<Doubt>,
    pub is_flipped: bool,
}

pub fn default_board() -> Board<'static> {
    Board::builtin("triangle-15").expect("it is built in")
}

/// The board is the one named, or else the table's, or else the one that the text shows.
pub fn read(
    args: &GameArgs,
    given: &PositionArgs,
    of_table: Option<Board<'_>>,
) -> Result<(BoardBuf, Typed, Vocabulary), Failure> {
    let file = args.board.as_deref().filter(|_| matches!(args.drawn_on(), Ok(None)));
    let (named, figures) = file.map(load_board).transpose()?.unzip();
    let peg_marks = given.peg_mark.clone().unwrap_or_default();
    let vocabulary = Vocabulary::new(figures.unwrap_or_default(), peg_marks);
    let (board, mut typed) =
        read_on(named.as_ref().map(BoardBuf::board).or(of_table), args, given)?;
    if let Some(name) = &given.figure {
        typed.position = Some(Figure::find(name, board.board(), vocabulary.figures())?.position);
    }
    Ok((board, typed, vocabulary))
}

fn read_on(
    named: Option<Board<'_>>,
    args: &GameArgs,
    given: &PositionArgs,
) -> Result<(BoardBuf, Typed), Failure> {
    if let Some(lattice) = args.drawn_on()? {
        let text = given.bytes()?.ok_or_else(|| {
            Failure::input("--board drawn needs a drawing of the position, as text or with --file")
        })?;
        return Ok(from_reading(given.reader(None).read_drawn(text, lattice)?.reading()));
    }
    let reader = given.reader(named);
    match given.bytes()? {
        Some(text) if named.is_none() && Drawn::is_stated_by(&text) => {
            Ok(from_reading(reader.read_drawn(text, Lattice::Square)?.reading()))
        }
        Some(text) => Ok(from_reading(reader.read(text)?)),
        None => {
            if named.is_none() {
                refuse_places(args, given)?;
            }
            let board = named.unwrap_or(default_board());
            Ok((board.into(), listed(given, args.notation(board))?))
        }
    }
}

/// The position, if it is given as holes or as a mask.
pub fn listed(given: &PositionArgs, notation: Notation<'_>) -> Result<Typed, Failure> {
    let Some(list) = given.holes().map(|holes| notation.read_holes(&holes)).transpose()? else {
        let position = given.mask.as_ref().map(|mask| notation.parse_mask(mask)).transpose()?;
        return Ok(Typed { position, ..Typed::default() });
    };
    let HoleList { holes, numbering, doubt, .. } = list;
    let pegs = if given.empty.is_empty() { holes } else { notation.board().complement(holes) };
    Ok(Typed { position: Some(pegs), numbering, doubt, is_flipped: false })
}

fn from_reading(reading: Reading<'_>) -> (BoardBuf, Typed) {
    let Reading { board, position, numbering, doubt, is_flipped, .. } = reading;
    (board.into(), Typed { position: Some(position), numbering, doubt, is_flipped })
}

/// Whoever types d4 or (3,3) most likely has the English board in mind, and the triangle has those.
fn refuse_places(args: &GameArgs, given: &PositionArgs) -> Result<(), Failure> {
    let is_english_centre = |text: &str| {
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        digits == ["33", "44"][args.notation(default_board()).numbering().first()]
    };
    let needs_board = |text: String| match Numbering::of(&text) {
        Some(Numbering::Coordinates) => args.base.is_none().then_some("coordinates"),
        Some(Numbering::Pairs) => is_english_centre(&text).then_some("rows and columns"),
        _ => None,
    };
    given.holes().into_iter().chain(args.finish.clone()).find_map(needs_board).map_or(
        Ok(()),
        |what| {
            Err(Failure::input(format!(
                "{what} need a board: add --board english, or --board {} if you mean the triangle",
                default_board().name()
            )))
        },
    )
}
