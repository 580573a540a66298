import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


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
