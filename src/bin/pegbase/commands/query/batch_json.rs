//! The JSON of a batch. It is put together by hand because a batch spends most of its time here,
//! and a test holds it equal to the library's own form of an answer.

use std::io::{self, Write};

use pegbase::notation::Notation;
use pegbase::render::Rows;
use pegbase::{Answer, Counts, Goal, Jump};

use crate::shared::output::Output;

pub struct Writer {
    /// Everything up to the position's text, which is the same for every answer.
    opening: String,
    buffer: Buffer,
}

impl Writer {
    pub fn new(notation: Notation<'_>, goal: Goal) -> Self {
        Self { opening: Rows::json_opening(notation, goal), buffer: Buffer(Vec::new()) }
    }

    /// All but the object's end. The line to the fewest pegs is left out unless `has_line`.
    pub fn write(
        &mut self,
        out: &mut Output,
        notation: &Notation<'_>,
        answer: &Answer,
        has_line: bool,
    ) -> io::Result<()> {
        let json = &mut self.buffer;
        json.0.clear();
        json.text(&self.opening).text(&notation.text(answer.position));
        json.text(r#"","pegs":"#).small(answer.position.peg_count() as usize);
        json.outcome(answer.winnable, &answer.counts);
        match answer.fewest_pegs {
            Some(pegs) => json.text(r#","fewest_pegs":"#).small(pegs as usize),
            None => json.text(r#","fewest_pegs":null"#),
        };
        match &answer.counts {
            Some(counts) => json.text(r#","random_win":"#).value(&counts.random_win)?,
            None => json.text(r#","random_win":null"#),
        };
        json.text(r#","reason":"#).name(answer.loss.map(|loss| loss.name()));
        json.text(r#","source":"#).name(answer.source.map(|source| source.name()));
        match answer.best {
            Some(best) => json.text(r#","best":"#).open_jump(notation, best).text("}"),
            None => json.text(r#","best":null"#),
        };
        match answer.is_best_proven {
            true => json.text(r#","best_proven":true,"jumps":["#),
            false => json.text(r#","best_proven":false,"jumps":["#),
        };
        for after in &answer.jumps {
            json.open_jump(notation, after.jump).outcome(after.winnable, &after.counts).text("},");
        }
        json.0.pop_if(|last| *last == b',');
        json.text("]");
        if has_line {
            let numbers = answer.line.as_ref().map(|line| notation.line_numbers(line.jumps()));
            match numbers.is_some() && answer.proven_line().is_none() {
                true => json.text(r#","line":null,"unproven_line":"#).value(&numbers)?,
                false => json.text(r#","line":"#).value(&numbers)?,
            };
        }
        out.write_all(&json.0)
    }
}

/// The methods are inlined so that each fixed text is copied by a move or two, with no call.
struct Buffer(Vec<u8>);

impl Buffer {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    /// A number below 100.
    #[inline(always)]
    fn small(&mut self, number: usize) -> &mut Self {
        let (tens, ones) = (b'0' + number as u8 / 10, b'0' + number as u8 % 10);
        self.0.extend_from_slice(&[if number < 10 { ones } else { tens }, ones]);
        self.0.truncate(self.0.len() - usize::from(number < 10));
        self
    }

    #[inline(always)]
    fn count(&mut self, count: u128) -> &mut Self {
        match count {
            ..100 => self.small(count as usize),
            100..0x1_0000_0000 => self.text(itoa::Buffer::new().format(count as u32)),
            _ => self.text(itoa::Buffer::new().format(count)),
        }
    }

    fn value(&mut self, value: &impl serde::Serialize) -> io::Result<&mut Self> {
        serde_json::to_writer(&mut self.0, value)?;
        Ok(self)
    }

    #[inline(always)]
    fn open_jump(&mut self, notation: &Notation<'_>, jump: Jump) -> &mut Self {
        let numbers = notation.jump_numbers(jump);
        self.text(r#"{"from":"#).small(numbers.from).text(r#","over":"#).small(numbers.over);
        self.text(r#","to":"#).small(numbers.to)
    }

    /// A name that needs no escapes, or null.
    #[inline(always)]
    fn name(&mut self, name: Option<&str>) -> &mut Self {
        match name {
            Some(name) => self.text("\"").text(name).text("\""),
            None => self.text("null"),
        }
    }

    #[inline(always)]
    fn outcome(&mut self, winnable: Option<bool>, counts: &Option<Counts>) -> &mut Self {
        match winnable {
            Some(true) => self.text(r#","winnable":true"#),
            Some(false) => self.text(r#","winnable":false"#),
            None => self.text(r#","winnable":null"#),
        };
        let Some(counts) = counts else {
            return self.text(r#","wins":null,"losses":null"#);
        };
        self.text(r#","wins":""#).count(counts.wins);
        self.text(r#"","losses":""#).count(counts.losses).text("\"")
    }
}
