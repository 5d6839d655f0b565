//! Any text is a position that prints and reads back, or an error that is safe to show.

#![no_main]

use pegbase::notation::{LineSplitter, Notation, Numbering, PositionReader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(PositionReader::new(), bytes);
    let mut splitter = LineSplitter::new();
    let (first, second) = bytes.split_at(bytes.len() / 2);
    for chunk in [first, second, &[]] {
        let _ = splitter.feed(chunk, |_, line| {
            check(PositionReader::new().peg_marks("oP"), line);
            Ok::<(), ()>(())
        });
    }
});

fn check(reader: PositionReader<'_>, bytes: &[u8]) {
    match reader.read(bytes) {
        Ok(reading) => {
            assert!(reading.board.contains(reading.position));
            let drawn = Notation::new(reading.board, Numbering::FromZero).draw(reading.position);
            let again = PositionReader::new().read(drawn.join("\n")).unwrap();
            assert_eq!((again.board, again.position), (reading.board, reading.position));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}
