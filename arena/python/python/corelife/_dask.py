"""Batches on a Dask cluster.

All that is ours travels as pickled bytes, and the tasks' functions are the standard library's. So only the workers need
this package, and the scheduler does not.
"""

from __future__ import annotations

import asyncio
import functools
import importlib.metadata
import operator
import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from _corelife import native
from corelife import _arguments as check
from corelife._batch import Batch

if TYPE_CHECKING:
    from distributed import Client

# A minute or so of one core: little is lost with a worker, and Dask's overhead is small beside it.
MOST_BATTLES_PER_TASK = 50_000
# Battles differ in length, so each thread gets several tasks, unless they would then be shorter than that overhead.
TASKS_PER_THREAD = 4
FEWEST_BATTLES_PER_TASK = 100
# For a cluster that has yet to grow.
FEWEST_TASKS = 16
# More would only burden the scheduler.
MOST_TASKS = 100_000


class Task(NamedTuple):
    """A part of a batch: what its function is given, and the battles that it fights."""

    arguments: tuple[Any, ...]
    battles: int


@contextmanager
def joined(client: Client | str) -> Iterator[Client]:
    """Yield a client that can be used: this one, or one for the scheduler at this address."""
    try:
        from distributed import Client
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("a cluster needs Dask: pip install 'corelife[dask]'", name=error.name) from error

    if isinstance(client, str):
        # A client of another version may fail as it starts, so the scheduler is asked first. A notebook's own thread
        # has an event loop already.
        _require_our_version(_in_new_thread(lambda: asyncio.run(_versions_of(client))))
        with Client(client, set_as_default=False) as own:
            yield own
        return
    if not isinstance(client, Client) or client.asynchronous:
        raise check.wrong_type("client", "a synchronous Dask client, or a scheduler's address", client)
    if client.status != "running":
        raise RuntimeError(f"the Dask client is {client.status}, and not running")
    versions: Any = client.get_versions()
    _require_our_version(versions["scheduler"])
    yield client


def _in_new_thread(work: Callable[[], Any]) -> Any:
    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(work).result()
    finally:
        pool.shutdown(wait=False)


async def _versions_of(address: str) -> Any:
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as scheduler:
        return await scheduler.versions()


def _require_our_version(scheduler: Any) -> None:
    ours = importlib.metadata.version("distributed")
    if (theirs := scheduler["packages"]["distributed"]) != ours:
        raise RuntimeError(
            f"the Dask scheduler has distributed {theirs}, but this machine has {ours}; "
            f"install one version everywhere, as with: pip install distributed=={theirs}"
        )


def task_count(client: Client | None, battles: int) -> int:
    """Return how many tasks to cut a batch into."""
    threads = 1 if client is None else sum(client.nthreads().values())
    to_share = max(FEWEST_TASKS, TASKS_PER_THREAD * threads)
    return min(MOST_TASKS, max(1, min(to_share, battles // FEWEST_BATTLES_PER_TASK), battles // MOST_BATTLES_PER_TASK))


def run(
    client: Client,
    work: Callable[..., Any],
    shared: object,
    tasks: list[Task],
    batch: Batch,
    keep: Callable[[int, Any], object],
) -> None:
    """Have workers call `work(shared, *task.arguments, batch)` for each task.

    `keep` gets the place of each task in the list, and its result, as that comes.
    """
    from distributed import as_completed

    job = functools.partial(_run_task, work, shared, batch.settings.keywords(), batch.rounds, batch.seed, batch.melee)
    # As a task's result and not scattered, it can be sent again if the workers that hold it die.
    carried = client.submit(pickle.loads, pickle.dumps(_Checked(job)), pure=False)
    futures = client.map(operator.call, [carried] * len(tasks), [pickle.dumps(task) for task in tasks], pure=False)
    places = {future: place for place, future in enumerate(futures)}
    done = 0
    try:
        for future in as_completed(futures, loop=client.loop):
            keep(places[future], future.result())
            done += tasks[places[future]].battles
            if batch.report is not None:
                batch.report(done)
    except ModuleNotFoundError as error:
        if error.name != "corelife":
            raise
        raise RuntimeError(f"a Dask worker lacks CoreLife; install corelife {native.VERSION} on each") from None
    finally:
        if client.status == "running":
            client.cancel([carried, *futures])


def serialise_by_pickle(kind: type) -> None:
    """Keep Dask, if it is in use, from sending a subclass of NumPy's array as a bare array."""
    if "distributed" in sys.modules:
        importlib.import_module("distributed.protocol").dask_serialize.register(kind, _decline)


def _decline(_: object) -> NoReturn:
    """Have Dask go on to its next way of serialising, which is pickle."""
    raise NotImplementedError


class _Checked:
    """Unpickles as the object inside, on a worker that has this release. `_unpack` must keep its name for that."""

    def __init__(self, inside: object) -> None:
        self.inside = inside

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (native.VERSION, pickle.dumps(self.inside))


def _unpack(version: str, inside: bytes) -> Any:
    if version != native.VERSION:
        raise RuntimeError(f"a Dask worker has corelife {native.VERSION}; install {version} on each")
    return pickle.loads(inside)


def _run_task(
    work: Callable[..., Any],
    shared: object,
    settings: dict[str, Any],
    rounds: int,
    seed: int,
    melee: int,
    pickled: bytes,
) -> Any:
    from distributed import Status, get_worker

    task = pickle.loads(pickled)
    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]

    def stop_if_unwanted(_: int) -> None:
        # Dask never stops a running task: it marks it as cancelled, and waits for it to end.
        if state.state == "cancelled" or worker.status in (Status.closing, Status.closed):
            raise CancelledError

    batch = Batch(native.Settings(settings), rounds, seed, 1, None, melee)
    batch.report = stop_if_unwanted
    return work(shared, *task.arguments, batch)
