"""The side effects that concern the partner. Their task is the only writer of a notice's tries."""

import msgspec

from asynctasks.run import Run, Step
from asynctasks.types import NotYet
from core.errors import Message, RoofpayError
from partners import delivery
from partners.models import Endpoint, ExternalLog
from partners.models.external_log import ExternalLogQuerySet
from partners.outcomes import LogType
from payments.notices import pages
from payments.notices.results import notice_of
from payments.orders.models import Order, ReviewProgress
from payments.orders.side_effects import lock_current_order
from payments.orders.tasks import SideEffectPayload
from payments.rules.side_effects import side_effect_keys


class NotDelivered(RoofpayError):
    """Counts as a failure of the task, whose retry budget decides how often the notice is tried."""


def tell_partner(run: Run[SideEffectPayload]) -> None:
    """Every page is reserved before the first is sent, so that a bad line anywhere sends nothing."""
    while _reserve_next_page(run):
        pass
    while _deliver_next_page(run):
        pass


def record_unqualified_bills(run: Run[SideEffectPayload]) -> None:
    """Locks the order. It leaves a log row and sends nothing."""
    with run.step() as step:
        progress = ReviewProgress.objects.get(id=run.payload.progress_id)
        order = lock_current_order(run.payload)
        if progress.lock_release_success < progress.lock_release_total:
            raise NotYet(Message("Waiting for the locks of the unqualified lines to be released."))
        key = side_effect_keys(run.payload.identity, run.payload.side_effect_type).key
        summary = {"unqualifiedCount": order.unqualified_count, "unqualifiedAmount": order.unqualified_amount}
        _reserve(order, LogType.UNQUALIFIED_BILLS, key, summary, lines=order.unqualified_count)
        step.finish({"outcome": "RECORDED_ONLY"})


def _reserve_next_page(run: Run[SideEffectPayload]) -> bool:
    """Locks the order."""
    with run.step() as step:
        order = lock_current_order(run.payload)
        page_no, page_count = _pages_of(order.id).count() + 1, pages.page_count_of(order)
        if page_no <= page_count:
            page = pages.read_page(order, page_no)
            key = pages.page_key(order, page_no)
            _reserve(order, LogType.REVIEW_RESULT, key, page, len(page.bill_list), page_no, page_count)
            step.save(counters={"total": page_count, "reserved": page_no})
    return page_no < page_count


def _reserve(
    order: Order, log_type: LogType, key: str, body: object, lines: int, page_no: int = 1, page_count: int = 1
) -> None:
    ExternalLog.objects.reserve(
        key,
        msgspec.json.encode(body),
        tenant_id=order.tenant_id,
        partner_id=order.partner_id,
        log_type=log_type,
        payment_order_id=order.id,
        order_no=order.order_no,
        data_version=order.data_version,
        submit_round=order.submit_round,
        page_no=page_no,
        page_count=page_count,
        line_count=lines,
    )


def _deliver_next_page(run: Run[SideEffectPayload]) -> bool:
    """Locks the order while the try is begun, and nothing during the request."""
    with run.step() as step:
        order = lock_current_order(run.payload)
        log = _pages_of(order.id).due().order_by("page_no").first()
        if log is None:
            step.finish({"outcome": notice_of(order).outcome})
            return False
        endpoint = Endpoint.objects.filter(partner_id=log.partner_id).first()
        ended = delivery.interrupted_try(log, endpoint)
        if ended is None:
            delivery.begin_try(log)
    if ended is None:
        with run.remote_call(seconds=delivery.LIMITS.total_seconds + 5):
            ended = delivery.deliver(log, endpoint)
    with run.step(must_record=True) as step:
        _complete(step, log, ended)
    if ended.try_again and ended.cause:
        raise NotDelivered(ended.cause)
    return True


def _complete(step: Step, log: ExternalLog, ended: delivery.Delivery) -> None:
    delivery.complete_try(log, ended)
    if not ended.try_again:
        step.save(counters={"done": log.page_count - _pages_of(log.payment_order_id).due().count()})


def _pages_of(order_id: int) -> ExternalLogQuerySet:
    """An order is approved once, so it has one notice."""
    return ExternalLog.objects.notices().filter(payment_order_id=order_id)
