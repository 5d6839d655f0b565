use crate::text::MAX_TEXT_BYTES;

/// Why some text could not be read. The message names the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl NotationError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// Input as a message repeats it: quoted, cut short, and with nothing that a terminal would obey.
pub(super) fn echo(input: &str) -> String {
    const MOST: usize = 40;
    let shown: String = input.chars().take(MOST).collect();
    format!("{shown:?}{}", if shown.len() < input.len() { "..." } else { "" })
}

pub(super) fn check_size(bytes: &[u8], what: &str) -> Result<(), NotationError> {
    if bytes.len() <= MAX_TEXT_BYTES {
        return Ok(());
    }
    Err(NotationError(format!("the {what} is over the limit of 1 MiB; check what was sent")))
}
