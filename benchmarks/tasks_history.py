"""Sweeps and claims beside a long history of finished tasks, against the same on an empty table."""

import time

from django.conf import settings

from asynctasks.enqueue import TaskRequest, enqueue_many
from asynctasks.models import Task
from asynctasks.models.lifecycle import Lane
from asynctasks.states import Ending, Outcome, Trigger
from benchmarks.harness import Benchmark, Measurement
from benchmarks.queues.roofpay import SINGLE, Numbered
from core import sql
from core.access import Actor
from core.models import Tenant
from sandbox.databases import throwaway_database

ROUNDS = 1000


def _sweep_and_claim(finished_tasks: int) -> Measurement:
    settings.KICKS_ENABLED = False
    with throwaway_database():
        actor = Actor.system(Tenant.objects.get().id)
        sql.execute(
            """
            INSERT INTO fi_async_task
                (tenant_id, task_type, task_code, business_key, task_data, actor, task_status, finished_at)
            SELECT %s, %s, md5(n::text), md5(n::text), '{}', 'system', 2, now() FROM generate_series(1, %s::int) n
            """,
            [actor.tenant_id, SINGLE.name, finished_tasks],
        )
        sql.analyze("fi_async_task")
        enqueue_many(SINGLE, [TaskRequest(Numbered(n), f"live-{n}", "live") for n in range(ROUNDS)], actor=actor)
        sweeping = claiming = 0.0
        for _ in range(ROUNDS):
            started = time.perf_counter()
            Task.objects.take_over_expired(actor.tenant_id)
            Task.objects.lanes()
            swept = time.perf_counter()
            claims = Task.objects.claim_next(Lane(SINGLE.name, actor.tenant_id), "benchmark", Trigger.KICK)
            sweeping, claiming = sweeping + swept - started, claiming + time.perf_counter() - swept
            Task.objects.end(claims, Ending(Outcome.DONE))
        details = {"sweepMs": round(sweeping / ROUNDS * 1000, 2), "claimMs": round(claiming / ROUNDS * 1000, 2)}
        return Measurement(ROUNDS, sweeping + claiming, Task.objects.unfinished().count(), details=details)


BENCHMARK = Benchmark(2_000_000, "rounds", product=_sweep_and_claim, baselines={"empty": lambda _: _sweep_and_claim(0)})
