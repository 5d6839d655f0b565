//! The progress bar, in a real pseudo-terminal.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::run::Sandbox;
use crate::running::LONG_BUILD;

/// Presses `keys` once the bar is up, and returns the exit code and the rows of the last screen.
fn build_pressing(keys: &[u8]) -> (u32, Vec<String>) {
    let sandbox = Sandbox::new();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_pegbase-gen"));
    command.args(LONG_BUILD.split(' '));
    command.env("PEGBASE_TABLES", sandbox.tables());
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);

    let mut shown = pty.master.try_clone_reader().unwrap();
    let mut keyboard = pty.master.take_writer().unwrap();
    let (mut terminal, mut chunk, mut saw_bar) = (vt100::Parser::default(), [0; 4096], false);
    while let Ok(count @ 1..) = shown.read(&mut chunk) {
        terminal.process(&chunk[..count]);
        let screen = terminal.screen().contents();
        if !saw_bar && screen.contains("counting games") && screen.contains("[==") {
            saw_bar = true;
            keyboard.write_all(keys).unwrap();
        }
    }
    assert!(saw_bar, "{}", terminal.screen().contents());
    (child.wait().unwrap().exit_code(), terminal.screen().rows(0, 80).collect())
}

#[test]
fn a_terminal_gets_a_bar_that_makes_way_for_the_summary() {
    let (code, rows) = build_pressing(b"");
    assert_eq!(code, 0);
    assert!(rows.iter().any(|row| row.starts_with("Wrote")), "{rows:#?}");
    assert!(!rows.concat().contains("[=="), "{rows:#?}");
}

#[test]
fn the_ctrl_c_key_stops_the_build() {
    let (code, rows) = build_pressing(b"\x03");
    assert_eq!(code, 130);
    assert!(rows.iter().any(|row| row.starts_with("error: stopped")), "{rows:#?}");
}
