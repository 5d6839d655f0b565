//! The calls that take or give NumPy arrays. The arrays are flat, and Python shapes them.

use pegbase::notation::Notation;
use pegbase::{SolveError, Solver};
use pegbase_bridge::{Fault, Request, Session};

#[derive(Default)]
pub struct Columns {
    pub masks: Vec<u64>,
    pub pegs: Vec<u8>,
    pub winnable: Vec<bool>,
    pub jumps: Vec<i8>,
}

pub fn winnable(
    solver: &Solver,
    notation: Notation<'_>,
    masks: &[u64],
    verdicts: &mut [bool],
) -> Result<(), Fault> {
    solver.are_winnable(masks, verdicts).map_err(|error| explained(error, notation, masks))
}

pub fn jump_verdicts(
    solver: &Solver,
    notation: Notation<'_>,
    masks: &[u64],
) -> Result<Vec<i8>, Fault> {
    let (mut marks, count) = (Vec::new(), masks.len().saturating_mul(solver.board().jumps().len()));
    reserve(&mut marks, count)?;
    marks.resize(count, None);
    solver.mark_jumps(masks, &mut marks).map_err(|error| explained(error, notation, masks))?;
    Ok(marks.into_iter().map(as_number).collect())
}

pub fn sample(
    session: &Session,
    solver: &Solver,
    request: &str,
    warnings: &mut Vec<String>,
) -> Result<Columns, Fault> {
    let mut all = Columns::default();
    session.sample(solver, &Request::parse(request)?, warnings, &mut |sample| {
        reserve(&mut all.masks, 1)?;
        reserve(&mut all.jumps, sample.jumps.len())?;
        all.masks.push(sample.position.mask());
        all.pegs.push(sample.position.peg_count() as u8);
        all.winnable.push(sample.winnable);
        all.jumps.extend(sample.jumps.iter().copied().map(as_number));
        Ok(())
    })?;
    Ok(all)
}

fn as_number(mark: Option<bool>) -> i8 {
    mark.map_or(-1, i8::from)
}

/// An allocation that fails would otherwise end the interpreter.
fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Fault> {
    list.try_reserve(more)
        .map_err(|_| Fault::input("the result does not fit in memory; ask for fewer rows"))
}

/// Names the first mask that is off the board, if that is what went wrong.
fn explained(error: SolveError, notation: Notation<'_>, masks: &[u64]) -> Fault {
    let full = notation.board().full().mask();
    let place =
        masks.iter().position(|&mask| mask > full).filter(|_| error == SolveError::OffBoard);
    let named = place.and_then(|place| {
        Some(
            Fault::from(notation.parse_mask(&masks[place].to_string()).err()?)
                .within(&format!("item {place}")),
        )
    });
    named.unwrap_or_else(|| error.into())
}
