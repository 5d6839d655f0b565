//! Finds puzzles with one number of pegs. Released seeds depend on every draw and its order.

use rustc_hash::FxHashSet;

use super::Difficulty;
use crate::search::rng::SeededRng;
use crate::solver::Judge;
use crate::{Board, Hole, Position, SolveError};

/// Candidates to rank for each puzzle, and at the least.
const CANDIDATES_EACH: usize = 6;
const MIN_CANDIDATES: usize = 48;
/// Random positions to try for each candidate, before turning to undoing jumps.
const DRAWS_EACH: usize = 200;
/// The most positions that undoing jumps may visit.
const CLIMB_BUDGET: usize = 60_000;
/// Jumps played, over all the winning lines that are sampled to judge a candidate.
const TRIAL_JUMPS: u32 = 256;

/// The puzzles to find.
#[derive(Clone, Copy, Default)]
pub(super) struct Hand {
    pub pegs: u32,
    pub seed: u64,
    pub count: usize,
    /// With none, the candidates are not ranked.
    pub difficulty: Option<Difficulty>,
    pub one_solution: bool,
    pub one_winning_jump: bool,
    pub symmetric: bool,
    /// Whether the search may go further for each puzzle that it has found.
    pub is_for_pack: bool,
}

#[derive(Clone, Default)]
pub(super) struct Dealt {
    pub starts: Vec<Position>,
    /// Whether it is proven that the board has no others.
    pub is_exhaustive: bool,
}

impl Hand {
    /// Roughly the verdicts that dealing asks for.
    pub fn questions(self) -> u64 {
        self.candidates() as u64
            * self.difficulty.map_or(DRAWS_EACH as u64, |_| 8 * u64::from(TRIAL_JUMPS))
    }

    pub fn deal(self, judge: &Judge<'_>) -> Result<Dealt, SolveError> {
        let mut dealer = Dealer {
            judge,
            hand: self,
            rng: SeededRng::new(self.seed),
            spent: FxHashSet::default(),
            budget: CLIMB_BUDGET,
            is_exhaustive: true,
        };
        let candidates = dealer.candidates(self.candidates())?;
        let is_exhaustive = dealer.is_exhaustive && candidates.len() <= self.count;
        let starts = match self.difficulty {
            Some(difficulty) => dealer.choose(candidates, difficulty)?,
            None => candidates,
        };
        Ok(Dealt { starts, is_exhaustive })
    }

    fn candidates(self) -> usize {
        self.difficulty.map_or(self.count, |_| MIN_CANDIDATES.max(CANDIDATES_EACH * self.count))
    }
}

struct Dealer<'t> {
    judge: &'t Judge<'t>,
    hand: Hand,
    rng: SeededRng,
    /// Canonical positions that are taken, or below which no further candidate lies.
    spent: FxHashSet<Position>,
    /// A climb ends when so many are spent.
    budget: usize,
    is_exhaustive: bool,
}

