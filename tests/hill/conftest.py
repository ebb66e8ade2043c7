"""A real `corelife hill serve` on loopback, in a folder of its own."""

import http.client
import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

CORELIFE = os.environ.get("CORELIFE", str(Path(__file__).resolve().parents[2] / "target/debug/corelife"))


class Hill:
    """The file `club.hill`, and its server."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = 0
        self.process: subprocess.Popen[str] | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def run(self, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
        """Run `corelife hill` with these arguments and more environment variables."""
        env = {**os.environ, "CORELIFE_KEYS": "keys", "NO_PROXY": "*", **variables}
        command = [CORELIFE, "hill", *arguments]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, timeout=120)

    def output(self, *arguments: str, **variables: str) -> str:
        """Return what a command prints, which must succeed."""
        done = self.run(*arguments, **variables)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def start(self, *flags: str) -> None:
        """Serve it, on the same port as before if it has been served."""
        command = [CORELIFE, "hill", "serve", "club.hill", "--listen", f"127.0.0.1:{self.port}", *flags]
        with open(self.folder / "log", "a") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=log, text=True)
        assert self.process.stdout
        line = self.process.stdout.readline()
        assert "http://" in line, (self.folder / "log").read_text()
        self.port = int(line.rsplit(":", 1)[1].strip("/\n"))

    def kill(self) -> None:
        """End the server as `kill -9` does."""
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def api(self, path: str, body: object = None, key: str | None = None) -> tuple[int, Any]:
        """Return the status and the JSON of a GET, or of a POST if there is a body."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, f"/api/v1/{path}", data, {"Authorization": f"Bearer {key}"} if key else {})
            answer = connection.getresponse()
            return answer.status, json.load(answer)
        finally:
            connection.close()

    def verdict(self, challenge: int) -> Any:
        """Wait until a challenge has been fought."""
        deadline = time.monotonic() + 120
        while (progress := self.api(f"challenges/{challenge}")[1])["state"] != "done":
            assert time.monotonic() < deadline, progress
            time.sleep(0.05)
        return progress


@pytest.fixture
def served(tmp_path: Path) -> Iterator[Callable[..., Hill]]:
    """Give a function that makes a hill with these arguments of `hill new`, and serves it with these flags."""
    hill = Hill(tmp_path)

    def make(arguments: str, *flags: str) -> Hill:
        hill.output("new", "club.hill", *arguments.split())
        hill.start(*flags)
        return hill

    yield make
    hill.kill()
    assert "panicked" not in (tmp_path / "log").read_text()
