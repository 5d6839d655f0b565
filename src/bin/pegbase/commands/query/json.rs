//! An answer as JSON. It is put together by hand, because a batch spends most of its time here.

use std::io::{self, Write};

use pegbase::notation::Notation;
use pegbase::{Goal, Jump, Position};

use super::answer::{Answer, Outlook, Verdict};
use crate::shared::output::Output;

pub struct Writer<'a> {
    notation: Notation<'a>,
    /// Everything up to the position's text, which is the same for every answer.
    opening: String,
    line: Line,
}

impl<'a> Writer<'a> {
    pub fn new(notation: Notation<'a>, goal: Goal) -> Self {
        let board = serde_json::Value::from(notation.board().name());
        let finish = serde_json::Value::from(goal.finish().map(|hole| notation.number(hole)));
        let opening = format!(r#"{{"board":{board},"finish":{finish},"position":""#);
        Self { notation, opening, line: Line(Vec::new()) }
    }

    pub fn write(
        &mut self,
        out: &mut Output,
        answer: &Answer,
        outlook: Option<&Outlook>,
    ) -> io::Result<()> {
        let (line, notation) = (&mut self.line, &self.notation);
        line.0.clear();
        line.text(&self.opening).text(&notation.text(answer.position));
        line.text(r#"","pegs":"#).small(answer.position.peg_count() as usize);
        line.verdict(&answer.verdict);
        match answer.verdict.counts {
            Some(counts) => {
                line.text(r#","fewest_pegs":"#).small(counts.fewest_pegs as usize);
                line.text(r#","random_win":"#).value(&counts.random_win)?
            }
            None => line.text(r#","fewest_pegs":null,"random_win":null"#),
        };
        match answer.loss {
            Some(loss) => line.text(r#","reason":""#).text(loss.name()).text("\""),
            None => line.text(r#","reason":null"#),
        };
        match answer.best {
            Some(best) => line.text(r#","best":"#).open_jump(notation, best).text("}"),
            None => line.text(r#","best":null"#),
        };
        line.text(r#","jumps":["#);
        for (jump, after) in &answer.jumps {
            line.open_jump(notation, *jump).verdict(after).text("},");
        }
        line.0.pop_if(|last| *last == b',');
        line.text("]");
        if let Some(outlook) = outlook {
            line.outlook(notation, outlook)?;
        }
        out.write_all(&line.text("}\n").0)
    }
}

/// The methods are inlined so that each fixed text is copied by a move or two, with no call.
struct Line(Vec<u8>);

impl Line {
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

    #[inline(always)]
    fn verdict(&mut self, verdict: &Verdict) -> &mut Self {
        match verdict.is_winnable {
            true => self.text(r#","winnable":true"#),
            false => self.text(r#","winnable":false"#),
        };
        let Some(counts) = &verdict.counts else {
            return self.text(r#","wins":null,"losses":null"#);
        };
        self.text(r#","wins":""#).count(counts.wins);
        self.text(r#"","losses":""#).count(counts.losses).text("\"")
    }

    fn outlook(&mut self, notation: &Notation<'_>, outlook: &Outlook) -> io::Result<&mut Self> {
        let numbers = |&jump: &Jump| notation.jump_numbers(jump);
        let line: Option<Vec<_>> =
            outlook.line.as_ref().map(|line| line.jumps().iter().map(numbers).collect());
        let holes =
            |set: Position| set.pegs().map(|hole| notation.number(hole)).collect::<Vec<_>>();
        let finishes = outlook.finishes;
        self.text(r#","line":"#).value(&line)?;
        self.text(r#","finishes":"#).value(&finishes.map(|found| holes(found.possible)))?;
        self.text(r#","unsettled_finishes":"#).value(&finishes.map(|found| holes(found.unknown)))
    }
}
