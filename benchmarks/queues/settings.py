"""The default settings, with the benchmark's task types in the table of handlers."""

from config.settings import *  # noqa: F403

TASK_HANDLERS = "benchmarks.queues.roofpay.HANDLERS"
