"""Payments made outside the treasury. The money has moved, so each is recorded even where it overpays."""

from asynctasks.enqueue import enqueue
from core import sql
from core.errors import Message
from payments.billing.models import Difference, PaymentFact, PaymentResult, ResultSource
from payments.imports import layouts
from payments.imports.loaders.base import FROM_ROWS_AND_THEIR_ACCOUNTS, UNKNOWN_PARTNER, Check, Loader
from payments.imports.models import FileImport
from payments.imports.tasks import BOOK_OFFLINE_PAYMENTS, OfflinePaymentsPayload
from payments.orders.offline import settle_offline_lines
from payments.rules.scopes import MONTHS_PER_ACCOUNT

PAYMENTS_PER_BOOKING = 5_000
_RESULTS = PaymentResult._meta.db_table


class OfflinePaymentLoader(Loader):
    kind = "offline-payments"
    layout = layouts.OFFLINE_PAYMENTS
    compared = ("scope_id", "amount")
    summed = "amount"
    checks = (
        UNKNOWN_PARTNER,
        Check(
            "station_no",
            "partner_id IS NOT NULL AND account_id IS NULL",
            Message("The station {station_no} has no account under {partner_no}. Import it first."),
        ),
        Check(
            "reference",
            "NOT is_new",
            Message("This reference was imported before, for another station, month or amount."),
        ),
    )
    cautions = {
        "NOT is_billed": Message("{count} payment(s), from row {row} on, are for a month that has no bill."),
        "amount > still_to_pay": Message(
            "{count} payment(s), from row {row} on, are above what their bill still has to pay."
        ),
    }

    def select(self) -> str:
        scope = f"guard.id * {MONTHS_PER_ACCOUNT} + given.month"
        key = "'OFFLINE:' || given.reference"
        return f"""
            SELECT given.row_no, given.partner_no, given.station_no, given.month, given.reference, {key} AS key,
                   stored.id IS NULL AS is_new, partner.id AS partner_id, guard.id AS account_id,
                   {scope} AS scope_id, stored.scope_id AS old_scope_id,
                   given.amount * 0.01 AS amount, stored.amount AS old_amount,
                   difference.id IS NOT NULL AS is_billed, difference.current_payment_amount AS still_to_pay
            {FROM_ROWS_AND_THEIR_ACCOUNTS}
            LEFT JOIN {_RESULTS} AS stored ON stored.tenant_id = %(tenant_id)s AND stored.idempotent_key = {key}
            LEFT JOIN {Difference._meta.db_table} AS difference ON difference.id = {scope}
        """

    def write(self, record: FileImport) -> list[int]:
        self.lock_accounts()
        payments = "SELECT key, scope_id, (amount * 100)::bigint, reference FROM import_plan ORDER BY scope_id, row_no"
        bookings = [self._record(rows) for rows in sql.batches(payments, size=PAYMENTS_PER_BOOKING)]
        # Only now, since a line is settled once, by all the payments that the file has for its bill.
        for rows in sql.batches("SELECT DISTINCT scope_id FROM import_plan ORDER BY 1", size=PAYMENTS_PER_BOOKING):
            settle_offline_lines(scope for (scope,) in rows)
        self.analyze(_RESULTS)
        return bookings + self.refresh(record, from_month="month")

    def _record(self, rows: list[tuple]) -> int:
        """Record the payments, and queue their entries in the ledger."""
        facts = [PaymentFact(*row) for row in rows]
        ids = PaymentResult.objects.record_unseen(
            facts, tenant_id=self.actor.tenant_id, source=ResultSource.OFFLINE_IMPORT
        )
        key, payload = f"OFFLINE_BOOKING:{min(ids)}", OfflinePaymentsPayload(min(ids), max(ids))
        return enqueue(BOOK_OFFLINE_PAYMENTS, payload, code=key, business_key=key, actor=self.actor)
