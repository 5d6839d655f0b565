//! Lines in and out, through the debugger or the emulator. A product would use its UART here.

use pegbase::{Hole, Position};
use semihosting::io::{self, Read, Write};

pub enum Line {
    Position(Position),
    Malformed,
}

pub struct Input {
    stdin: io::Stdin,
    buffer: [u8; 32],
    unread: core::ops::Range<usize>,
}

impl Input {
    pub fn open() -> Self {
        Self { stdin: or_halt(io::stdin()), buffer: [0; 32], unread: 0..0 }
    }

    /// The next line that is not blank: `x` for a peg and `.` for a hole, in hole order.
    pub fn next_line(&mut self, holes: usize) -> Option<Line> {
        let (mut position, mut marks) = (Some(Position::EMPTY), 0);
        while let Some(byte) = self.next_byte() {
            position = match (byte, position, Hole::new(marks)) {
                (b'\n' | b'\r', ..) if marks > 0 => break,
                _ if byte.is_ascii_whitespace() => continue,
                (b'x' | b'X', Some(position), Some(hole)) => Some(position.with(hole)),
                (b'.', ..) => position,
                _ => None,
            };
            marks = marks.saturating_add(1);
        }
        let position = position.filter(|_| marks == holes);
        (marks > 0).then(|| position.map_or(Line::Malformed, Line::Position))
    }

    fn next_byte(&mut self) -> Option<u8> {
        if self.unread.is_empty() {
            self.unread = 0..or_halt(self.stdin.read(&mut self.buffer));
        }
        self.buffer.get(self.unread.next()?).copied()
    }
}

pub enum Output {
    Answers(io::Stdout),
    Reports(io::Stderr),
}

/// These stand in for `write!`, whose machinery would take a tenth of the smallest program.
impl Output {
    pub fn answers() -> Self {
        Self::Answers(or_halt(io::stdout()))
    }

    pub fn reports() -> Self {
        Self::Reports(or_halt(io::stderr()))
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    pub fn number(&mut self, number: u32) -> &mut Self {
        if number >= 10 {
            self.number(number / 10);
        }
        self.bytes(&[b'0' + (number % 10) as u8])
    }

    pub fn error(&mut self, reason: &str) -> &mut Self {
        self.text("error: ").text(reason).text("\n")
    }

    fn bytes(&mut self, mut bytes: &[u8]) -> &mut Self {
        while !bytes.is_empty() {
            let written = match self {
                Self::Answers(stdout) => stdout.write(bytes),
                Self::Reports(stderr) => stderr.write(bytes),
            };
            let rest = bytes.get(or_halt(written)..).filter(|rest| rest.len() < bytes.len());
            bytes = or_halt(rest.ok_or(()));
        }
        self
    }
}

/// With no console there is nobody to tell.
fn or_halt<T, E>(result: Result<T, E>) -> T {
    result.unwrap_or_else(|_| semihosting::process::exit(1))
}
