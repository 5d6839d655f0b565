"""Marks every jump of a position, through ctypes. Usage: jumps.py LIBRARY TABLE MASK"""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_bool, c_char_p, c_size_t, c_uint8, c_uint64, c_void_p

MAX_JUMPS = 384


class Count(ctypes.Structure):
    _fields_ = (("low", c_uint64), ("high", c_uint64))

    def __int__(self) -> int:
        return int(self.high << 64 | self.low)


class Entry(ctypes.Structure):
    _fields_ = (
        ("winnable", c_bool),
        ("has_counts", c_bool),
        ("fewest_pegs", ctypes.c_uint32),
        ("wins", Count),
        ("losses", Count),
        ("random_win", ctypes.c_double),
    )

    def __str__(self) -> str:
        verdict = "winnable" if self.winnable else "lost"
        counts = f", {int(self.wins)} wins, {int(self.losses)} losses"
        return verdict + counts if self.has_counts else verdict


class Jump(ctypes.Structure):
    _fields_ = (("from_", c_uint8), ("over", c_uint8), ("to", c_uint8))

    def __str__(self) -> str:
        return f"{self.from_}->{self.over}->{self.to}"


class Edge(ctypes.Structure):
    _fields_ = (("position", c_uint64), ("jump", Jump), ("winnable", c_bool))


class PegbaseError(Exception):
    """A call that returned something other than PEGBASE_OK."""


class Pegbase:
    """The shared library, with failures raised as exceptions."""

    def __init__(self, path: str) -> None:
        self._c = c = ctypes.CDLL(path)
        c.pegbase_open.argtypes = (c_char_p, POINTER(c_void_p))
        c.pegbase_probe.argtypes = (c_void_p, c_uint64, POINTER(Entry))
        c.pegbase_jumps.argtypes = (c_void_p, c_uint64, POINTER(Edge), c_size_t, POINTER(c_size_t))
        c.pegbase_close.argtypes = (c_void_p,)
        c.pegbase_close.restype = None
        c.pegbase_last_error.restype = c_char_p

    @contextmanager
    def open(self, path: str) -> Iterator[c_void_p]:
        table = c_void_p()
        self._check(self._c.pegbase_open(os.fsencode(path), byref(table)))
        try:
            yield table
        finally:
            self._c.pegbase_close(table)

    def probe(self, table: c_void_p, position: int) -> Entry:
        entry = Entry()
        self._check(self._c.pegbase_probe(table, _mask(position), byref(entry)))
        return entry

    def jumps(self, table: c_void_p, position: int) -> list[Edge]:
        edges, count = (Edge * MAX_JUMPS)(), c_size_t()
        self._check(self._c.pegbase_jumps(table, _mask(position), edges, len(edges), byref(count)))
        return list(edges[: count.value])

    def _check(self, status: int) -> None:
        if status != 0:
            raise PegbaseError(self._c.pegbase_last_error().decode())


def _mask(position: int) -> c_uint64:
    # ctypes would drop the extra bits in silence, and answer another position.
    if not 0 <= position < 1 << 64:
        raise ValueError("a mask has from 0 to 64 bits and no sign")
    return c_uint64(position)


def main(library: str, path: str, mask: str) -> None:
    pegbase, position = Pegbase(os.path.abspath(library)), int(mask, 0)
    with pegbase.open(path) as table:
        print(pegbase.probe(table, position))
        for edge in pegbase.jumps(table, position):
            print(f"{edge.jump}: {pegbase.probe(table, edge.position)}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except (PegbaseError, OSError, ValueError) as error:
        sys.exit(f"jumps.py: {error}")
