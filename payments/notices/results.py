"""Whether a partner has been told, which is neither whether the task finished nor whether money arrived."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Min, Sum

from asynctasks.attention import MAX_ITEMS_PER_SOURCE, AttentionItem, Subject
from core.access import Actor
from core.errors import Message
from partners.models import ExternalLog
from partners.outcomes import LogStatus, Shown
from payments.notices.pages import page_count_of
from payments.orders.models import Order
from payments.rules.order_states import OrderKind, OrderStatus


@dataclass(frozen=True)
class Notice:
    """All pages of an order's notice. Its `outcome` is None where there is nothing to tell, or nothing yet."""

    outcome: Shown | None
    page_count: int = 0
    delivered_pages: int = 0
    notice_id: int | None = None  # the first page with that outcome
    cause: dict[str, Any] | None = None
    completed_at: datetime | None = None
    tried_again: bool = False

    @property
    def can_resend(self) -> bool:
        return self.outcome not in (None, Shown.WAITING, Shown.DELIVERED)


def notice_of(order: Order) -> Notice:
    pages = list(
        ExternalLog.objects.notices().filter(payment_order_id=order.id).defer("packed_body").order_by("page_no")
    )
    if not pages:
        expected = order.kind == OrderKind.BILLS and order.approved_at and order.status != OrderStatus.CANCELLED
        return Notice(Shown.WAITING, page_count_of(order)) if expected else Notice(None)
    counts = Counter(page.shown for page in pages)
    outcome = next(each for each in Shown if counts[each])
    page = next(page for page in pages if page.shown is outcome)
    return Notice(
        outcome, page.page_count, counts[Shown.DELIVERED], page.id, page.cause, page.completed_at, page.tried_again
    )


def undelivered_notices(actor: Actor) -> Iterator[AttentionItem]:
    failed = actor.visible(ExternalLog.objects.filter(status=LogStatus.FAIL))
    by_order = failed.values_list("payment_order_id", "order_no").annotate(
        pages=Count("id"), lines=Sum("line_count"), since=Min("created_at")
    )
    for order_id, order_no, pages, lines, since in by_order.order_by("since")[:MAX_ITEMS_PER_SOURCE]:
        yield AttentionItem(
            kind="undelivered_notice",
            key=str(order_id),
            message=Message(
                "The partner may not know the verdict on order {order_no}: {pages} page(s) were not delivered.",
                order_no=order_no,
                pages=pages,
            ),
            next_action=Message("Read the cause, agree with the partner, and send the notice again."),
            since=since,
            subject=Subject.ORDER,
            subject_id=order_id,
            count=lines,
        )
