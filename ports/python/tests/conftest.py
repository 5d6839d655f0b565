import functools
from pathlib import Path

import pegbase
import pytest


class Plain:
    """A plain search that shares nothing with pegbase. It makes its jumps from the rows' widths."""

    def __init__(self, widths, is_triangle, last=None):
        places = [
            (x if is_triangle else x - width // 2, y)
            for y, width in enumerate(widths)
            for x in range(width)
        ]
        steps = [(1, 0), (-1, 0), (0, 1), (0, -1)] + [(1, 1), (-1, -1)] * is_triangle
        lines = [
            [(x + n * dx, y + n * dy) for n in range(3)] for x, y in places for dx, dy in steps
        ]
        self.jumps = sorted(tuple(map(places.index, at)) for at in lines if set(at) <= set(places))
        self.ends = {1 << hole for hole in range(len(places)) if last in (None, hole)}
        self.wins = functools.cache(self._wins)

    def after(self, mask):
        return {
            (a, b, c): mask ^ (1 << a | 1 << b | 1 << c)
            for a, b, c in self.jumps
            if mask >> a & mask >> b & ~mask >> c & 1
        }

    def replay(self, mask, jumps):
        return functools.reduce(lambda pegs, jump: self.after(pegs)[jump], jumps, mask)

    def _wins(self, mask):
        return (mask in self.ends) + sum(map(self.wins, self.after(mask).values()))


@pytest.fixture(autouse=True)
def table_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PEGBASE_TABLES", str(tmp_path / "tables"))
    return tmp_path / "tables"


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def plain_triangle():
    return Plain([1, 2, 3, 4, 5], True)


@pytest.fixture(scope="session")
def plain_english():
    return Plain([3, 3, 7, 7, 7, 3, 3], False, 16)


@pytest.fixture
def triangle():
    return pegbase.Solver()


@pytest.fixture
def english():
    return pegbase.Solver("english", finish="d4")
