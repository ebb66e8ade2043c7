"""Progress, the GIL, Ctrl-C and forks. Endless work stands in for a clock: a test that fails runs into its timeout."""

import multiprocessing
import signal
import subprocess
import sys
import threading

import numpy as np
import psutil
import pytest
from helpers import named, wait_until

import corelife

ENDLESS = 2**32 - 1


def test_progress_comes_on_the_callers_thread_and_ends_at_the_total():
    reports = []

    def progress(done, total):
        reports.append((done, total, threading.current_thread()))

    scores = corelife.score(named("paper", "swarm"), named("imp"), rounds=40, seed=1, jobs=3, progress=progress)
    assert reports[-1] == (80, 80, threading.current_thread())
    assert [done for done, *_ in reports] == sorted(done for done, *_ in reports)
    assert np.array_equal(scores, corelife.score(named("paper", "swarm"), named("imp"), rounds=40, seed=1, jobs=1))


def test_a_batch_has_a_thread_for_each_core_and_stops_when_progress_raises():
    process = psutil.Process()
    cores = 3
    before = process.num_threads()

    def progress(done, _):
        if done and process.num_threads() >= before + cores:
            raise LookupError

    with pytest.raises(LookupError):
        corelife.tournament(named("paper", "swarm"), rounds=ENDLESS, jobs=cores, progress=progress)
    wait_until("the threads to end", lambda: process.num_threads() <= before)


@pytest.mark.parametrize(
    "work",
    [
        "battle(idle, **endless)",
        "Battle(idle, **endless).run()",
        "Battle(idle, **endless).why()",
        "battles(idle, **endless)",
        "score(idle, idle, **endless)",
        "tournament(idle, **endless)",
        "tune(Warrior('.const A 1 in 1..9\\nnop (A) -> E | nop -> W'), idle, **endless)",
        "Pattern.soup(rule='B2/S', size=(500, 500)).advance(2**60)",
        "Pattern.soup(rule='B2/S', size=(500, 500)).analyse(2**60)",
        "Pattern.soup(rule='B2/S', size=(500, 500)).gif(2**60)",
    ],
)
def test_endless_work_leaves_python_running_and_ends_on_ctrl_c(work):
    program = f"""
import os, signal, threading, time, psutil
from corelife import *
signal.signal(signal.SIGINT, signal.default_int_handler)
idle, endless = [Warrior("jmp ^(0,0)")] * 2, dict(ticks={ENDLESS}, wild=0, size=(1024, 1024), life_period=1)
threads = psutil.Process().num_threads()
# The timer needs the GIL.
threading.Timer(0.3, os.kill, (os.getpid(), {signal.SIGINT.value})).start()
try:
    {work}
except KeyboardInterrupt:
    while psutil.Process().num_threads() > threads:
        time.sleep(0.01)
    print("stopped")
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=30) == "stopped\n"


def test_ctrl_c_ends_a_search_and_keeps_its_best():
    # With its own value it bombs itself. Nearly any other outlasts the opponent, wherever the search is stopped.
    warrior = corelife.Warrior(".const STEP 0 in 0..1000000\nmove (0,0) ^(STEP,0) -> E | jmp ^(-1,0)")
    opponent = corelife.Warrior("9 * nop -> E | nop")
    pressed = []

    def press_once(done, _):
        if done > 2000 and not pressed:
            pressed.append(done)
            raise KeyboardInterrupt

    tuned = corelife.tune(warrior, [opponent], seconds=ENDLESS, rounds=50, seed=1, progress=press_once)
    assert tuned.interrupted
    assert (tuned.before, tuned.after) == (0, 300)


def scored(warrior):
    return corelife.score(warrior, named("dwarf", "imp"), rounds=5, seed=1)


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_batches_work_in_a_pool_after_one_in_its_parent(method, bomber):
    warriors = [bomber.with_constants(STEP=3), *named("paper")]
    expected = [scored(warrior).wins for warrior in warriors]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert np.array_equal([scores.wins for scores in pool.map_async(scored, warriors).get(60)], expected)
        with pytest.raises(corelife.AssemblyError) as raised:
            pool.apply_async(corelife.Warrior, ["mvoe"]).get(60)
    assert raised.value.diagnostics[0].code == "unknown-mnemonic"
