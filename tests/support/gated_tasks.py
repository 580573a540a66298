"""A handler that a test in another process can hold between its two steps, through an advisory lock."""

from contextlib import contextmanager

from core import sql
from tests.support import tasks

GATE = 7001


def two_steps(run):
    if run.cursor is None:
        with run.step() as step:
            step.save(cursor="halfway")
    sql.execute(f"SELECT pg_advisory_xact_lock_shared({GATE})")
    tasks.one_effect(run)


@contextmanager
def gate_closed():
    sql.execute(f"SELECT pg_advisory_lock({GATE})")
    try:
        yield
    finally:
        sql.execute(f"SELECT pg_advisory_unlock({GATE})")


HANDLERS = {**tasks.HANDLERS, tasks.SCRIPTED: two_steps}
