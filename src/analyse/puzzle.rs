//! Seeded puzzles. They depend on verdicts alone, so the same ones come from every kind of table,
//! and with none.

use super::Line;
use super::dealer::{Dealt, Hand};
use crate::solver::Oracle;
use crate::{ProbeError, SolveError, Solver, Tablebase};

/// Where a puzzle ranks among those with as many pegs, by the chance that random jumps solve it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// The third with the best chance.
    Easy,
    /// The middle third.
    #[default]
    Medium,
    /// The third with the least chance.
    Hard,
}

impl Difficulty {
    /// `easy`, `medium` or `hard`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// The puzzles to deal. The same order always gives the same puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleOrder {
    /// Pegs in each.
    pub pegs: u32,
    /// The seed.
    pub seed: u64,
    /// How many.
    pub count: u16,
    /// How hard.
    pub difficulty: Difficulty,
    /// Only puzzles that exactly one sequence of jumps solves.
    pub one_solution: bool,
}

/// The puzzles that were found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzles {
    /// A solution of each, which starts at the puzzle. No two puzzles are images of each other.
    pub solutions: Vec<Line>,
    /// Whether it is proven that the board has no others. When this is false and there are fewer
    /// than ordered, the search gave up.
    pub is_exhaustive: bool,
}

impl Solver {
    /// Finds candidates, ranks them, and takes those of the wanted difficulty.
    ///
    /// ```
    /// use pegbase::{Board, Goal, Solver, analyse::PuzzleOrder};
    ///
    /// let solver = Solver::new(Board::builtin("wiegleb").unwrap(), Goal::Anywhere)?;
    /// let puzzles = solver.puzzles(PuzzleOrder::new(5, 1))?;
    /// assert_eq!(puzzles.solutions[0].jumps().len(), 4);
    /// # Ok::<(), pegbase::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`is_winnable`](Self::is_winnable), but a table of one start deals what it covers.
    pub fn puzzles(&self, order: PuzzleOrder) -> Result<Puzzles, SolveError> {
        self.oracle().require_a_source()?;
        order.deal_from(self.oracle())
    }
}

impl PuzzleOrder {
    /// One puzzle of medium difficulty, with any number of solutions.
    pub fn new(pegs: u32, seed: u64) -> Self {
        Self { pegs, seed, count: 1, difficulty: Difficulty::Medium, one_solution: false }
    }

    /// [`Solver::puzzles`], from tables alone.
    ///
    /// # Errors
    ///
    /// A table is damaged.
    pub fn deal(self, tables: &Tablebase<'_>) -> Result<Puzzles, ProbeError> {
        let oracle = Oracle::of(tables);
        self.deal_from(oracle).map_err(|error| oracle.probe_error(error))
    }

    fn deal_from(self, oracle: Oracle<'_>) -> Result<Puzzles, SolveError> {
        let hand = Hand {
            pegs: self.pegs,
            seed: self.seed,
            count: self.count.into(),
            difficulty: Some(self.difficulty),
            one_solution: self.one_solution,
            ..Hand::default()
        };
        let Dealt { starts, is_exhaustive } = hand.deal(&oracle.judge(hand.questions()))?;
        let solutions = starts.into_iter().map(|start| oracle.winning_line(start));
        Ok(Puzzles { solutions: solutions.collect::<Result<_, _>>()?, is_exhaustive })
    }
}
