"""For commands with `--wait`: see tasks through, running them here if no worker does."""

import time
from collections.abc import Callable, Collection

from asynctasks.models import Task
from asynctasks.runner import run_claimed, worker_name
from asynctasks.states import TaskStatus, Trigger
from core import clock

POLL_SECONDS = 0.1


def run_to_the_end(task_ids: Collection[int], *, on_poll: Callable[[list[Task]], None] = lambda _: None) -> list[Task]:
    """Return the tasks once each has finished, failed, been stopped or is only PREPARED."""
    while True:
        tasks = list(Task.objects.filter(id__in=task_ids).defer("task_data").order_by("id"))
        on_poll(tasks)
        moving = [task for task in tasks if _is_moving(task)]
        if not moving:
            return tasks
        Task.objects.take_over_expired(moving[0].tenant_id)
        claims = (Task.objects.claim(task.id, worker_name(), Trigger.KICK) for task in moving)
        if claim := next(filter(None, claims), None):
            run_claimed(claim)
        else:
            time.sleep(POLL_SECONDS)


def _is_moving(task: Task) -> bool:
    if task.task_status == TaskStatus.RUNNING:
        return True
    if task.is_finished or task.stop_requested or task.prepared:
        return False
    if task.task_status == TaskStatus.FAILED:
        return task.rerun_requested or (not task.is_exhausted and task.next_execute_time <= clock.now())
    return True
