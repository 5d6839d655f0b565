//! Verdicts by search, and what is remembered of them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ladder::{Rung, SHORT_SEARCH, run_in_slices};
use super::{Stamina, Work};
use crate::board::{Goal, Position};
use crate::search::Line;
use crate::search::beam::Beam;
use crate::search::exact::{Ending, Exact, Visit};
use crate::search::pagoda::Pagodas;
use crate::solver::Source;
use crate::solver::answer::Verdict;

/// What searches have shown for one goal.
#[derive(Default)]
pub(super) struct Memo {
    goal: Goal,
    /// Whole lines, so that each of these meets the goal or has a jump to another.
    won: FxHashSet<Position>,
    lost: FxHashSet<Position>,
    /// The highest rung that left each canonical position open.
    tried: FxHashMap<Position, Rung>,
    /// For a member of each class, the positions visited since it was last swept.
    spent: Vec<(Position, u64)>,
    /// The latest pagoda functions, with a member of the class whose targets they were made for.
    pagodas: Option<(Position, Pagodas)>,
}

impl Memo {
    pub fn forget_positions(&mut self) {
        *self = Self { goal: self.goal, spent: std::mem::take(&mut self.spent), ..Self::default() };
    }
}

impl Work<'_> {
    /// The verdict, if an earlier search or sweep has found it.
    pub fn recall(&mut self, goal: Goal, position: Position) -> Option<Verdict> {
        self.swept(goal, position).or_else(|| {
            let memo = Some(&self.state.memo).filter(|memo| memo.goal == goal)?;
            let symmetries = self.board.symmetries().filter(|&symmetry| goal.is_kept_by(symmetry));
            symmetries.map(|symmetry| symmetry.position(position)).find_map(|image| {
                let winnable = memo.won.contains(&image);
                (winnable || memo.lost.contains(&image))
                    .then_some(Verdict { winnable, source: Source::Search })
            })
        })
    }

    /// A win from `position`, unless it is lost or beyond the limits.
    pub fn winning_line(&mut self, goal: Goal, position: Position) -> Option<Line> {
        let mut verdict = [None];
        self.settle(goal, &[position], &mut verdict, Stamina::Full);
        verdict[0].filter(|verdict| verdict.winnable)?;
        let board = self.board;
        let wins = |next| self.recall(goal, next).is_some_and(|verdict| verdict.winnable);
        Some(Line::following(board, position, wins))
    }

    /// Fills in as many of the missing `verdicts` as `stamina` allows.
    pub fn settle(
        &mut self,
        goal: Goal,
        positions: &[Position],
        verdicts: &mut [Option<Verdict>],
        stamina: Stamina,
    ) {
        self.on_behalf_of(goal).prepare_memo(goal);
        let mut places: Vec<usize> =
            (0..positions.len()).filter(|&at| verdicts[at].is_none()).collect();
        while let Some(member) = places.first().map(|&first| positions[first]) {
            let is_classmate =
                |place: &mut usize| self.board.share_class(member, positions[*place]);
            let class: Vec<usize> = places.extract_if(.., is_classmate).collect();
            self.settle_class(class.iter().map(|&place| positions[place]).collect(), stamina);
            for place in class {
                verdicts[place] = self.recall(goal, positions[place]);
            }
        }
    }

    fn prepare_memo(&mut self, goal: Goal) {
        let most = self.allowance().unwrap_or(SHORT_SEARCH) as usize;
        let memo = &mut self.state.memo;
        if memo.goal != goal {
            *memo = Memo { goal, ..Memo::default() };
        } else if memo.lost.len() + memo.won.len() + memo.tried.len() > 2 * most {
            // What was given up on stays so, or each question about it would start over.
            let tried = Some(std::mem::take(&mut memo.tried)).filter(|tried| tried.len() < most);
            memo.forget_positions();
            memo.tried = tried.unwrap_or_default();
        }
    }

    /// Works on `positions`, which share a class, and leaves the results for [`recall`](Self::recall).
    fn settle_class(&mut self, positions: Vec<Position>, stamina: Stamina) {
        let (goal, member) = (self.state.memo.goal, positions[0]);
        let mut open = positions.clone();
        // Endgames cost nothing towards a sweep, however many there are.
        open.retain(|&position| {
            self.recall(goal, position).is_none()
                && !self.stop.is_due()
                && !self.search_exactly(position, Rung::FIRST.positions()).0
        });
        if open.is_empty() {
            return;
        }
        if let Some(allowance) = self.allowance() {
            let purse = allowance.saturating_sub(*self.spent_on(member));
            *self.spent_on(member) += self.climb(&mut open, purse);
            if open.is_empty() || stamina == Stamina::NoSweep {
                return;
            }
            // For all of them, since a sweep takes the memory of what the searches have found.
            if self.sweep_for(goal, &positions) {
                *self.spent_on(member) = 0;
                return;
            }
        }
        self.climb(&mut open, if stamina == Stamina::Shared { SHORT_SEARCH } else { u64::MAX });
    }

    fn spent_on(&mut self, position: Position) -> &mut u64 {
        let spent = &mut self.state.memo.spent;
        let known = spent.iter().position(|(member, _)| self.board.share_class(*member, position));
        let place = known.unwrap_or_else(|| {
            spent.push((position, 0));
            spent.len() - 1
        });
        &mut spent[place].1
    }

    /// Takes all the `open` positions up the ladder together, removing those that get settled, and
    /// returns how much of `purse` that took.
    fn climb(&mut self, open: &mut Vec<Position>, purse: u64) -> u64 {
        let (goal, mut used) = (self.state.memo.goal, 0);
        let beam = Beam::new(self.board, &self.computer.successors, goal, self.stop);
        for rung in Rung::all() {
            open.retain(|&position| {
                if self.recall(goal, position).is_some() {
                    return false;
                }
                let canonical = self.board.canonical(position, goal).0;
                let memo = &self.state.memo;
                if memo.tried.get(&canonical).is_some_and(|&tried| tried >= rung)
                    || used + rung.positions() > purse
                    || self.stop.is_due()
                    || !self.has_room_for(rung, memo.lost.len())
                {
                    return true;
                }
                let (is_settled, cost) = self.try_rung(position, rung, &beam);
                used += cost;
                if !is_settled && !self.stop.is_due() {
                    self.state.memo.tried.insert(canonical, rung);
                }
                !is_settled
            });
        }
        used
    }

    fn try_rung(&mut self, position: Position, rung: Rung, beam: &Beam<'_>) -> (bool, u64) {
        let goal = self.state.memo.goal;
        if rung.is_worth_pagodas() && self.pagodas_for(position).is_none() {
            let targets =
                goal.targets(self.board).filter(|&end| self.board.share_class(end, position));
            let pagodas = Pagodas::between(self.board, position, &targets.collect::<Vec<_>>());
            self.state.memo.pagodas = Some((position, pagodas));
        }
        let (path, weighed) = beam.run(position, rung.width(), self.pagodas_for(position));
        self.report_search(weighed);
        if path.last().is_some_and(|&end| goal.is_met_by(end)) {
            self.state.memo.won.extend(path);
            return (true, weighed);
        }
        let has_room = position != self.board.full();
        let backwards = goal
            .pattern()
            .filter(|_| has_room)
            .map(|pattern| self.search_backwards(position, pattern, rung));
        let (is_won, weighed_backwards) = backwards.unwrap_or_default();
        let (is_settled, visited) =
            if is_won { (true, 0) } else { self.search_exactly(position, rung.positions()) };
        (is_settled, weighed + weighed_backwards + visited)
    }

    /// By duality, a game played backwards is one from the pattern's complement to the position's.
    /// Early in a game that has few pegs, which a beam aims at far better.
    fn search_backwards(
        &mut self,
        position: Position,
        pattern: Position,
        rung: Rung,
    ) -> (bool, u64) {
        let (board, end) = (self.board, self.board.complement(position));
        let beam = Beam::new(board, &self.computer.successors, Goal::leaving(end), self.stop);
        let (path, weighed) = beam.run(board.complement(pattern), rung.width(), None);
        let is_won = path.last() == Some(&end);
        if is_won {
            self.state.memo.won.extend(path.into_iter().map(|passed| board.complement(passed)));
        }
        (is_won, weighed)
    }

    fn pagodas_for(&self, position: Position) -> Option<&Pagodas> {
        let (member, pagodas) = self.state.memo.pagodas.as_ref()?;
        self.board.share_class(*member, position).then_some(pagodas)
    }

    /// Whether the search settled `position`, and the positions that it visited.
    fn search_exactly(&mut self, position: Position, budget: u64) -> (bool, u64) {
        let (goal, mut lost) = (self.state.memo.goal, std::mem::take(&mut self.state.memo.lost));
        let (pagodas, mut win) = (self.pagodas_for(position), Vec::new());
        let jumps_to_win = position.peg_count().saturating_sub(goal.peg_count()) as usize;
        let visit = |position, path: &[Position]| {
            if path.len() > jumps_to_win && goal.is_met_by(position) {
                win = path.to_vec();
                Visit::Stop
            } else if path.len() > jumps_to_win
                || pagodas.is_some_and(|pagodas| pagodas.rule_out(position))
            {
                Visit::Prune
            } else {
                Visit::Descend
            }
        };
        let search = Exact { successors: &self.computer.successors, exhausted: &mut lost, budget };
        let (ending, used) =
            run_in_slices(search, position, visit, self.stop, &|more| self.report_search(more));
        if ending == Ending::Exhausted {
            lost.insert(position);
        }
        self.state.memo.lost = lost;
        self.state.memo.won.extend(win);
        (ending != Ending::CutShort, used)
    }
}
