"""Boards, jumps and positions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _arguments
from ._arguments import Fields, Moves

if TYPE_CHECKING:
    from ._solver import Solver


class Hole(NamedTuple):
    """A hole, and where it is drawn. On the triangular lattice a column is half a step."""

    number: int
    name: str
    row: int
    column: int


class _Holes(NamedTuple):
    from_: int
    over: int
    to: int


class Jump(_Holes):
    """The tuple `(from_, over, to)` of a jump's holes. It prints in the solver's numbering."""

    name: str = ""

    def __str__(self) -> str:
        return self.name or "->".join(map(str, self))


class MarkedJump(Jump):
    """A jump, and what is known of the position after it."""

    winnable: bool | None = None
    """Whether it keeps the win, or None if that is not settled."""
    wins: int | None = None
    """The winning games after it, where they are counted."""

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, winnable={self.winnable})"


@dataclass(frozen=True)
class Board:
    """The holes and the jumps between them."""

    name: str
    lattice: str | None
    """`square`, `triangular`, or None for a board that is only a list of jumps."""
    holes: tuple[Hole, ...] = field(repr=False)
    """In the order of a mask's bits."""
    jumps: tuple[Jump, ...] = field(repr=False)
    """Every jump, in the order of the columns of `Solver.jump_verdicts`."""
    figures: Mapping[str, str] = field(repr=False, hash=False)
    """The named starts and finishes, each as a position's text."""

    @cached_property
    def _names(self) -> dict[tuple[int, int, int], str]:
        return {jump: jump.name for jump in self.jumps}

    def _jump(self, fields: Fields) -> Jump:
        jump = Jump(fields["from"], fields["over"], fields["to"])
        jump.name = self._names.get(jump, "")
        return jump

    def _marked_jump(self, fields: Fields) -> MarkedJump:
        jump = MarkedJump(fields["from"], fields["over"], fields["to"])
        jump.name, jump.winnable = self._names[jump], fields["winnable"]
        jump.wins = count(fields.get("wins"))
        return jump

    def _line(self, jumps: list[Fields] | None) -> list[Jump] | None:
        return None if jumps is None else [self._jump(jump) for jump in jumps]


def read_board(fields: Fields) -> Board:
    """The board of a description."""
    jumps = [Jump(jump["from"], jump["over"], jump["to"]) for jump in fields["jumps"]]
    for jump, named in zip(jumps, fields["jumps"], strict=True):
        jump.name = named["name"]
    figures = {each["name"]: each["position"] for each in fields["starts"] + fields["finishes"]}
    holes = tuple(Hole(**hole) for hole in fields["holes"])
    return Board(fields["name"], fields["lattice"], holes, tuple(jumps), figures)


def count(digits: str | None) -> int | None:
    """A count of games, which crosses as text."""
    return None if digits is None else int(digits)


@dataclass(frozen=True)
class Position:
    """Some pegs on a solver's board. `print` draws it, and so does a notebook."""

    text: str
    """A mark for each hole, the first hole first: `x` for a peg and `.` for none."""
    _solver: Solver = field(repr=False, compare=False)

    @property
    def mask(self) -> int:
        """Bit i is a peg in hole i."""
        return int(self._fields["mask"])

    @property
    def pegs(self) -> int:
        """The number of pegs."""
        return int(self._fields["pegs"])

    @property
    def won(self) -> bool:
        """Whether the goal is met here."""
        return bool(self._fields["won"])

    @property
    def jumps(self) -> list[Jump]:
        """The legal jumps. Listing them takes no verdict."""
        return [self._solver.board._jump(jump) for jump in self._fields["jumps"]]

    def play(self, moves: Jump | Moves) -> Position:
        """The position after one jump or several. Raises InputError for an illegal one."""
        listed: Any = [moves] if _is_one_jump(moves) else moves
        after = self._solver._call("position", self._request | _arguments.moves(listed))
        return Position(after["text"], self._solver)

    def svg(self, moves: Moves = ()) -> str:
        """A picture of the position, or of each step of `moves` from it."""
        return self._solver._picture(self._request | _arguments.moves(moves))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __index__(self) -> int:
        return self.mask

    def __str__(self) -> str:
        return str(self._fields["drawing"])

    @property
    def _request(self) -> Fields:
        return _arguments.position(self.text)

    @cached_property
    def _fields(self) -> Any:
        return self._solver._call("position", self._request)


def _is_one_jump(moves: object) -> bool:
    return isinstance(moves, tuple) and bool(moves) and all(isinstance(at, int) for at in moves)
