"""The command that the wheel installs behaves as the compiled one."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
from helpers import BOMBER, COMMAND, command, wait_until


@contextmanager
def running(*arguments, on_ctrl_c=signal.SIG_DFL, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, on_ctrl_c), **pipes, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


ENDLESS = [COMMAND, "battle", "imp", "dwarf", "--rounds", "4000000000", "--json", "--jobs", "1"]


def test_exit_codes():
    assert command("battle", "imp").returncode == 0
    assert command("battle", "none.cl", check=False).returncode == 1
    misused = command("battle", "--none", check=False)
    assert (misused.returncode, "Usage: corelife battle" in misused.stderr) == (2, True)
    assert subprocess.check_output([sys.executable, "-m", "corelife", "--help"], text=True) == command("--help").stdout


def test_it_starts_without_numpy():
    imports = subprocess.run([sys.executable, "-X", "importtime", COMMAND, "--version"], capture_output=True).stderr
    assert b"_corelife" in imports
    assert b"numpy" not in imports


def test_a_file_name_need_not_be_unicode():
    name = os.fsdecode(b"\xff.cl")
    Path(name).write_text(BOMBER)
    assert " wins " in command("battle", name, "--ticks", 5).stdout


def test_a_closed_pipe_ends_it_quietly():
    with running(*ENDLESS) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, "")


def test_ctrl_c_ends_it_quietly_unless_it_is_ignored():
    for on_ctrl_c, ending in [(signal.SIG_DFL, signal.SIGINT), (signal.SIG_IGN, signal.SIGTERM)]:
        with running(*ENDLESS, on_ctrl_c=on_ctrl_c) as process:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            process.send_signal(signal.SIGTERM)
            assert (process.wait(60), process.stderr.read()) == (-ending, "")


def test_ctrl_c_ends_a_search_and_keeps_the_best():
    with running(COMMAND, "tune", "harrow", "--against", "paper", "--seconds", "9999", "-r", "1", "-j", "2") as process:
        wait_until("the search", lambda: psutil.Process(process.pid).num_threads() > 1)
        process.send_signal(signal.SIGINT)
        assert "candidates in" in process.communicate(timeout=60)[0]
        assert process.returncode == 0


def test_the_arena_opens():
    with running("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24") as server:
        environment = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        count = ["import", "-silent", "-window", "root", "-format", "%k", "info:"]
        with running(COMMAND, env=environment):
            # A window with a battle in it has hundreds of colours, and an empty one has one or two.
            wait_until("a battle", lambda: int(subprocess.check_output(count, env=environment)) > 100)
        server.terminate()
        server.wait(60)
