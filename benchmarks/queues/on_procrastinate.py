"""Procrastinate with an async task, its quickest form."""

import os

import procrastinate

from benchmarks.queues.statements import INSERT

CONCURRENCY = 4

app = procrastinate.App(connector=procrastinate.PsycopgConnector())


def _connector() -> procrastinate.PsycopgConnector:
    return procrastinate.PsycopgConnector(conninfo=os.environ["DATABASE_URL"], min_size=CONCURRENCY)


@app.task(name="insert")
async def insert(number: int) -> None:
    async with app.connector.pool.connection() as connection:
        await connection.execute(INSERT, [str(number)])


async def fill(size: int) -> None:
    with app.replace_connector(_connector()):
        async with app.open_async():
            await app.schema_manager.apply_schema_async()
            await insert.batch_defer_async(*({"number": number} for number in range(size)))


if __name__ == "__main__":
    with app.replace_connector(_connector()):
        app.run_worker(concurrency=CONCURRENCY)
