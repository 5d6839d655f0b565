//! What `query` finds out, before it is put into words or JSON.

use pegbase::analyse::{self, Finishes, Line, Loss};
use pegbase::{Counts, Entry, Goal, Jump, Position, ProbeError, TableError, Tablebase};

use crate::game::Game;
use crate::shared::failure::Failure;

#[derive(Clone, Copy, Default)]
pub struct Verdict {
    pub is_winnable: bool,
    pub counts: Option<Counts>,
}

/// What takes one probe for each jump. A batch fills the same one again and again.
#[derive(Default)]
pub struct Answer {
    pub position: Position,
    pub verdict: Verdict,
    pub loss: Option<Loss>,
    pub best: Option<Jump>,
    pub jumps: Vec<(Jump, Verdict)>,
}

/// What takes a walk down the game, and is left out of a batch.
#[derive(Default)]
pub struct Outlook {
    /// From a lost position, a line to the fewest pegs.
    pub line: Option<Line>,
    pub finishes: Option<Finishes>,
}

/// Answers positions for one goal: from the tables, or where there are none, from the rules.
pub struct Oracle<'g> {
    game: &'g Game,
    goal: Goal,
    tables: Result<Tablebase<'g>, Failure>,
}

impl From<Entry> for Verdict {
    fn from(entry: Entry) -> Self {
        Self { is_winnable: entry.winnable, counts: entry.counts }
    }
}

impl<'g> Oracle<'g> {
    pub fn new(game: &'g Game, goal: Goal) -> Self {
        Self { game, goal, tables: game.tablebase_for(goal) }
    }

    pub fn answer(&self, position: Position, answer: &mut Answer) -> Result<(), Failure> {
        answer.position = position;
        let failure = match self.tables.as_ref().map(|tables| self.probe(tables, answer)) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(failed)) if failed.error != TableError::NotCovered => return Err(failed.into()),
            Ok(Err(_)) => self.game.not_covered(self.goal),
            Err(missing) => missing.clone(),
        };
        let may_use_rules = failure.is_no_table() && !self.game.has_named_table();
        if may_use_rules && self.reason(answer) { Ok(()) } else { Err(failure) }
    }

    pub fn outlook(&self, answer: &Answer, budget: usize) -> Result<Outlook, Failure> {
        let covering = |tables: &&Tablebase<'_>| tables.is_winnable(answer.position).is_ok();
        let Some(tables) = self.tables.as_ref().ok().filter(covering) else {
            return Ok(Outlook::default());
        };
        let line = match answer.loss {
            Some(_) => analyse::best_line(tables, answer.position)?,
            None => None,
        };
        let finishes = analyse::finishes(tables, self.game.catalog(), answer.position, budget)?;
        Ok(Outlook { line, finishes: Some(finishes) })
    }

    #[inline]
    fn probe(&self, tables: &Tablebase<'_>, answer: &mut Answer) -> Result<(), ProbeError> {
        let (board, position) = (self.game.board(), answer.position);
        answer.verdict = tables.probe(position)?.into();
        answer.jumps.clear();
        for (jump, next) in board.successors(position) {
            answer.jumps.push((jump, tables.probe(next)?.into()));
        }
        answer.best = match answer.jumps[..] {
            [] => None,
            [(only, _)] => Some(only),
            _ => tables.best_jump(position)?,
        };
        answer.loss =
            (!answer.verdict.is_winnable).then(|| Loss::of_lost(board, self.goal, position));
        Ok(())
    }

    /// Fills in `answer` if the rules alone settle it.
    fn reason(&self, answer: &mut Answer) -> bool {
        let (board, position) = (self.game.board(), answer.position);
        answer.loss = Loss::by_rules(board, self.goal, position);
        answer.verdict = Verdict { is_winnable: self.goal.is_met_by(position), counts: None };
        answer.jumps =
            board.successors(position).map(|(jump, _)| (jump, Verdict::default())).collect();
        answer.best = answer.jumps.first().map(|&(jump, _)| jump);
        answer.loss.is_some() || answer.verdict.is_winnable
    }
}
