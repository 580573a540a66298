"""Faults in a stack's own processes and servers. One counts only if it met work in flight."""

import random
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import psutil
import redis
from django.db import connection

from asynctasks.models import Task, TaskAttempt
from asynctasks.states import Outcome, TaskStatus
from core import clock
from sandbox.processes import Process
from sandbox.servers.daemons import Daemon
from sandbox.servers.home import Home
from sandbox.services import ready_file

OUTAGE_SECONDS = (0.2, 1.5)


class Running(NamedTuple):
    task_id: int
    attempt: int
    task_type: str
    worker: Process
    child: psutil.Process


class Death(NamedTuple):
    """An attempt whose process was killed."""

    lost: Running
    at: datetime

    def seconds_to_resume(self) -> float | None:
        """None if its last commit was already on its way, or the task was cancelled instead of going on."""
        attempts = TaskAttempt.objects.filter(task_id=self.lost.task_id)
        if not attempts.filter(attempt=self.lost.attempt, outcome=Outcome.LEASE_EXPIRED).exists():
            return None
        following = attempts.filter(attempt=self.lost.attempt + 1).first()
        return (following.started_at - self.at).total_seconds() if following else None


class Saboteur:
    """Each fault is a method that says whether it hit. What it kills it starts again, as a supervisor would."""

    def __init__(
        self, workers: list[Process], schedulers: list[Process], servers: Home, chance: random.Random, *, lease: float
    ) -> None:
        self.workers, self.schedulers, self.servers, self.chance = workers, schedulers, servers, chance
        self.hits: Counter[str] = Counter()
        self.deaths: list[Death] = []
        # Some freezes end before the takeover, and some after it.
        self._freeze_seconds = (lease / 2, lease * 1.5)
        self._thaws: list[tuple[threading.Timer, list[psutil.Process]]] = []
        self._database_up_since = clock.now()

    def strike(self, fault: Callable[["Saboteur", Running], bool], among: Collection[str]) -> Running | None:
        """Aim at a task that is running now, and return it after a hit. Each busy worker is as likely as another."""
        by_worker = {each.worker.name: each for each in self._in_flight() if each.worker.name in among}
        if not by_worker or not fault(self, target := self.chance.choice(list(by_worker.values()))):
            return None
        self.hits[fault.__name__] += 1
        return target

    def workers_are_back(self) -> bool:
        return all(ready_file(worker).exists() for worker in self.workers)

    def kill_worker(self, target: Running) -> bool:
        members, now = target.worker.members(), clock.now()
        ready_file(target.worker).unlink(missing_ok=True)
        target.worker.restart()
        return self._note_deaths(target.worker, members, now)

    def kill_child(self, target: Running) -> bool:
        now = clock.now()
        _send([target.child], signal.SIGKILL)
        return self._note_deaths(target.worker, [target.child], now)

    def freeze_worker(self, target: Running) -> bool:
        return self._freeze_at_work(target.worker, target.worker.members())

    def freeze_child(self, target: Running) -> bool:
        return self._freeze_at_work(target.worker, [target.child])

    def kill_scheduler(self, _target: Running) -> bool:
        self.chance.choice(self.schedulers).restart()
        return True

    def freeze_scheduler(self, _target: Running) -> bool:
        self._freeze(self.chance.choice(self.schedulers).members())
        return True

    def crash_postgres(self, _target: Running) -> bool:
        connection.close()
        self._interrupt(self.servers.postgres, signal.SIGQUIT)  # immediate mode: the next start is a crash recovery
        self._database_up_since = clock.now()
        return True

    def flush_valkey(self, _target: Running) -> bool:
        with redis.Redis(unix_socket_path=str(self.servers.valkey.socket_path)) as broker:
            broker.flushall()
        return True

    def restart_valkey(self, _target: Running) -> bool:
        self._interrupt(self.servers.valkey, signal.SIGKILL)
        return True

    def thaw(self) -> None:
        for timer, members in self._thaws:
            timer.cancel()
            _send(members, signal.SIGCONT)
        self._thaws.clear()

    def _in_flight(self) -> list[Running]:
        frozen = {member for timer, members in self._thaws if timer.is_alive() for member in members}
        return [
            running
            for worker in self.workers
            for running in self._held_by(worker, set(worker.members()) - frozen, since=self._database_up_since)
        ]

    def _held_by(self, worker: Process, members: Iterable[psutil.Process], *, since: datetime) -> list[Running]:
        """An attempt from before `since` may have been given up by a process that still lives."""
        by_pid = {str(member.pid): member for member in members}
        tasks = Task.objects.filter(task_status=TaskStatus.RUNNING.value, claimed_at__gte=since).order_by("?")
        return [
            Running(task_id, attempt, task_type, worker, child)
            for task_id, attempt, task_type, name in tasks.values_list("id", "running_attempt", "task_type", "worker")
            if (child := by_pid.get(name.rpartition(":")[2]))
        ]

    def _note_deaths(self, worker: Process, members: list[psutil.Process], at: datetime) -> bool:
        lost = self._held_by(worker, members, since=self._database_up_since)
        self.deaths += [Death(running, at) for running in lost]
        return bool(lost)

    def _freeze_at_work(self, worker: Process, members: list[psutil.Process]) -> bool:
        _send(members, signal.SIGSTOP)
        if not self._held_by(worker, members, since=self._database_up_since):
            _send(members, signal.SIGCONT)
            return False
        self._freeze(members)
        return True

    def _freeze(self, members: list[psutil.Process]) -> None:
        """A timer thaws them, because the drill itself may come to wait for a row that they hold."""
        _send(members, signal.SIGSTOP)
        timer = threading.Timer(self.chance.uniform(*self._freeze_seconds), _send, [members, signal.SIGCONT])
        self._thaws.append((timer, members))
        timer.start()

    def _interrupt(self, server: Daemon, number: signal.Signals) -> None:
        try:
            server.stop(number)
            time.sleep(self.chance.uniform(*OUTAGE_SECONDS))
        finally:
            server.start()


def _send(members: Iterable[psutil.Process], number: signal.Signals) -> None:
    """psutil refuses to signal a process whose id has passed to another."""
    for member in members:
        with suppress(psutil.NoSuchProcess):
            member.send_signal(number)
