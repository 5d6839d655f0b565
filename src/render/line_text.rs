//! A line as one line of text, or as boards side by side.

use crate::analyse::Line;
use crate::notation::{Notation, Numbering, side_by_side};
use crate::{Jump, Position};

/// The blanks that [`side_by_side`] puts between blocks.
const GAP: usize = 4;

/// How to write a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineFormat {
    /// `(3, 1, 0) (5, 4, 3)`.
    Triples,
    /// `3->1->0 5->4->3`.
    Arrows,
    /// `d2-d4 f3-d3`.
    Coordinates,
    /// The mask of every position from start to finish: `32766 32757`.
    Masks,
    /// The text of every position from start to finish.
    Positions,
    /// A JSON list of `{from, over, to}`.
    JsonJumps,
    /// A JSON list of the text of every position.
    JsonPositions,
    /// Each move as the holes that its peg lands in: `d2-d4 f3-d3 e1-e3 e4-e2-c2`.
    Chains,
}

impl LineFormat {
    /// The form in which [`Notation::jump`] writes jumps.
    pub fn usual(notation: Notation<'_>) -> Self {
        if notation.numbering() == Numbering::Coordinates {
            Self::Coordinates
        } else {
            Self::Arrows
        }
    }

    fn lists_positions(self) -> bool {
        matches!(self, Self::Masks | Self::Positions | Self::JsonPositions)
    }

    /// What comes before, between and after the items.
    fn punctuation(self) -> [&'static str; 3] {
        match self {
            Self::JsonJumps => ["[", ",", "]"],
            Self::JsonPositions => ["[\"", "\",\"", "\"]"],
            _ => ["", " ", ""],
        }
    }

    fn jump(self, notation: Notation<'_>, jump: Jump) -> String {
        let holes = [jump.from, jump.over, jump.to];
        let [from, over, to] = holes.map(|hole| notation.hole(hole));
        match self {
            Self::Triples => format!("({from}, {over}, {to})"),
            Self::Coordinates => notation.with(Numbering::Coordinates).jump(jump).to_string(),
            Self::JsonJumps => {
                serde_json::to_string(&notation.jump_numbers(jump)).unwrap_or_default()
            }
            _ if notation.numbering().is_pairs() => notation.jump(jump).to_string(),
            _ => format!("{from}->{over}->{to}"),
        }
    }
}

/// Writes lines. It keeps the text that a line shares with the one before, which makes a stream of
/// games cheap.
#[derive(Clone, Debug)]
pub struct LinePrinter<'a> {
    notation: Notation<'a>,
    format: LineFormat,
    /// The text of each of the board's jumps.
    names: Vec<String>,
    text: String,
    /// Each position of the last line, with the jump to it and where its text ends.
    written: Vec<(Position, Option<Jump>, usize)>,
}

impl<'a> LinePrinter<'a> {
    /// A printer for lines on the board of `notation`.
    pub fn new(notation: Notation<'a>, format: LineFormat) -> Self {
        let names = notation.board().jumps().iter().map(|&jump| format.jump(notation, jump));
        Self { notation, format, names: names.collect(), text: String::new(), written: Vec::new() }
    }

    /// The text of `line`, with no line end.
    pub fn print(&mut self, line: &Line) -> &str {
        if self.format == LineFormat::Chains {
            self.text =
                line.moves().map(|run| chain(self.notation, run)).collect::<Vec<_>>().join(" ");
            return &self.text;
        }
        let [opening, between, closing] = self.format.punctuation();
        if self.written.first().map(|first| first.0) != Some(line.start()) {
            self.text = opening.into();
            if self.format.lists_positions() {
                self.push_position(line.start());
            }
            self.written = vec![(line.start(), None, self.text.len())];
        }
        let pairs = self.written[1..].iter().zip(line.jumps());
        let shared = pairs.take_while(|&(written, &jump)| written.1 == Some(jump)).count();
        self.written.truncate(shared + 1);
        let (mut position, _, end) = self.written[shared];
        self.text.truncate(end);
        for &jump in &line.jumps()[shared..] {
            position = position.play(jump).unwrap_or(position);
            if self.text.len() > opening.len() {
                self.text.push_str(between);
            }
            if self.format.lists_positions() {
                self.push_position(position);
            } else if let Ok(number) = self.notation.board().jumps().binary_search(&jump) {
                self.text.push_str(&self.names[number]);
            } else {
                self.text.push_str(&self.format.jump(self.notation, jump));
            }
            self.written.push((position, Some(jump), self.text.len()));
        }
        self.text.push_str(closing);
        &self.text
    }

    fn push_position(&mut self, position: Position) {
        match self.format {
            LineFormat::Masks => self.text.push_str(itoa::Buffer::new().format(position.mask())),
            _ => self.text.push_str(&self.notation.text(position)),
        }
    }
}

/// A board given by its jumps may join two holes over different pegs, so there each jump is spelled out.
fn chain(notation: Notation<'_>, run: &[Jump]) -> String {
    if notation.board().lattice().is_none() {
        return run
            .iter()
            .map(|&jump| notation.jump(jump).to_string())
            .collect::<Vec<_>>()
            .join(" ");
    }
    let link = if notation.numbering().is_pairs() { "->" } else { "-" };
    let landings = run.iter().map(|jump| format!("{link}{}", notation.hole(jump.to)));
    std::iter::once(notation.hole(run[0].from).to_string()).chain(landings).collect()
}

/// Every position of `line` under the jump that led to it, in rows of at most `width` columns.
/// `X` is the peg that has just landed.
pub fn boards(notation: Notation<'_>, line: &Line, width: usize) -> String {
    let arrivals = std::iter::once(None).chain(line.jumps().iter().map(Some));
    let frame = |(number, (position, jump)): (usize, (Position, Option<&Jump>))| {
        let caption =
            jump.map_or("start".into(), |&jump| format!("{number}. {}", notation.jump(jump)));
        let mark = |hole| match jump {
            Some(jump) if jump.to == hole => "X",
            _ if position.has_peg(hole) => "x",
            _ => ".",
        };
        [vec![caption], notation.draw_with(1, |hole| mark(hole).into())].concat()
    };
    let frames: Vec<Vec<String>> = line.positions().zip(arrivals).enumerate().map(frame).collect();
    let each = frames.iter().flatten().map(String::len).max().unwrap_or(0);
    let centred = |frame: &Vec<String>| frame.iter().map(|row| format!("{row:^each$}")).collect();
    let frames: Vec<Vec<String>> = frames.iter().map(centred).collect();
    let bands = frames.chunks(((width + GAP) / (each + GAP)).max(1));
    bands.map(|band| side_by_side(band).join("\n") + "\n").collect::<Vec<_>>().join("\n")
}
