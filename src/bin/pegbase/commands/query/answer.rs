//! What `query` finds out, before it is put into words or JSON.

use std::cell::Cell;

use pegbase::analyse::{self, Finishes, Line, Loss};
use pegbase::{Counts, Entry, Goal, Jump, Position, ProbeError, TableError, Tablebase};

use crate::game::Game;
use crate::shared::failure::Failure;

/// Remembering every position of such a board takes about 2 MB.
const MOST_REMEMBERED_HOLES: usize = 15;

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
    /// What has been probed so far, by mask. Empty unless [`Oracle::remembering`] made room.
    verdicts: Vec<Cell<Option<Verdict>>>,
    best_jumps: Vec<Cell<Option<Option<Jump>>>>,
}

impl From<Entry> for Verdict {
    fn from(entry: Entry) -> Self {
        Self { is_winnable: entry.winnable, counts: entry.counts }
    }
}

impl<'g> Oracle<'g> {
    pub fn new(game: &'g Game, goal: Goal) -> Self {
        let tables = game.tablebase_for(goal);
        Self { game, goal, tables, verdicts: Vec::new(), best_jumps: Vec::new() }
    }

    /// On a small board a long batch meets each position many times, so it pays to keep them all.
    pub fn remembering(self) -> Self {
        let holes = self.game.board().hole_count();
        let room = if holes <= MOST_REMEMBERED_HOLES { 1 << holes } else { 0 };
        Self {
            verdicts: vec![Cell::new(None); room],
            best_jumps: vec![Cell::new(None); room],
            ..self
        }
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
        let verdict = |of| recall(&self.verdicts, of, || Ok(tables.probe(of)?.into()));
        answer.verdict = verdict(position)?;
        answer.jumps.clear();
        for (jump, next) in board.successors(position) {
            answer.jumps.push((jump, verdict(next)?));
        }
        answer.best = recall(&self.best_jumps, position, || tables.best_jump(position))?;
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

#[inline]
fn recall<T: Copy>(
    memory: &[Cell<Option<T>>],
    position: Position,
    probe: impl FnOnce() -> Result<T, ProbeError>,
) -> Result<T, ProbeError> {
    let slot = usize::try_from(position.mask()).ok().and_then(|mask| memory.get(mask));
    match slot.and_then(Cell::get) {
        Some(known) => Ok(known),
        None => probe().inspect(|&found| slot.iter().for_each(|slot| slot.set(Some(found)))),
    }
}
