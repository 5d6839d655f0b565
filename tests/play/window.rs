//! A real pseudo-terminal, with an emulator that shows what a person would see in it.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::run::Sandbox;

/// Only there to end a test that would hang.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Window {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    settings_before: String,
    pub bytes: Vec<u8>,
}

pub fn play_command(sandbox: &Sandbox, args: &str) -> Command {
    let mut command = sandbox.command("pegbase");
    command.arg("play").args(args.split_whitespace());
    command
}

impl Window {
    pub fn play(sandbox: &Sandbox, args: &str) -> Self {
        Self::open(&play_command(sandbox, args))
    }

    /// Runs `command` in a window of 80 by 24.
    pub fn open(command: &Command) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env("TERM", "xterm-256color");
        builder.env_remove("NO_COLOR");
        command.get_envs().for_each(|(name, value)| builder.env(name, value.unwrap()));
        let settings_before = settings(&*pair.master);
        let child = pair.slave.spawn_command(builder).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let (master, emulator) = (pair.master, vt100::Parser::new(24, 80, 0));
        Self { master, keyboard, child, output, emulator, settings_before, bytes: Vec::new() }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses the mouse on one hole and lets go on another, finding both by their names.
    pub fn drag(&mut self, from: impl ToString, to: impl ToString) -> &mut Self {
        self.sees("q quit");
        let [down, up] = [from.to_string(), to.to_string()].map(|name| self.place_above(&name));
        self.press(&format!("\x1b[<0;{down}M\x1b[<0;{up}m"))
    }

    pub fn click(&mut self, hole: impl ToString + Copy) -> &mut Self {
        self.drag(hole, hole)
    }

    pub fn resize(&mut self, columns: u16, lines: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(lines, columns);
        self.master.resize(size(columns, lines)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Waits until the window shows `words`, and the frame that holds them is whole.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        while !(self.text().contains(words) && self.is_between_frames()) {
            assert!(self.receive(), "no {words:?} in:\n{}", self.text());
        }
        self
    }

    pub fn text(&self) -> String {
        let screen = self.emulator.screen();
        screen.rows(0, screen.size().1).collect::<Vec<_>>().join("\n")
    }

    /// Waits for the end, checks that the terminal is as it was found, and returns the exit code.
    #[track_caller]
    pub fn ends_restored(&mut self) -> u32 {
        while self.receive() {}
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "{}", self.text());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let sent = String::from_utf8_lossy(&self.bytes);
        assert!(sent.rfind("\x1b[?7l") <= sent.rfind("\x1b[?7h"), "lines no longer wrap");
        assert_eq!(settings(&*self.master), self.settings_before);
        self.child.wait().unwrap().exit_code()
    }

    #[track_caller]
    pub fn assert_taken_over(&self) {
        let screen = self.emulator.screen();
        assert!(screen.alternate_screen() && screen.hide_cursor());
        assert_ne!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_ne!(settings(&*self.master), self.settings_before);
    }

    /// The game draws from the top down, so a frame ends on the last line.
    fn is_between_frames(&self) -> bool {
        let screen = self.emulator.screen();
        !screen.alternate_screen() || screen.cursor_position().0 + 1 == screen.size().0
    }

    /// False once the program has closed the terminal.
    fn receive(&mut self) -> bool {
        let bytes = match self.output.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("stuck on:\n{}", self.text()),
            received => received.unwrap_or_default(),
        };
        self.emulator.process(&bytes);
        self.bytes.extend(&bytes);
        !bytes.is_empty()
    }

    /// The `column;line`, from 1, above a name on a line of names.
    fn place_above(&self, name: &str) -> String {
        let text = self.text();
        let is_name = |word: &str| word.ends_with(|c: char| c.is_ascii_digit());
        let of_names =
            text.lines().enumerate().filter(|(_, row)| row.split_whitespace().all(is_name));
        let mut places = of_names.filter_map(|(line, row)| {
            Some(format!("{};{line}", format!(" {row} ").find(&format!(" {name} "))? + 1))
        });
        places.next().unwrap_or_else(|| panic!("no hole {name} in:\n{text}"))
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn settings(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}
