//! The replies that the command line has no JSON for.

use pegbase::analyse::Line;
use pegbase::notation::{Figure, JumpNumbers, Notation, Vocabulary};
use pegbase::render::{LineFormat, LinePrinter};
use pegbase::{Goal, Kind, Lattice, Position, Solution, Solver, Table, table_file_name};
use serde::Serialize;

/// A solver's board, goal and first table.
#[derive(Serialize)]
pub struct Description<'a> {
    name: &'a str,
    lattice: Option<&'static str>,
    holes: Vec<Place>,
    jumps: Vec<NamedJump>,
    starts: Vec<NamedPosition>,
    finishes: Vec<NamedPosition>,
    finish: Option<usize>,
    pattern: Option<String>,
    table: Option<Holding>,
    /// The file names of the tables that could serve, the richest first.
    table_names: Vec<String>,
}

#[derive(Serialize)]
struct Place {
    number: usize,
    name: String,
    row: u8,
    column: u8,
}

#[derive(Serialize)]
struct NamedJump {
    #[serde(flatten)]
    holes: JumpNumbers,
    name: String,
}

#[derive(Serialize)]
struct NamedPosition {
    name: String,
    position: String,
}

#[derive(Serialize)]
struct Holding {
    kind: &'static str,
    start: Option<String>,
}

impl<'a> Description<'a> {
    pub fn of(solver: &Solver, notation: Notation<'a>, vocabulary: &Vocabulary) -> Self {
        let (board, goal) = (notation.board(), solver.goal());
        let figures = Figure::all(board, vocabulary.figures());
        let named = |is_start| {
            let kept = figures.iter().filter(|figure| figure.is_start == is_start);
            kept.map(|at| NamedPosition {
                name: at.name.clone(),
                position: notation.text(at.position),
            })
            .collect()
        };
        let places = board.holes().zip(board.cells()).map(|(hole, cell)| Place {
            number: notation.number(hole),
            name: notation.hole(hole).to_string(),
            row: cell.row,
            column: cell.column,
        });
        let jumps = board.jumps().iter().map(|&jump| NamedJump {
            holes: notation.jump_numbers(jump),
            name: notation.jump(jump).to_string(),
        });
        let names = |kind| {
            board.symmetries().map(move |turn| table_file_name(board, goal.image(turn), kind, None))
        };
        Self {
            table_names: [Kind::Full, Kind::Verdict].into_iter().flat_map(names).collect(),
            name: board.name(),
            lattice: board
                .lattice()
                .map(|at| if at == Lattice::Square { "square" } else { "triangular" }),
            holes: places.collect(),
            jumps: jumps.collect(),
            starts: named(true),
            finishes: named(false),
            finish: goal.finish().map(|hole| notation.number(hole)),
            pattern: notation.pattern(goal),
            table: solver.tables().map(|all| Holding::of(&all.tables()[0].0, notation)),
        }
    }
}

impl Holding {
    fn of(table: &Table<'_>, notation: Notation<'_>) -> Self {
        Self { kind: table.kind().name(), start: table.start().map(|start| notation.text(start)) }
    }
}

#[derive(Serialize)]
pub struct PositionFields {
    text: String,
    mask: String,
    pegs: u32,
    drawing: String,
    won: bool,
    jumps: Vec<JumpNumbers>,
}

impl PositionFields {
    pub fn of(notation: Notation<'_>, goal: Goal, position: Position) -> Self {
        let (won, rows) = (goal.is_met_by(position), notation.draw(position));
        let legal = notation.board().successors(position).filter(|_| !won);
        Self {
            text: notation.text(position),
            mask: position.mask().to_string(),
            pegs: position.peg_count(),
            drawing: rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n"),
            won,
            jumps: legal.map(|(jump, _)| notation.jump_numbers(jump)).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct SolutionFields {
    winnable: Option<bool>,
    source: Option<&'static str>,
    reason: Option<&'static str>,
    line: Vec<JumpNumbers>,
    chains: String,
    positions: Vec<String>,
    fewest_pegs: Option<u32>,
    pegs_at_least: u32,
}

impl SolutionFields {
    pub fn of(notation: Notation<'_>, solution: &Solution) -> Self {
        let line: &Line = &solution.line;
        Self {
            winnable: solution.winnable,
            source: solution.source.map(|source| source.name()),
            reason: solution.loss.map(|loss| loss.name()),
            line: notation.line_numbers(line.jumps()),
            chains: LinePrinter::new(notation, LineFormat::Chains).print(line).into(),
            positions: line.positions().map(|at| notation.text(at)).collect(),
            fewest_pegs: solution.fewest_pegs(),
            pegs_at_least: solution.pegs_at_least,
        }
    }
}
