"""The Dask driver, with a real scheduler and workers on loopback. CORELIFE names the program to use."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from distributed import Client, __version__

ROOT = Path(__file__).resolve().parents[2]
CORELIFE = str(Path(os.environ.get("CORELIFE", ROOT / "target/debug/corelife")).resolve())
DRIVER = [sys.executable, str(ROOT / "arena/cluster/corelife_cluster.py"), "--corelife", CORELIFE]
OLDEST_DASK = ROOT / "target/oldest-dask"
FIELD = ["field", "twin/imp.cl", "dwarf", "gardener", "paper"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Warriors that only the driver's folder has; two are named after files with one name."""
    monkeypatch.chdir(tmp_path)
    for name, source in [("field/imp.cl", "move ^(0,0) ^(1,0) -> E"), ("twin/imp.cl", "move ^(0,0) ^(0,1) -> S")]:
        Path(name).parent.mkdir()
        Path(name).write_text(source)


def run(command):
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


def one_process(*flags):
    return subprocess.check_output([CORELIFE, "tournament", *FIELD, *flags], text=True)


def wait_until(what, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


def start(stack, command, **options):
    process = stack.enter_context(subprocess.Popen(command, **options))
    stack.callback(process.kill)
    return process


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


class Cluster:
    """A scheduler and its workers, in a folder that has none of the warriors."""

    def __init__(self, stack, **variables):
        self.stack, self.folder = stack, Path("elsewhere").resolve()
        self.folder.mkdir()
        address_file = self.folder / "scheduler.json"
        self.scheduler = self.dask("scheduler", "--port", "0", "--scheduler-file", address_file, **variables)
        wait_until("the scheduler", lambda: address_file.exists() and address_file.read_text().endswith("}"))
        self.address = json.loads(address_file.read_text())["address"]

    def dask(self, *arguments, **variables):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        return start(self.stack, command, cwd=self.folder, env=os.environ | variables)

    def add_worker(self, name="worker"):
        return self.dask("worker", self.address, "--no-nanny", "--nthreads", "1", "--name", name)


def start_endless(stack, *flags):
    """The driver on shards that outlast any test, in a process group of its own as a shell would start it."""
    return start(
        stack,
        [*DRIVER, *FIELD, "--rounds", "100000000", "--out", "parts", *flags],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def running_shard(stack, parent):
    """Wait for the process of a shard below `parent`."""
    found = []

    def look():
        with suppress(psutil.Error):
            found.extend(child for child in psutil.Process(parent.pid).children(True) if "--jobs" in child.cmdline())
        return found

    wait_until("a shard to start", look)
    stack.callback(lambda: has_ended(found[0]) or found[0].kill())
    return found[0]


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def assert_stops(driver, code, *parts):
    _, errors = driver.communicate(timeout=120)
    assert driver.returncode == code, errors
    assert all(part in errors for part in parts), errors
    assert "Traceback" not in errors


@pytest.mark.parametrize(("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_an_interrupted_local_run_ends_quietly_with_its_shards(stack, send, number):
    driver = start_endless(stack, "--workers", "1")
    shard = running_shard(stack, driver)
    send(driver.pid, number)
    assert_stops(driver, 130, "the same command resumes")
    assert has_ended(shard)


def test_a_run_waits_for_a_worker_and_frees_it_when_interrupted(stack):
    cluster = Cluster(stack)
    driver = start_endless(stack, "--scheduler", cluster.address)
    assert "shards to fight" in driver.stderr.readline()
    assert "no workers yet" in driver.stderr.readline()
    shard = running_shard(stack, cluster.add_worker())
    driver.send_signal(signal.SIGINT)
    assert_stops(driver, 130, "the same command resumes")
    wait_until("the shard to end", lambda: has_ended(shard))


@pytest.mark.parametrize("victim", ["scheduler", "worker"])
def test_a_cluster_that_gives_up_is_reported(stack, victim):
    cluster = Cluster(stack, DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0")
    worker = cluster.add_worker()
    driver = start_endless(stack, "--scheduler", cluster.address)
    running_shard(stack, worker)
    (worker if victim == "worker" else cluster.scheduler).kill()
    assert_stops(driver, 1, "the cluster gave up", victim, "the same command resumes")


def test_a_scheduler_that_will_not_wait_for_workers_is_reported(stack):
    cluster = Cluster(stack, DASK_DISTRIBUTED__SCHEDULER__NO_WORKERS_TIMEOUT="100ms")
    assert_stops(start_endless(stack, "--scheduler", cluster.address), 1, "without any running workers")


def test_a_failing_shard_is_tried_three_times_and_its_worker_is_named(stack, tmp_path):
    program, tries = tmp_path / "failing", tmp_path / "tries"
    script = f'case "$*" in *--jobs*) echo >> "{tries}"; echo "out of order" >&2; exit 1;; esac; exec "{CORELIFE}" "$@"'
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    cluster = Cluster(stack)
    cluster.add_worker()
    driver = start_endless(stack, "--scheduler", cluster.address, "--corelife", program, "--shards", "1")
    assert_stops(driver, 1, "shard 1/1 failed on the worker tcp://127.0.0.1:", "out of order")
    assert tries.read_text() == "\n" * 3


def test_a_malformed_address_is_named(stack):
    assert_stops(start_endless(stack, "--scheduler", "tpc://127.0.0.1"), 1, "cannot join the scheduler tpc://")


def test_a_scheduler_of_another_version_is_named(stack):
    assert OLDEST_DASK.is_dir(), "`.ci/setup` installs it"
    cluster = Cluster(stack, PYTHONPATH=str(OLDEST_DASK))
    driver = start_endless(stack, "--scheduler", cluster.address)
    assert_stops(driver, 1, "has distributed 2025.1.0 on Python", f"this machine has distributed {__version__}")


def test_a_worker_killed_mid_run_changes_no_result():
    terms = ["--rounds", "300", "--seed", "5", "--size", "64x64", "--json"]
    with ExitStack() as stack:
        cluster = Cluster(stack)
        address, victim = cluster.address, cluster.add_worker("victim")
        cluster.add_worker("survivor")
        client = stack.enter_context(Client(address))
        client.wait_for_workers(2, timeout=120)
        workers = client.scheduler_info()["workers"]
        victim_address = next(key for key, details in workers.items() if details["name"] == "victim")

        command = [*DRIVER, *FIELD, *terms, "--scheduler", address, "--out", "parts"]
        driver = start(stack, command, stdout=subprocess.PIPE, text=True)
        wait_until("a finished shard", lambda: any(Path("parts").glob("shard-*")))
        wait_until("the victim to be fighting", lambda: client.processing()[victim_address])
        victim.kill()
        assert len(list(Path("parts").glob("shard-*"))) < 10
        output, _ = driver.communicate(timeout=300)
        assert driver.returncode == 0
        assert len(client.scheduler_info()["workers"]) == 1
    assert output == one_process(*terms)


def test_a_local_cluster_resumes_with_its_seed_and_refuses_other_terms():
    terms = ["--rounds", "2", "--ticks", "200", "--no-life"]
    command = [*DRIVER, *FIELD, *terms, "--out", "parts", "--workers", "1", "--json"]
    first = run([*command, "--shards", "3"])
    assert first.stdout == one_process(*terms, "--json", "--seed", str(json.loads(first.stdout)["seed"]))

    kept = Path("parts/shard-00001.json").stat()
    Path("parts/shard-00002.json").unlink()
    again = run(command)
    assert "1 of 3 shards to fight" in again.stderr
    assert again.stdout == first.stdout
    assert Path("parts/shard-00001.json").stat().st_ino == kept.st_ino

    Path("field/imp.cl").write_text("jmp ^(0,0)")
    changed = run(command)
    assert changed.returncode == 1
    assert "shard-00001.json is from a tournament that differs in its warriors" in changed.stderr


def test_a_bad_warrior_is_named_before_any_cluster_starts():
    Path("field/bad.cl").write_text("mvoe")
    refused = run([*DRIVER, *FIELD, "--out", "parts"])
    assert refused.returncode == 1
    assert "bad.cl does not assemble" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert not Path("parts").exists()
