"""Finds the order that a person means, among those they may see."""

from core.access import Actor, Permission
from core.errors import NotFound
from payments.orders.models import Order


def find_order(order_id: int, *, actor: Actor, permission: Permission) -> Order:
    actor.require(permission)
    order = actor.visible(Order.objects.filter(pk=order_id)).first()
    if order is None:
        raise NotFound("There is no payment order {order}.", code="order_missing", order=order_id)
    return order


def lock_order(order_id: int, *, actor: Actor, permission: Permission) -> Order:
    return Order.objects.lock(find_order(order_id, actor=actor, permission=permission).id)


def order_id_of(number_or_id: str, *, actor: Actor) -> int:
    """On a terminal an order goes by its number or by its id."""
    if number_or_id.isascii() and number_or_id.isdecimal():
        return int(number_or_id)
    order = actor.visible(Order.objects.filter(order_no=number_or_id.strip().upper())).first()
    if order is None:
        raise NotFound("There is no payment order {order}.", code="order_missing", order=number_or_id)
    return order.id
