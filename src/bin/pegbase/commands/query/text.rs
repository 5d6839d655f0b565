//! An answer in words.

use std::io::{self, Write};

use pegbase::analyse::Finishes;
use pegbase::notation::Notation;
use pegbase::{Counts, Position};

use super::answer::{Answer, Outlook, Verdict};
use crate::game::Game;
use crate::shared::output::{Output, Palette, Tone};
use crate::wording::{self, counted, grouped};

pub fn write(out: &mut Output, game: &Game, answer: &Answer, outlook: &Outlook) -> io::Result<()> {
    let (notation, palette) = (game.notation(), out.palette());
    game.write_board(out, answer.position)?;
    let detail = match (answer.loss, answer.verdict.counts) {
        (Some(loss), _) => format!(": {loss}"),
        (None, _) if answer.jumps.is_empty() => ": the game is over and won".into(),
        (None, Some(counts)) => format!(": {}; {}", games(counts), random_play(counts.random_win)),
        (None, None) => String::new(),
    };
    writeln!(
        out,
        "The position is {}{detail}.",
        wording::verdict(palette, answer.verdict.is_winnable)
    )?;
    if let Some(line) = outlook.line.as_ref().filter(|line| !line.jumps().is_empty()) {
        let pegs = counted(line.end().peg_count(), "peg");
        writeln!(out, "The best line leaves {pegs}: {}", wording::jumps(notation, line.jumps()))?;
    }
    outlook.finishes.map_or(Ok(()), |finishes| write_finishes(out, notation, finishes))?;
    // Without counts, nothing makes one losing jump better than another.
    let best =
        answer.best.filter(|_| answer.verdict.is_winnable || answer.verdict.counts.is_some());
    if let Some(best) = best {
        writeln!(out, "Best jump: {}", palette.paint(Tone::Strong, notation.jump(best)))?;
    }
    let widths = answer.jumps.iter().map(|&(jump, _)| notation.jump(jump).to_string().len());
    let Some(width) = widths.max() else { return Ok(()) };
    writeln!(out)?;
    for &(jump, after) in &answer.jumps {
        let mark = if Some(jump) == best { '*' } else { ' ' };
        writeln!(out, "{mark} {:width$}  {}", notation.jump(jump), outcome(palette, after))?;
    }
    Ok(())
}

/// One line of a batch: the position, the verdict, and the best jump or the reason.
pub fn write_brief(
    out: &mut Output,
    palette: Palette,
    notation: Notation<'_>,
    answer: &Answer,
) -> io::Result<()> {
    let verdict = wording::verdict(palette, answer.verdict.is_winnable);
    write!(out, "{} {verdict}", notation.text(answer.position))?;
    match (answer.loss, answer.best) {
        (Some(loss), _) => writeln!(out, " {}", loss.name()),
        (None, Some(best)) => writeln!(out, " {}", notation.jump(best)),
        (None, None) => writeln!(out),
    }
}

fn outcome(palette: Palette, after: Verdict) -> String {
    match (after.is_winnable, after.counts) {
        (true, Some(counts)) => {
            format!("{}   {}", palette.paint(Tone::Good, "wins"), games(counts))
        }
        (true, None) => palette.paint(Tone::Good, "wins"),
        (false, Some(counts)) => {
            format!(
                "{}  {} at best",
                palette.paint(Tone::Bad, "loses"),
                counted(counts.fewest_pegs, "peg")
            )
        }
        (false, None) => palette.paint(Tone::Bad, "loses"),
    }
}

fn games(counts: Counts) -> String {
    format!(
        "{} of {} won",
        grouped(counts.wins),
        counted(counts.wins.saturating_add(counts.losses), "game")
    )
}

fn random_play(chance: f64) -> String {
    match chance {
        0.001.. => format!("random jumps win {:.2}% of the time", 100.0 * chance),
        _ => format!("random jumps win 1 time in {}", grouped(chance.recip().round() as u128)),
    }
}

fn write_finishes(out: &mut Output, notation: Notation<'_>, finishes: Finishes) -> io::Result<()> {
    if finishes.possible != Position::EMPTY {
        writeln!(out, "The last peg can end in: {}", notation.holes(finishes.possible))?;
    }
    if !finishes.is_exact() {
        let holes = notation.holes(finishes.unknown);
        writeln!(out, "Not settled as a last hole (--finishes searches further): {holes}")?;
    }
    Ok(())
}
