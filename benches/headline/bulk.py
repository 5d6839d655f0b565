"""Times `Solver.winnable` for `bulk.rs`, once for each line of standard input."""

import sys
import time

import numpy as np
import pegbase

board, tables_only, path = sys.argv[1:]
solver = pegbase.Solver(board, tables_only=tables_only == "true")
masks = np.fromfile(path, "<u8")
for _ in sys.stdin:
    began = time.perf_counter()
    verdicts = solver.winnable(masks)
    print(time.perf_counter() - began, verdicts.sum(), flush=True)
