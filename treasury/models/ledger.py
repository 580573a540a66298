from django.db import models
from django.db.models import F, Q, Sum

from core.money import from_fen
from core.tables import CreatedAtField, MoneyField, TenantModel, append_only, choices, codes, one_of
from treasury.rules.postings import EntryKind, Posting, is_red_letter

ACCOUNTS = Posting._fields


class LedgerQuerySet(models.QuerySet["LedgerEntry"]):
    def balances(self, *group_by: str) -> models.QuerySet:
        """Rows of `group_by` and `<account>_balance`."""
        sums = {f"{account}_balance": Sum(account) for account in ACCOUNTS}
        return self.values(*group_by).annotate(**sums).order_by(*group_by)

    def company_balances(self) -> models.QuerySet:
        return self.balances("company_id", "company__company_no", "company__company_name")


class LedgerEntry(TenantModel):
    company = models.ForeignKey(
        "payments.ProjectCompany",
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
        db_comment="Whose books it is in; null for an offline payment on an account that names no company.",
    )
    partner = models.ForeignKey(
        "partners.Partner",
        models.PROTECT,
        null=True,
        related_name="+",
        db_column="partner_org_id",
        db_index=False,
        db_constraint=False,
        db_comment="The partner; null for a payout file.",
    )
    kind = models.CharField(max_length=10, choices=choices(EntryKind), db_comment=f"{codes(EntryKind)}.")
    step = models.OneToOneField(
        "treasury.BatchStep",
        models.PROTECT,
        null=True,
        related_name="entry",
        db_comment="The batch step that it books, which names the details; null for other kinds.",
    )
    source_key = models.TextField(
        null=True, db_comment="What an entry of another kind books, such as 'result:12'; null with a step."
    )
    rent = MoneyField(db_comment="Rent or other payouts, as expense. In all five accounts a debit is positive.")
    payable = MoneyField(db_comment="Approved and not yet sent.")
    in_transit = MoneyField(db_comment="Sent and not yet paid.")
    suspense = MoneyField(db_comment="Sent with an unknown outcome, or debited with no explanation.")
    bank = MoneyField(db_comment="The paying account.")
    red_letter = models.BooleanField(db_comment="It takes back rent that was booked, or money that was paid.")
    created_at = CreatedAtField()

    objects = LedgerQuerySet.as_manager()

    class Meta:
        db_table = "fi_resident_income_payment_ledger_entry"
        db_table_comment = "Double-entry ledger, append-only. One row is one entry, with a column for each account."
        constraints = [
            one_of("ledger_kind", "kind", EntryKind),
            models.CheckConstraint(
                name="ledger_entry_balances",
                condition=Q(rent=0 - F("payable") - F("in_transit") - F("suspense") - F("bank")),
            ),
            models.CheckConstraint(
                name="ledger_entry_has_source",
                condition=Q(kind=EntryKind.DETAILS.value, step__isnull=False, source_key=None)
                | (~Q(kind=EntryKind.DETAILS.value) & Q(step=None, source_key__isnull=False)),
            ),
            models.UniqueConstraint(name="ledger_source_booked_once", fields=["tenant", "source_key"]),
        ]
        triggers = [append_only()]

    @classmethod
    def of(cls, posting: Posting, **fields: object) -> "LedgerEntry":
        """An unsaved entry."""
        amounts = {account: from_fen(fen) for account, fen in posting._asdict().items()}
        return cls(red_letter=is_red_letter(posting), **amounts, **fields)
