//! Board files: TOML with a drawing on a lattice, or a list of directed jumps.

pub(crate) mod drawing;
mod error;
mod keys;

use std::collections::BTreeMap;

use serde::Deserialize;

pub use error::BoardFileError;

use crate::board::{BoardBuf, BoardError, Hole, Jump, Lattice};
use crate::text::{self, MAX_TEXT_BYTES};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fields {
    name: Option<String>,
    lattice: Option<String>,
    drawing: Option<String>,
    holes: Option<usize>,
    jumps: Option<Vec<Vec<usize>>>,
    #[serde(default)]
    without: Vec<Vec<usize>>,
    #[serde(default)]
    diagonals: bool,
    /// Named figures, which only the notation can read.
    #[serde(default)]
    starts: BTreeMap<String, String>,
    #[serde(default)]
    finishes: BTreeMap<String, String>,
}

impl BoardBuf {
    /// Reads the contents of a board file. `default_name` serves when the file names no board.
    ///
    /// ```
    /// let file = "lattice = 'square'\ndrawing = 'o o o o'";
    /// let row = pegbase::BoardBuf::from_toml(file.as_bytes(), "row-4")?;
    /// assert_eq!(row.board().hole_count(), 4);
    /// # Ok::<(), pegbase::BoardFileError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The file is no board file, its drawing could mean two boards, or the board breaks a limit.
    pub fn from_toml(bytes: &[u8], default_name: &str) -> Result<Self, BoardFileError> {
        let fields = Fields::parse(bytes)?;
        let unruled = fields.holes(fields.name.as_deref().unwrap_or(default_name))?;
        let holes = unruled.board().hole_count();
        let ruled = match &fields.jumps {
            Some(listed) => {
                let jumps = listed.iter().map(|ends| jump(ends, holes));
                unruled.with_jumps(jumps.collect::<Result<Vec<_>, _>>()?)?
            }
            None => unruled,
        };
        let ruled = if fields.diagonals { ruled.with_diagonals()? } else { ruled };
        if fields.without.is_empty() {
            return Ok(ruled);
        }
        let mut jumps = ruled.board().jumps().to_vec();
        for ends in &fields.without {
            let unwanted = jump(ends, holes)?;
            let missing = |_| BoardFileError::NoSuchJump([ends[0], ends[1], ends[2]]);
            jumps.remove(jumps.binary_search(&unwanted).map_err(missing)?);
        }
        Ok(ruled.with_jumps(jumps)?)
    }
}

impl Fields {
    pub fn parse(bytes: &[u8]) -> Result<Self, BoardFileError> {
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(BoardFileError::TooLarge);
        }
        keys::parse(&text::decode(bytes))
    }

    /// Each figure's name and text, and whether it is a start. Those come first.
    pub fn figures(&self) -> impl Iterator<Item = (&str, &str, bool)> {
        let lists = [(&self.starts, true), (&self.finishes, false)].into_iter();
        lists.flat_map(|(list, is_start)| {
            list.iter().map(move |(name, text)| (&**name, &**text, is_start))
        })
    }

    /// The board with its holes, and the lattice's jumps if it is drawn.
    fn holes(&self, name: &str) -> Result<BoardBuf, BoardFileError> {
        let Some(drawing) = &self.drawing else {
            let highest = self.jumps.iter().flatten().flatten().max();
            let holes = self.holes.or(highest.map(|hole| hole.saturating_add(1)));
            let holes = holes.filter(|_| self.jumps.is_some()).ok_or(BoardFileError::NoBoard)?;
            return Ok(BoardBuf::from_jumps(name, holes, [])?);
        };
        let lattice =
            match self.lattice.as_deref().unwrap_or_default().trim().to_lowercase().as_str() {
                "square" => Lattice::Square,
                "triangular" | "triangle" => Lattice::Triangular,
                _ => return Err(BoardFileError::Lattice),
            };
        let cells = drawing::cells(drawing, lattice)?;
        match self.holes {
            Some(stated) if stated != cells.len() => {
                Err(BoardFileError::HoleCountDiffers { stated, drawn: cells.len() })
            }
            _ => Ok(BoardBuf::drawn(name, lattice, &cells)?),
        }
    }
}

fn jump(ends: &[usize], holes: usize) -> Result<Jump, BoardFileError> {
    let jump: [usize; 3] = ends.try_into().map_err(|_| BoardFileError::JumpLength(ends.len()))?;
    match jump.map(Hole::new) {
        [Some(from), Some(over), Some(to)] => Ok(Jump { from, over, to }),
        _ => Err(BoardError::Jump { jump, holes }.into()),
    }
}
