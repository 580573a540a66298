"""Whether this process should give its tasks back at their next safe point."""

import ctypes
import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import contextmanager

# In shared memory, so that a worker's main process can tell its children.
_whole_worker = multiprocessing.RawValue(ctypes.c_bool, False)
_this_process = ctypes.c_bool(False)


def is_requested() -> bool:
    return _whole_worker.value or _this_process.value


def request_of_whole_worker() -> None:
    _whole_worker.value = True


@contextmanager
def sigterm_at_a_safe_point() -> Iterator[None]:
    """A SIGTERM would otherwise end a pool process in the middle of a step.

    It ends only the work in hand: one process may get it while the worker goes on, and that worker must stay of use.
    """
    previous = signal.signal(signal.SIGTERM, lambda *_: setattr(_this_process, "value", True))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
        _this_process.value = False
