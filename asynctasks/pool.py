"""Celery's prefork pool, without two faults that show when a process dies while the broker restarts."""

from typing import Any

from celery.concurrency import asynpool, prefork
from kombu.utils import eventio


def watch_sockets_without_epoll() -> None:
    """Leaves kombu with poll(2), which knows a socket only by its number.

    epoll goes on reporting a closed broker socket while a forked process has a copy of it. kombu takes that for news
    of the next socket with the same number, and waits there for an answer that it never asked for.
    """
    eventio.epoll = None  # type: ignore[attr-defined]


class Processes(asynpool.AsynPool):
    def _track_child_process(self, proc: Any, hub: Any) -> None:
        """Two deaths at once can make Celery stop watching a live successor. Reconnecting would then end the worker."""
        if getattr(proc, "_sentinel_poll", 0) is None:
            del proc._sentinel_poll
        super()._track_child_process(proc, hub)  # type: ignore[misc]


class TaskPool(prefork.TaskPool):
    Pool = Processes
