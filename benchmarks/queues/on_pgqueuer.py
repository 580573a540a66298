"""PgQueuer on asyncpg and uvloop, which dequeues and completes in batches."""

import os

import asyncpg
import uvloop
from pgqueuer import AsyncpgDriver, Job, Queries, QueueManager
from psycopg.conninfo import conninfo_to_dict

from benchmarks.queues.statements import INSERT

BATCH_SIZE = 200
POOL_SIZE = 8


def _address() -> dict[str, object]:
    address = conninfo_to_dict(os.environ["DATABASE_URL"])
    return {"database": address["dbname"], **{key: address.get(key) for key in ("host", "port", "user", "password")}}


async def fill(size: int) -> None:
    connection = await asyncpg.connect(**_address())
    queries = Queries(AsyncpgDriver(connection))
    await queries.install()
    await queries.enqueue(["insert"] * size, [b"%d" % number for number in range(size)], [0] * size)
    await connection.close()


async def _keep_session(connection: asyncpg.Connection) -> None:
    """The pool's default resets the session after each use, which costs a round trip."""


async def work() -> None:
    manager = QueueManager(Queries(AsyncpgDriver(await asyncpg.connect(**_address()))))
    pool = await asyncpg.create_pool(**_address(), min_size=POOL_SIZE, max_size=POOL_SIZE, reset=_keep_session)
    statement = INSERT.replace("%s", "$1")

    @manager.entrypoint("insert")
    async def insert(job: Job) -> None:
        await pool.execute(statement, job.payload.decode())

    await manager.run(batch_size=BATCH_SIZE, max_concurrent_tasks=2 * BATCH_SIZE)


if __name__ == "__main__":
    uvloop.run(work())
