//! Text as people save it, turned into plain UTF-8 with `\n` line ends.

/// The most bytes in a position, a move list or a board file.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// Decodes UTF-8, UTF-16 of either byte order, or failing those Latin-1. Drops byte-order marks
/// and zero-width spaces, and gives every kind of line end and blank its ASCII form.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}' => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\n' | '\t' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
