"""The durable tasks of orders. Their handlers are joined to them in config/handlers.py."""

from asynctasks.types import Payload, Queue, TaskType
from core.access import Permission
from core.errors import Message
from payments.rules.side_effects import ReviewIdentity, SideEffectType


class OrderPayload(Payload, frozen=True):
    order_id: int


class AssemblyPayload(Payload, frozen=True):
    order_id: int
    submit_round: int


class ReleasePayload(Payload, frozen=True):
    order_id: int
    after_version: int
    after_line_no: int


class VerdictPayload(Payload, frozen=True):
    progress_id: int


class ShardPayload(Payload, frozen=True):
    progress_id: int
    first_line_no: int
    last_line_no: int


class SideEffectPayload(Payload, frozen=True):
    payment_order_id: int
    data_version: int
    review_plan_id: str
    submit_round: int
    approval_attempt: int
    side_effect_type: SideEffectType
    progress_id: int

    @property
    def identity(self) -> ReviewIdentity:
        return ReviewIdentity(
            self.payment_order_id, self.data_version, self.review_plan_id, self.submit_round, self.approval_attempt
        )


_CANCEL_THE_ORDER = Message("Cancel the payment order instead; that also frees its bills.")
_LET_IT_FINISH = Message("It only brings bills and totals up to date with an order. Stop it if it has to wait.")

ASSEMBLE = TaskType(
    "RESIDENT_INCOME_PAYMENT_ORDER_ASSEMBLE",
    AssemblyPayload,
    queue=Queue.BULK,
    cancel_instead=_CANCEL_THE_ORDER,
    permission=Permission.ORDER,
    budget_seconds=600,  # resuming a payout file means reading it again up to that row
)
RELEASE_CANCELLED = TaskType(
    "RESIDENT_INCOME_PAYMENT_ORDER_CANCEL", ReleasePayload, queue=Queue.PAYMENTS, cancel_instead=_LET_IT_FINISH
)
ROLL_UP = TaskType(
    "RESIDENT_INCOME_PAYMENT_ORDER_ROLL_UP",
    OrderPayload,
    cancel_instead=_LET_IT_FINISH,
    group_size=200,
    gives_way_seconds=1,
)
APPLY_VERDICT = TaskType(
    "RESIDENT_INCOME_PAYMENT_REVIEW_CALLBACK",
    VerdictPayload,
    queue=Queue.PAYMENTS,
    cancel_instead=_CANCEL_THE_ORDER,
    permission=Permission.REVIEW,
)
RELEASE_UNQUALIFIED = TaskType(
    "RESIDENT_INCOME_PAYMENT_REVIEW_CALLBACK_LOCK_RELEASE",
    VerdictPayload,
    queue=Queue.BULK,
    cancel_instead=_LET_IT_FINISH,
)
REFRESH_SHARD = TaskType(
    "RESIDENT_INCOME_PAYMENT_REVIEW_CALLBACK_REFRESH_SHARD",
    ShardPayload,
    queue=Queue.BULK,
    cancel_instead=_LET_IT_FINISH,
)
SIDE_EFFECT = TaskType(
    "RESIDENT_INCOME_PAYMENT_REVIEW_CALLBACK_SIDE_EFFECT",
    SideEffectPayload,
    queue=Queue.PAYMENTS,
    cancel_instead=_CANCEL_THE_ORDER,
)
