import pytest

from asynctasks.attention import attention_list
from core.models import AuditEntry
from payments.billing.models import Difference, search
from payments.billing.models.openings import OPENING_PAID
from payments.rules.scopes import scope_id
from tests.support.billing import (
    MAY_TO_AUGUST,
    make_account,
    make_accounts,
    make_partner,
    record_payment,
    statuses,
    totals,
)
from tests.support.orders import approve, make_order, reject
from tests.support.treasury import paid_order

MAY, JUNE, JULY, AUGUST = MAY_TO_AUGUST
WHY = {"reason": "a test"}


@pytest.fixture
def partner(db):
    return make_partner()


@pytest.fixture
def call(api):
    client = api()

    def send(method, path, body=None, *, status=200):
        response = getattr(client, method)(f"/api/v1/{path}", body)
        assert response.status_code == status, response.content
        return response.json()

    return send


def test_partner_is_created_changed_and_given_a_cycle(call, drain):
    made = call("post", "partners", {"partnerNo": "P9", "partnerName": "晴川"}, status=201)
    path = f"partners/{made['id']}"
    call("post", "partners", {"partnerNo": "P9", "partnerName": "again"}, status=409)
    assert call("patch", path, {"splitAmount": "1000.00", "partnerName": "北岭"})["splitAmount"] == "1000.00"
    call("patch", path, {"splitAmount": "0", "partnerName": "lost"}, status=400)
    assert call("patch", path, {"splitAmount": None}) == made | {"partnerName": "北岭"}

    call("put", f"{path}/cycle", {"paymentCycle": "QUARTERLY", "payMonths": [1, 2]}, status=400)
    table = [{"filingMode": "HOME", "shareRule": "FIXED", "cycle": "YEARLY", "payMonths": [3]}]
    changed = call("put", f"{path}/cycle", {"paymentCycle": "COMPOSITE", "compositeCycles": table})["partner"]
    assert (changed["compositeCycles"], changed["partnerConfigVersion"]) == (table, 2)


def test_changed_cycle_answers_with_its_refresh(call, partner, drain):
    account = make_account(partner, rents=MAY_TO_AUGUST)
    refresh = call("put", f"partners/{partner.id}/cycle", {"paymentCycle": "MONTHLY_CURRENT"}, status=202)["refresh"]
    drain()

    assert call("get", f"refreshes/{refresh['id']}")["finalResult"] == "FULL_SUCCESS"
    assert totals(account).current_payable_amount == 400


def test_company_is_kept_with_its_account_masked(call):
    archive = {"companyName": "安阳", "payAccountNumber": "1100123456789012", "payAccountName": "安阳"}
    made = call("post", "companies", {"companyNo": "C9", "payOpenBank": "工行", **archive}, status=201)

    assert made["payAccountNumber"] != archive["payAccountNumber"]
    assert call("patch", f"companies/{made['id']}", {"assetManager": "华北"})["assetManager"] == "华北"
    assert AuditEntry.objects.get(action="company.change").before == {"asset_manager": ""}


def test_accounts_are_found_by_station_name_or_whole_card(call, partner):
    make_account(partner, "AY-001", payee_name="张三", payee_card="6222021234567890123", at_partner=False)
    make_account(partner, "BJ-002", payee_name="张小四", platform=False)
    make_account(make_partner("P002"), "AY-003")

    def found(text, **more):
        return [each["stationNo"] for each in call("get", "accounts", {"search": text, **more})["results"]]

    assert (found("AY-"), found("AY-", partnerId=partner.id)) == (["AY-001", "AY-003"], ["AY-001"])
    assert (found("张"), found("H-BJ")) == (["AY-001", "BJ-002"], ["BJ-002"])
    assert (found("6222 0212 3456 7890 123"), found("622202123"), found("%")) == (["AY-001"], [], [])
    (shown,) = call("get", "accounts", {"search": "张三"})["results"]
    assert (shown["partnerAccount"], shown["platformAccount"]["billMissingMonths"][0]) == (None, "202605")
    assert "1234567" not in shown["platformAccount"]["payeeCard"]


