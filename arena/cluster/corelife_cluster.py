#!/usr/bin/env python3
"""Run a CoreLife tournament in shards on a Dask cluster, and merge the results.

Anything not listed below goes to `corelife tournament`: the warriors, --rounds, --seed and the battle settings.
Finished shards are kept in the --out folder, so running the same command again resumes.

Example: corelife_cluster.py warriors/ --rounds 100 --out parts --scheduler tcp://head:8786
"""

from __future__ import annotations

import argparse
import asyncio
import json
import logging
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, LocalCluster, Security, Status, as_completed, get_worker, rpc
from distributed.scheduler import NoWorkerError

Json = dict[str, Any]
Sources = list[tuple[str, bytes]]

# No tournament has this many pairs, so this shard checks every warrior and setting and then fights nothing.
EMPTY_SHARD = f"{2**32 - 1}/{2**32 - 1}"
# A few minutes of one core: little is lost with a worker, and Dask's overhead is small beside it.
BATTLES_PER_SHARD = 50_000
FEWEST_SHARDS = 64
# For a shard whose process fails. Workers that die are counted apart, by the scheduler's `allowed-failures`.
RETRIES = 2
# How often a running shard looks whether it is still wanted, in seconds.
WATCH_INTERVAL = 0.2


class Failure(Exception):
    """A problem that the user can mend, with a message that says how."""


def run_corelife(
    program: str, arguments: Sequence[str], folder: str | None = None, is_wanted: Callable[[], bool] = lambda: True
) -> bytes:
    """Return what the program prints, or raise its complaint. It is killed once it is no longer wanted."""
    found = shutil.which(program)
    if found is None:
        raise Failure(f"`{program}` is not installed; put it on PATH on every machine, or give --corelife")
    command = [os.path.abspath(found), *arguments]
    pipe, printed = subprocess.PIPE, None
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe) as process:
        while printed is None:
            if not is_wanted():
                process.kill()
            with suppress(subprocess.TimeoutExpired):
                printed = process.communicate(timeout=WATCH_INTERVAL)
    output, errors = printed
    if process.returncode != 0:
        lines = errors.decode(errors="replace").strip().splitlines()
        complaint = "\n".join(line for line in lines if not line.startswith("warning: ")).removeprefix("error: ")
        raise Failure(complaint or f"corelife ended with status {process.returncode}")
    return output


def fight_shard(shard: str, sources: Sources, program: str, flags: list[str]) -> bytes:
    """Fight one shard on a worker, which needs the program but none of the user's files."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def is_wanted() -> bool:
        # Dask never stops a running task: it marks it as cancelled, and waits for it to end.
        return task.state != "cancelled" and worker.status not in (Status.closing, Status.closed)

    with tempfile.TemporaryDirectory(prefix="corelife-") as folder:
        # A warrior with no .name is called after its file, so each keeps its file name, in a folder of its own.
        paths = [Path(str(number), name) for number, (name, _) in enumerate(sources)]
        for path, (_, source) in zip(paths, sources, strict=True):
            (folder / path).parent.mkdir()
            (folder / path).write_bytes(source)
        arguments = ["tournament", *map(str, paths), *flags, "--jobs", "1", "--shard", shard, "--json"]
        try:
            return run_corelife(program, arguments, folder, is_wanted)
        except Failure as failure:
            raise Failure(f"shard {shard} failed on the worker {worker.address}: {failure}") from None


def flags_of(terms: Json) -> list[str]:
    """Spell out every setting, so that no worker's defaults matter."""
    settings = terms["settings"]
    values = {"seed": terms["seed"], "rounds": terms["rounds"], "size": "{}x{}".format(*settings["size"])}
    values |= {name.replace("_", "-"): settings[name] for name in ("ticks", "max_threads", "life_period", "wild")}
    return [f"--{flag}={value}" for flag, value in values.items()] + ([] if settings["life"] else ["--no-life"])


def sources_of(terms: Json, program: str) -> Sources:
    """Read each warrior's file name and text."""
    files = [Path(warrior["file"]) for warrior in terms["warriors"]]
    return [
        (file.name, file.read_bytes() if file.is_file() else run_corelife(program, ["warriors", str(file)]))
        for file in files
    ]


def identity(terms: Json) -> Json:
    """Return what decides the results, which is all but where the files lie."""
    return terms | {"warriors": [(warrior["name"], warrior["fingerprint"]) for warrior in terms["warriors"]]}


def read_kept(folder: Path) -> Iterator[tuple[Path, Json]]:
    """Yield the shards that an earlier run finished."""
    for path in sorted(folder.glob("shard-*.json")):
        try:
            part = json.loads(path.read_bytes())
            identity(part["terms"]), int(part["shard"]), int(part["shards"])
        except (ValueError, KeyError, TypeError) as error:
            raise Failure(f"{path} is damaged ({error}); delete it, and its shard will be fought again") from error
        yield path, part


def shard_path(folder: Path, index: int) -> Path:
    """Return where a finished shard is kept."""
    return folder / f"shard-{index:05}.json"


