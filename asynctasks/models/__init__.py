from asynctasks.models.alerts import Alert, StoredFinding
from asynctasks.models.outbox import OutboxRecord, RejectedMessage
from asynctasks.models.task import Task, TaskAttempt

__all__ = ["Alert", "OutboxRecord", "RejectedMessage", "StoredFinding", "Task", "TaskAttempt"]
