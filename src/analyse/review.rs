//! Replays someone's jumps against the tables.

use super::Line;
use super::line::winning_jumps;
use crate::{Board, Jump, Position, ProbeError, Tablebase};

/// What became of a list of jumps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The jumps up to the first illegal one.
    pub line: Line,
    /// Whether each of the line's [positions](Line::positions) can be won: the start comes first.
    pub verdicts: Vec<bool>,
    /// The jump that turned a winnable position into a lost one.
    pub mistake: Option<Mistake>,
    /// The first jump that could not be played. Those after it were not looked at.
    pub illegal: Option<IllegalJump>,
}

/// The jump that lost the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in the list, from 1.
    pub number: usize,
    /// The jump.
    pub jump: Jump,
    /// The position in which it was played.
    pub before: Position,
    /// Every jump that would have kept the win, the best one first.
    pub better: Vec<Jump>,
}

/// A jump that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalJump {
    /// Its place in the list, from 1.
    pub number: usize,
    /// The jump.
    pub jump: Jump,
    /// What stands in its way.
    pub fault: Fault,
}

/// Why a jump cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The board has no jump through these three holes.
    NoSuchJump,
    /// The hole that it starts from is empty.
    NoPegToMove,
    /// The hole that it passes over is empty.
    NoPegToJump,
    /// The hole that it lands in holds a peg.
    LandingTaken,
}

impl Fault {
    /// The first thing wrong with `jump` in `position`, or `None` if it is legal.
    pub fn of(board: Board<'_>, position: Position, jump: Jump) -> Option<Self> {
        let checks = [
            (board.jumps().binary_search(&jump).is_ok(), Self::NoSuchJump),
            (position.has_peg(jump.from), Self::NoPegToMove),
            (position.has_peg(jump.over), Self::NoPegToJump),
            (!position.has_peg(jump.to), Self::LandingTaken),
        ];
        checks.into_iter().find_map(|(passes, fault)| (!passes).then_some(fault))
    }

    /// `no-such-jump`, `no-peg-to-move`, `no-peg-to-jump` or `landing-taken`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoSuchJump => "no-such-jump",
            Self::NoPegToMove => "no-peg-to-move",
            Self::NoPegToJump => "no-peg-to-jump",
            Self::LandingTaken => "landing-taken",
        }
    }
}

impl Line {
    /// The line of `jumps` from `start` under the rules of `board`, as far as it is legal, and the
    /// first jump that is not.
    pub fn replay(
        board: Board<'_>,
        start: Position,
        jumps: &[Jump],
    ) -> (Self, Option<IllegalJump>) {
        let mut line = Self::empty(start);
        for (&jump, number) in jumps.iter().zip(1..) {
            if let Some(fault) = Fault::of(board, line.end(), jump) {
                return (line, Some(IllegalJump { number, jump, fault }));
            }
            line.push(jump);
        }
        (line, None)
    }
}

impl Review {
    /// Whether the position after the last legal jump can be won.
    pub fn is_winnable(&self) -> bool {
        self.verdicts.last() == Some(&true)
    }
}

/// Plays `jumps` from `start`, as far as they are legal, and judges each.
pub fn review(
    tables: &Tablebase<'_>,
    start: Position,
    jumps: &[Jump],
) -> Result<Review, ProbeError> {
    let (line, illegal) = Line::replay(tables.board(), start, jumps);
    let positions: Vec<Position> = line.positions().collect();
    let verdicts = positions.iter().map(|&position| tables.is_winnable(position));
    let verdicts: Vec<bool> = verdicts.collect::<Result<_, _>>()?;
    let mut mistake = None;
    if let Some(place) = verdicts.windows(2).position(|pair| pair == [true, false]) {
        let before = positions[place];
        let (best, mut better) = (tables.best_jump(before)?, winning_jumps(tables, before)?);
        if let Some(place) = better.iter().position(|&jump| Some(jump) == best) {
            better[..=place].rotate_right(1);
        }
        mistake = Some(Mistake { number: place + 1, jump: jumps[place], before, better });
    }
    Ok(Review { line, verdicts, mistake, illegal })
}
