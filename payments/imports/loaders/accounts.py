"""The platform's and the partner's accounts. Either creates the station and the guard that it needs."""

from collections.abc import Mapping
from typing import ClassVar

from core import sql
from core.errors import Message
from core.sheets.errors import RowError
from payments.billing.models import Account, AccountGuard, PartnerAccount, ProjectCompany, ShareRule, Station
from payments.billing.models.openings import OPENING_DEDUCTION, OPENING_PAID, PARTNER_OPENING_PAID, OpeningBalance
from payments.imports import layouts
from payments.imports.loaders.base import (
    FROM_ROWS_AND_THEIR_ACCOUNTS,
    ROWS_PER_BATCH,
    UNKNOWN_PARTNER,
    Check,
    Loader,
)
from payments.imports.models import FileImport
from payments.rules.scopes import FIRST_MONTH

_STATIONS, _GUARDS, _SHARE_RULES = (model._meta.db_table for model in (Station, AccountGuard, ShareRule))
# An unknown company is 0, not null, so that it always differs from the stored one and its row is in the plan.
_GIVEN_COMPANY = "CASE WHEN given.company_no IS NOT NULL THEN coalesce(company.id, 0) END"
_UNKNOWN_COMPANY = Check(
    "company_no",
    "company_id = 0",
    Message("There is no project company {company_no}. Import it first."),
)
_OVERLAP = Check(
    "income_start",
    "true",
    Message(
        "The station {station_no} has income under another partner in {month}. End one period before the other starts."
    ),
)


class _AccountLoader(Loader):
    table: ClassVar[str]
    own_columns: ClassVar[tuple[str, ...]]
    openings: ClassVar[Mapping[str, OpeningBalance]]
    checks = (UNKNOWN_PARTNER, _UNKNOWN_COMPANY)
    cautions = {
        "payee_name = '' OR payee_card = ''": Message(
            "{count} account(s), from row {row} on, lack a payee's name or card, and cannot be paid without."
        ),
        "old_payee_card NOT IN ('', payee_card)": Message("{count} account(s), from row {row} on, get another card."),
    }

    def _select(self, own_fields: str, own_joins: str = "") -> str:
        # A blank opening balance keeps the stored one: only a written 0 takes it away.
        openings = ", ".join(
            f"coalesce(given.{name} * 0.01, stored.{opening.column}, 0) AS {name}, "
            f"stored.{opening.column} AS old_{name}"
            for name, opening in self.openings.items()
        )
        return f"""
            SELECT given.row_no, given.partner_no, given.station_no, given.company_no, stored.id IS NULL AS is_new,
                   partner.id AS partner_id, station.id AS station_id, guard.id AS account_id,
                   coalesce(given.payee_name, '') AS payee_name, stored.payee_name AS old_payee_name,
                   coalesce(given.payee_card, '') AS payee_card, stored.payee_card AS old_payee_card,
                   coalesce({self.given_or_kept("payee_bank", "stored.payee_bank")}, '') AS payee_bank,
                   stored.payee_bank AS old_payee_bank, stored.company_id AS old_company_id, {openings}, {own_fields}
            {FROM_ROWS_AND_THEIR_ACCOUNTS}
            LEFT JOIN {self.table} AS stored ON stored.id = guard.id
            LEFT JOIN {ProjectCompany._meta.db_table} AS company
                ON company.tenant_id = %(tenant_id)s AND company.company_no = given.company_no
            {own_joins}
        """

    def write(self, record: FileImport) -> list[int]:
        self.lock_accounts()
        added_guards = self._add_guards()
        self._write_accounts()
        for name, opening in self.openings.items():
            differing = (
                f"SELECT account_id, ({name} * 100)::bigint FROM import_plan WHERE {name} <> coalesce(old_{name}, 0)"
            )
            for rows in sql.batches(differing, size=ROWS_PER_BATCH):
                opening.record(dict(rows), created_by=self.actor.name)
        self.analyze(self.table, *([_STATIONS, _GUARDS] if added_guards else []))
        return self.refresh(record, from_month=str(FIRST_MONTH))

    def _add_guards(self) -> int:
        return sql.execute(
            f"""
            WITH stations AS (
                INSERT INTO {_STATIONS} (tenant_id, station_no)
                SELECT %(tenant_id)s::bigint, station_no FROM import_plan WHERE station_id IS NULL
                GROUP BY station_no ORDER BY min(row_no)
                RETURNING id, station_no
            ), wanted AS (
                SELECT row_no, partner_id, coalesce(station_id, stations.id) AS station_id,
                       nextval((SELECT pg_get_serial_sequence('{_GUARDS}', 'id')::regclass)) AS account_id
                FROM import_plan LEFT JOIN stations USING (station_no) WHERE account_id IS NULL ORDER BY row_no
            ), guards AS (
                INSERT INTO {_GUARDS} (id, tenant_id, partner_org_id, station_id)
                SELECT account_id, %(tenant_id)s::bigint, partner_id, station_id FROM wanted
            )
            UPDATE import_plan SET account_id = wanted.account_id, station_id = wanted.station_id
            FROM wanted WHERE wanted.row_no = import_plan.row_no
            """,
            self.params,
        )

    def _write_accounts(self) -> None:
        columns = ("payee_name", "payee_card", "payee_bank", "company_id", *self.own_columns)
        listed = ", ".join(columns)
        sql.execute(
            f"""
            INSERT INTO {self.table} (id, tenant_id, partner_org_id, station_id, {listed})
            SELECT account_id, %(tenant_id)s::bigint, partner_id, station_id, {listed}
            FROM import_plan WHERE is_new ORDER BY account_id
            """,
            self.params,
        )
        sql.execute(
            f"""
            UPDATE {self.table} SET {", ".join(f"{column} = plan.{column}" for column in columns)}
            FROM import_plan AS plan WHERE id = plan.account_id AND NOT plan.is_new
            """
        )


