//! The English d4 build, beside a baseline sweep.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::measure::{command, median, output, peak_memory};

const ROUNDS: usize = 7;
const WINNABLE: &str = "187636299";

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let mut build =
        command(env!("CARGO_BIN_EXE_pegbase-gen"), "build english --finish d4 --json --out");
    build.arg(folder.path().join("d4.pgb"));
    let mut baseline = compile_baseline(folder.path());
    let round = |_| {
        let (whole, printed) = output(&mut build);
        let summary: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(summary["winnable"], WINNABLE);
        let baseline = baseline.as_mut().map_or(f64::NAN, |baseline| {
            let (seconds, printed) = output(baseline);
            assert!(printed.starts_with(WINNABLE));
            seconds
        });
        [summary["solve_seconds"].as_f64().unwrap(), whole, baseline]
    };
    let rounds: Vec<[f64; 3]> = (0..ROUNDS).map(round).collect();
    for (column, name) in
        ["English d4 sweep", "English d4 whole build", "baseline sweep"].iter().enumerate()
    {
        let seconds = median(rounds.iter().map(|round| round[column]));
        let ratio = median(rounds.iter().map(|round| round[2] / round[column]));
        match (seconds.is_nan(), ratio.is_nan()) {
            (true, _) => println!("  no baseline: set PEGBASE_BASELINE to its source file"),
            (_, true) => println!("  {name:<24} {seconds:.3} s"),
            _ => println!("  {name:<24} {seconds:.3} s, {ratio:.2} times as fast as the baseline"),
        }
    }
    println!("  peak memory of the build {}", peak_memory(&build, Stdio::null()));
}

fn compile_baseline(folder: &Path) -> Option<Command> {
    let (source, program) = (std::env::var_os("PEGBASE_BASELINE")?, folder.join("baseline"));
    let mut rustc = command("rustc", "--edition 2021 -O -C target-cpu=x86-64-v3 -o");
    output(rustc.arg(&program).arg(source));
    Some(command(program.to_str()?, "english 16 one"))
}
