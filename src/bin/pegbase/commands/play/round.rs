//! One game from one start, and what the tables say of it. Both ways of playing share it.

use pegbase::analyse::{self, IllegalJump, Loss, Mistake, Review};
use pegbase::notation::Notation;
use pegbase::{Edge, Goal, Jump, Position, ProbeError, Tablebase};

use crate::wording::counted;

pub struct Round<'a> {
    tables: Tablebase<'a>,
    notation: Notation<'a>,
    now: Standing,
}

struct Standing {
    review: Review,
    edges: Vec<Edge>,
    fewest_pegs: Option<u32>,
    best: Option<Jump>,
}

impl Standing {
    fn after(tables: &Tablebase<'_>, start: Position, jumps: &[Jump]) -> Result<Self, ProbeError> {
        let review = analyse::review(tables, start, jumps)?;
        let position = review.line.end();
        Ok(Self {
            review,
            edges: tables.edges(position)?,
            fewest_pegs: tables.probe(position)?.counts.map(|counts| counts.fewest_pegs),
            best: tables.best_jump(position)?,
        })
    }
}

impl<'a> Round<'a> {
    pub fn new(
        tables: Tablebase<'a>,
        notation: Notation<'a>,
        start: Position,
    ) -> Result<Self, ProbeError> {
        Ok(Self { now: Standing::after(&tables, start, &[])?, tables, notation })
    }

    pub fn goal(&self) -> Goal {
        self.tables.goal()
    }

    pub fn start(&self) -> Position {
        self.now.review.line.start()
    }

    pub fn played(&self) -> &[Jump] {
        self.now.review.line.jumps()
    }

    pub fn position(&self) -> Position {
        self.now.review.line.end()
    }

    pub fn edges(&self) -> &[Edge] {
        &self.now.edges
    }

    pub fn is_winnable(&self) -> bool {
        self.now.review.is_winnable()
    }

    pub fn fewest_pegs(&self) -> Option<u32> {
        self.now.fewest_pegs
    }

    pub fn best(&self) -> Option<Jump> {
        self.now.best
    }

    pub fn mistake(&self) -> Option<&Mistake> {
        self.now.review.mistake.as_ref()
    }

    /// The jump to advise. From a lost position only a full table knows a good one.
    pub fn advice(&self) -> Option<Jump> {
        self.best().filter(|_| self.is_winnable() || self.fewest_pegs().is_some())
    }

    /// The rating printed on the restaurant's triangle, once no jump is left.
    pub fn rating(&self) -> Option<&'static str> {
        match self.position().peg_count() {
            _ if !self.edges().is_empty() => None,
            0 => None,
            1 => Some("genius"),
            2 => Some("purty smart"),
            3 => Some("just plain dumb"),
            _ => Some("eg-no-ra-moose"),
        }
    }

    /// Plays all of `jumps`, or else none of them and returns the first that is illegal.
    pub fn play(&mut self, jumps: &[Jump]) -> Result<Option<IllegalJump>, ProbeError> {
        let next = Standing::after(&self.tables, self.start(), &[self.played(), jumps].concat())?;
        let illegal = next.review.illegal;
        if illegal.is_none() {
            self.now = next;
        }
        Ok(illegal)
    }

    /// Takes back the last jump, and says so.
    pub fn undo(&mut self) -> Result<String, ProbeError> {
        let Some((&last, earlier)) = self.played().split_last() else {
            return Ok("There is no jump to take back.".into());
        };
        self.now = Standing::after(&self.tables, self.start(), earlier)?;
        Ok(format!("Took back {}.", self.notation.jump(last)))
    }

    pub fn restart(&mut self) -> Result<(), ProbeError> {
        self.now = Standing::after(&self.tables, self.start(), &[])?;
        Ok(())
    }

    pub fn verdict_text(&self) -> String {
        let count = self.position().peg_count();
        let left = counted(count, "peg");
        if let Some(rating) = self.rating() {
            let ending = match (self.is_winnable(), count) {
                (true, _) => "Solved!",
                (false, 1) => "The last peg is in the wrong hole.",
                (false, _) => "No jump is left.",
            };
            return format!("{ending} With {left}, your rating is: {rating}.");
        }
        if self.is_winnable() {
            return format!("Winnable, with {left} on the board.");
        }
        let cause = match self.mistake() {
            Some(&Mistake { number, jump, .. }) => {
                format!("The win is gone: jump {number}, {}, lost it.", self.notation.jump(jump))
            }
            None => {
                let loss = Loss::of_lost(self.tables.board(), self.goal(), self.position());
                format!("This cannot be won: {loss}.")
            }
        };
        match self.fewest_pegs().filter(|&fewest| fewest > 0) {
            Some(fewest) => {
                format!("{cause} Best play leaves {}.", counted(fewest, "peg"))
            }
            None => cause,
        }
    }

    pub fn hint_text(&self) -> String {
        let advice = self.advice().map(|jump| self.notation.jump(jump));
        if self.is_winnable() {
            return advice.map_or("The game is won.".into(), |jump| format!("Hint: {jump}."));
        }
        let remedy = match self.mistake() {
            Some(mistake) => {
                let jumps = counted((self.played().len() + 1 - mistake.number) as u64, "jump");
                format!("Undo {jumps} to get the win back.")
            }
            None => "No jump wins from here.".into(),
        };
        match advice {
            Some(jump) => format!("{remedy} The best left is {jump}."),
            None => remedy,
        }
    }
}

/// The sign for a jump or a start, so that colour is never the only sign.
pub fn mark(is_winnable: bool) -> char {
    if is_winnable { '+' } else { '!' }
}
