"""The side-effect tasks of an approval: writing them, and the gate that each must pass."""

from collections.abc import Callable, Iterable, Mapping

from asynctasks.enqueue import TaskRequest, enqueue_many
from asynctasks.run import Run
from asynctasks.types import NotYet, Outdated, PermanentFailure
from core import records
from core.access import Actor
from core.errors import Message, code_word
from payments.orders.models import Order, ReviewProgress
from payments.orders.superseding import SUPERSEDED
from payments.orders.tasks import SIDE_EFFECT, SideEffectPayload
from payments.rules.order_states import MainTaskStatus, OrderStatus, PaymentType
from payments.rules.side_effects import WRITTEN_BY_FINALIZE, Approved, SideEffectType, applies, side_effect_keys

Handler = Callable[[Run[SideEffectPayload]], None]


def requests_for(
    order: Order, progress: ReviewProgress, effects: Iterable[SideEffectType]
) -> list[TaskRequest[SideEffectPayload]]:
    """The tasks that this approval should have, among `effects`."""
    approved = Approved(order.kind, order.payment_type, order.payable_count, order.unqualified_count)
    requests = []
    for effect in effects:
        if applies(effect, approved):
            keys = side_effect_keys(progress.identity, effect)
            payload = SideEffectPayload(*progress.identity, effect, progress.id)
            requests.append(TaskRequest(payload, keys.task_code, keys.business_key, order.id, order.partner_id))
    return requests


def enqueue_for_approval(order: Order, progress: ReviewProgress) -> None:
    enqueue_many(SIDE_EFFECT, requests_for(order, progress, WRITTEN_BY_FINALIZE), actor=Actor.system(order.tenant_id))


def dispatch(handlers: Mapping[SideEffectType, Handler]) -> Handler:
    """The handler of the task type: it passes the gate, then calls the handler of the task's effect."""

    def handle(run: Run[SideEffectPayload]) -> None:
        order = _approved_order(run)
        effect = run.payload.side_effect_type
        if effect == SideEffectType.PAYMENT_RESULT_BASE_DATA_BUILD and order.payment_type == PaymentType.OFFLINE:
            with run.step() as step:
                step.finish({"outcome": "NOT_APPLICABLE"})
        else:
            handlers[effect](run)

    return handle


def lock_current_order(payload: SideEffectPayload) -> Order:
    """Locks the order for one step of an effect, and cancels the task if the order has moved on."""
    order = Order.objects.lock(payload.payment_order_id)
    if (order.data_version, order.submit_round) != (payload.data_version, payload.submit_round):
        raise Outdated(
            Message(
                "Order {order_no} has moved on to version {version}, round {round}.",
                order_no=order.order_no,
                version=order.data_version,
                round=order.submit_round,
            )
        )
    if (
        payload.side_effect_type == SideEffectType.PAYMENT_RESULT_BASE_DATA_BUILD
        and order.status != OrderStatus.WAIT_PAY
    ):
        raise Outdated(
            Message(
                "Order {order_no} is {status}, so no batches are built.",
                order_no=order.order_no,
                status=code_word(OrderStatus(order.status)),
            )
        )
    return order


def _approved_order(run: Run[SideEffectPayload]) -> Order:
    payload = run.payload
    progress = ReviewProgress.objects.of_tenant(run.actor.tenant_id, payload.progress_id)
    if progress is None or progress.identity != payload.identity:
        raise PermanentFailure(Message("The task's review identity is not that of its progress record."))
    keys = side_effect_keys(payload.identity, payload.side_effect_type)
    if (run.code, run.business_key) != (keys.task_code, keys.business_key):
        raise PermanentFailure(Message("The task's code or business key does not follow from its review identity."))
    if not progress.passed:
        raise PermanentFailure(Message("The review did not pass, so it has no side effects."))
    if progress.main_task_status == MainTaskStatus.SUPERSEDED:
        raise Outdated(SUPERSEDED)
    if not progress.is_finalized:
        raise NotYet(Message("The approval has not been finalized yet."))
    return records.get(Order, progress.order_id)
