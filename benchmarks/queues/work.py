"""The work that every queue is given: one committed row per task, in one of the product's tables."""

from benchmarks.harness import Measurement
from core import sql
from sandbox.waiting import wait_until


def measure_effects(size: int, peak_rss_mb: int = 0) -> Measurement:
    """From the first row to the last, by the database's clock, so that no contender pays for starting up."""
    newest = "SELECT max(id) FROM sys_outbox"
    wait_until(lambda: (sql.value(newest) or 0) >= size, "the last task", seconds=900)
    wait_until(lambda: sql.value("SELECT count(*) FROM sys_outbox") >= size, "every task", seconds=900)
    ((seconds, *fingerprint),) = sql.rows(
        "SELECT extract(epoch FROM max(created_at) - min(created_at))::float, count(*), count(DISTINCT key) "
        "FROM sys_outbox"
    )
    return Measurement(size, seconds, fingerprint, peak_rss_mb)
