import signal
import threading
from collections.abc import Callable

from asynctasks.kafka import keep_running


def run_until_stopped(work: Callable[[threading.Event], None]) -> None:
    """SIGTERM and Ctrl-C let the round in hand finish."""
    stopped = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopped.set())
    keep_running(work, stopped)
