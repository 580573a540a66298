"""Finds accounts and scopes for people, without reading them all."""

from collections.abc import Collection, Sequence
from typing import Any, Final, NamedTuple

from django.db.models import Exists, Model, OuterRef, QuerySet

from core import sql
from payments.billing.models.accounts import Account, AccountGuard, PartnerAccount
from payments.billing.models.parties import Station
from payments.rules.scopes import FIRST_MONTH, LAST_MONTH, MONTHS_PER_ACCOUNT, account_of, scope_id

MAX_MATCHES: Final = 1000
ACCOUNTS_PER_ROUND: Final = 2500
MAX_ROUNDS: Final = 4


def matching_accounts(text: str, *, tenant_id: int, partner_ids: Collection[int] | None) -> set[int]:
    """Accounts whose station number or payee name starts with the text, or whose card is the text.

    A card must be given whole, or someone who sees cards masked could find one out digit by digit.
    """
    owner: dict[str, Any] = {"tenant_id": tenant_id}
    stations = Station.objects.filter(**owner)
    if partner_ids is not None:
        owner["partner_id__in"] = partner_ids
        stations = stations.filter(Exists(AccountGuard.objects.filter(station_id=OuterRef("id"), **owner)))
    guards = AccountGuard.objects.filter(station_id__in=_starting_with(stations, "station_no", text), **owner)
    found = set(guards.values_list("id", flat=True))
    found.update(_starting_with(PartnerAccount.objects.filter(**owner), "partner_station_no", text))
    for accounts in (Account.objects.filter(**owner), PartnerAccount.objects.filter(**owner)):
        found.update(_starting_with(accounts, "payee_name", text))
        found.update(accounts.filter(payee_card="".join(text.split())).values_list("pk", flat=True)[:MAX_MATCHES])
    return found


def _starting_with(rows: QuerySet[Any], field: str, text: str) -> list[int]:
    return list(
        rows.filter(**{f"{field}__startswith": text}).order_by(field).values_list("pk", flat=True)[:MAX_MATCHES]
    )


class ScopePage(NamedTuple):
    scope_ids: list[int]
    next_after: int | None  # None at the end


def find_scopes(
    model: type[Model],
    accounts: QuerySet[AccountGuard],
    *,
    month: int | None,
    status: int | None,
    after: int,
    limit: int,
) -> ScopePage:
    """The next scopes of these accounts in a table with statuses.

    Statuses have no index, so only so many accounts are looked through: a page may be short and yet not the last.
    """
    found: list[int] = []
    for _ in range(MAX_ROUNDS):
        following = accounts.filter(id__gte=account_of(after + 1)).order_by("id").values_list("id", flat=True)
        account_ids = list(following[:ACCOUNTS_PER_ROUND])
        months = {"first": month or FIRST_MONTH, "last": month or LAST_MONTH}
        found += scopes_among(
            model._meta.db_table,
            account_ids,
            "%(status)s::smallint IS NULL OR payment_status = %(status)s",
            {**months, "status": status, "after": after, "limit": limit + 1 - len(found)},
        )
        if len(found) > limit:
            return ScopePage(found[:limit], found[limit - 1])
        if len(account_ids) < ACCOUNTS_PER_ROUND:
            return ScopePage(found, None)
        after = scope_id(account_ids[-1], LAST_MONTH)
    return ScopePage(found, after)


def scopes_among(table: str, account_ids: Sequence[int], condition: str, params: dict[str, Any]) -> list[int]:
    """At most `limit` ids above `after`, in order, of rows `own` from month `first` to `last`; those are in `params`.

    The accounts are in key order, so sorting by their position lets the scan stop at the limit.
    """
    return sql.column(
        f"""
        SELECT found.id FROM unnest(%(accounts)s::bigint[]) WITH ORDINALITY AS account (id, position), LATERAL (
            SELECT id FROM {table} AS own
            WHERE id BETWEEN account.id * {MONTHS_PER_ACCOUNT} + %(first)s
                         AND account.id * {MONTHS_PER_ACCOUNT} + %(last)s
              AND ({condition})
            OFFSET 0
        ) AS found
        WHERE found.id > %(after)s ORDER BY account.position, found.id LIMIT %(limit)s
        """,
        {"accounts": sql.int_array(account_ids), **params},
    )
