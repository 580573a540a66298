import statistics
import time
from dataclasses import replace

from django.db import transaction

from asynctasks.enqueue import TaskRequest, enqueue, enqueue_many
from asynctasks.run import Run
from asynctasks.types import Payload, TaskType
from benchmarks.harness import Measurement
from benchmarks.queues.statements import INSERT, INSERT_MANY
from benchmarks.queues.work import measure_effects
from config import handlers
from core import sql
from sandbox.stack import Stack, throwaway_stack

LATENCY_SAMPLES = 50


class Numbered(Payload, frozen=True):
    number: int


SINGLE = TaskType("BENCHMARK_SINGLE", Numbered)
GROUPED = TaskType("BENCHMARK_GROUPED", Numbered, group_size=200)


def insert_one(run: Run[Numbered]) -> None:
    with run.step() as step:
        sql.execute(INSERT, [str(run.payload.number)], prepare=True)
        step.finish()


def insert_many(run: Run[Numbered]) -> None:
    with run.step() as step:
        sql.execute(INSERT_MANY, [sql.int_array([each.number for each in run.payloads])], prepare=True)
        step.finish()


HANDLERS = {**handlers.HANDLERS, SINGLE: insert_one, GROUPED: insert_many}


def run_tasks(task_type: TaskType[Numbered], size: int) -> Measurement:
    environment = {"DJANGO_SETTINGS_MODULE": "benchmarks.queues.settings"}
    with throwaway_stack(environment=environment, only={"payments", "beat"}) as stack:
        requests = [TaskRequest(Numbered(number), f"task-{number}", f"key-{number}") for number in range(size)]
        enqueue_many(task_type, requests, actor=stack.actor)
        measured = measure_effects(size)
        latency = {"commitToStartMs": _median_latency_ms(task_type, stack)}
        return replace(measured, peak_rss_mb=max(stack.peak_rss_mb().values()), details=latency)


def _median_latency_ms(task_type: TaskType[Numbered], stack: Stack) -> float:
    """On the idle system: from the last statement before the commit to the handler's first write."""
    committed = {}
    for number in range(-LATENCY_SAMPLES, 0):
        time.sleep(0.04)
        with transaction.atomic():
            enqueue(task_type, Numbered(number), code=f"latency{number}", business_key="latency", actor=stack.actor)
            committed[str(number)] = sql.value("SELECT roofpay_now()")
    time.sleep(0.2)
    started = sql.rows("SELECT key, created_at FROM sys_outbox WHERE key = ANY(%s)", [list(committed)])
    return round(statistics.median((at - committed[key]).total_seconds() * 1000 for key, at in started), 1)
