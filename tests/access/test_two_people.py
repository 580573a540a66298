"""A service's token counts as the admin who issued it, wherever two people are needed."""

import pytest

from core.access import Role
from core.errors import Forbidden
from core.tokens import issue_token
from payments.orders.callback import Verdict, receive_verdict
from payments.orders.from_bills import order_bills
from payments.orders.requests import BillRequest, Terms
from tests.support.statements import rent_accounts, sent_order, serials
from treasury.models.approvals import Decision
from treasury.reversals.requests import decide_reversal, preview_reversal, propose_reversal


def token_from(issuer, name):
    return issue_token(name, [Role.ADMIN], actor=issuer)[0].as_actor()


@pytest.fixture
def cast(person):
    li, wang = person("li", "admin"), person("wang", "admin")
    of_li = token_from(li, "first")
    return {
        "li": li,
        "li's token": of_li,
        "li's other token": token_from(li, "second"),
        "a token from li's token": token_from(of_li, "third"),
        "wang's token": token_from(wang, "fourth"),
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("li", "li's token"),
        ("li's token", "li"),
        ("li's token", "li's other token"),
        ("li", "a token from li's token"),
    ],
)
def test_an_admin_cannot_be_both_people_of_a_reversal(bank, cast, first, second):
    sent_order(bank, 1)
    preview = preview_reversal(actor=cast[first], serials=serials())
    reversal = propose_reversal(preview, actor=cast[first], reason="Paid in error")

    with pytest.raises(Forbidden, match="li"):
        decide_reversal(reversal.id, Decision.CONFIRMED, actor=cast[second], reason="Agreed")
    assert decide_reversal(reversal.id, Decision.CONFIRMED, actor=cast["wang's token"], reason="Agreed").task_id


def approve(maker, sender, approver):
    order = order_bills(rent_accounts(1)[0].id, 202608, BillRequest(), Terms(), actor=maker)
    return receive_verdict(Verdict(order.review_identity, True, approver, order.payable_amount), actor=sender)


@pytest.mark.parametrize(
    ("maker", "sender", "approver"),
    [("li", "li's token", "zhao"), ("li's token", "li", "li"), ("li's token", "wang's token", "li")],
)
def test_an_admin_cannot_approve_their_own_order_by_way_of_a_token(cast, maker, sender, approver):
    with pytest.raises(Forbidden, match="someone else must approve"):
        approve(cast[maker], cast[sender], approver)


def test_an_ordering_service_and_a_review_service_may_have_their_tokens_from_one_admin(cast):
    assert approve(cast["li's token"], cast["li's other token"], "zhao").approver == "zhao"
