from typing import Any

from django.core.management.base import CommandParser

from asynctasks.waiting import run_to_the_end
from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand
from core.errors import InvalidInput
from partners.models import DeliveryTry, ExternalLog
from partners.outcomes import LogStatus, Shown
from payments.notices.api import DeliveryTrySerializer, NoticePageSerializer, OrderNoticeSerializer
from payments.notices.resending import resend_notice
from payments.notices.results import notice_of
from payments.orders.access import find_order, order_id_of

SHOWN_ROWS = 200


class Command(RoofpayCommand):
    help = "List the notices that partners did not get, show an order's notice with its tries, or send it again."
    failed = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("verb", choices=["list", "show", "resend"], nargs="?", default="list")
        parser.add_argument("order", nargs="?", metavar="ORDER", help="its number or id")
        parser.add_argument("--reason", help="why it is sent again")

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        if options["verb"] == "list":
            failed = actor.visible(ExternalLog.objects.filter(status=LogStatus.FAIL)).defer("packed_body")
            return {"undelivered": NoticePageSerializer(failed.order_by("id")[:SHOWN_ROWS], many=True).data}
        if not options["order"]:
            raise InvalidInput("Name the order.")
        order = find_order(order_id_of(options["order"], actor=actor), actor=actor, permission=Permission.VIEW)
        if options["verb"] == "resend":
            if not options["reason"]:
                raise InvalidInput("Say why, with --reason.")
            run_to_the_end([resend_notice(order.id, actor=actor, reason=options["reason"])])
        notice = notice_of(order)
        tries = DeliveryTry.objects.filter(log_id=notice.notice_id or 0).order_by("try_no")
        self.failed = options["verb"] == "resend" and notice.outcome not in (Shown.DELIVERED, Shown.SKIPPED)
        return {**OrderNoticeSerializer(notice).data, "tries": DeliveryTrySerializer(tries, many=True).data}

    def exit_status(self, result: Result) -> int:
        return int(self.failed)
