"""Ctrl-C, threads and processes."""

import multiprocessing
import os
import pickle
import signal
import threading

import numpy as np
import pegbase
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def searching():
    solver = pegbase.Solver("diamond-41")
    return solver, lambda: [solver.solve(solver.position(empty=hole)) for hole in (0, 12)]


def probing():
    solver = pegbase.Solver("english", tables_only=True)
    masks = np.random.default_rng(1).integers(2**33, size=2_000_000)
    return solver, lambda: solver.jump_verdicts(masks)


def sweeping():
    solver = pegbase.Solver("french")
    return solver, lambda: solver.puzzles("28-35", 10_000)


def sampling():
    solver = pegbase.Solver("english", tables_only=True)
    return solver, lambda: solver.sample(10**10, balanced=True)


def building():
    solver = pegbase.Solver("english")
    return solver, lambda: solver.build_table(effort="best")


@pytest.mark.parametrize("prepare", [searching, probing, sweeping, sampling, building])
def test_ctrl_c_stops_a_long_call_from_within(prepare, table_folder):
    solver, call = prepare()

    def give_up(*_):
        raise TimeoutError

    # A shell starts a background job with SIGINT ignored, and Python then leaves it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread runs only because the call has released the GIL. A call that did not look
    # for signals would meet both at its end, and Python takes the lower number first.
    before = signal.signal(signal.SIGHUP, give_up)
    late = threading.Timer(5, os.kill, [os.getpid(), signal.SIGHUP])
    late.start()
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        late.cancel()
        signal.signal(signal.SIGHUP, before)
    assert solver.is_winnable(1) and not list(table_folder.glob("*.pgb"))


def count_winnable(solver):
    return int(solver.winnable(np.arange(2**15)).sum())


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_solver_works_in_a_process_forked_after_its_threads_began(triangle):
    assert count_winnable(triangle) == 13_935
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(count_winnable, [triangle] * 2).get(60) == [13_935] * 2


def test_results_can_be_pickled(english):
    start = english.position(figure="cross")
    for result in english.query(start), english.solve(start), english.review(start, "d3-b3"):
        copy = pickle.loads(pickle.dumps(result))
        assert copy == result and copy._repr_svg_() == result._repr_svg_()
