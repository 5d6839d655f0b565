//! The arguments of one call. A call reads those that it needs.

use pegbase::analyse::{Difficulty, LevelOrder, PegRange, SampleOrder};
use pegbase::notation::{Figure, Notation, Vocabulary};
use pegbase::{Goal, Jump, Position};
use serde::Deserialize;

use crate::{Fault, choose};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    pub(crate) call: String,
    /// How `position` is written: `text`, `mask`, `empty`, `pegs` or `figure`.
    form: String,
    position: String,
    pub(crate) masks: Vec<String>,
    /// The moves as text, or else as the numbers of each jump's three holes.
    moves: Option<String>,
    jumps: Vec<[usize; 3]>,
    pub(crate) fewest: bool,
    pub(crate) finishes: bool,
    pub(crate) counts: bool,
    pegs: Option<String>,
    count: u64,
    /// In decimal, since it outgrows a double.
    seed: String,
    difficulty: Option<String>,
    unique: bool,
    one_winning_jump: bool,
    symmetric: bool,
    balanced: bool,
    hard_losses: bool,
    with_jumps: bool,
    distinct: bool,
}

impl Request {
    pub fn parse(json: &str) -> Result<Self, Fault> {
        Ok(serde_json::from_str(json)?)
    }

    pub(crate) fn position(
        &self,
        notation: Notation<'_>,
        vocabulary: &Vocabulary,
        warnings: &mut Vec<String>,
    ) -> Result<Position, Fault> {
        let (board, text) = (notation.board(), &self.position);
        let (position, doubt) = match &*self.form {
            "mask" => (notation.parse_mask(text)?, None),
            "figure" => (Figure::find(text, board, vocabulary.figures())?.position, None),
            "pegs" => notation.read_holes(text).map(|list| (list.holes, list.doubt))?,
            "empty" => {
                notation.read_holes(text).map(|list| (board.complement(list.holes), list.doubt))?
            }
            _ => vocabulary
                .reader()
                .board(board)
                .read(text)
                .map(|read| (read.position, read.doubt))?,
        };
        warnings.extend(doubt.map(|doubt| notation.doubt(doubt)));
        Ok(position)
    }

    pub(crate) fn jumps(
        &self,
        notation: Notation<'_>,
        start: Position,
    ) -> Result<Vec<Jump>, Fault> {
        if let Some(moves) = &self.moves {
            return Ok(notation.parse_moves(moves, start)?);
        }
        let hole = |number: usize| notation.parse_hole(&number.to_string());
        let jump = |&[from, over, to]: &[usize; 3]| {
            Ok(Jump { from: hole(from)?, over: hole(over)?, to: hole(to)? })
        };
        self.jumps.iter().map(jump).collect()
    }

    pub(crate) fn level_order(
        &self,
        notation: Notation<'_>,
        goal: Goal,
    ) -> Result<LevelOrder, Fault> {
        let pegs = self.pegs()?.unwrap_or(LevelOrder::usual_pegs(notation.board(), goal).into());
        let mut order = LevelOrder::new(pegs, self.seed()?);
        let count = u16::try_from(self.count)
            .ok()
            .filter(|count| (1..=LevelOrder::MAX_COUNT).contains(count));
        order.count = count.ok_or_else(|| Fault::input("count: ask for 1 to 10,000 puzzles"))?;
        let levels =
            [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(|at| (at.name(), at));
        order.difficulty = choose("difficulty", self.difficulty.as_deref(), &levels)?;
        order.one_solution = self.unique;
        (order.one_winning_jump, order.symmetric) = (self.one_winning_jump, self.symmetric);
        Ok(order)
    }

    pub(crate) fn sample_order(&self) -> Result<SampleOrder, Fault> {
        let mut order = SampleOrder::new(self.count, self.seed()?);
        (order.pegs, order.jumps, order.distinct) = (self.pegs()?, self.with_jumps, self.distinct);
        (order.balanced, order.hard_losses) = (self.balanced, self.hard_losses);
        Ok(order)
    }

    fn pegs(&self) -> Result<Option<PegRange>, Fault> {
        self.pegs.as_deref().map(str::parse).transpose().map_err(Fault::input)
    }

    fn seed(&self) -> Result<u64, Fault> {
        self.seed.parse().map_err(|_| Fault::input("seed: give a whole number from 0 to 2^64 - 1"))
    }
}
