"""Asking for bulk refreshes, and looking at what they leave."""

from asynctasks.models import Task
from asynctasks.runner import run_claimed
from asynctasks.states import Trigger
from core.access import Actor
from payments.billing.models import Account, Bill, Difference, PartnerAccount, PartnerBill
from payments.refresh import bulk
from payments.refresh.progress import progress_of
from payments.refresh.submit import RefreshRequest, request_refresh
from payments.rules.strategies import Strategy
from tests.support.billing import CURRENT_MONTH, MAY_TO_AUGUST, make_accounts

_STATUS = dict.fromkeys(["payment_status", "status_rule", "locked_payment_order_id", "locked_order_bill_id"])
_TOTALS = dict.fromkeys(["cumulative_deduction_amount", "payment_result_paid_amount", "paid_amount"], 0)
_BLANKS = {
    Bill: {**_STATUS, "paid_amount": 0},
    PartnerBill: {**_STATUS, "paid_amount": 0},
    Difference: {
        **_STATUS,
        **dict.fromkeys(["current_payment_amount", "pre_rent_check_result", "partner_query_status"]),
        **dict.fromkeys(["unqualified_reason", "unqualified_payment_order_id", "unqualified_time"]),
        "paid_amount": 0,
        "cumulative_paid_amount": 0,
        "latest_payment_order_id": None,
        "unqualified_flag": False,
    },
    Account: {
        **_TOTALS,
        "current_payable_cutoff_month": None,
        "current_payable_amount": 0,
        "withheld_unpaid_rent_amount": 0,
        "bill_missing_flag": False,
        "bill_missing_months": None,
    },
    PartnerAccount: {**_TOTALS, "latest_deduction_month": None, "withheld_unpaid_rent_amount": 0},
}


class Killed(BaseException):
    """Ends a worker where it stands, as SIGKILL would: nothing catches it, and nothing is given back."""


def ask(partner, month=CURRENT_MONTH, **request):
    return request_refresh(RefreshRequest(partner, month, **request), actor=Actor(partner.tenant_id, "tester"))


def ask_for_every_month(partner, month=CURRENT_MONTH, **request):
    return ask(partner, month, strategy=Strategy.FROM_MONTH, **request)


def progress(refresh):
    return progress_of([refresh])[0]


def claim(refresh, sibling=0):
    return Task.objects.claim(progress(refresh).task_ids[sibling], "a worker", Trigger.MANUAL)


def run_once(refresh, sibling=0):
    return run_claimed(claim(refresh, sibling))


def before_commit(monkeypatch, number, act):
    """Call `act` once, between two commits of a bulk refresh: just before the given one, counted from 1."""
    original, calls = bulk._Walk._refresh, []

    def counted(walk, *arguments):
        calls.append(1)
        if len(calls) == number:
            act()
        original(walk, *arguments)

    monkeypatch.setattr(bulk._Walk, "_refresh", counted)


def stored_conclusions():
    return {model.__name__: list(model.objects.order_by("pk").values("pk", *blank)) for model, blank in _BLANKS.items()}


def forget_conclusions():
    for model, blank in _BLANKS.items():
        model.objects.update(**blank)


def unrefreshed(partner, count, **options):
    return make_accounts(partner, count, **{"rents": MAY_TO_AUGUST, "refreshed": False, **options})


def counts(refresh):
    counters = progress(refresh).counters
    return [counters[name] for name in ("total", "succeeded", "skipped", "remaining")]


def kill():
    raise Killed
