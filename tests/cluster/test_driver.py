"""The Dask driver, with a real scheduler and workers on loopback. CORELIFE names the program to use."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

ROOT = Path(__file__).resolve().parents[2]
CORELIFE = str(Path(os.environ.get("CORELIFE", ROOT / "target/debug/corelife")).resolve())
DRIVER = [sys.executable, str(ROOT / "arena/cluster/corelife_cluster.py"), "--corelife", CORELIFE]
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


def test_a_worker_killed_mid_run_changes_no_result(tmp_path):
    terms = ["--rounds", "300", "--seed", "5", "--size", "64x64", "--json"]
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    address_file = elsewhere / "scheduler.json"
    with ExitStack() as stack:
        dask = [sys.executable, "-m", "dask"]
        start(stack, [*dask, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", address_file], cwd=elsewhere)
        wait_until("the scheduler", lambda: address_file.exists() and address_file.read_text().endswith("}"))
        address = json.loads(address_file.read_text())["address"]
        worker = [*dask, "worker", address, *LOOPBACK, "--no-nanny", "--nthreads", "1", "--name"]
        victim, _ = (start(stack, [*worker, name], cwd=elsewhere) for name in ("victim", "survivor"))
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