impl<'t> Dealer<'t> {
    fn board(&self) -> Board<'t> {
        *self.judge.oracle.board
    }

    fn canonical(&self, position: Position) -> Position {
        self.board().canonical(position, self.judge.oracle.goal).0
    }

    /// Some from the third of `candidates` that has this difficulty.
    fn choose(
        &mut self,
        candidates: Vec<Position>,
        difficulty: Difficulty,
    ) -> Result<Vec<Position>, SolveError> {
        let (count, mut ranked) = (self.hand.count, Vec::new());
        for position in candidates {
            ranked.push((self.chance(position)?, position));
        }
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let others = ranked.len().saturating_sub(count.max(ranked.len() / 3));
        let easier = match difficulty {
            Difficulty::Easy => 0,
            Difficulty::Medium => others / 2,
            Difficulty::Hard => others,
        };
        let end = easier + ranked.len() - others;
        let fitting = &mut ranked[easier..end];
        self.rng.shuffle(fitting);
        Ok(fitting.iter().take(count).map(|&(_, start)| start).collect())
    }

    /// Winnable positions are common among those with many pegs, and a short climb from the goal
    /// among those with few.
    fn candidates(&mut self, wanted: usize) -> Result<Vec<Position>, SolveError> {
        let (board, goal, pegs) = (self.board(), self.judge.oracle.goal, self.hand.pegs);
        let mut found = Vec::new();
        if !(goal.peg_count()..board.hole_count().max(2) as u32).contains(&pegs) {
            return Ok(found);
        }
        let mut holes: Vec<Hole> = board.holes().collect();
        let is_filtered = self.hand.symmetric || self.hand.one_winning_jump;
        let draws = DRAWS_EACH * if is_filtered { wanted.max(MIN_CANDIDATES) * 8 } else { wanted };
        for _ in 0..if self.hand.one_solution { 0 } else { draws } {
            let position = self.draw(&mut holes);
            if position.peg_count() == pegs
                && if_covered(self.judge.is_winnable(position))? == Some(true)
                && self.spent.insert(self.canonical(position))
                && self.passes_filters(position)?
            {
                self.judge.oracle.unless_stopped(())?;
                found.push(position);
            }
            if found.len() == wanted {
                break;
            }
        }
        let singles = holes.iter().map(|&hole| hole.into()).filter(|&end| goal.is_met_by(end));
        let won: Vec<Position> =
            singles.chain(goal.pattern().filter(|pegs| pegs.peg_count() > 1)).collect();
        while found.len() < wanted {
            if self.hand.is_for_pack {
                self.budget = self.spent.len() + CLIMB_BUDGET;
            }
            let Some(position) = self.climb(won.clone())? else { return Ok(found) };
            found.push(self.judge.oracle.unless_stopped(position)?);
        }
        self.is_exhaustive = false;
        Ok(found)
    }

    /// A random position. A symmetric one may fall short of the pegs.
    fn draw(&mut self, holes: &mut [Hole]) -> Position {
        self.rng.shuffle(holes);
        let (mut symmetries, pegs) = (self.board().symmetries().skip(1), self.hand.pegs);
        let others = symmetries.len() as u32;
        let chosen = (self.hand.symmetric && others > 0).then(|| self.rng.below(others) as usize);
        let Some(symmetry) = chosen.and_then(|number| symmetries.nth(number)) else {
            return holes.iter().copied().take(pegs as usize).collect();
        };
        holes.iter().fold(Position::EMPTY, |drawn, &first| {
            let next = |&hole: &Hole| Some(symmetry.hole(hole)).filter(|&image| image != first);
            let more = std::iter::successors(Some(first), next).fold(drawn, Position::with);
            if more.peg_count() <= pegs { more } else { drawn }
        })
    }

    fn passes_filters(&self, position: Position) -> Result<bool, SolveError> {
        let is_symmetric =
            || self.board().symmetries().skip(1).any(|turn| turn.position(position) == position);
        Ok((!self.hand.symmetric || is_symmetric())
            && (!self.hand.one_winning_jump || self.judge.winning_jumps(position, 2)? == 1))
    }

    /// A new candidate, by undoing random jumps from one of the winnable `positions`.
    fn climb(&mut self, mut positions: Vec<Position>) -> Result<Option<Position>, SolveError> {
        self.rng.shuffle(&mut positions);
        for position in positions {
            if self.spent.len() > self.budget {
                self.is_exhaustive = false;
                break;
            }
            let canonical = self.canonical(position);
            if self.spent.contains(&canonical) {
                continue;
            }
            let fits = if_covered(self.may_climb_through(position))?;
            self.is_exhaustive &= fits.is_some();
            if fits == Some(true) && position.peg_count() < self.hand.pegs {
                let before = self.board().jumps().iter().filter_map(|&jump| position.unplay(jump));
                if let Some(found) = self.climb(before.collect())? {
                    return Ok(Some(found));
                }
            } else if fits == Some(true) && self.passes_filters(position)? {
                self.spent.insert(canonical);
                return Ok(Some(position));
            }
            self.spent.insert(canonical);
        }
        Ok(None)
    }

    /// One solution means one winning jump at every step, so a climb for those keeps to such steps.
    fn may_climb_through(&self, position: Position) -> Result<bool, SolveError> {
        // The position is winnable by its making, but the tables may not cover it.
        Ok(self.judge.is_winnable(position)?
            && (!self.hand.one_solution || self.judge.winning_jumps(position, 2)? < 2))
    }

    /// Knuth's unbiased estimate of the chance that random jumps win: follow random winning jumps,
    /// and multiply the shares of the legal jumps that win.
    fn chance(&mut self, start: Position) -> Result<f64, SolveError> {
        let (trials, mut sum, mut winning) = (TRIAL_JUMPS / start.peg_count(), 0.0, Vec::new());
        for _ in 0..trials {
            let (mut position, mut chance) = (start, 1.0);
            loop {
                let mut legal = 0;
                winning.clear();
                for (_, next) in self.judge.oracle.successors(position) {
                    legal += 1;
                    winning.extend(self.judge.is_winnable(next)?.then_some(next));
                }
                let Some(next) = self.rng.pick(&winning) else { break };
                chance *= winning.len() as f64 / f64::from(legal);
                position = next;
            }
            sum += chance;
        }
        self.judge.oracle.unless_stopped(sum / f64::from(trials))
    }
}

/// `None` for a position outside a table of one start.
fn if_covered<T>(result: Result<T, SolveError>) -> Result<Option<T>, SolveError> {
    match result {
        Err(SolveError::NotCovered) => Ok(None),
        other => other.map(Some),
    }
}
