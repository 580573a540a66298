"""Finds the points at which a process can die or freeze: both sides of every commit and of every remote call."""

import re
import sys
import threading
from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple

import psycopg
from django.db import connection, transaction

from core import outbound

COMMIT, CALL = "commit", "call"
BEFORE, AFTER = "before", "after"

_PLUMBING = ("django.", "contextlib", "core.sql", "asynctasks.run")
_WRITES = re.compile(r"\b(INSERT INTO|DELETE FROM|UPDATE \S+( \w+)? SET)\b")


class Crash(BaseException):
    """The process is gone."""


class Point(NamedTuple):
    process: str  # a task's type and id, or what a person asked for
    kind: str
    what: str  # the line that commits, or the last part of the call's address
    side: str
    nth: int  # among the points that are otherwise alike


def _caller():
    frame = sys._getframe(2)
    while frame.f_globals["__name__"].startswith(_PLUMBING):
        frame = frame.f_back
    return f"{frame.f_globals['__name__']}:{frame.f_lineno}"


class _Process:
    def __init__(self, name):
        self.name, self.dead = name, False


class Points:
    """Calls `at_point` at every point of the code that runs inside `process`. It may raise `Crash`."""

    def __init__(self, patch, at_point):
        self._at_point = at_point
        self._local = threading.local()
        self._passed = Counter()
        patch.setattr(transaction.Atomic, "__exit__", self._around_transaction(transaction.Atomic.__exit__))
        patch.setattr(psycopg.Cursor, "execute", self._around_statement(psycopg.Cursor.execute))
        patch.setattr(outbound, "post", self._around_call(outbound.post))

    @property
    def _running(self):
        return getattr(self._local, "process", None)

    @contextmanager
    def _as(self, process):
        outer, self._local.process = self._running, process
        try:
            yield
        finally:
            self._local.process = outer

    @contextmanager
    def process(self, name):
        """After a crash the session loses what a closed connection would. Reconnecting would only be slower."""
        try:
            with self._as(_Process(name)):
                yield
        except Crash:
            with connection.cursor() as cursor:
                cursor.execute("CLOSE ALL; DISCARD TEMP; SELECT pg_advisory_unlock_all()")
            raise

    def _pass(self, kind, what, side):
        process = self._running
        alike = (process.name, kind, what, side)
        self._passed[alike] += 1
        try:
            with self._as(None):
                self._at_point(Point(*alike, self._passed[alike]))
        except Crash:
            process.dead = True
            raise

    def _around_transaction(self, leave):
        def exit_atomic(atomic, *error):
            if not self._running or error[0] or connection.savepoint_ids:
                leave(atomic, *error)
                return
            try:
                self._pass(COMMIT, _caller(), BEFORE)
            except BaseException:
                leave(atomic, *sys.exc_info())
                raise
            leave(atomic, *error)
            self._pass(COMMIT, _caller(), AFTER)

        return exit_atomic

    def _around_statement(self, execute):
        def execute_statement(cursor, statement, *args, **options):
            if not self._running:
                return execute(cursor, statement, *args, **options)
            if self._running.dead:  # No `finally` block gets to tidy up.
                raise Crash
            commits = cursor.connection.autocommit and _WRITES.search(str(statement))
            if commits:
                self._pass(COMMIT, _caller(), BEFORE)
            result = execute(cursor, statement, *args, **options)
            if commits:
                self._pass(COMMIT, _caller(), AFTER)
            return result

        return execute_statement

    def _around_call(self, post):
        def call(address, *args, **options):
            if not self._running:
                return post(address, *args, **options)
            operation = address.rpartition("/")[2]
            self._pass(CALL, operation, BEFORE)
            try:
                return post(address, *args, **options)
            finally:
                self._pass(CALL, operation, AFTER)

        return call