def test_held_account_is_still_refreshed_but_no_order_takes_it(call, partner):
    held, free = make_accounts(partner, 2, rents={MAY: 100})
    assert call("post", f"accounts/{held.id}/hold", {"reason": "the owner died"})["holdReason"] == "the owner died"
    assert [each["id"] for each in call("get", "accounts", {"onHold": "true"})["results"]] == [held.id]
    make_order(partner)
    record_payment(held, MAY, 1)
    assert (statuses(held), statuses(free)) == ({MAY: 60}, {MAY: 30})

    call("post", f"accounts/{held.id}/release", WHY)
    make_order(partner)
    assert statuses(held) == {MAY: 30}


def test_withdrawn_opening_entry_lets_the_one_before_count(call, partner):
    account = make_account(partner, rents=MAY_TO_AUGUST, opening_paid=50)
    OPENING_PAID.record({account.id: 8000}, created_by="tester")
    latest, _ = call("get", f"accounts/{account.id}/openings")

    shown = call("post", f"accounts/{account.id}/withdraw-opening", {"kind": "PAID", "entryId": latest["id"], **WHY})
    assert (latest["amount"], shown["platformAccount"]["paidAmount"]) == ("80.00", "50.00")


def test_bills_name_a_rejected_order_and_an_unknown_outcome(call, partner, bank):
    account = make_account(partner, rents=MAY_TO_AUGUST, pre_rents={MAY: 100, JUNE: 100})
    rejected = reject(make_order(partner, JUNE))
    bank.rule(telling="SILENT")
    paid_order(bank, partner)

    may, june, july, _ = call("get", "bills", {"accountId": account.id})["results"]
    assert (may["paymentStatus"], may["lockedOrderNo"]) == ("IN_REVIEW", rejected.order_no)
    assert "rejected" in may["why"]
    assert (june["paymentStatus"], june["outcomeUnknown"], "unknown" in june["why"]) == ("AWAITING_PAYMENT", True, True)
    assert (july["statusRule"], july["rent"], july["preRent"]) == ("NO_PARTNER_BILL", "100.00", None)


def test_bill_shows_its_orders_payments_and_snapshot(call, partner, bank):
    account = make_account(partner, rents={MAY: 100, AUGUST: 100})
    record_payment(account, MAY, 40)
    paid_order(bank, partner)

    history = call("get", f"bills/{scope_id(account.id, MAY)}/history")
    assert [(each["source"], each["amount"]) for each in history["payments"]] == [
        ("OFFLINE_IMPORT", "40.00"),
        ("TREASURY_RESERVED", "60.00"),
    ]
    assert [line["result"] for line in history["lines"]] == ["PAID"]
    (reviewed,) = call("get", "bills/reviewed", {"partnerId": partner.id})["results"]
    assert (reviewed["month"], reviewed["paymentStatus"]) == ("202605", "PAID")


@pytest.mark.parametrize("query", [{"limit": 3}, {"status": "PAID"}, {"month": "2026-06", "limit": 1}])
def test_following_the_cursor_finds_each_bill_once(call, partner, monkeypatch, query):
    monkeypatch.setattr(search, "ACCOUNTS_PER_ROUND", 2)
    monkeypatch.setattr(search, "MAX_ROUNDS", 1)
    record_payment(make_accounts(partner, 5, rents={MAY: 100, JUNE: 100})[-1], MAY, 100)
    found, page = [], {"nextCursor": ""}
    while page["nextCursor"] is not None:
        page = call("get", "bills", query | ({"cursor": page["nextCursor"]} if page["nextCursor"] else {}))
        found += [bill["id"] for bill in page["results"]]

    wanted = {"payment_status": 50} if "status" in query else {"share_month": JUNE} if "month" in query else {}
    assert found == list(Difference.objects.filter(**wanted).order_by("id").values_list("id", flat=True))


