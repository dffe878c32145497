"""Spreads work over the cores."""

import atexit
import gc
import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from itertools import pairwise
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# More workers than this cost more in memory and start-up than they save.
MAX_WORKERS = 4
# Fewer are done sooner without workers.
GAMES_A_TASK = 200


def each(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """The function's results, in order. A single item is not worth starting workers for."""
    if len(items) < 2:
        return map(function, items)
    import joblib

    workers = joblib.Parallel(
        _cores(),
        return_as="generator",
        max_nbytes=None,
        initializer=_start_worker,
        initargs=(os.getpid(),),
    )
    return workers(map(joblib.delayed(function), items))


@contextmanager
def workers_loading(*modules: str) -> Iterator[None]:
    """Start the workers ahead of their work, so that they import it while other cores would be idle."""
    loading = each(_load, [modules] * _cores())
    try:
        yield
    finally:
        list(loading)


def _load(modules: Sequence[str]) -> None:
    for name in modules:
        import_module(name)


def stop_workers() -> None:
    """Idle workers wait some minutes for more work, and a process that Dagster started waits for them."""
    if multiprocessing.active_children():
        from joblib.externals import loky

        loky.get_reusable_executor(reuse=True).shutdown()


def each_in_threads(function: Callable[[Item], Result], items: Collection[Item]) -> list[Result]:
    """The same for work that is mostly NumPy's or DuckDB's, which needs no workers of its own."""
    if len(items) < 2:
        return list(map(function, items))
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), ThreadPoolExecutor(_cores()) as threads:
        return list(threads.map(function, items))


def _cores() -> int:
    import joblib

    return min(int(joblib.cpu_count()), MAX_WORKERS)


def in_chunks(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Of at most that size. If it takes several, they are alike, and each core gets as many."""
    if len(items) <= most:
        return [items] if items else []
    chunks = math.ceil(len(items) / most / _cores()) * _cores()
    bounds = [len(items) * place // chunks for place in range(chunks + 1)]
    return [items[start:end] for start, end in pairwise(bounds)]


def sweep_seldom() -> None:
    """Imports make a million lasting objects. Sweeping them over and over, and again at exit, takes seconds."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)


def _start_worker(parent: int) -> None:
    sweep_seldom()
    _end_with_parent(parent)


def _end_with_parent(parent: int) -> None:
    """A worker whose parent was killed must not go on writing."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
