import io
import threading
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from asynctasks.attention import attention_list
from asynctasks.models import Task
from core import clock as business_clock
from payments.billing.models import PaymentResult
from tests.support.billing import make_company, statuses
from tests.support.commands import run_command
from tests.support.races import in_background
from tests.support.statements import (
    BOOKINGS,
    RESULTS,
    credit,
    debit,
    fetch,
    findings,
    open_breaks,
    sent_order,
    serials,
    states,
    upload,
)
from tests.support.treasury import run_tasks
from treasury.gateway_setup import configure_gateway
from treasury.gateways.base import GatewayKind
from treasury.models import BankEntry, BankStatement, Batch, BatchStep, LedgerEntry
from treasury.reconciliation import rounds, spool
from treasury.reconciliation.importing import upload_statement
from treasury.reconciliation.order_checks import check_order
from treasury.reconciliation.tasks import HELP_MATCH

PAID, UNKNOWN = "PAY_SUCCESS", "SUSPENDED"


class WorkerDied(BaseException):
    pass


@pytest.fixture
def unknown(bank):
    """Three payments that the bank made, and says nothing of."""
    bank.rule(telling="SILENT")
    order, _ = sent_order(bank)
    assert states() == [UNKNOWN] * 3
    return order


def test_the_gateways_statement_settles_unknown_payments_and_the_checks_hold(unknown, api):
    fetch()
    assert (states(), open_breaks(), findings()) == ([PAID] * 3, {}, [])
    checks = api("viewer").get(f"/api/v1/payment-orders/{unknown.id}/checks").json()
    assert (checks["hold"], checks["total"]["parts"]["paid"], checks["bank"]["bankPaidAmount"]) == (
        True,
        "300.00",
        "300.00",
    )
    assert BankStatement.objects.get().changes == {PAID: 3}


def test_the_daily_job_fetches_statements(unknown):
    assert run_command("run_job", "reconcile")[0] == 0
    run_tasks()
    assert states() == [PAID] * 3


def test_absence_from_a_statement_is_not_failure(unknown, clock):
    clock.advance(days=3)
    today = business_clock.now().date()
    period = {"period_from": today - timedelta(days=9), "period_to": today}
    upload(debit(serials()[0]), account_number=make_company().pay_account_number, **period)
    assert (states(), open_breaks()) == ([PAID, UNKNOWN, UNKNOWN], {})


def test_a_result_sheet_settles_paid_and_failed_lines_and_leaves_the_doubtful(unknown):
    first, second, third = serials()
    upload(f"{first},100,成功", f"{second},100,失败", f"{third},100,待人工核实", header=RESULTS)
    assert states() == [PAID, "PAY_FAIL", UNKNOWN]


def test_importing_again_or_an_overlap_adds_nothing_and_equal_debits_stay_two(unknown):
    first, second, _ = serials()
    fee = debit("FEE", "2.00")
    assert upload(debit(first), fee, fee).added_count == 3
    steps = BatchStep.objects.count()
    assert (upload(debit(first), fee, fee).added_count, BatchStep.objects.count()) == (0, steps)
    overlapping = upload(fee, debit(second), fee, fee)
    assert (overlapping.added_count, overlapping.foreign_count, BankEntry.objects.count()) == (2, 3, 5)
    assert (states(), open_breaks()) == ([PAID, PAID, UNKNOWN], {})


def test_one_payment_told_in_three_forms_is_one_payment(unknown):
    serial = serials()[0]
    upload(f"{serial},100,paid", header=RESULTS)
    upload(debit(serial))
    fetch()
    assert (states(), open_breaks()) == ([PAID] * 3, {})


