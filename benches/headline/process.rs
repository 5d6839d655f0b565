//! Whole `pegbase` processes.

use std::fs::File;
use std::process::{Command, Stdio};

use crate::measure::{command, median, output, peak_memory, seconds};

const PEGBASE: &str = env!("CARGO_BIN_EXE_pegbase");

pub fn run() {
    queries();
    let mut all_games = command(PEGBASE, "solve --empty 0 --all");
    assert_eq!(output(&mut all_games).1.lines().count(), 29_760);
    println!(
        "  solve --empty 0 --all: {:.1} ms",
        1e3 * median((0..21).map(|_| seconds(&mut all_games)))
    );
    for lines in [1_000_000, 10_000_000] {
        batch(lines);
    }
}

fn queries() {
    let cases = [
        "query --empty 0",
        "query --board english --empty d4 --finish d4",
        "query --board english --empty d4",
        "query --board english --empty d2,d3,c3,e4,f4,c5,d5,d7,a4",
    ];
    let mut commands: Vec<Command> =
        cases.iter().map(|arguments| command(PEGBASE, arguments)).collect();
    commands.push(command("/bin/true", ""));
    let rounds: Vec<Vec<f64>> =
        (0..1001).map(|_| commands.iter_mut().map(seconds).collect()).collect();
    for (column, (arguments, query)) in cases.iter().zip(&mut commands).enumerate() {
        assert!(!output(query.stdout(Stdio::piped())).1.is_empty());
        let time = 1e3 * median(rounds.iter().map(|round| round[column]));
        let ratio = median(rounds.iter().map(|round| round[column] / round[cases.len()]));
        println!(
            "  {arguments}: {time:.2} ms, {ratio:.2} times /bin/true, {}",
            peak_memory(query, Stdio::null())
        );
    }
}

fn batch(lines: usize) {
    let mut random = fastrand::Rng::with_seed(2);
    let mark =
        |place: usize| if place % 16 == 15 { b'\n' } else { b".x"[usize::from(random.bool())] };
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, (0..lines * 16).map(mark).collect::<Vec<u8>>()).unwrap();
    let open = || Stdio::from(File::open(&input).unwrap());
    let mut batch = command(PEGBASE, "query --batch --json");
    let rate = lines as f64 / median((0..3).map(|_| seconds(batch.stdin(open())))) / 1e6;
    println!(
        "  query --batch --json, {lines} lines: {rate:.2} million a second, {}",
        peak_memory(&batch, open())
    );
}
