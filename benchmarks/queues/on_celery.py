"""Celery alone: the broker is the only record of a task, and each process keeps one connection."""

import os
from functools import cache

import psycopg
from celery import Celery

from benchmarks.queues.statements import INSERT

app = Celery("baseline", broker=os.environ["BROKER_URL"], set_as_current=False, fixups=[])
app.conf.update(task_ignore_result=True, task_default_queue="baseline")


@cache
def _connection() -> psycopg.Connection:
    return psycopg.connect(os.environ["DATABASE_URL"], autocommit=True)


@app.task
def insert(number: int) -> None:
    with _connection().transaction():
        _connection().execute(INSERT, [str(number)])


def fill(size: int) -> None:
    with app.producer_or_acquire() as producer:
        producer.channel.queue_purge("baseline")
        for number in range(size):
            insert.apply_async([number], producer=producer)