def test_a_statement_that_cannot_be_read_whole_changes_nothing(unknown, tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "ROWS_PER_CHUNK", 1)
    path = tmp_path / "bank.csv"
    path.write_text("\n".join([BOOKINGS, *map(debit, serials()), debit("FEE", "1.005")]))
    status, answer = run_command("import", "statement", path)
    assert (status, [(error["row"], error["column"]) for error in answer["errors"]]) == (2, [(5, "amount")])
    assert (states(), BankEntry.objects.count()) == ([UNKNOWN] * 3, 0)

    path.write_text("\n".join([BOOKINGS, *map(debit, serials())]))
    assert (run_command("import", "statement", path, "--dry-run")[1]["entryCount"], states()) == (3, [UNKNOWN] * 3)
    assert run_command("import", "statement", path)[1]["changes"] == {PAID: 3}


def test_an_import_that_is_killed_halfway_ends_as_an_unbroken_one(unknown, clock, monkeypatch):
    monkeypatch.setattr(spool, "ROWS_PER_CHUNK", 2)
    chunks = spool.Spool.chunks

    def die_after_one(self):
        yield next(chunks(self))
        raise WorkerDied

    first, second, _ = serials()
    with monkeypatch.context() as patch:
        patch.setattr(spool.Spool, "chunks", die_after_one)
        with pytest.raises(WorkerDied):
            upload(debit(first), debit("FEE"), debit("FEE"), debit(second), credit(first))
    for _ in range(2):
        clock.advance(minutes=5)
        Task.objects.take_over_expired(unknown.tenant_id)
        run_tasks()
    statement = BankStatement.objects.get()
    assert (statement.status, statement.added_count, states()) == ("DONE", 5, ["PAY_FAIL", PAID, UNKNOWN])


def test_a_saved_column_mapping_reads_the_banks_own_headers(bank, api):
    bank.rule(telling="SILENT")
    sent_order(bank, statementColumns={"reference": "Our ref", "amount": "Sum", "status": "Fate"})
    file = SimpleUploadedFile("bank.csv", f"Our ref,Sum,Fate\n{serials()[0]},100,paid".encode())
    assert api("operator").post("/api/v1/statements/upload", {}, format="multipart").status_code == 403
    client = api("treasurer")
    started = client.post("/api/v1/statements/upload", {"file": file}, format="multipart")
    run_tasks()
    address = f"/api/v1/statements/{started.json()['id']}"
    assert (started.status_code, client.get(address).json()["status"], states()[0]) == (202, "DONE", PAID)
    assert [entry["says"] for entry in client.get(f"{address}/entries").json()["results"]] == ["REPORTED_PAID"]


def test_a_return_whose_notice_comes_twice_reopens_its_bill_once(bank, clock):
    order, accounts = sent_order(bank)
    fetch()
    clock.advance(days=3)
    bank.return_payments(serials()[:1])
    fetch()
    written = (PaymentResult.objects.count(), LedgerEntry.objects.count())
    fetch()
    upload(credit(serials()[0]))
    upload(f"{serials()[0]},100,退票", header=RESULTS)

    assert (states(), open_breaks(), findings()) == (["RETURNED", PAID, PAID], {}, [])
    assert [statuses(account)[202607] for account in accounts] == [70, 50, 50]
    assert (PaymentResult.objects.count(), LedgerEntry.objects.count()) == written
    assert list(PaymentResult.objects.filter(amount__lt=0).values_list("amount", flat=True)) == [Decimal(-100)]
    assert check_order(order).hold


@pytest.mark.parametrize("credits_first", [False, True])
@pytest.mark.parametrize("known_before", [False, True])
def test_a_whole_batch_debit_and_next_days_credits_give_the_same_states_in_either_order(
    bank, clock, credits_first, known_before
):
    bank.behave(booking="BATCH_GROSS")
    bank.rule(positions=[2, 2], fate="FAIL_LATER")
    bank.rule(fate="PAY_LATER")
    order, _ = sent_order(bank)
    bank.settle()
    day = bank.today()
    clock.advance(days=1)
    if known_before:
        run_tasks()
    else:
        Task.objects.filter(task_type__endswith="BATCH_QUERY").update(stop_requested=True)
    for booked_on in sorted([day, day + timedelta(days=1)], reverse=credits_first):
        fetch(since=booked_on, until=booked_on)
    others = PAID if known_before else "WAIT_QUERY"
    assert (states(), open_breaks()) == ([others, "PAY_FAIL", others], {})

    Task.objects.update(stop_requested=False)
    run_tasks()
    upload(debit("FEE"))
    assert (states(), open_breaks(), check_order(order).hold) == ([PAID, "PAY_FAIL", PAID], {}, True)


