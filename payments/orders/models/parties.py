"""Reads who is paid for some accounts, and by whom."""

from collections.abc import Iterable

from core import sql
from payments.billing.models import Account, AccountGuard, PartnerAccount, Station
from payments.rules.ordering import Party


def read_parties(partner_id: int, account_ids: Iterable[int]) -> dict[int, Party]:
    """Only the partner's own accounts are found. LIMIT keeps each look-up an index probe."""
    found = sql.rows(
        f"""
        SELECT wanted.id, guard.station_id, station.station_no, guard.hold_reason, platform.*, partner.*
        FROM unnest(%s::bigint[]) AS wanted (id)
        JOIN LATERAL (
            SELECT partner_org_id, station_id, hold_reason FROM {AccountGuard._meta.db_table}
            WHERE id = wanted.id LIMIT 1
        ) AS guard ON guard.partner_org_id = %s
        CROSS JOIN LATERAL (
            SELECT station_no FROM {Station._meta.db_table} WHERE id = guard.station_id LIMIT 1
        ) AS station
        LEFT JOIN LATERAL (
            SELECT payee_name, payee_card, company_id FROM {Account._meta.db_table} WHERE id = wanted.id LIMIT 1
        ) AS platform ON true
        LEFT JOIN LATERAL (
            SELECT partner_station_no, payee_name, payee_card, payee_bank, company_id
            FROM {PartnerAccount._meta.db_table} WHERE id = wanted.id LIMIT 1
        ) AS partner ON true
        """,
        [sql.int_array(sorted(account_ids)), partner_id],
    )
    return {row[0]: Party._make(row[1:]) for row in found}
