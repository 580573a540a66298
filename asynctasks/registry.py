"""The fixed table of task types. It is in `config`, which may import every app; input never names a function."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from asynctasks.types import Queue, TaskType

Handlers = Mapping[TaskType[Any], Callable[[Any], None]]


@cache
def _load(path: str) -> tuple[Handlers, dict[str, TaskType[Any]]]:
    handlers = import_string(path)
    return handlers, {task_type.name: task_type for task_type in handlers}


def handler_of(task_type: TaskType[Any]) -> Callable[[Any], None]:
    return _load(settings.TASK_HANDLERS)[0][task_type]


def task_types() -> Mapping[str, TaskType[Any]]:
    return _load(settings.TASK_HANDLERS)[1]


def types_in(queue: Queue) -> list[TaskType[Any]]:
    return [task_type for task_type in task_types().values() if task_type.queue == queue]
