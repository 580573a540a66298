"""Orders that the sandbox bank has been asked to pay, and statements about them."""

import io
from collections import Counter

from core.access import Actor
from core.models import Tenant
from tests.support import treasury
from tests.support.billing import make_accounts, make_partner
from tests.support.orders import approved_order
from tests.support.treasury import connect_bank, run_tasks
from treasury.models import Break, Detail
from treasury.reconciliation.fetching import request_statements
from treasury.reconciliation.importing import upload_statement
from treasury.rules.states import DetailStatus

BOOKINGS = "date,reference,batch_no,direction,amount,bank_reference,payee_card"
RESULTS = "reference,amount,status"


def treasurer(name="tester"):
    return Actor(Tenant.objects.earliest("id").id, name)


def rent_accounts(count=3):
    """July's rent of 100 is due on each."""
    partner = make_partner()
    return partner, make_accounts(partner, [f"S{n}" for n in range(count)], rents={202607: 100}, income_start=202607)


def sent_order(bank, count=3, **changes):
    """The order and its accounts, after the bank has done what its rules say."""
    partner, accounts = rent_accounts(count)
    connect_bank(bank, **changes)
    order = approved_order(partner)
    run_tasks()
    return order, accounts


def serials():
    return list(Detail.objects.order_by("id").values_list("serial", flat=True))


def states():
    return [DetailStatus(code).name for code in Detail.objects.order_by("id").values_list("status", flat=True)]


def open_breaks():
    return Counter(Break.objects.unresolved().values_list("kind", flat=True))


def findings():
    return treasury.findings(treasurer().tenant_id)


def debit(reference, amount="100.00", *, day="2026-08-03", batch="", number="", card=""):
    return f"{day},{reference},{batch},DEBIT,{amount},{number},{card}"


def credit(reference, amount="100.00", *, day="2026-08-04", batch="", number=""):
    return f"{day},{reference},{batch},CREDIT,{amount},{number},"


def upload(*rows, header=BOOKINGS, **options):
    """The statement, once it has been imported."""
    content = io.BytesIO("\n".join([header, *rows]).encode())
    statement = upload_statement(content, "bank.csv", actor=treasurer(), **options)
    run_tasks()
    statement.refresh_from_db()
    return statement


def fetch(**period):
    request_statements(actor=treasurer(), **period)
    run_tasks()
