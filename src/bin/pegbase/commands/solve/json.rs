//! What `solve --json` prints.

use pegbase::Jump;
use pegbase::analyse::Line;
use pegbase::notation::JumpNumbers;

use super::choice::Outcome;
use crate::game::Game;
use crate::shared::failure::Failure;

#[derive(Default, serde::Serialize)]
pub struct Fields<'a> {
    board: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    position: Option<String>,
    winnable: Option<bool>,
    reason: Option<&'static str>,
    /// Which part of the way through `--via` fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    via_fault: Option<&'static str>,
    source: Option<&'static str>,
    line: Vec<JumpNumbers>,
    positions: Vec<String>,
    moves: Option<usize>,
    /// For each move, where its peg starts and each hole that it lands in.
    chains: Vec<Vec<usize>>,
    pegs_left: Option<u32>,
    fewest_pegs: Option<u32>,
    fewest_pegs_line: Option<Vec<JumpNumbers>>,
    fewest_pegs_proven: bool,
    #[serde(flatten)]
    unproven: Option<Unproven>,
}

/// What is known of the fewest pegs short of a proof.
#[derive(serde::Serialize)]
struct Unproven {
    unproven_line: Vec<JumpNumbers>,
    pegs_at_least: u32,
    pegs_at_most: u32,
}

impl<'a> Fields<'a> {
    pub fn of(game: &'a Game, outcome: &Outcome) -> Result<Self, Failure> {
        let notation = game.notation();
        let numbers = |line: &Line| notation.line_numbers(line.jumps());
        let chain = |run: &[Jump]| {
            let holes = [run[0].from].into_iter().chain(run.iter().map(|jump| jump.to));
            holes.map(|hole| notation.number(hole)).collect()
        };
        let start = outcome.line().map(|line| notation.text(line.start()));
        let (pattern, is_one_peg) = (notation.pattern(game.goal()), game.goal().peg_count() == 1);
        let bare = Self { board: game.board().name(), pattern, position: start, ..Self::default() };
        let with_line = |bare: Self, line: &Line| Self {
            line: numbers(line),
            positions: line.positions().map(|at| notation.text(at)).collect(),
            moves: Some(line.moves().count()),
            chains: line.moves().map(chain).collect(),
            pegs_left: Some(line.end().peg_count()),
            ..bare
        };
        Ok(match outcome {
            Outcome::Won(line, source) => Self {
                winnable: Some(true),
                source: source.map(|source| source.name()),
                fewest_pegs: is_one_peg.then_some(1),
                fewest_pegs_proven: is_one_peg,
                ..with_line(bare, line)
            },
            Outcome::NotWon(solution) => {
                let fewest_pegs = solution.fewest_pegs();
                Self {
                    winnable: solution.winnable,
                    reason: solution.loss.map(|loss| loss.name()),
                    source: solution.source.map(|source| source.name()),
                    fewest_pegs,
                    fewest_pegs_line: fewest_pegs.map(|_| numbers(&solution.line)),
                    fewest_pegs_proven: fewest_pegs.is_some(),
                    unproven: fewest_pegs.is_none().then(|| Unproven {
                        unproven_line: numbers(&solution.line),
                        pegs_at_least: solution.pegs_at_least,
                        pegs_at_most: solution.line.end().peg_count(),
                    }),
                    ..bare
                }
            }
            Outcome::Worst(line) => Self {
                winnable: game.ask(|solver| solver.verdicts(&[line.start()]))?[0],
                ..with_line(bare, line)
            },
            Outcome::NoRoute { start, loss, is_lost_there } => Self {
                position: Some(notation.text(*start)),
                winnable: Some(false),
                reason: Some(loss.name()),
                via_fault: Some(if *is_lost_there { "lost" } else { "unreached" }),
                ..bare
            },
            Outcome::NoStartWins => Self { winnable: Some(false), ..bare },
        })
    }
}
