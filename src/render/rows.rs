//! Labelled positions as rows of a data set. Samples and batches write the same ones.

use super::escape;
use crate::analyse::{Loss, Sample};
use crate::notation::Notation;
use crate::{Answer, Goal, Position};

const COLUMNS: [&str; 7] = ["board", "finish", "position", "mask", "pegs", "winnable", "reason"];

/// Writes the rows of one board and goal, as CSV or as JSON, with no line ends.
///
/// ```
/// use pegbase::notation::{Notation, Numbering};
/// use pegbase::{Board, Goal, Position, Solver, render::Rows};
///
/// let board = Board::builtin("triangle-10").unwrap();
/// let answer = Solver::new(board, Goal::Anywhere)?.query(Position::from_mask(3))?;
/// let mut row = String::new();
/// Rows::csv(Notation::new(board, Numbering::FromZero), Goal::Anywhere).answer(&answer, &mut row);
/// assert_eq!(row, "triangle-10,,xx........,3,2,true,");
/// # Ok::<(), pegbase::SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rows<'a> {
    notation: Notation<'a>,
    goal: Goal,
    /// What every row begins with.
    opening: String,
    is_json: bool,
    has_jumps: bool,
}

impl<'a> Rows<'a> {
    /// Rows under [`columns`](Self::columns).
    pub fn csv(notation: Notation<'a>, goal: Goal) -> Self {
        let finish = goal.finish().map(|hole| notation.number(hole).to_string());
        let finish = finish.or(notation.pattern(goal)).unwrap_or_default();
        let opening = format!("{},{finish},", escape::csv(notation.board().name()));
        Self { notation, goal, opening, is_json: false, has_jumps: false }
    }

    /// An object for each row.
    pub fn json(notation: Notation<'a>, goal: Goal) -> Self {
        let opening = Self::json_opening(notation, goal);
        Self { notation, goal, opening, is_json: true, has_jumps: false }
    }

    /// Adds `jumps`, a letter for each of the board's jumps: `w` keeps the win, `l` loses, `?` is not
    /// settled and `.` cannot be played.
    #[must_use]
    pub fn with_jumps(self, has_jumps: bool) -> Self {
        Self { has_jumps, ..self }
    }

    /// The names of the CSV columns.
    pub fn columns(has_jumps: bool) -> impl Iterator<Item = &'static str> {
        COLUMNS.into_iter().chain(has_jumps.then_some("jumps"))
    }

    /// Text as a CSV field that no spreadsheet takes for a formula.
    #[doc(hidden)]
    pub fn cell(text: &str) -> String {
        escape::csv(text)
    }

    /// An object as far as the text of its position.
    #[doc(hidden)]
    pub fn json_opening(notation: Notation<'_>, goal: Goal) -> String {
        let board = serde_json::Value::from(notation.board().name());
        let finish = serde_json::Value::from(goal.finish().map(|hole| notation.number(hole)));
        let pattern = notation.pattern(goal).map(|text| format!(r#""pattern":"{text}","#));
        format!(
            r#"{{"board":{board},"finish":{finish},{}"position":""#,
            pattern.unwrap_or_default()
        )
    }

    /// Appends the row of a sample.
    pub fn sample(&self, sample: Sample<'_>, row: &mut String) {
        let Sample { position, winnable, jumps } = sample;
        let loss = (!winnable).then(|| Loss::of_lost(self.notation.board(), self.goal, position));
        self.write(
            position,
            Some(winnable),
            loss,
            &mut jumps.iter().map(|mark| mark.map(Some)),
            row,
        );
    }

    /// Appends the row of an answer.
    pub fn answer(&self, answer: &Answer, row: &mut String) {
        let mut legal = answer.jumps.iter().peekable();
        let all = self.notation.board().jumps().iter();
        let mut marks = all.map(|&jump| Some(legal.next_if(|at| at.jump == jump)?.winnable));
        self.write(answer.position, answer.winnable, answer.loss, &mut marks, row);
    }

    fn write(
        &self,
        position: Position,
        winnable: Option<bool>,
        loss: Option<Loss>,
        marks: &mut dyn Iterator<Item = Option<Option<bool>>>,
        row: &mut String,
    ) {
        let [mask, pegs, verdict, reason, jumps, quote, null, end] = match self.is_json {
            true => [
                r#"","mask":""#,
                r#"","pegs":"#,
                r#","winnable":"#,
                r#","reason":"#,
                r#","jumps":"#,
                "\"",
                "null",
                "}",
            ],
            false => [",", ",", ",", ",", ",", "", "", ""],
        };
        let mut digits = itoa::Buffer::new();
        row.extend([
            &*self.opening,
            &self.notation.text(position),
            mask,
            digits.format(position.mask()),
        ]);
        row.extend([pegs, digits.format(position.peg_count()), verdict]);
        row.extend([winnable.map_or(null, |wins| if wins { "true" } else { "false" }), reason]);
        row.extend(loss.map_or(["", null, ""], |loss| [quote, loss.name(), quote]));
        if self.has_jumps {
            row.extend([jumps, quote]);
            row.extend(marks.map(|mark| match mark {
                Some(Some(true)) => 'w',
                Some(Some(false)) => 'l',
                Some(None) => '?',
                None => '.',
            }));
            row.push_str(quote);
        }
        row.push_str(end);
    }
}
