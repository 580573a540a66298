"""An operator asks for a notice to go out again, with the same requestNo and body."""

from django.db import transaction
from django.db.models import Q

from asynctasks.enqueue import enqueue_many
from core import audit
from core.access import Actor, Permission
from core.errors import Conflict
from partners.models import ExternalLog
from partners.outcomes import LogStatus, Outcome
from payments.orders.access import find_order
from payments.orders.models import ReviewProgress
from payments.orders.side_effects import requests_for
from payments.orders.tasks import SIDE_EFFECT
from payments.rules.side_effects import SideEffectType


@transaction.atomic
def resend_notice(order_id: int, *, actor: Actor, reason: str) -> int:
    """Send every page that was not delivered, and return the task. Locks that task, then the pages, as it does."""
    order = find_order(order_id, actor=actor, permission=Permission.CONTROL_TASKS)
    pages = ExternalLog.objects.notices().filter(payment_order_id=order.id)
    if not pages.exists():
        raise Conflict("Order {order_no} has no notice to send again.", code="no_notice", order_no=order.order_no)
    if not pages.exclude(outcome=Outcome.DELIVERED).exists():
        raise Conflict("This notice was delivered, and is never sent again.", code="notice_delivered")
    progress = ReviewProgress.objects.finalized_approvals().get(order=order)
    requests = requests_for(order, progress, [SideEffectType.PARTNER_BILL_REVIEW_RESULT_PUSH])
    (task_id,) = enqueue_many(SIDE_EFFECT, requests, actor=actor, rearm=True)
    ended = pages.filter(Q(status=LogStatus.FAIL) | Q(status=LogStatus.SUCCESS, outcome=Outcome.SKIPPED))
    asked = ended.update(status=LogStatus.WAIT_PROCESS, asked_by=actor.name)
    audit.record("notice.resend", actor=actor, target=order, after={"pages": asked}, reason=reason)
    return task_id
