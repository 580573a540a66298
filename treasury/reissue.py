"""Re-issuing belongs to orders, which cannot see the bank. The treasury adds what it knows against it."""

import msgspec

from core.access import Actor
from payments.orders import follow_ups
from payments.orders.models import Order
from payments.orders.requests import ReissueRequest, Terms
from treasury.models import Break


def preview(order_id: int, request: ReissueRequest, *, actor: Actor) -> follow_ups.Preview:
    return follow_ups.preview_reissue(order_id, _with_veto(request, actor), actor=actor)


def reissue(order_id: int, request: ReissueRequest, terms: Terms, *, reason: str, actor: Actor) -> Order:
    """A line with an unknown part has no result, so it is never taken. A break that opens later stops the sending."""
    return follow_ups.reissue(order_id, _with_veto(request, actor), terms, reason=reason, actor=actor)


def _with_veto(request: ReissueRequest, actor: Actor) -> ReissueRequest:
    blocked = list(Break.objects.unresolved().filter(tenant_id=actor.tenant_id).values_list("root_line_id", "scope_id"))
    return msgspec.structs.replace(
        request,
        blocked_root_ids=frozenset(root for root, _ in blocked if root),
        blocked_scope_ids=frozenset(scope for _, scope in blocked if scope),
    )
