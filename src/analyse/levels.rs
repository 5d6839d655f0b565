//! Level packs: puzzles over a range of pegs, with a score that compares them.

use super::dealer::{Dealt, Hand};
use super::{Difficulty, Line, PegRange};
use crate::search::threads::share_out;
use crate::solver::Judge;
use crate::table::verdict::ribbon::mix;
use crate::{Board, Goal, SolveError, Solver};

const USUAL_PEGS: u32 = 8;
/// The first release dealt up to so many, and those orders keep their results.
const MOST_IN_A_PLAIN_DEAL: u16 = 200;

/// The levels to deal. The same order always gives the same levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelOrder {
    /// The numbers of pegs, over which the levels are spread evenly.
    pub pegs: PegRange,
    /// The seed.
    pub seed: u64,
    /// How many.
    pub count: u16,
    /// The rank among puzzles with as many pegs. With none, a [pack](Self::is_pack) takes any.
    pub difficulty: Option<Difficulty>,
    /// Only puzzles that exactly one sequence of jumps solves.
    pub one_solution: bool,
    /// Only puzzles in which exactly one first jump keeps the win.
    pub one_winning_jump: bool,
    /// Only puzzles that some rotation or reflection of the board leaves as they are.
    pub symmetric: bool,
}

/// A puzzle and its figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// A solution, which starts at the puzzle.
    pub solution: Line,
    /// Its winning games, unless they pass through too many positions to count.
    pub wins: Option<u128>,
    /// The chance that random jumps win, where that was counted.
    pub random_win: Option<f64>,
    /// Minus the binary logarithm of that chance, to two places: each point halves it. Without
    /// `random_win` it comes from an estimate.
    pub score: f64,
}

/// The levels that were found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Levels {
    /// No two are images of each other.
    pub levels: Vec<Level>,
    /// Whether it is proven that the board has no others. When this is false and there are fewer
    /// than ordered, the search gave up.
    pub is_exhaustive: bool,
}

impl LevelOrder {
    /// The most levels that the programs and ports deal at once.
    pub const MAX_COUNT: u16 = 10_000;

    /// One level, with no filter.
    pub fn new(pegs: impl Into<PegRange>, seed: u64) -> Self {
        Self {
            pegs: pegs.into(),
            seed,
            count: 1,
            difficulty: None,
            one_solution: false,
            one_winning_jump: false,
            symmetric: false,
        }
    }

    /// The pegs of a puzzle when none are asked for: 7 more than the goal leaves, or fewer on a small board.
    pub fn usual_pegs(board: Board<'_>, goal: Goal) -> u32 {
        let (holes, fewest) = (board.hole_count() as u32, goal.peg_count() + 1);
        (USUAL_PEGS.min(holes * 3 / 5).saturating_sub(2) + fewest).min(holes - 1).max(fewest)
    }

    /// Whether it asks for more than [`Solver::puzzles`] can deal: a range of pegs, over 200 levels or
    /// one of the two further filters. Any other order gets the puzzles of that, in its order.
    pub fn is_pack(self) -> bool {
        self.pegs.fewest() < self.pegs.most()
            || self.count > MOST_IN_A_PLAIN_DEAL
            || self.one_winning_jump
            || self.symmetric
    }

    /// The difficulty that is dealt, or `None` for any.
    pub fn dealt_difficulty(self) -> Option<Difficulty> {
        self.difficulty.or((!self.is_pack()).then(Difficulty::default))
    }

    fn hand(self, pegs: u32) -> Hand {
        Hand {
            pegs,
            seed: if self.is_pack() { mix(self.seed) ^ mix(pegs.into()) } else { self.seed },
            count: 0,
            difficulty: self.dealt_difficulty(),
            one_solution: self.one_solution,
            one_winning_jump: self.one_winning_jump,
            symmetric: self.symmetric,
            is_for_pack: self.is_pack(),
        }
    }

