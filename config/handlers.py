"""The one table that joins each task type to its handler. This is how a lower app reaches a higher one."""

from asynctasks.registry import Handlers
from payments.snapshots.requests import SNAPSHOT_REFRESH
from payments.snapshots.worker import refresh_snapshots

HANDLERS: Handlers = {
    SNAPSHOT_REFRESH: refresh_snapshots,
}
