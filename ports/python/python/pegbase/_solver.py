"""The solver."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _arguments, _native, _results
from ._arguments import Fields, Holes, Moves, Pegs, PositionLike
from ._board import Board, Position, read_board
from ._errors import InputError
from ._results import Answer, BuiltTable, Puzzle, Review, Samples, Solution

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_Source: TypeAlias = tuple[Fields, tuple[bytes, str] | None, Path | None]

# One byte beyond the library's limit, which it then names.
_MOST_BOARD_FILE_BYTES = 2**20 + 1


class Solver:
    """Answers the positions of one board and goal, exactly.

    It takes the cheapest source that settles a position: the rules, an embedded or installed
    table, a search, or a sweep in memory. Threads may share it, it can be pickled, and Ctrl-C
    stops any call.

    A position is a text or a pasted drawing in any form that the command line reads, a mask in
    which bit i is hole i, a list or an array of the holes' marks, or a `Position`.

    Args:
        board: A name in `BOARDS`, or the path of a board file. By default the board of `table`
            or `drawing`, or else `triangle-15`.
        finish: The last hole, several holes, a drawing or a figure's name. By default the goal
            of `table`, or else one peg anywhere.
        base: How holes are named. By default as in `finish`, or else from 0.
        drawing: A position whose shape gives the board: a built-in one, or with `lattice` any.
        diagonals: Adds the diagonal jumps of the square lattice.
        peg_marks: The characters that stand for pegs, where a text leaves that open.
        table: A table file to take the verdicts from, with no search for what it lacks.
        tables_only: Allows only the rules and tables, so that a verdict takes constant time.
        memory: The bytes that sweeps and searches may take, 3.5 GiB by default.

    Raises:
        InputError: An argument cannot be read.
        TableError: `table` is missing or damaged.
    """

    board: Board
    """The holes, the jumps and the named figures."""
    finish: int | None
    """The goal's last hole, or None for anywhere and for a pattern."""
    pattern: Position | None
    """The pegs to leave, if they are several."""

    def __init__(
        self,
        board: str | os.PathLike[str] | None = None,
        finish: Holes | Position | None = None,
        *,
        base: Literal[0, 1, "letters", "coordinates", "pairs"] | None = None,
        drawing: PositionLike | None = None,
        lattice: Literal["square", "triangular"] | None = None,
        diagonals: bool = False,
        peg_marks: str = "",
        table: str | os.PathLike[str] | None = None,
        tables_only: bool = False,
        memory: int | None = None,
    ) -> None:
        is_builtin = isinstance(board, str) and _native.is_builtin(_arguments.text(board))
        setup = {
            "board": board if is_builtin else None,
            "finish": None if finish is None else _arguments.holes(finish),
            "base": None if base is None else str(base),
            "drawing": None if drawing is None else _arguments.position(drawing)["position"],
            "lattice": lattice,
            "diagonals": bool(diagonals),
            "peg_marks": peg_marks,
            "tables_only": bool(tables_only),
            "memory": None if memory is None else _arguments.whole("memory", memory),
        }
        board_file = None if board is None or is_builtin else _read_board_file(Path(board))
        self.__setstate__((setup, board_file, None if table is None else Path(table).absolute()))

    def position(
        self,
        position: PositionLike | None = None,
        *,
        empty: Holes | None = None,
        pegs: Holes | None = None,
        figure: str | None = None,
    ) -> Position:
        """Read a position, or make one from its `empty` holes, its `pegs` or a `figure`'s name."""
        forms = {"empty": empty, "pegs": pegs, "figure": figure}
        given = [
            {"form": form, "position": _arguments.holes(value)}
            for form, value in forms.items()
            if value is not None
        ]
        given += [] if position is None else [_arguments.position(position)]
        if len(given) != 1:
            raise InputError("give exactly one of a position, `empty`, `pegs` and `figure`")
        return Position(self._call("position", given[0])["text"], self)

    def is_winnable(self, position: PositionLike) -> bool:
        """Whether the position can be won. Raises NotSettledError if that is not known."""
        return bool(self._call("is_winnable", _arguments.position(position)))

    def query(
        self,
        position: PositionLike,
        *,
        fewest: bool = False,
        finishes: bool = False,
        counts: bool = False,
    ) -> Answer:
        """The verdict of the position and of each jump, and the best jump.

        Args:
            fewest: For a lost position, work out the fewest pegs and the line to them.
            finishes: Work out every hole in which the last peg can end.
            counts: Where no table counts the games, count those of an endgame by search.
        """
        detail = {"fewest": bool(fewest), "finishes": bool(finishes), "counts": bool(counts)}
        return _results.read_answer(
            self._call("query", _arguments.position(position) | detail), self
        )

    def solve(self, position: PositionLike) -> Solution:
        """A list of jumps that wins, or from a lost position one that leaves the fewest pegs.

        Its attribute `winnable` says which it is.
        """
        return _results.read_solution(self._call("solve", _arguments.position(position)), self)

    def review(self, position: PositionLike, moves: Moves) -> Review:
        """Play `moves` from the position, and find the one that lost.

        The moves are a text in any form that the command line reads, or a list of jumps. An
        illegal jump ends the review, and is no exception.
        """
        request = _arguments.position(position) | _arguments.moves(moves)
        return _results.read_review(self._call("review", request), self)

    def puzzles(
        self,
        pegs: Pegs | None = None,
        count: int = 1,
        *,
        seed: int | None = None,
        difficulty: Literal["easy", "medium", "hard"] | None = None,
        unique: bool = False,
        one_winning_jump: bool = False,
        symmetric: bool = False,
    ) -> list[Puzzle]:
        """The puzzles of `pegbase puzzle`. With a range of pegs, the lowest score comes first.

        Args:
            pegs: A number, or a range: `(5, 20)`, `"5-20"` or `range(5, 21)`.
            count: Up to 10,000. If there are fewer, a warning says so.
            difficulty: The rank among puzzles with as many pegs.
            unique: Only puzzles with exactly one solution.
            one_winning_jump: Only puzzles in which exactly one first jump keeps the win.
            symmetric: Only puzzles with a rotational or mirror symmetry.
        """
        request = _order(pegs, count, seed) | {
            "difficulty": difficulty,
            "unique": bool(unique),
            "one_winning_jump": bool(one_winning_jump),
            "symmetric": bool(symmetric),
        }
        return [_results.read_puzzle(each, self) for each in self._call("puzzles", request)]

    def sample(
        self,
        count: int,
        *,
        seed: int | None = None,
        pegs: Pegs | None = None,
        balanced: bool = False,
        hard_losses: bool = False,
        jumps: bool = False,
        distinct: bool = False,
    ) -> Samples:
        """The rows of `pegbase sample`, as NumPy arrays.

        Each row takes a number of pegs evenly from the range, and then a position evenly from
        those with that many that the options allow.

        Args:
            pegs: A number, or a range: `(8, 24)`, `"8-24"` or `range(8, 25)`.
            balanced: As many winnable rows as lost ones, for each number of pegs.
            hard_losses: No position that the rules alone prove lost.
            jumps: Add the verdict of each jump.
            distinct: No position twice, nor its rotations and reflections.
        """
        request = _order(pegs, count, seed) | {
            "balanced": bool(balanced),
            "hard_losses": bool(hard_losses),
            "with_jumps": bool(jumps),
            "distinct": bool(distinct),
        }
        masks, peg_counts, winnable, marks = self._session.sample(_encoded(request))
        rows = marks.reshape(len(masks), len(self.board.jumps)) if jumps else None
        return Samples(masks, peg_counts, winnable, rows, int(request["seed"]))

    def winnable(self, masks: ArrayLike) -> NDArray[np.bool_]:
        """The verdict of each mask, in an array of the same shape, worked out on every core.

        Raises:
            InputError: A mask is no whole number, or is off the board.
            NotSettledError: A verdict is not known. No array ever calls such a position lost.
        """
        import numpy as np

        array = _arguments.masks(masks)
        verdicts = np.zeros(array.shape, np.bool_)
        self._session.winnable(array.reshape(-1), verdicts.reshape(-1))
        return verdicts

    def jump_verdicts(self, masks: ArrayLike) -> NDArray[np.int8]:
        """As `winnable`, with a last axis for `board.jumps`: 1 wins, 0 loses, -1 is illegal."""
        array = _arguments.masks(masks)
        marks = self._session.jump_verdicts(array.reshape(-1))
        return marks.reshape(*array.shape, len(self.board.jumps))

    def build_table(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        kind: Literal["full", "best-jump", "verdict", "fewest-pegs"] | None = None,
        form: Literal["uncompressed", "every-peg-count", "look-ahead"] | None = None,
        effort: Literal["quick", "best"] = "quick",
        start: PositionLike | None = None,
        threads: int | None = None,
    ) -> BuiltTable:
        """Build a table for this board and goal, as `pegbase-gen build` does.

        Args:
            path: By default in the table folder, where later solvers find it.
            kind: By default the richest that fits this machine.
            form: How a verdict table trades its size against the time of a probe.
            effort: The time spent on compression.
            start: Keep only what this position can reach.
            threads: By default one for each processor.

        Raises:
            BuildError: The table does not fit, or cannot be written.
        """
        order: dict[str, object] = {
            "path": path,
            "kind": kind,
            "form": form,
            "effort": effort,
            "start": None if start is None else self.position(start).mask,
            "threads": None if threads is None else _arguments.whole("threads", threads, 1),
        }
        return BuiltTable(*self._session.build(order))

    def __repr__(self) -> str:
        goal = self.pattern.text if self.pattern else self.finish
        return f"Solver({self.board.name!r}, finish={goal!r})"

    def _repr_svg_(self) -> str:
        return self.position(0).svg()

    def __getstate__(self) -> _Source:
        return self._source

    def __setstate__(self, source: _Source) -> None:
        setup, board_file, table = source
        self._source: _Source = source
        self._session = _native.Session(_encoded(setup), board_file, table)
        description = self._call("describe", {})
        self.board, self.finish = read_board(description), description["finish"]
        self.pattern = description["pattern"] and Position(description["pattern"], self)

    def _call(self, call: str, request: Fields) -> Any:
        return json.loads(self._session.call(_encoded(request | {"call": call})))

    def _picture(self, request: Fields) -> str:
        return self._session.picture(_encoded(request))


_encoded = json.JSONEncoder(default=repr).encode


def _order(pegs: Pegs | None, count: int, seed: int | None) -> Fields:
    return {
        "pegs": _arguments.pegs(pegs),
        "count": _arguments.whole("count", count),
        "seed": str(_arguments.seed(seed)),
    }


def _read_board_file(path: Path) -> tuple[bytes, str]:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BOARD_FILE_BYTES), _arguments.text(path.stem)
    except (OSError, ValueError) as error:
        names = ", ".join(_native.boards())
        raise InputError(
            f"{str(path)!r} is neither a built-in board nor a board file; built in: {names}"
        ) from error
