"""One installation, its bank and its people, in one thread and with a stopped clock, so that a run replays exactly."""

import itertools
import logging
import random
import secrets
import sqlite3
import tempfile
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from django.conf import settings

from asynctasks import kicks, registry
from asynctasks.jobs.definition import JobCall, find_job
from asynctasks.models import Task
from asynctasks.run import Run
from asynctasks.runner import run_claimed
from asynctasks.states import TaskStatus, Trigger
from core import sql
from core.access import Actor
from core.errors import Conflict, RoofpayError
from core.models import Tenant
from sandbox.bank.control import BankControl
from sandbox.bank.server import BankServer
from tests.simulation.auditor import Auditor, Book
from tests.simulation.points import AFTER, Crash, Points
from tests.support.bank import SECRET
from tests.support.clock import Clock
from tests.support.database import empty_database

START = datetime.fromisoformat("2026-08-03T09:00:00+08:00")
MAX_RUNS_IN_A_ROW = 300

_DUE_TASKS = """
    SELECT id, task_type FROM fi_async_task
    WHERE task_status IN (0, 3) AND next_execute_time <= roofpay_now() AND NOT stop_requested AND NOT prepared
        AND (retry_count < max_retry_count OR rerun_requested)
    ORDER BY id
"""
_RESTART_IDS = "SELECT setval(oid, 1000) FROM pg_class WHERE relkind = 'S' AND relnamespace = 'public'::regnamespace"


def only_sums_up(task_type):
    """Such a task is asked for again by nearly every change, so running it last saves most of its runs."""
    return "ROLL_UP" in task_type.name or "SNAPSHOT" in task_type.name


class World:
    def __init__(self, seed, folder, patch, stack):
        self.random, self.folder, self.patch = random.Random(seed), folder, patch
        self.numbers = itertools.count(1)
        self.counts, self.trace, self.errors = Counter(), [], []
        self.wake_ups = []
        self.fault = lambda point: None
        self._start_afresh(seed)
        self.tenant_id = Tenant.objects.get().id
        self.bank_server = BankServer(folder, SECRET, clock=lambda: self.now)
        stack.enter_context(self.bank_server.in_thread())
        self.bank = BankControl(self.bank_server.url, SECRET)
        records = stack.enter_context(closing(sqlite3.connect(f"file:{folder}/bank.sqlite3?mode=ro", uri=True)))
        self.ask_bank = lambda query: records.execute(query).fetchall()
        self.book = Book()
        self.auditor = Auditor(self.book, lambda query: sql.rows(query, prepare=True), self.ask_bank)
        self._points = Points(patch, self._at_point)

    def _start_afresh(self, seed):
        random.seed(seed)
        self.patch.setattr(secrets, "choice", random.Random(seed).choice)
        self.patch.setattr(settings, "KICKS_ENABLED", True)
        self.patch.setattr(kicks, "wake", lambda queue, in_seconds=0: self.wake_ups.append(queue))
        self.patch.setattr(Run, "_beat", lambda *args: None)  # It counts real seconds, and would outlive a freeze.
        sql.execute(_RESTART_IDS)
        empty_database()
        self.now = START
        self.advance(0)

    def person(self, name):
        return Actor(self.tenant_id, name)

    def note(self, event, detail=""):
        self.counts[event] += 1
        self.trace.append(f"{self.now:%d %H:%M:%S} {event} {detail}")

    def chance(self, probability):
        return self.random.random() < probability

    def advance(self, seconds):
        self.now += timedelta(seconds=seconds)
        sql.execute(
            "CREATE OR REPLACE FUNCTION roofpay_now() RETURNS timestamptz LANGUAGE sql STABLE PARALLEL SAFE "
            f"RETURN timestamptz '{self.now.isoformat()}'"
        )

    def tell_bank(self, command, argument=None):
        return self.bank_server.control(command, argument)

    def request(self, name, use_case, /, *args, **options):
        """Ask again until there is an answer, as a client does whose connection broke. None if it is a refusal."""
        while True:
            try:
                with suppress(Crash), self._points.process(name):
                    answer = use_case(*args, **options)
                    self.note(name)
                    return answer or True
            except Conflict as refusal:
                self.note("refused", f"{name}: {refusal.code}")
                return None

    def due_tasks(self):
        return [(task_id, registry.task_types()[name]) for task_id, name in sql.rows(_DUE_TASKS, prepare=True)]

    def tasks_running(self):
        return Task.objects.filter(task_status=TaskStatus.RUNNING.value).exists()

    def run_task(self, task_id, task_type):
        name = f"{task_type.name.removeprefix('RESIDENT_INCOME_PAYMENT_')} {task_id}"
        self.trace.append(f"    runs {name}")
        with suppress(Crash), self._points.process(name):
            if claim := Task.objects.claim(task_id, "simulated", Trigger.KICK):
                attempted = run_claimed(claim, budgeted=False)
                if attempted.error and not isinstance(attempted.error, RoofpayError):
                    self.errors.append(attempted.error)
                elif attempted.ending is None:
                    self.note("stale worker fenced out", name)

    def work(self, *task_types):
        """Run what is due until nothing is."""
        for _ in range(MAX_RUNS_IN_A_ROW):
            due = [task for task in self.due_tasks() if not task_types or task[1] in task_types]
            if not due:
                return
            self.run_task(*min(due, key=lambda task: only_sums_up(task[1])))
        raise AssertionError("Tasks keep coming due while no time passes.")

    def tick(self, job_name):
        """What the scheduler has a job do before it runs tasks."""
        job = find_job(job_name)
        for action in job.actions:
            with suppress(Crash), self._points.process(job_name):
                action(JobCall(Actor.system(self.tenant_id), job.parameters(), self.now))

    def outlast_leases(self):
        self.advance(settings.TASK_LEASE_SECONDS + 1)
        self.tick("sweep")

    def _at_point(self, point):
        if point.side == AFTER and not point.what.startswith("asynctasks."):
            self.auditor.watch()
        self.fault(point)


@contextmanager
def fresh_world(seed=0):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # Only the database's own crash could tell, and waiting for the disk would take most of the time.
        sql.execute("SET synchronous_commit = off")
        stack.callback(sql.execute, "RESET synchronous_commit")
        logging.disable()
        stack.callback(logging.disable, logging.NOTSET)
        stack.callback(Clock().advance, seconds=0)
        yield World(seed, folder, stack.enter_context(pytest.MonkeyPatch.context()), stack)