def test_overpaid_bill_needs_attention_until_noted_and_again_if_it_grows(call, partner, actor):
    account = make_account(partner, rents={MAY: 100})
    path = f"bills/{scope_id(account.id, MAY)}/note-recovery"
    call("post", path, WHY, status=409)
    record_payment(account, MAY, 120)
    assert [(item.kind, item.amount) for item in attention_list(actor)] == [("overpaid_bill", 20)]

    assert call("post", path, {"reason": "deducted in June"})["overpayment"]["recoveryNote"] == "deducted in June"
    assert attention_list(actor) == []
    record_payment(account, MAY, 5)
    assert [item.amount for item in attention_list(actor)] == [25]


def test_refresh_is_requested_stopped_resumed_and_rerun(call, partner, drain):
    _, broken, left_out = make_accounts(partner, ["S1", "S2", "S3"], rents={MAY: 100}, refreshed=False)
    Difference.objects.filter(account=broken).update(bill=None)
    refresh = call("post", "refreshes", {"partnerId": partner.id, "stationNos": ["S1", "S2"]}, status=202)
    path = f"refreshes/{refresh['id']}"
    assert call("post", f"{path}/stop", WHY)["status"] == "STOPPED"
    assert call("post", f"{path}/resume", WHY)["remaining"] == 2
    drain()

    (done,) = call("get", "refreshes", {"taskId": refresh["task"]["id"]})["results"]
    assert (done["finalResult"], done["succeeded"], done["canRerun"]) == ("PARTIAL_SUCCESS", 1, True)
    (skipped,) = call("get", f"{path}/accounts")["results"]
    assert (skipped["stationNo"], "202605" in skipped["reason"], statuses(left_out)) == ("S2", True, {MAY: None})
    rerun = call("post", f"{path}/rerun-skipped", status=202)
    assert (rerun["total"], call("post", f"refreshes/{rerun['id']}/cancel", WHY)["status"]) == (1, "CANCELLED")


@pytest.mark.parametrize(
    "target",
    [
        {"stationNos": []},
        {"accountIds": []},
        {"stationNos": ["S404"]},
        {"stationNos": ["OTHERS"]},
        {"accountIds": [999_999_999]},
        {"stationFilterMode": "SMALL_LIST"},
        {"stationFilterMode": "PARTNER_ALL", "stationNos": ["S1"]},
        {"stations": ["S1"]},
        {"strategy": "EXACT_FACT_CHANGE"},
        {"fromMonth": "202605"},
        {"bulkType": "HISTORY_BILL_STATUS_INITIALIZE"},
        {"commitGroupSize": 501},
    ],
)
def test_empty_or_unknown_target_is_refused(call, partner, target):
    make_account(partner, "S1")
    make_account(make_partner("P002"), "OTHERS")
    call("post", "refreshes", {"partnerId": partner.id, **target}, status=400)

    assert call("get", "refreshes")["results"] == []


def test_history_is_previewed_marked_and_undone(call, partner, drain):
    account = make_account(partner, rents=MAY_TO_AUGUST)
    preview = call("get", f"partners/{partner.id}/history-preview", {"cutoffMonth": "202606"})
    confirmed = {"cutoffMonth": "202606", "expectedCount": preview["count"], "expectedAmount": preview["amount"], **WHY}
    refresh = call("post", f"partners/{partner.id}/history", confirmed, status=202)
    drain()
    assert (preview["unbalancedAmount"], call("get", f"refreshes/{refresh['id']}")["marked"]) == ("200.00", 2)

    assert call("post", "bills/undo-history", {"billIds": [scope_id(account.id, MAY)], **WHY}) == {"unmarked": 1}
    approve(make_order(partner, offline=True))
    assert statuses(account) == {MAY: 40, JUNE: 50, JULY: 40, AUGUST: 20}
