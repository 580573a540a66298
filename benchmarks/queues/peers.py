"""Runs each peer's own worker, with as many processes as the product has, on a queue that is already full."""

import asyncio
import os
import tempfile
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from django.conf import settings

from benchmarks.harness import Measurement
from benchmarks.queues.work import measure_effects
from sandbox.databases import throwaway_database
from sandbox.processes import Process
from sandbox.services import WORKER_OPTIONS


def _work_off(size: int, command: Sequence[str], processes: int) -> Measurement:
    with tempfile.TemporaryDirectory() as logs:
        environment = {**os.environ, "C_FORCE_ROOT": "true"}
        environment.pop("DJANGO_SETTINGS_MODULE")
        workers = [Process(f"peer-{number}", command, environment, Path(logs)) for number in range(processes)]
        try:
            for worker in workers:
                worker.start()
            return measure_effects(size)
        finally:
            for worker in workers:
                worker.kill()


def celery(size: int) -> Measurement:
    module = "benchmarks.queues.on_celery"
    with throwaway_database():
        import_module(module).fill(size)
        worker = ("celery", f"--app={module}", "worker", f"--concurrency={settings.PAYMENT_WORKERS}", *WORKER_OPTIONS)
        return _work_off(size, worker, 1)


def procrastinate(size: int) -> Measurement:
    return _on_postgresql("benchmarks.queues.on_procrastinate", size)


def pgqueuer(size: int) -> Measurement:
    return _on_postgresql("benchmarks.queues.on_pgqueuer", size)


def _on_postgresql(module: str, size: int) -> Measurement:
    with throwaway_database():
        asyncio.run(import_module(module).fill(size))
        return _work_off(size, [module], settings.PAYMENT_WORKERS)
