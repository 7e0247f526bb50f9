"""The one parallel map. Its worker processes never outlive the work, nor the process that started them."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any, TypeVar

from generator.support.errors import WorkedError

Item = TypeVar("Item")
Result = TypeVar("Result")
OnProgress = Callable[[int, int], None]  # is given how much is done, and of how much

MOST_WORKERS = 61  # on Windows
_SECONDS_WORTH_SHARING = 0.3
_SECONDS_A_BATCH = 0.5
_BATCHES_A_WORKER = 4

# Set in a worker. It will be killed, so WeasyPrint copies its fonts to `scratch`, which the parent removes.
scratch: str | None = None
_task: tuple[Callable[[Any], Any], Sequence[Any]]


def cores() -> int:
    found = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(found, MOST_WORKERS)


def tune_gc() -> None:
    """Look for garbage less often than Python does, which saves a tenth of a build's time."""
    gc.freeze()
    gc.set_threshold(500_000, 2, 2)


def can_fork() -> bool:
    """Whether workers can be forks, which share all that is loaded.

    No thread survives one, not even Pango's.
    """
    return sys.platform == "linux" and os.path.isdir("/proc/self") and len(os.listdir("/proc/self/task")) == 1


def parallel_map(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    jobs: int,
    seconds_each: float,
    forks_only: bool = False,
    progress: OnProgress | None = None,
) -> Generator[Result, None, None]:
    """Like `map`, on up to `jobs` processes. `seconds_each` is a rough guess: a short job is not shared.

    Each worker gets `work` and `items` once. They must be picklable, unless the job is for `forks_only`.
    """
    workers = 1 if scratch else min(jobs, len(items))  # a worker starts no others
    if workers < 2 or len(items) * seconds_each < _SECONDS_WORTH_SHARING or (forks_only and not can_fork()):
        results = (work(item) for item in items)
    else:
        batch = min(int(_SECONDS_A_BATCH / seconds_each), len(items) // (_BATCHES_A_WORKER * workers))
        results = _in_workers(work, items, workers, max(1, batch))
    with closing(results):
        for done, result in enumerate(results, 1):
            if progress:
                progress(done, len(items))
            yield result


def in_own_process(work: Callable[[], Result]) -> Result:
    """Call a function in a worker, so that the memory it takes is given back."""
    (result,) = _in_workers(_call, [work], 1, 1)
    return result


def _call(work: Callable[[], Result]) -> Result:
    return work()


def _in_workers(
    work: Callable[[Item], Result], items: Sequence[Item], workers: int, batch: int
) -> Generator[Result, None, None]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children, get_context
    from tempfile import TemporaryDirectory

    others, context = set(active_children()), get_context("fork" if can_fork() else "spawn")
    with TemporaryDirectory(prefix="worked-", ignore_cleanup_errors=True) as folder:
        pool = ProcessPoolExecutor(workers, context, _start_worker, (work, items, folder))
        try:
            yield from pool.map(_do_item, range(len(items)), chunksize=batch)
        except BrokenExecutor:
            fix = "the machine may be short of memory; a build takes less with `--jobs 1`"
            raise WorkedError("a worker process was killed", fix=fix) from None
        finally:
            # Workers write no output, so they need not finish, nor tidy their memory.
            for worker in set(active_children()) - others:
                worker.kill()
            # To wait for one that was killed in mid-answer would be to wait for ever.
            pool.shutdown(wait=sys.exception() is None, cancel_futures=True)


def _start_worker(work: Callable[[Any], Any], items: Sequence[Any], folder: str) -> None:
    global _task, scratch
    _task, scratch = (work, items), folder
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process answers Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    tune_gc()


def _do_item(index: int) -> Any:
    work, items = _task
    return work(items[index])


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