def keep(path: Path, part: Json) -> None:
    """Write a shard whole or not at all."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("w", encoding="utf-8") as file:
            json.dump(part, file, separators=(",", ":"))
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def plan(options: argparse.Namespace, tournament: list[str]) -> tuple[Json, int, list[int]]:
    """Return the terms, the number of shards, and those still to fight. A rerun keeps the first run's seed."""
    _, earlier = next(read_kept(options.out), (None, None))
    if earlier and not any(argument.partition("=")[0] == "--seed" for argument in tournament):
        tournament = [*tournament, f"--seed={earlier['terms']['seed']}"]
    terms = json.loads(run_corelife(options.corelife, ["tournament", *tournament, "--shard", EMPTY_SHARD]))["terms"]
    pairs = len(terms["warriors"]) * (len(terms["warriors"]) - 1) // 2
    suitable = min(pairs, max(FEWEST_SHARDS, pairs * terms["rounds"] // BATTLES_PER_SHARD))
    shards = options.shards or (earlier["shards"] if earlier else suitable)
    for path, part in read_kept(options.out):
        theirs = identity(part["terms"]) | {"shards": part["shards"]}
        for name, value in (identity(terms) | {"shards": shards}).items():
            if theirs.get(name) != value:
                raise Failure(f"{path} is from a tournament that differs in its {name}; choose another --out")
    return terms, shards, [index for index in range(1, shards + 1) if not shard_path(options.out, index).exists()]


@contextmanager
def blaming_versions(scheduler: str) -> Iterator[None]:
    """Explain an error from inside Dask, if the scheduler has other versions. Near ones often work, so they may try."""

    async def ask() -> Any:
        async with rpc(scheduler, connection_args=Security().get_connection_args("client"), timeout=5) as remote:
            return await remote.versions()

    try:
        yield
    except Failure:
        raise
    except Exception as error:
        with suppress(OSError):
            packages = asyncio.run(ask())["packages"]
            python = ".".join(packages["python"].split(".")[:2])
            theirs = f"distributed {packages['distributed']} on Python {python}"
            ours = f"distributed {version('distributed')} on Python {sys.version_info.major}.{sys.version_info.minor}"
            if theirs != ours:
                raise Failure(
                    f"the scheduler {scheduler} has {theirs}, but this machine has {ours}, and they do not work "
                    f"together ({type(error).__name__}); install the same versions everywhere"
                ) from error
        raise


def join(scheduler: str) -> Any:
    """Return a client of a scheduler."""
    try:
        return Client(scheduler)
    except (OSError, ValueError) as error:
        raise Failure(f"cannot join the scheduler {scheduler}: {error}") from error


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Any]:
    """Join a scheduler, or start a cluster on this machine that only this machine can reach."""
    if scheduler:
        with blaming_versions(scheduler), join(scheduler) as client:
            if not client.nthreads():
                print("the scheduler has no workers yet; waiting for one", file=sys.stderr, flush=True)
            try:
                yield client
            finally:
                # A client that is closed while it looks for a lost scheduler logs a traceback.
                logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        return
    # Threads are enough, since each shard is a process. Workers in processes would each answer Ctrl-C with a traceback.
    local = LocalCluster(
        processes=False,
        n_workers=1,
        threads_per_worker=workers,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        silence_logs=logging.CRITICAL,
    )
    with local, Client(local) as client:
        yield client


def fight(options: argparse.Namespace, terms: Json, shards: int, wanted: list[int]) -> None:
    """Fight the wanted shards, keeping each as it arrives."""
    sources = sources_of(terms, options.corelife)
    with connect(options.scheduler, options.workers) as client:
        # As a task's result and not scattered, the warriors can be sent again if the workers that hold them die.
        carried = client.submit(lambda: sources, pure=False)
        names = [f"{index}/{shards}" for index in wanted]
        shared = {"sources": carried, "program": options.corelife, "flags": flags_of(terms)}
        futures = client.map(fight_shard, names, retries=RETRIES, pure=False, **shared)
        for done, future in enumerate(as_completed(futures), start=shards - len(wanted) + 1):
            part = json.loads(future.result())
            future.release()
            if identity(part["terms"]) != identity(terms):
                raise Failure("a worker read other warriors than were checked here; was a file changed meanwhile?")
            keep(shard_path(options.out, part["shard"]), part | {"terms": terms})
            print(f"shard {part['shard']} finished: {done} of {shards}", file=sys.stderr, flush=True)


def positive(text: str) -> int:
    """Parse a count."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("it must be a whole number from 1")
    return int(text)


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    """Return the driver's own options, and the arguments that are the tournament's."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where finished shards are kept")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler (default: start a local cluster)")
    parser.add_argument("--workers", type=positive, metavar="N", help="local shards at once (default: one a core)")
    parser.add_argument("--shards", type=positive, metavar="N", help="parts to cut it into (default: by its size)")
    parser.add_argument("--corelife", default="corelife", metavar="PROGRAM", help="the program, on every machine")
    form = parser.add_mutually_exclusive_group()
    for name in ("json", "csv"):
        form.add_argument(f"--{name}", action="append_const", const=f"--{name}", dest="form", help=f"print {name}")
    options, tournament = parser.parse_known_args()
    for argument in tournament:
        if argument.startswith(("-o", "--output", "--shard")):
            parser.error(f"{argument} is not for the driver, which cuts the shards itself and prints the result")
    if options.out.is_file():
        parser.error(f"--out {options.out} is a file, not a folder")
    return options, tournament


def main() -> int:
    """Run the tournament, and return the exit code."""
    options, tournament = parse_arguments()
    resuming = f"finished shards are in {options.out}, and the same command resumes"
    # A batch system ends a job with SIGTERM, which by default would leave the local shards running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        terms, shards, wanted = plan(options, tournament)
        print(f"seed {terms['seed']}: {len(wanted)} of {shards} shards to fight", file=sys.stderr, flush=True)
        options.out.mkdir(parents=True, exist_ok=True)
        if wanted:
            fight(options, terms, shards, wanted)
        sys.stdout.buffer.write(
            run_corelife(options.corelife, ["merge", *(options.form or []), "--", str(options.out)])
        )
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CancelledError, KilledWorker, NoWorkerError) as error:
        print(f"error: the cluster gave up: {error}\n{resuming}", file=sys.stderr)
        return 1
    except (Failure, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"interrupted; {resuming}", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
