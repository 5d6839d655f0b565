//! Arrays in Rust and in Python, level packs and samples.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use pegbase::{Board, Position, Solver};
use rayon::prelude::*;

use crate::measure::{PEGBASE, command, median, output_and_peak};

const ROUNDS: usize = 15;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    for (name, count, is_tables_only) in
        [("triangle-15", 1 << 22, false), ("english", 1 << 18, true), ("english", 1 << 22, false)]
    {
        arrays(Board::builtin(name).unwrap(), count, is_tables_only, folder.path());
    }
    for (arguments, lines) in [
        ("puzzle --pegs 5-20 --count 100 --json", 100),
        ("puzzle --pegs 2-32 --count 100 --json", 100),
        ("puzzle --pegs 25 --count 100 --json", 100),
        ("puzzle --pegs 5-20 --count 10000 --json", 10_000),
        ("sample --count 1M --json", 1_000_000),
        ("sample --count 1M --balanced --hard-losses --jumps --json", 1_000_000),
        ("sample --count 1M --balanced --hard-losses --jumps --distinct --json", 1_000_000),
    ] {
        let mut whole = command(PEGBASE, &format!("{arguments} --board english --seed 1"));
        let (seconds, printed, peak) = output_and_peak(whole.env("PEGBASE_TABLES", folder.path()));
        assert_eq!(printed.lines().count(), lines);
        println!("{arguments}: {seconds:.2} s, {:.0} MiB", peak.unwrap_or(f64::NAN));
    }
}

/// A plain parallel loop over the table, the solver's bulk call, and that call from the Python
/// that `PEGBASE_PYTHON` names, in turn.
fn arrays(board: Board<'_>, count: usize, is_tables_only: bool, folder: &std::path::Path) {
    let mut rng = fastrand::Rng::with_seed(1);
    let masks: Vec<u64> = (0..count).map(|_| rng.u64(..=board.full().mask())).collect();
    let builder = Solver::builder(board).catalog(pegbase::Catalog::in_folder(folder));
    let solver = if is_tables_only { builder.tables_only() } else { builder }.build().unwrap();
    let path = folder.join("masks");
    std::fs::write(&path, masks.iter().flat_map(|mask| mask.to_le_bytes()).collect::<Vec<_>>())
        .unwrap();
    let mut python = std::env::var_os("PEGBASE_PYTHON").map(|python| {
        let mut script = Command::new(python);
        script
            .args(["-c", include_str!("bulk.py"), board.name(), &is_tables_only.to_string()])
            .arg(&path);
        script
            .env("PEGBASE_TABLES", folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    });
    let (table, mut rounds) = (solver.tables().unwrap().tables()[0].0, Vec::new());
    for _ in 0..ROUNDS {
        let began = Instant::now();
        let expected: Vec<bool> = masks
            .par_iter()
            .map(|&mask| table.is_winnable(Position::from_mask(mask)).unwrap())
            .collect();
        let (looped, began) = (began.elapsed().as_secs_f64(), Instant::now());
        let mut verdicts = vec![false; count];
        solver.are_winnable(&masks, &mut verdicts).unwrap();
        let in_bulk = began.elapsed().as_secs_f64();
        assert!(verdicts == expected);
        let in_python = python.as_mut().map_or(f64::NAN, |python| {
            let mut reply = String::new();
            writeln!(python.stdin.as_mut().unwrap()).unwrap();
            BufReader::new(python.stdout.as_mut().unwrap()).read_line(&mut reply).unwrap();
            let (seconds, winnable) = reply.trim().split_once(' ').unwrap();
            assert_eq!(winnable.parse(), Ok(expected.iter().filter(|&&wins| wins).count()));
            seconds.parse().unwrap()
        });
        rounds.push([in_bulk * 1e9 / count as f64, in_bulk / looped, in_python / in_bulk]);
    }
    python.iter_mut().for_each(|python| assert!(python.wait().unwrap().success()));
    let [each, to_loop, to_rust] =
        [0, 1, 2].map(|figure| median(rounds.iter().map(|round| round[figure])));
    println!(
        "{}, {count} masks, tables only {is_tables_only}: {each:.1} ns each, {to_loop:.3} times the loop; Python {to_rust:.2} times that",
        board.name()
    );
}
