"""The command under test."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

CORELIFE = os.environ.get("CORELIFE", str(Path(__file__).resolve().parents[2] / "target/debug/corelife"))


def output(*arguments: object) -> str:
    return subprocess.run([CORELIFE, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def printed(*arguments: object) -> list[Any]:
    """Return each line of the command's JSON."""
    return [json.loads(line) for line in output(*arguments, "--json").splitlines()]
