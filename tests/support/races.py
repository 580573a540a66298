import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from core import sql
from sandbox.waiting import wait_until


def _on_own_connection(work):
    try:
        return work()
    except Exception as error:
        return error
    finally:
        connection.close()


def in_background(work):
    """Start `work` on its own connection. The future's result is what it returned, or the exception it raised."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(_on_own_connection, work)
    pool.shutdown(wait=False)
    return future


def together(*works):
    """Release all at one barrier; each result is what that one returned, or the exception it raised."""
    barrier = threading.Barrier(len(works))

    def at_the_barrier(work):
        connection.ensure_connection()
        barrier.wait(30)
        return work()

    futures = [in_background(lambda work=work: at_the_barrier(work)) for work in works]
    return [future.result(120) for future in futures]


def is_blocking():
    """Whether another connection waits for a lock that this one holds."""
    blocked = "SELECT count(*) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    return bool(sql.value(blocked))


def wait_until_blocked():
    wait_until(is_blocking, "a blocked connection", seconds=30)
