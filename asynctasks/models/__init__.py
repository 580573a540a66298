from asynctasks.models.alerts import Alert, StoredFinding
from asynctasks.models.outbox import OutboxRecord
from asynctasks.models.task import Task, TaskAttempt

__all__ = ["Alert", "OutboxRecord", "StoredFinding", "Task", "TaskAttempt"]
