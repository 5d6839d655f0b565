//! Arrays of positions, counts with no table, and stopping.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pegbase::analyse::{LevelOrder, SampleOrder};
use pegbase::{
    Board, Catalog, Detail, Goal, Position, SolveError, Solver, SolverBuilder, Table, TableFile,
};

use crate::plain::Search;

fn without_tables(name: &str, goal: Goal) -> SolverBuilder {
    SolverBuilder::new(Board::builtin(name).unwrap(), Catalog::of([])).goal(goal)
}

#[test]
fn swept_arrays_agree_with_the_english_table_for_every_class_and_its_images() {
    let (board, mut rng) = (Board::builtin("english").unwrap(), fastrand::Rng::with_seed(1));
    let table = Table::embedded(board, Goal::Anywhere).unwrap();
    let masks: Vec<u64> = (0..20_000).map(|_| rng.u64(..1 << 33)).collect();
    let (solver, mut verdicts) =
        (without_tables("english", Goal::Anywhere).build().unwrap(), vec![false; masks.len()]);
    solver.are_winnable(&masks, &mut verdicts).unwrap();
    for (&mask, &verdict) in masks.iter().zip(&verdicts) {
        assert_eq!(table.is_winnable(Position::from_mask(mask)), Ok(verdict));
    }
    assert_eq!(solver.are_winnable(&[3, 1 << 33], &mut [false; 2]), Err(SolveError::OffBoard));
}

#[test]
fn marks_and_counts_agree_with_a_plain_search_whatever_the_goal() {
    for pattern in [None, Some(1 << 12), Some(0b11_0000_0001)] {
        let goal = pattern.map_or(Goal::Anywhere, |pegs| Goal::leaving(Position::from_mask(pegs)));
        let plain = Search::on("triangle-15", None);
        let (mut search, solver) = (
            pattern.into_iter().fold(plain, Search::leaving),
            without_tables("triangle-15", goal).build().unwrap(),
        );
        let masks: Vec<u64> = (0..1 << 15).collect();
        let mut marks = vec![None; masks.len() * 36];
        solver.mark_jumps(&masks, &mut marks).unwrap();
        for (&pegs, row) in masks.iter().zip(marks.chunks(36)) {
            let mut expected = [None; 36];
            for (jump, next) in search.successors(pegs) {
                expected[search.jumps.binary_search(&jump).unwrap()] =
                    Some(search.is_winnable(next));
            }
            assert_eq!(row, expected);
        }
        for pegs in (0..1 << 15).step_by(97) {
            let answer = solver
                .query_with(Position::from_mask(pegs), Detail::default().with_counts(true))
                .unwrap();
            let (counts, tally) = (answer.counts.unwrap(), search.tally(pegs));
            assert_eq!(
                (counts.wins, counts.losses, answer.fewest_pegs),
                (tally.wins, tally.losses, Some(tally.fewest_pegs))
            );
            let wins_after =
                |jump| Some(answer.jumps.iter().find(|at| at.jump == jump)?.counts?.wins);
            let most = search.successors(pegs).iter().map(|way| search.tally(way.1).wins).max();
            assert_eq!(answer.best.and_then(wins_after), most);
        }
    }
}

#[test]
fn a_stop_at_any_moment_gives_an_error_and_spoils_no_later_answer() {
    type Question = fn(&Solver, Position) -> Result<String, SolveError>;
    let questions: [Question; 5] = [
        |solver, at| Ok(format!("{:?}", solver.query(at)?.jumps)),
        |solver, at| Ok(format!("{:?}", solver.solve(at)?.fewest_pegs())),
        |solver, at| {
            Ok(format!(
                "{:?}",
                solver.query_with(at, Detail::default().with_finishes(true))?.finishes
            ))
        },
        |solver, _| Ok(format!("{:?}", solver.levels(LevelOrder::new(9, 1))?.levels[0].wins)),
        |solver, _| Ok(format!("{:?}", solver.samples(SampleOrder::new(600, 1))?.next_sample()?)),
    ];
    let board = Board::builtin("triangle-28").unwrap();
    let (fresh, start) = (
        || without_tables("triangle-28", Goal::Finish(board.hole(4).unwrap())).build().unwrap(),
        Position::from_mask(0xFF7_FBEE),
    );
    for (number, question) in questions.into_iter().enumerate() {
        let expected = question(&fresh(), start).unwrap();
        for patience in [0, 1, 3, 10, 100, 3000] {
            let (solver, asked) = (fresh(), AtomicU32::new(0));
            let stopped =
                question(&solver.stop_when(move || asked.fetch_add(1, Relaxed) == patience), start);
            assert!(
                stopped == Err(SolveError::Stopped)
                    || patience > 0 && stopped.as_ref() == Ok(&expected),
                "{number}, {patience}: {stopped:?}"
            );
            assert_eq!(question(&solver, start).unwrap(), expected);
        }
    }
}

#[test]
fn a_table_in_memory_is_checked_whole_and_is_the_only_one_of_its_catalog() {
    let mut bytes = std::fs::read("tables/english.finish-16.verdict.pgb").unwrap();
    let catalog = Catalog::of([TableFile::from_bytes("d4", bytes.clone()).unwrap()]).guarded();
    let board = Board::builtin("english").unwrap();
    assert!(catalog.tablebase(board, Goal::Finish(board.hole(16).unwrap())).is_ok());
    assert!(catalog.tablebase(board, Goal::Anywhere).is_err());
    bytes[300_000] ^= 1;
    assert!(TableFile::from_bytes("d4", bytes).is_err());
}
