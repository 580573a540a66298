import pytest
from django.db import DatabaseError, IntegrityError, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from asynctasks.models import Task
from core import sql
from payments.billing.models import PaymentResult
from payments.orders.models import Order, OrderLine
from tests.support.billing import make_account, make_partner, record_payment, statuses
from tests.support.orders import approved_payout_order
from tests.support.treasury import batches_of, built, details_of, findings, ledger, paid_order, paid_payout_order
from treasury.models import Batch, BatchStep, Break, Detail, LedgerEntry
from treasury.models.details import TABLE
from treasury.moves import Move, move_details
from treasury.paying.tasks import PUSH
from treasury.rules.breaks import BreakKind, Resolution
from treasury.rules.postings import posting_for
from treasury.rules.splitting import split
from treasury.rules.states import Cause, DetailStatus

# Written out again, so that a slip in the product's own table shows.
ALLOWED = {
    "WAIT_PUSH": "SENDING CANCELLED SUSPENDED",
    "SENDING": "WAIT_QUERY PUSH_PAY_FAIL PAY_SUCCESS PAY_FAIL SUSPENDED WAIT_PUSH",
    "WAIT_QUERY": "PAY_SUCCESS PAY_FAIL SUSPENDED",
    "SUSPENDED": "WAIT_QUERY PAY_SUCCESS PAY_FAIL WAIT_PUSH",
    "PUSH_PAY_FAIL": "CLOSED",
    "PAY_FAIL": "CLOSED",
    "PAY_SUCCESS": "REFUNDING RETURNED",
    "REFUNDING": "REFUNDED REFUND_FAILED RETURNED",
    "REFUND_FAILED": "REFUNDING RETURNED",
}


def tamper(statement, *params):
    with transaction.atomic():
        sql.execute("SET LOCAL session_replication_role = replica")
        sql.execute(statement, params)


def database_allows(source, target):
    tamper(f"UPDATE {TABLE} SET status = %s", source.value)
    try:
        sql.execute(f"UPDATE {TABLE} SET status = %s", [target.value])
    except IntegrityError:
        return False
    return True


def test_every_forbidden_transition_is_refused_in_sql(db):
    (detail,) = details_of(built(approved_payout_order([10])))

    for source in DetailStatus:
        allowed = {target.name for target in DetailStatus if target != source and database_allows(source, target)}
        assert allowed == set(ALLOWED.get(source.name, "").split()), source

    Break.objects.open_on(detail.id, BreakKind.PAID_AT_BANK)
    assert not database_allows(DetailStatus.CLOSED, DetailStatus.PAY_SUCCESS)
    Break.objects.resolve(Resolution.PAID, by="li")
    for source in (DetailStatus.PUSH_PAY_FAIL, DetailStatus.PAY_FAIL, DetailStatus.CLOSED):
        assert database_allows(source, DetailStatus.PAY_SUCCESS)


def test_payments_counts_history_and_the_ledger_cannot_be_rewritten(tenant):
    built(approved_payout_order([10]))
    unbalanced = {"rent": 10, "payable": 0, "in_transit": 0, "suspense": 0, "bank": "-9.99", "red_letter": False}
    writes = {
        "ledger_entry_balances": lambda: LedgerEntry.objects.create(
            tenant=tenant, kind="OFFLINE", source_key="x", **unbalanced
        ),
        "Cannot update or delete.*ledger": lambda: LedgerEntry.objects.update(rent=0, payable=0),
        "Cannot update or delete.*step": lambda: BatchStep.objects.update(actor="nobody"),
        "keeps its serial": lambda: Detail.objects.update(serial="ANOTHER"),
        "for good": lambda: sql.execute(f"DELETE FROM {TABLE}"),
        "batch_counts_add_up": lambda: Batch.objects.update(pay_success_count=1),
        "batch_amounts_add_up": lambda: Batch.objects.update(wait_push_amount=0),
    }

    for refusal, write in writes.items():
        with pytest.raises(DatabaseError, match=refusal):
            write()


