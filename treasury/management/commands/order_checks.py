from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand
from core.errors import Conflict
from payments.orders.access import find_order, order_id_of
from treasury.api.statements import OrderChecksSerializer
from treasury.reconciliation.order_checks import check_order


class Command(RoofpayCommand):
    help = "Run an order's three checks: its counts, its sum, and its payments against the bank's statements."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("order", metavar="ORDER", help="its number or id")

    def run(self, actor: Actor, **options: Any) -> Result:
        order = find_order(order_id_of(options["order"], actor=actor), actor=actor, permission=Permission.VIEW)
        checks = check_order(order)
        if not checks.built:
            raise Conflict("Order {order_no} has no batches to check.", code="no_batches", order_no=order.order_no)
        return OrderChecksSerializer(checks).data

    def exit_status(self, result: Result) -> int:
        return int(not result["hold"])
