"""What an import asks of a higher app. The handler is joined to it in config/handlers.py."""

from asynctasks.types import Payload, TaskType
from core.errors import Message


class OfflinePaymentsPayload(Payload, frozen=True):
    """The tenant's OFFLINE_IMPORT payment results with ids in this range, both ends included."""

    first_result_id: int
    last_result_id: int


BOOK_OFFLINE_PAYMENTS = TaskType(
    "RESIDENT_INCOME_PAYMENT_OFFLINE_BOOKING",
    OfflinePaymentsPayload,
    cancel_instead=Message("The money has been paid, so the ledger must show it. Stop the task if it has to wait."),
)
