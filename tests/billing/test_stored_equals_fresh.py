"""After any sequence of imports, orders, verdicts and results, the stored rows equal a refresh from scratch."""

import random
from contextlib import suppress

import pytest

from asynctasks.verify import verify
from core.errors import RoofpayError
from core.months import months_between
from payments.billing.models import Difference
from payments.orders.cancellation import cancel_order
from payments.orders.models import Order, OrderLine
from payments.orders.resubmission import resubmit_order
from payments.refresh import changes
from payments.refresh.tasks import BULK_REFRESH
from payments.rules.order_states import OrderStatus, PaymentType
from payments.snapshots.requests import SNAPSHOT_REFRESH
from tests.support.billing import make_company, make_partner
from tests.support.imports import CARD, load
from tests.support.orders import approve, lines_of, make_order, reject, run_order_tasks, settle
from tests.support.refreshes import ask_for_every_month, forget_conclusions, stored_conclusions

STATIONS = ["S1", "S2", "S3"]
MONTHS = months_between(202603, 202609)


class Story:
    def __init__(self, seed, partner, actor):
        self.random, self.partner, self.actor = random.Random(seed), partner, actor

    def scopes(self, count):
        return self.random.sample([f"P001,{station},{month}" for station in STATIONS for month in MONTHS], count)

    def order_in(self, *statuses, **filters):
        orders = list(Order.objects.filter(status__in=statuses, **filters).order_by("id"))
        return self.random.choice(orders) if orders else None

    def import_accounts(self):
        ends, openings = ["", "", 202606], [0, 0, 50]
        pick = self.random.choice
        rows = (f"P001,{station},C001,202604,张三,{CARD},{pick(ends)},{pick(openings)}" for station in STATIONS)
        load(self.actor, "accounts", *rows)

    def import_bills(self, count=4):
        load(self.actor, "bills", *(f"{scope},{self.random.choice([100, 100, 150])}" for scope in self.scopes(count)))

    def import_partner_bills(self, count=4):
        amounts = ["100,0", "100,0", "70,30", "0,100", "250,0"]
        load(self.actor, "partner-bills", *(f"{scope},{self.random.choice(amounts)}" for scope in self.scopes(count)))

    def pay_offline(self):
        amount = self.random.choice([40, 100, 120])
        with suppress(RoofpayError):  # the month may have no bill
            load(self.actor, "offline-payments", f"{self.scopes(1)[0]},{amount},R{self.random.getrandbits(40)}")

    def order(self):
        with suppress(RoofpayError):  # nothing may be due
            make_order(self.partner, self.random.choice(MONTHS[2:]), offline=self.random.random() < 0.3)

    def review(self):
        if order := self.order_in(OrderStatus.IN_REVIEW):
            payable = [line.line_no for line in lines_of(order) if not line.unqualified_reason]
            excluded = dict.fromkeys(payable[: self.random.randrange(2)], "disputed")
            reject(order) if self.random.random() < 0.3 else approve(order, excluded=excluded)

    def resubmit_or_cancel(self):
        if order := self.order_in(OrderStatus.REJECTED):
            resubmit_order(order.id, actor=self.actor)
        elif order := self.order_in(OrderStatus.IN_REVIEW):
            cancel_order(order.id, reason="not wanted", actor=self.actor)

    def write_back(self):
        if order := self.order_in(OrderStatus.WAIT_PAY, payment_type=PaymentType.SIKU_PAYMENT):
            lines = OrderLine.objects.current(order).approved_for_payment().filter(result=None).order_by("line_no")
            settle(order, {line.line_no: self.random.choice([line.amount, line.amount, 0, 10]) for line in lines[:4]})

    def next_event(self):
        imports = [self.import_accounts, self.import_bills, self.import_partner_bills, self.pay_offline]
        self.random.choice([*imports, self.resubmit_or_cancel, *[self.order, self.review, self.write_back] * 2])()
        run_order_tasks()


@pytest.mark.parametrize(
    ("seed", "cycle", "group_size", "imports_in_bulk"),
    [
        (1, "MONTHLY_PREVIOUS", 1, False),
        (2, "QUARTERLY", 2, False),
        (3, "GENERATED_BILLS", 200, True),
        (4, "HALF_YEARLY", 3, True),
    ],
)
def test_stored_rows_equal_a_refresh_from_scratch(actor, drain, monkeypatch, seed, cycle, group_size, imports_in_bulk):
    if imports_in_bulk:
        monkeypatch.setattr(changes, "MOST_ACCOUNTS_AT_ONCE", 0)
    make_company()
    story = Story(seed, make_partner(payment_cycle=cycle), actor)
    story.import_accounts()
    load(actor, "partner-accounts", *(f"P001,{station},H{station},张三,{CARD}" for station in STATIONS))
    story.import_bills(18)
    story.import_partner_bills(18)
    seen = set()

    for _ in range(5):
        for _ in range(8):
            story.next_event()
        drain(BULK_REFRESH, SNAPSHOT_REFRESH)
        assert not {"snapshot_behind", "bill_status_stale"} & {finding.rule for finding in verify(actor.tenant_id)}
        kept_up = stored_conclusions()
        forget_conclusions()
        ask_for_every_month(story.partner, commit_group_size=group_size)
        drain(BULK_REFRESH)
        assert stored_conclusions() == kept_up
        seen.update(Difference.objects.values_list("status_rule", flat=True))
    assert len(seen) >= 5