class AccountLoader(_AccountLoader):
    kind = "accounts"
    layout = layouts.ACCOUNTS
    table = Account._meta.db_table
    own_columns = ("income_start_month", "income_end_month", "filing_mode")
    openings = {"opening_paid": OPENING_PAID, "opening_deduction": OPENING_DEDUCTION}
    compared = ("payee_name", "payee_card", "payee_bank", "company_id", "share_rule", *own_columns, *openings)

    def select(self) -> str:
        return self._select(
            f"""
            {_GIVEN_COMPANY} AS company_id,
            given.income_start AS income_start_month, stored.income_start_month AS old_income_start_month,
            {self.given_or_kept("income_end", "stored.income_end_month")} AS income_end_month,
            stored.income_end_month AS old_income_end_month,
            {self.given_or_kept("filing_mode", "stored.filing_mode")} AS filing_mode,
            stored.filing_mode AS old_filing_mode,
            {self.given_or_kept("share_rule", "share.share_rule")} AS share_rule, share.share_rule AS old_share_rule
            """,
            f"LEFT JOIN {_SHARE_RULES} AS share ON share.account_id = guard.id",
        )

    def errors(self) -> list[RowError]:
        ends_too_early = Check(
            "income_start",
            "income_end_month < income_start_month",
            Message("Income would start after its stored end, {income_end_month}."),
        )
        # Against the periods as they will be: the plan's, and the stored ones that it does not replace.
        overlapping = f"""(
            WITH periods AS (
                SELECT station_no, partner_id, income_start_month, income_end_month FROM import_plan
                UNION ALL
                SELECT plan.station_no, other.partner_org_id, other.income_start_month, other.income_end_month
                FROM import_plan AS plan
                JOIN {_GUARDS} AS guard ON guard.station_id = plan.station_id
                    AND guard.partner_org_id <> plan.partner_id
                JOIN {self.table} AS other ON other.id = guard.id
                WHERE NOT EXISTS (SELECT FROM import_plan WHERE account_id = guard.id)
            )
            SELECT plan.row_no, plan.station_no,
                   min(greatest(plan.income_start_month, other.income_start_month)) AS month
            FROM import_plan AS plan JOIN periods AS other USING (station_no)
            WHERE other.partner_id <> plan.partner_id
              AND coalesce(other.income_end_month >= plan.income_start_month, true)
              AND coalesce(plan.income_end_month >= other.income_start_month, true)
            GROUP BY plan.row_no, plan.station_no
        ) AS overlapping"""
        return [*super().errors(), *self.failing(ends_too_early), *self.failing(_OVERLAP, overlapping)]

    def _write_accounts(self) -> None:
        super()._write_accounts()
        differing = "FROM import_plan WHERE share_rule IS DISTINCT FROM old_share_rule"
        sql.execute(f"DELETE FROM {_SHARE_RULES} WHERE account_id IN (SELECT account_id {differing} AND NOT is_new)")
        sql.execute(
            f"""
            INSERT INTO {_SHARE_RULES} (account_id, tenant_id, share_rule)
            SELECT account_id, %(tenant_id)s::bigint, share_rule {differing} AND share_rule IS NOT NULL
            """,
            self.params,
        )


class PartnerAccountLoader(_AccountLoader):
    kind = "partner-accounts"
    layout = layouts.PARTNER_ACCOUNTS
    table = PartnerAccount._meta.db_table
    own_columns = ("partner_station_no",)
    openings = {"opening_paid": PARTNER_OPENING_PAID}
    compared = ("payee_name", "payee_card", "payee_bank", "company_id", *own_columns, *openings)

    def select(self) -> str:
        company_id = _GIVEN_COMPANY if "company_no" in self.columns else "stored.company_id"
        return self._select(
            f"{company_id} AS company_id, given.partner_station_no, stored.partner_station_no AS old_partner_station_no"
        )
