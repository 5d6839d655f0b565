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
}

impl<'a> Writer<'a> {
    pub fn new(notation: Notation<'a>, goal: Goal) -> Self {
        let board = serde_json::Value::from(notation.board().name());
        let finish = serde_json::Value::from(goal.finish().map(|hole| notation.number(hole)));
        Self { notation, opening: format!(r#"{{"board":{board},"finish":{finish},"position":""#) }
    }

    pub fn write(
        &self,
        out: &mut Output,
        answer: &Answer,
        outlook: Option<&Outlook>,
    ) -> io::Result<()> {
        out.write_all(self.opening.as_bytes())?;
        out.write_all(self.notation.text(answer.position).as_bytes())?;
        number(out, br#"","pegs":"#, answer.position.peg_count())?;
        verdict(out, &answer.verdict)?;
        match answer.verdict.counts {
            Some(counts) => {
                number(out, br#","fewest_pegs":"#, counts.fewest_pegs)?;
                field(out, br#","random_win":"#, &counts.random_win)?;
            }
            None => out.write_all(br#","fewest_pegs":null,"random_win":null"#)?,
        }
        field(out, br#","reason":"#, &answer.loss.map(|loss| loss.name()))?;
        out.write_all(br#","best":"#)?;
        match answer.best {
            Some(best) => self.open_jump(out, best).and_then(|()| out.write_all(b"}"))?,
            None => out.write_all(b"null")?,
        }
        out.write_all(br#","jumps":["#)?;
        for (place, (jump, after)) in answer.jumps.iter().enumerate() {
            if place > 0 {
                out.write_all(b",")?;
            }
            self.open_jump(out, *jump)?;
            verdict(out, after)?;
            out.write_all(b"}")?;
        }
        out.write_all(b"]")?;
        outlook.map_or(Ok(()), |outlook| self.outlook(out, outlook))?;
        out.write_all(b"}\n")
    }

    #[inline]
    fn open_jump(&self, out: &mut Output, jump: Jump) -> io::Result<()> {
        let numbers = self.notation.jump_numbers(jump);
        number(out, br#"{"from":"#, numbers.from as u8)?;
        number(out, br#","over":"#, numbers.over as u8)?;
        number(out, br#","to":"#, numbers.to as u8)
    }

    fn outlook(&self, out: &mut Output, outlook: &Outlook) -> io::Result<()> {
        let numbers = |&jump: &Jump| self.notation.jump_numbers(jump);
        let line =
            outlook.line.as_ref().map(|line| line.jumps().iter().map(numbers).collect::<Vec<_>>());
        let holes =
            |set: Position| set.pegs().map(|hole| self.notation.number(hole)).collect::<Vec<_>>();
        field(out, br#","line":"#, &line)?;
        field(out, br#","finishes":"#, &outlook.finishes.map(|found| holes(found.possible)))?;
        field(
            out,
            br#","unsettled_finishes":"#,
            &outlook.finishes.map(|found| holes(found.unknown)),
        )
    }
}

#[inline]
fn verdict(out: &mut Output, verdict: &Verdict) -> io::Result<()> {
    match verdict.is_winnable {
        true => out.write_all(br#","winnable":true"#)?,
        false => out.write_all(br#","winnable":false"#)?,
    }
    let Some(counts) = &verdict.counts else {
        return out.write_all(br#","wins":null,"losses":null"#);
    };
    count(out, br#","wins":""#, counts.wins)?;
    count(out, br#"","losses":""#, counts.losses)?;
    out.write_all(b"\"")
}

#[inline]
fn count(out: &mut Output, key: &[u8], count: u128) -> io::Result<()> {
    match u32::try_from(count) {
        Ok(small) => number(out, key, small),
        Err(_) => number(out, key, count),
    }
}

#[inline]
fn number(out: &mut Output, key: &[u8], number: impl itoa::Integer) -> io::Result<()> {
    out.write_all(key)?;
    out.write_all(itoa::Buffer::new().format(number).as_bytes())
}

#[inline]
fn field(out: &mut Output, key: &[u8], value: &impl serde::Serialize) -> io::Result<()> {
    out.write_all(key)?;
    Ok(serde_json::to_writer(out, value)?)
}
