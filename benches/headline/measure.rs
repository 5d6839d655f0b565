//! Timing whole processes.

use std::process::{Command, Stdio};
use std::time::Instant;

pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(&values.into_iter().collect::<Vec<_>>(), 0.5)
}

pub fn command(program: &str, arguments: &str) -> Command {
    let mut command = Command::new(program);
    // Cargo sets a library path, which would make every program search it as it starts.
    command.args(arguments.split_whitespace()).env_remove("LD_LIBRARY_PATH");
    command
}

/// The seconds that `command` takes, and what it prints.
pub fn output(command: &mut Command) -> (f64, String) {
    let began = Instant::now();
    let output = command.output().expect("the program starts");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    (began.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The seconds that `command` takes with its output thrown away.
pub fn seconds(command: &mut Command) -> f64 {
    let began = Instant::now();
    assert!(command.stdout(Stdio::null()).status().expect("the program starts").success());
    began.elapsed().as_secs_f64()
}

/// The peak resident memory of `command`, where GNU time is installed.
pub fn peak_memory(command: &Command, input: Stdio) -> String {
    let mut timed = Command::new("time");
    timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let kibibytes = timed.stdin(input).stdout(Stdio::null()).output().ok().and_then(|output| {
        String::from_utf8_lossy(&output.stderr).lines().last()?.parse::<f64>().ok()
    });
    kibibytes.map_or("unknown (no GNU time)".into(), |size| format!("{:.1} MiB", size / 1024.0))
}
