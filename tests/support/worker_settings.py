"""For real workers that run the scripted task types."""

from config.settings import *  # noqa: F403

TASK_HANDLERS = "tests.support.gated_tasks.HANDLERS"