def test_a_return_is_a_red_letter_entry_and_repeated_news_changes_nothing(bank, actor, drain):
    partner = make_partner()
    account = make_account(partner, rents={202605: 100})
    (detail,) = details_of(paid_order(bank, partner))

    for expected in (1, 0):
        with transaction.atomic():
            move = Move(detail.id, DetailStatus.PAY_SUCCESS, DetailStatus.RETURNED)
            assert (
                len(move_details(Batch.objects.lock(detail.batch_id), [move], cause=Cause.STATEMENT, actor=actor))
                == expected
            )
    drain()

    assert list(LedgerEntry.objects.filter(red_letter=True).values_list("rent", "bank")) == [(-100, 100)]
    assert (ledger(), statuses(account), findings(actor.tenant_id)) == ({}, {202605: 70}, [])


def test_money_that_moves_for_an_older_version_is_booked_and_opens_a_break(bank, clock, drain):
    bank.rule(fate="PAY_LATER")
    order = paid_payout_order(bank, [10])
    Order.objects.update(data_version=2)

    bank.settle()
    clock.advance(minutes=1)
    drain()

    assert (ledger(), PaymentResult.objects.get().amount) == ({"rent": 10, "bank": -10}, 10)
    assert (OrderLine.objects.get().result, Break.objects.get().kind) == (None, BreakKind.OUTDATED_ORDER)
    assert batches_of(order)[0].pay_success_count == 1


def table(model):
    return model._meta.db_table


DAMAGE = {
    "batch_totals_differ": f"UPDATE {table(Batch)} SET pay_success_count = 1, closed_count = 1",
    "order_batches_differ": f"UPDATE {table(Order)} SET payable_amount = 31",
    "line_details_differ": f"UPDATE {table(OrderLine)} SET paid_amount = 9",
    "detail_results_differ": f"DELETE FROM {table(PaymentResult)} WHERE amount = 10",
    "ledger_differs": f"DELETE FROM {table(LedgerEntry)} WHERE bank <> 0",
    "payout_overpaid": f"UPDATE {table(OrderLine)} SET root_line_id = id - 1 WHERE line_no = 2",
}


@pytest.mark.parametrize("rule", DAMAGE)
def test_verify_finds_damaged_payments(bank, tenant, rule):
    paid_payout_order(bank, [10, 20])
    tamper(DAMAGE[rule])
    assert rule in findings(tenant.id)


def test_verify_finds_an_unbooked_offline_payment_and_a_batch_that_nothing_will_send(tenant):
    record_payment(make_account(make_partner(), rents={202605: 100}), 202605, 40)
    built(approved_payout_order([10]))
    tamper(f"DELETE FROM {table(Task)} WHERE task_type = %s", PUSH.name)

    assert {"offline_payment_unbooked", "batch_stranded"} <= set(findings(tenant.id))


@settings(derandomize=True, max_examples=50, database=None)
@given(st.integers(1, 10**6), st.integers(1000, 10**6), st.sampled_from(DetailStatus), st.sampled_from(DetailStatus))
def test_parts_add_up_to_their_line_and_every_posting_balances(fen, split_fen, source, target):
    parts = split(fen, split_fen)
    assert (sum(parts), set(parts[:-1]) - {split_fen}) == (fen, set())
    assert 0 < parts[-1] <= split_fen
    assert sum(posting_for(source, target, fen)) == 0


@pytest.mark.parametrize(
    "statement",
    [
        f"DELETE FROM {table(Batch)}",
        f"DELETE FROM {table(Order)}",
        f"UPDATE {table(OrderLine)} SET order_id = order_id + 1",
        f"""INSERT INTO {TABLE} (id, tenant_id, batch_id, external_request_serial_no, order_bill_id, part_no,
                part_count, amount)
            SELECT id + 100000, tenant_id, batch_id + 1, 'X', order_bill_id, 2, 2, amount FROM {TABLE}""",
        f"""INSERT INTO {table(OrderLine)} (tenant_id, order_id, data_version, line_no, line_type, amount, company_id,
                payee_name, payee_card, payee_bank, memo, station_no, partner_station_no)
            SELECT tenant_id, order_id + 1, 1, 1, line_type, amount, company_id, '', '', '', '', '', ''
            FROM {table(OrderLine)}""",
    ],
)
def test_no_line_or_detail_can_be_without_its_parent(db, statement):
    built(approved_payout_order([10]))
    with pytest.raises(DatabaseError, match=r"Cannot (delete|update)|names no row"):
        sql.execute(statement)