@pytest.mark.parametrize(("declared", "state"), [(True, PAID), (False, UNKNOWN)])
def test_a_batch_line_settles_only_where_failed_lines_are_not_debited(bank, declared, state):
    bank.rule(telling="SILENT")
    sent_order(bank, failedLinesNotDebited=declared)
    upload(debit("", "300.00", batch=Batch.objects.get().batch_no))
    assert (states(), open_breaks()) == ([state] * 3, {})


def test_a_smaller_batch_line_settles_nothing_until_the_failed_line_is_known(unknown):
    upload(debit("", "200.00", batch=Batch.objects.get().batch_no))
    assert (states(), open_breaks()) == ([UNKNOWN] * 3, {})
    upload(f"{serials()[2]},100,failed", header=RESULTS)
    assert (states(), open_breaks()) == ([PAID, PAID, "PAY_FAIL"], {})


def test_the_checks_show_payments_that_no_statement_bears_out_and_wrong_counts(bank, actor):
    order, _ = sent_order(bank)
    status, checks = run_command("order_checks", order.order_no)
    assert (status, checks["counts"]["holds"], checks["total"]["holds"], checks["bank"]["holds"]) == (
        1,
        True,
        True,
        False,
    )
    assert run_command("statements", "fetch")[0] == run_command("order_checks", order.id)[0] == 0

    Batch.objects.update(pay_success_count=2, pay_fail_count=1)
    order.payable_amount += Decimal("0.01")
    checks = check_order(order)
    assert (checks.counts.holds, checks.total.difference) == (False, Decimal("0.01"))
    assert not [item for item in attention_list(actor) if item.kind == "open_breaks"]


def test_an_unreadable_file_in_an_inbox_needs_attention_until_a_good_copy_comes(actor, tmp_path):
    account = make_company().pay_account_number
    configure_gateway(account, GatewayKind.ISO20022, {"folder": str(tmp_path), "quietSeconds": 0}, actor=actor)
    (tmp_path / "inbox" / "day.xml").write_text("<Document><BkToCstmrStmt>")
    run_command("run_job", "bank-inboxes")
    run_tasks()

    def shown():
        return [item.subject_id for item in attention_list(actor) if item.kind == "unreadable_statement"]

    assert shown() == [BankStatement.objects.get(status="REFUSED").id]
    upload_statement(io.BytesIO(f"{BOOKINGS}\n{debit('FEE')}".encode()), "day.xml", actor=actor)
    run_tasks()
    assert shown() == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("helped_after", "own_batches"), [(0, 1), (1, 2), (None, 4)])
def test_a_helper_that_comes_early_late_or_never_gives_the_same_statement(
    bank, settings, monkeypatch, helped_after, own_batches
):
    settings.PAYMENT_BATCH_SIZE = 1
    bank.rule(telling="SILENT")
    sent_order(bank, count=4)
    monkeypatch.setattr(rounds, "BATCHES_WORTH_A_HELPER", 2)
    match_with_bank, own = rounds.match_with_bank, []

    def match_beside_the_helper(batch_no, *, actor):
        if threading.current_thread() is threading.main_thread():
            if len(own) == helped_after:
                assert in_background(lambda: run_tasks(HELP_MATCH)).result(30) is None
            own.append(batch_no)
        return match_with_bank(batch_no, actor=actor)

    monkeypatch.setattr(rounds, "match_with_bank", match_beside_the_helper)
    *right, last = sorted(serials())

    statement = upload(*map(debit, right), debit(last, "99.00"))

    assert (statement.status, statement.changes, statement.breaks_opened) == ("DONE", {PAID: 3}, 1)
    assert len(own) == own_batches
    assert Task.objects.get(task_type=HELP_MATCH.name).is_finished
