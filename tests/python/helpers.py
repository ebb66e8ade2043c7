"""What the tests share."""

import dataclasses
import json
import subprocess
import sys
import time
from pathlib import Path

import corelife

ROOT = Path(__file__).resolve().parents[2]
COMMAND = str(Path(sys.executable).with_name("corelife"))
BOMBER = ".const STEP 7 in 1..40\naim: add (STEP,1) ^(p) -> E | move (0,0) @(^p) -> W | p: data (WIDTH/2,2)\n"
# Every setting, away from its default.
SETTINGS = {"size": (64, 48), "ticks": 900, "max_threads": 9, "life_period": 5, "wild": 1}
FLAGS = ["--size", "64x48", "--ticks", 900, "--max-threads", 9, "--life-period", 5, "--wild", 1]


def named(*names):
    return [corelife.built_in(name) for name in names]


def command(*arguments, check=True):
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, check=check)


def printed(*arguments):
    """The JSON that the command prints."""
    return json.loads(command(*arguments, "--json").stdout)


def as_json(result, *left_out):
    fields = {name: value for name, value in vars(result).items() if name not in left_out}
    return json.loads(json.dumps(fields, default=lambda it: vars(it) if dataclasses.is_dataclass(it) else repr(it)))


def wait_until(what, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
