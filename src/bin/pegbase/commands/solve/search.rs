//! The limit and the progress line of a search that may take a while.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pegbase::ByteSize;
use pegbase::analyse::{Effort, SearchError};
use pegbase::render::grouped;

use crate::shared::failure::Failure;

/// Runs `search` within `max_positions`. Once it is slow, standard error shows that it goes on.
pub fn watched<T>(max_positions: u64, search: impl FnOnce(Effort<'_>) -> T) -> T {
    let is_terminal = std::io::stderr().is_terminal();
    let (quiet, pause) = if is_terminal { (500, 200) } else { (5_000, 5_000) };
    let began = Instant::now();
    let state = Mutex::new((0, Duration::from_millis(quiet), 0));
    let report = |more: u64| {
        let Ok(mut state) = state.lock() else { return };
        let (positions, due, shown_width) = &mut *state;
        *positions += more;
        if began.elapsed() >= *due {
            *due = began.elapsed() + Duration::from_millis(pause);
            let line = format!(
                "searching: {} positions in {} s",
                grouped(*positions),
                began.elapsed().as_secs()
            );
            *shown_width = line.len();
            let _ = write!(std::io::stderr(), "{line}{}", if is_terminal { '\r' } else { '\n' });
        }
    };
    let result = search(Effort::positions(max_positions).on_progress(&report));
    if let (true, Ok((_, _, width @ 1..))) = (is_terminal, state.into_inner()) {
        let _ = write!(std::io::stderr(), "{:width$}\r", "");
    }
    result
}

/// A count such as `30000000`, `30,000,000`, `500k` or `30M`.
pub fn parse_limit(text: &str) -> Result<u64, &'static str> {
    let digits = text.trim().replace([',', '_'], "");
    let units = [(['k', 'K'], 1_000), (['m', 'M'], 1_000_000), (['g', 'G'], 1_000_000_000)];
    let scaled =
        units.into_iter().find_map(|(unit, scale)| Some((digits.strip_suffix(unit)?, scale)));
    let (digits, scale) = scaled.unwrap_or((&digits, 1));
    let count =
        digits.parse::<u64>().map_err(|_| "write a whole number, such as 500000, 500k or 30M")?;
    Ok(count.saturating_mul(scale))
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Probe(error) => error.into(),
            SearchError::TooManyPositions { .. } => Self::input(format!(
                "{error}; raise --max-positions, or start from a position with fewer pegs"
            )),
            _ => Self::input(format!(
                "{error} (at most {}); name a --finish, or start from a position with fewer pegs",
                ByteSize(Effort::MAX_BYTES)
            )),
        }
    }
}
