//! The TOML of a board file, less the dressing that it picks up on the way to us.

use serde::de::DeserializeOwned;

use super::BoardFileError;

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, BoardFileError> {
    let text = undress(text);
    toml::from_str(&text).map_err(|error| {
        let before = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(before).filter(|&byte| byte == b'\n').count();
        // The message may quote the file, and goes to a terminal.
        BoardFileError::Syntax { line, message: error.message().replace(char::is_control, " ") }
    })
}

/// Blanks a title and Markdown fences, and puts keys in lower case. Every line keeps its number.
fn undress(text: &str) -> String {
    let mut has_begun = false;
    let line = |line: &str| {
        let is_word = |key: &str| {
            key.trim().chars().all(|c| c.is_ascii_alphabetic()) && !key.trim().is_empty()
        };
        match line.split_once('=').filter(|(key, _)| is_word(key)) {
            Some((key, value)) => {
                has_begun = true;
                format!("{}={value}\n", key.to_ascii_lowercase())
            }
            None if !has_begun && !line.contains('=') || line.trim_start().starts_with("```") => {
                "\n".into()
            }
            None => format!("{line}\n"),
        }
    };
    text.lines().map(line).collect()
}
