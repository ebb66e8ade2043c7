"""Batches on a real scheduler and workers, on loopback."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from distributed import Client
from helpers import ROOT, SETTINGS, as_json, named, printed, wait_until

import corelife

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# Each runs before Dask's own command.
WITHOUT_CORELIFE = """
class Absent:
    def find_spec(self, name, *_):
        if name.endswith("corelife"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
sys.meta_path.insert(0, Absent())
"""
OTHER_CORELIFE = "from _corelife import native; native.VERSION = '0.0.1'"
OLDEST_DASK = f"sys.path.insert(0, {str(ROOT / 'target/oldest-dask')!r})"


class Cluster:
    """A scheduler that cannot import the package, and its workers."""

    def __init__(self, stack, folder, prelude=WITHOUT_CORELIFE):
        self.stack = stack
        self.folder = folder
        file = folder / "scheduler.json"
        self.dask(prelude, "scheduler", "--port", "0", "--scheduler-file", file)
        wait_until("the scheduler", lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def dask(self, prelude, *arguments):
        program = f"import sys\n{prelude}\nfrom dask.__main__ import main\nmain()"
        command = [sys.executable, "-c", program, *arguments, *LOOPBACK]
        process = self.stack.enter_context(subprocess.Popen(command, cwd=self.folder))
        self.stack.callback(process.kill)
        return process

    def add_worker(self, prelude=""):
        return self.dask(prelude, "worker", self.address, "--no-nanny", "--nthreads", "1")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        cluster = Cluster(stack, tmp_path_factory.mktemp("elsewhere"))
        cluster.add_worker()
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster.address) as client:
        client.wait_for_workers(1, timeout=60)
        yield client


def test_totals_and_series_are_those_of_one_machine(client, bomber):
    terms = {"rounds": 310, "seed": 2**64 - 5, "origins": [(1, 2), (30, 30)], "totals": True, "record_every": 20}
    here, there = (corelife.battles([bomber, *named("dwarf")], client=it, **terms, **SETTINGS) for it in (None, client))
    assert (there, there.totals, there.series) == (here, here.totals, here.series)


@pytest.mark.parametrize(("candidates", "rounds", "melee"), [(0, 5, 2), (1, 1100, 2), (30, 10, 2), (2, 200, 3)])
def test_scores_are_those_of_one_machine(client, bomber, candidates, rounds, melee):
    warriors = [bomber.with_constants(STEP=step % 20) for step in range(candidates)]
    terms = {
        "opponents": named("dwarf", "imp", "dwarf"),
        "rounds": rounds,
        "seed": 2**64 - 9,
        "melee": melee,
        **SETTINGS,
    }
    reports = []
    scores = corelife.score(warriors, client=client, progress=lambda *both: reports.append(both), **terms)
    local = corelife.score(warriors, **terms)
    assert scores.to_pandas(long=True).equals(local.to_pandas(long=True))
    assert np.array_equal(scores.overall_intervals, local.overall_intervals)
    assert reports[-1] == (candidates * 3 * rounds,) * 2
    assert len(reports) > 1 or not warriors


@pytest.mark.parametrize("melee", [2, 3])
def test_a_tournament_is_that_of_one_machine(cluster, bomber, melee):
    warriors = [bomber, *named("dwarf", "imp", "dwarf", "gardener")]
    terms = {"rounds": 30, "seed": 1, "melee": melee, **SETTINGS}
    os.remove("bomber.cl")
    assert corelife.tournament(warriors, client=cluster.address, **terms) == corelife.tournament(warriors, **terms)
    with pytest.raises(ValueError, match="from 2 to 5000 warriors"):
        corelife.tournament([], client=cluster.address)


def test_scores_come_back_whole_from_a_worker_process():
    program = """
import corelife
from distributed import Client
made_here = corelife.score(corelife.built_in("imp"), corelife.built_in("dwarf"), rounds=3, seed=1)
if __name__ == "__main__":
    with Client(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as client:
        print(client.submit(getattr, client.scatter(made_here), "opponents").result())
        scores = client.submit(corelife.score, corelife.built_in("imp"), rounds=1, ticks=5, seed=4).result()
        print(scores.candidates, scores.next_seed)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60) == "['Dwarf']\n['Imp'] 5\n"


@pytest.mark.parametrize("is_on_dask", [False, True])
def test_a_stopped_tournament_resumes_with_its_seed_and_refuses_other_terms(cluster, is_on_dask):
    warriors = named("dwarf", "imp", "paper", "gardener")
    terms = {"rounds": 5, "out": "parts", "client": cluster.address if is_on_dask else None, **SETTINGS}

    def stop(done, _):
        if done >= 15:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        corelife.tournament(warriors, progress=stop, **terms)
    kept = list(Path("parts").iterdir())
    assert 2 <= len(kept) <= 3
    reports = []
    resumed = corelife.tournament(warriors, progress=lambda *both: reports.append(both), **terms)
    assert reports[-1] == (5 * (6 - len(kept)),) * 2
    assert resumed.seed == json.loads(kept[0].read_text())["terms"]["seed"]
    assert resumed == corelife.tournament(warriors, rounds=5, seed=resumed.seed, **SETTINGS)
    assert as_json(resumed) == printed("merge", "parts")

    with pytest.raises(ValueError, match=r"shard-0000\d\.json is from a tournament that differs in its warriors"):
        corelife.tournament(warriors[1:], **terms)
    kept[0].write_text(kept[0].read_text()[:-9])
    with pytest.raises(ValueError, match=f"cannot resume from {kept[0]}: it is damaged"):
        corelife.tournament(warriors, **terms)


def test_a_folder_of_version_1_shards_resumes():
    Path("parts").mkdir()
    shutil.copy(ROOT / "tests/formats/shard-v1-1.json", "parts/shard-00001.json")
    warriors = named("dwarf", "gardener", "imp", "paper")
    resumed = corelife.tournament(warriors, rounds=6, ticks=300, out="parts")
    assert resumed.pairs == corelife.tournament(warriors, rounds=6, ticks=300, seed=9).pairs


def test_an_interrupted_batch_frees_its_worker(client, monkeypatch):
    def interrupt(*_, **__):
        wait_until("the battles", lambda: any(client.call_stack().values()))
        raise KeyboardInterrupt

    idle = corelife.Warrior("jmp ^(0,0)")
    monkeypatch.setattr("distributed.as_completed", interrupt)
    with pytest.raises(KeyboardInterrupt):
        corelife.score(idle, idle, client=client, ticks=2**32 - 1, wild=0)
    assert client.submit(abs, -1).result(timeout=60) == 1


def test_a_killed_worker_changes_no_result(cluster, client):
    victim = cluster.add_worker()
    terms = {"rounds": 1000, "seed": 1}
    client.wait_for_workers(2, timeout=60)
    scores = corelife.score(*named("dwarf", "gardener"), client=client, progress=lambda *_: victim.kill(), **terms)
    assert np.array_equal(scores.wins, corelife.score(*named("dwarf", "gardener"), **terms).wins)


@pytest.mark.parametrize(
    ("prelude", "message"), [(WITHOUT_CORELIFE, "worker lacks CoreLife"), (OTHER_CORELIFE, "worker has corelife 0.0.1")]
)
def test_a_worker_without_this_release_is_explained(stack, prelude, message):
    cluster = Cluster(stack, Path.cwd())
    cluster.add_worker(prelude)
    with pytest.raises(RuntimeError, match=message):
        corelife.score(named("imp"), client=cluster.address)


def test_a_scheduler_of_another_version_is_explained(stack):
    with pytest.raises(RuntimeError, match=r"the Dask scheduler has distributed 2025\.1\.0, but this machine has"):
        corelife.score(named("imp"), client=Cluster(stack, Path.cwd(), OLDEST_DASK).address)
