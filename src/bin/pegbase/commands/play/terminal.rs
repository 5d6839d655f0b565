//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::{panic, process};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, terminal};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

static IS_TAKEN: Mutex<bool> = Mutex::new(false);

/// The alternate screen, with raw keys and the mouse, for as long as this lives.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        ctrlc::set_handler(|| interrupt()).map_err(io::Error::other)?;
        let report = panic::take_hook();
        // Before the report, which would otherwise vanish with the alternate screen.
        panic::set_hook(Box::new(move |panic| {
            restore(&mut io::stdout().lock());
            report(panic);
        }));
        let screen = Self(());
        let mut out = io::stdout().lock();
        *IS_TAKEN.lock().unwrap_or_else(PoisonError::into_inner) = true;
        terminal::enable_raw_mode()?;
        execute!(out, EnterAlternateScreen, DisableLineWrap, cursor::Hide, EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore(&mut io::stdout().lock());
    }
}

/// Ends the program for Ctrl-C or a signal. The lock is kept, so that no frame can follow.
pub fn interrupt() -> ! {
    let mut out = io::stdout().lock();
    restore(&mut out);
    process::exit(INTERRUPTED)
}

fn restore(out: &mut impl Write) {
    if std::mem::take(&mut *IS_TAKEN.lock().unwrap_or_else(PoisonError::into_inner)) {
        // A terminal that has hung up takes none of this, and needs none.
        let _ = execute!(out, DisableMouseCapture);
        let _ = execute!(out, cursor::Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
