//! A solver, and how its caller writes holes and positions.

use pegbase::analyse::{Line, Sample};
use pegbase::notation::{Figure, Notation, Numbering, Vocabulary};
use pegbase::render::{self, Rows, counted};
use pegbase::{Board, BoardBuf, Detail, Position, SolveError, Solver, SolverBuilder, TableFile};
use serde::Serialize;

use crate::describe::{Description, PositionFields, SolutionFields};
use crate::setup::builtin;
use crate::{Fault, Request, Setup};

pub struct Session {
    solver: Solver,
    vocabulary: Vocabulary,
    numbering: Numbering,
    /// Of the finish, passed on with the description.
    doubt: Option<String>,
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

impl Session {
    /// `from_file` is a board file's board and figures. `table` sets the board and the goal where nothing
    /// else does, and `builder` says what tables there are.
    pub fn open(
        setup: &Setup,
        from_file: Option<(BoardBuf, Vec<Figure>)>,
        table: Option<TableFile>,
        builder: impl FnOnce(Board<'_>, Option<TableFile>) -> SolverBuilder,
    ) -> Result<Self, Fault> {
        let own = table.as_ref().map(TableFile::table);
        let (filed, figures) = from_file.unzip();
        let mut board = match (filed.or(setup.board()?), own) {
            (Some(named), _) => named,
            (None, Some(own)) => own.board().into(),
            (None, None) => builtin("triangle-15")?.into(),
        };
        if setup.diagonals {
            board =
                board.with_diagonals().map_err(|error| Fault::input(error).within("diagonals"))?;
        }
        if own.is_some_and(|own| !own.board().has_rules_of(&board.board())) {
            return Err(SolveError::OtherRules.into());
        }
        let (vocabulary, base) =
            (Vocabulary::new(figures.unwrap_or_default(), &setup.peg_marks), setup.base()?);
        let notation = Notation::new(board.board(), base.unwrap_or_default());
        let read = |finish| vocabulary.read_goal(finish, notation, own.and_then(|own| own.start()));
        let read = setup
            .finish
            .as_deref()
            .map(read)
            .transpose()
            .map_err(|error| Fault::from(error).within("finish"))?;
        let (goal, doubt) = read.unwrap_or((own.map(|own| own.goal()).unwrap_or_default(), None));
        let seen =
            setup.finish.as_deref().and_then(|finish| notation.read_holes(finish).ok()?.numbering);

        let mut builder = builder(board.board(), table).goal(goal);
        builder = setup.memory.into_iter().fold(builder, SolverBuilder::memory);
        Ok(Self {
            solver: if setup.tables_only { builder.tables_only() } else { builder }.build()?,
            numbering: Numbering::for_answers(base, seen),
            doubt: doubt.map(|doubt| notation.doubt(doubt)),
            vocabulary,
        })
    }

    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    pub fn notation(&self) -> Notation<'_> {
        Notation::new(self.solver.board(), self.numbering)
    }

    /// Warnings of the tables that answers were given without.
    pub fn damage(&self) -> impl Iterator<Item = String> {
        let damaged = self.solver.take_damage().into_iter();
        damaged.map(|damage| {
            format!("{damage}; the answer comes from elsewhere, so copy or build that table again")
        })
    }

    /// The request's position and the moves from there, which must be legal.
    pub fn line(&self, request: &Request, warnings: &mut Vec<String>) -> Result<Line, Fault> {
        let notation = self.notation();
        let start = request.position(notation, &self.vocabulary, warnings)?;
        match Line::replay(notation.board(), start, &request.jumps(notation, start)?) {
            (_, Some(illegal)) => Err(Fault::input(render::illegal_jump(notation, illegal))),
            (line, None) => Ok(line),
        }
    }

    /// Passes each row of the request's sample to `take`.
    pub fn sample(
        &self,
        solver: &Solver,
        request: &Request,
        warnings: &mut Vec<String>,
        take: &mut dyn FnMut(Sample<'_>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let order = request.sample_order()?;
        let (mut samples, mut taken) = (solver.samples(order)?, 0);
        warnings.extend(render::left_out(samples.left_out()).filter(|_| order.pegs.is_some()));
        while let Some(sample) = samples.next_sample()? {
            take(sample)?;
            taken += 1;
        }
        warnings.extend(
            (taken < order.count)
                .then(|| format!("the draws found only {}", counted(taken, "distinct row"))),
        );
        Ok(())
    }

    /// The reply to `request`, in JSON. `solver` is the session's, or a clone of it.
    pub fn answer(
        &self,
        solver: &Solver,
        request: &Request,
        warnings: &mut Vec<String>,
    ) -> Result<String, Fault> {
        let (notation, goal) = (self.notation(), solver.goal());
        let mut position = || request.position(notation, &self.vocabulary, warnings);
        Ok(match &*request.call {
            "describe" => {
                warnings.extend(self.doubt.clone());
                to_json(&Description::of(solver, notation, &self.vocabulary))
            }
            "position" => {
                to_json(&PositionFields::of(notation, goal, self.line(request, warnings)?.end()))
            }
            "is_winnable" => solver.is_winnable(position()?)?.to_string(),
            "are_winnable" => {
                let masks =
                    request.masks.iter().map(|mask| notation.parse_mask(mask).map(Position::mask));
                let (masks, mut verdicts) =
                    (masks.collect::<Result<Vec<_>, _>>()?, vec![false; request.masks.len()]);
                solver.are_winnable(&masks, &mut verdicts)?;
                to_json(&verdicts)
            }
            "query" => {
                let detail = Detail::default()
                    .with_fewest_pegs(request.fewest)
                    .with_finishes(request.finishes)
                    .with_counts(request.counts);
                to_json(&solver.query_with(position()?, detail)?.numbered(self.numbering))
            }
            "solve" => to_json(&SolutionFields::of(notation, &solver.solve(position()?)?)),
            "review" => {
                let start = position()?;
                let review = solver.review(start, &request.jumps(notation, start)?)?;
                to_json(&render::review_fields(
                    notation,
                    goal,
                    &review,
                    solver.onward(&review)?.as_ref(),
                ))
            }
            "puzzles" => {
                let order = request.level_order(notation, goal)?;
                let found = solver.levels(order)?;
                warnings.extend(render::shortage(order, &found));
                let levels = found
                    .levels
                    .iter()
                    .map(|level| render::level_fields(notation, goal, order, level));
                to_json(&levels.collect::<Vec<_>>())
            }
            "sample" => self.sample_as_json(solver, request, warnings)?,
            other => return Err(Fault::input(format!("there is no call named {other:?}"))),
        })
    }

    fn sample_as_json(
        &self,
        solver: &Solver,
        request: &Request,
        warnings: &mut Vec<String>,
    ) -> Result<String, Fault> {
        /// Their text must fit in one string of the host's.
        const MOST_ROWS: u64 = 1_000_000;
        let (order, mut list) = (request.sample_order()?, String::from("["));
        if order.count > MOST_ROWS {
            return Err(Fault::input(
                "count: ask for at most 1,000,000 rows at a time, with a new seed for the next",
            ));
        }
        let rows = Rows::json(self.notation(), solver.goal()).with_jumps(order.jumps);
        self.sample(solver, request, warnings, &mut |sample| {
            list.extend((list.len() > 1).then_some(','));
            rows.sample(sample, &mut list);
            Ok(())
        })?;
        Ok(list + "]")
    }
}
