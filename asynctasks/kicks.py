"""Wake-ups. One says only "look at this queue", so losing it delays work until the next sweep and repeats are idle."""

import os
import threading
import time
import zlib
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cache
from typing import Any

import structlog
from celery import Celery
from django.conf import settings
from django.db import connection, transaction

from asynctasks.types import Queue, TaskType

WAKE_TASK = "roofpay.wake"
SOCKET_TIMEOUT_SECONDS = 0.2
REST_AFTER_FAILURE_SECONDS = 2

# The queue that this worker looks at again after its task in hand, which is soon enough for a task that gives way.
drained_queue: ContextVar[Queue | None] = ContextVar("drained_queue", default=None)

log = structlog.get_logger(__name__)


def is_kicked(task_type: TaskType[Any], task_code: str) -> bool:
    if task_type.name in settings.KICK_STAGES_OFF:
        return False
    return zlib.crc32(task_code.encode()) % 100 < settings.KICK_STAGE_PERCENT.get(task_type.name, 100)


def kick_after_commit(task_type: TaskType[Any], task_codes: Iterable[str]) -> None:
    if task_type.gives_way_seconds and drained_queue.get() == task_type.queue:
        return
    kick_queue = _kicker(task_type.queue)
    already_asked = any(callback is kick_queue for _, callback, *_ in connection.run_on_commit)
    if not already_asked and any(is_kicked(task_type, code) for code in task_codes):
        transaction.on_commit(kick_queue)


@cache
def _kicker(queue: Queue) -> Callable[[], None]:
    return lambda: kick(queue)


def kick(queue: Queue, *, in_seconds: float = 0) -> None:
    if settings.KICKS_ENABLED:
        wake(queue, in_seconds=in_seconds)


def wake(queue: Queue, *, in_seconds: float = 0) -> None:
    """Send a wake-up whatever the switches say. Never raises, and gives up on a broker within a second."""
    prefix = settings.CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"]
    _waker(os.getpid(), settings.CELERY_BROKER_URL, prefix).wake(queue, in_seconds)


class _Waker:
    """A process's own connection to the broker, with timeouts far shorter than a worker's."""

    def __init__(self, broker_url: str, key_prefix: str) -> None:
        self.app = Celery(broker=broker_url, set_as_current=False, fixups=[])
        self.app.conf.broker_transport_options = {
            "global_keyprefix": key_prefix,
            "socket_timeout": SOCKET_TIMEOUT_SECONDS,
            "socket_connect_timeout": SOCKET_TIMEOUT_SECONDS,
            "max_retries": 0,
        }
        self.connection = self.app.connection_for_write()
        self.lock = threading.Lock()
        self.resting_until = 0.0
        self.timer_ends_at = dict.fromkeys(Queue, 0.0)

    def wake(self, queue: Queue, in_seconds: float) -> None:
        with self.lock:
            now = time.monotonic()
            if now < self.resting_until:
                return
            try:
                if not in_seconds:
                    if not self._has_message(queue):
                        self._send(queue, None)
                elif not now < self.timer_ends_at[queue] <= now + in_seconds + 0.05:
                    self._send(queue, in_seconds)
                    self.timer_ends_at[queue] = now + in_seconds
            except Exception as error:
                log.warning("The broker took no wake-up; the sweep will find the work.", error=type(error).__name__)
                self.resting_until = time.monotonic() + REST_AFTER_FAILURE_SECONDS
                self.connection.collect()
                self.connection = self.app.connection_for_write()

    def _has_message(self, queue: Queue) -> bool:
        """Any message that still waits will make a worker look, so kicks merge and never pile up."""
        # Not a passive declaration: kombu looks that up without the key prefix, and never finds the queue.
        return bool(self.connection.default_channel.queue_declare(queue.value).message_count)  # type: ignore[attr-defined]

    def _send(self, queue: Queue, in_seconds: float | None) -> None:
        self.app.send_task(
            WAKE_TASK,
            [queue.value],
            queue=queue.value,
            countdown=in_seconds,
            connection=self.connection,
            retry=False,
            ignore_result=True,
        )


@cache
def _waker(process_id: int, broker_url: str, key_prefix: str) -> _Waker:
    return _Waker(broker_url, key_prefix)