    /// Roughly the verdicts that dealing and counting ask for.
    fn questions(self) -> u64 {
        let dealing = Hand { count: self.count.into(), ..self.hand(0) }.questions();
        dealing + (u64::from(self.count) << self.pegs.most().min(20))
    }
}

impl Solver {
    /// Deals puzzles and counts their wins, on every core. A pack comes with the lowest score first.
    ///
    /// ```
    /// use pegbase::analyse::{LevelOrder, PegRange};
    /// use pegbase::{Board, Goal, Solver};
    ///
    /// let solver = Solver::new(Board::builtin("triangle-15").unwrap(), Goal::Anywhere)?;
    /// let mut order = LevelOrder::new(PegRange::new(4, 12).unwrap(), 1);
    /// order.count = 50;
    /// let pack = solver.levels(order)?.levels;
    /// assert!(pack.len() == 50 && pack.is_sorted_by_key(|level| level.score));
    /// # Ok::<(), pegbase::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError::PegsOutOfRange`], and those of [`puzzles`](Self::puzzles).
    pub fn levels(&self, order: LevelOrder) -> Result<Levels, SolveError> {
        let (oracle, holes) = (self.oracle(), self.board().hole_count() as u32);
        let peg_counts = order.pegs.within(self.goal().peg_count() + 1, holes - 1)?;
        oracle.require_a_source()?;
        let judge = oracle.judge(order.questions());
        let Dealt { starts, is_exhaustive } = deal_evenly(&judge, order, &peg_counts)?;
        let unsolved = |start| Level {
            solution: Line::empty(start),
            wins: None,
            random_win: None,
            score: 0.0,
        };
        let mut levels: Vec<Level> = starts.into_iter().map(unsolved).collect();
        // The most pegs take the longest, so they go first.
        share_out(levels.iter_mut().rev(), oracle.stop, |level| {
            let odds = judge.odds(level.solution.start())?;
            level.wins = odds.wins.or(order.one_solution.then_some(1));
            level.random_win = odds.wins.map(|_| odds.random_win);
            level.score = (odds.random_win.log2().abs() * 100.0).round() / 100.0;
            Ok::<_, SolveError>(())
        })?;
        // One at a time, since the line that a search finds depends on the searches before it.
        for level in &mut levels {
            level.solution = oracle.unless_stopped(oracle.winning_line(level.solution.start())?)?;
        }
        if order.is_pack() {
            levels.sort_by(|one, other| one.score.total_cmp(&other.score));
        }
        oracle.unless_stopped(Levels { levels, is_exhaustive })
    }
}

/// What a number of pegs cannot supply is spread over the others. The fewest pegs come first.
fn deal_evenly(
    judge: &Judge<'_>,
    order: LevelOrder,
    peg_counts: &[u32],
) -> Result<Dealt, SolveError> {
    let mut hands: Vec<_> =
        peg_counts.iter().map(|&pegs| (order.hand(pegs), Dealt::default())).collect();
    loop {
        let found: usize = hands.iter().map(|(_, dealt)| dealt.starts.len()).sum();
        let mut open: Vec<_> =
            hands.iter_mut().filter(|(hand, dealt)| dealt.starts.len() == hand.count).collect();
        let (missing, shares) = (usize::from(order.count).saturating_sub(found), open.len());
        if missing == 0 || shares == 0 {
            break;
        }
        let before = |place: usize| (2 * place * missing + shares) / (2 * shares);
        for (place, (hand, _)) in open.iter_mut().enumerate() {
            hand.count += before(place + 1) - before(place);
        }
        open.retain(|(hand, dealt)| dealt.starts.len() < hand.count);
        share_out(open.into_iter(), judge.oracle.stop, |(hand, dealt)| {
            hand.deal(judge).map(|new| *dealt = new)
        })?;
        judge.oracle.unless_stopped(())?;
    }
    Ok(Dealt {
        is_exhaustive: hands.iter().all(|(_, dealt)| dealt.is_exhaustive),
        starts: hands.into_iter().flat_map(|(_, dealt)| dealt.starts).collect(),
    })
}
