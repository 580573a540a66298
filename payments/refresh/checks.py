"""Billing's `verify` rules, and what it puts on the attention list."""

from collections.abc import Collection, Iterator, Sequence
from typing import Final

from django.db.models import Count, Min

from asynctasks.attention import MAX_ITEMS_PER_SOURCE, AttentionItem, Subject
from asynctasks.models import Task
from asynctasks.verify import MAX_FINDINGS_PER_RULE, Finding
from core.access import Actor
from core.errors import Message
from core.money import format_fen
from partners.models import Partner
from payments.billing.models import AccountGuard, Overpayment
from payments.orders import tasks as order_tasks
from payments.refresh.assessment import Assessment, assess
from payments.refresh.models import ListedAccount, Listing
from payments.refresh.models.account_facts import read_accounts
from payments.refresh.tasks import BULK_REFRESH
from payments.rules.scopes import account_of, month_of
from payments.rules.strategies import Window
from payments.rules.totals import PartnerTotals, PlatformTotals, partner_totals, platform_totals
from payments.snapshots.models import Snapshot
from payments.snapshots.requests import SNAPSHOT_REFRESH

ACCOUNTS_PER_PAGE: Final = 500

# These change an order first and refresh its bills afterwards.
_ORDER_REFRESHES: Final = (
    order_tasks.ASSEMBLE,
    order_tasks.RELEASE_CANCELLED,
    order_tasks.RELEASE_UNQUALIFIED,
    order_tasks.REFRESH_SHARD,
)


def stored_conclusions_are_fresh(tenant_id: int) -> Iterator[Finding]:
    """Stored statuses and paid amounts equal a fresh computation, unless a refresh is pending."""
    pending = Task.objects.unfinished().filter(tenant_id=tenant_id)
    refreshing = pending.filter(task_type=BULK_REFRESH.name, prepared=False).values("partner_id")
    of_orders = pending.filter(task_type__in=[each.name for each in _ORDER_REFRESHES], order_id__isnull=False)
    busy_orders = set(of_orders.values_list("order_id", flat=True))
    for partner in Partner.objects.filter(tenant_id=tenant_id).exclude(id__in=refreshing).order_by("id"):
        after_id = 0
        while page := AccountGuard.objects.page(partner.id, after_id=after_id, limit=ACCOUNTS_PER_PAGE):
            assessment = assess(read_accounts(page), [Window()] * len(page))
            yield from _stale_scopes(assessment, busy_orders)
            yield from _stale_paid_totals(assessment)
            if contradiction := assessment.contradiction():
                yield Finding("bill_rows_contradict", contradiction, {"billId": contradiction.params["row"]})
            after_id = page[-1]


def _stale_scopes(assessment: Assessment, busy_orders: Collection[int | None]) -> Iterator[Finding]:
    tables: Sequence = assessment.stored[:3]
    for scope, fresh in assessment.concluded.items():
        for rows in tables:
            if scope not in rows:
                continue
            _, status, _, paid, stored_order = rows[scope][:5]
            if paid == fresh.paid and status == fresh.status:
                continue
            orders = (stored_order, fresh.locked_order_id, fresh.latest_order_id)
            if paid == fresh.paid and any(order in busy_orders for order in orders):
                continue
            message = Message(
                "The bill of {month} is stored with status {status} and {paid} paid; its facts give {fresh} and {due}.",
                month=month_of(scope),
                status=status,
                paid=format_fen(paid),
                fresh=fresh.status.value,
                due=format_fen(fresh.paid),
            )
            yield Finding("bill_status_stale", message, {"accountId": account_of(scope), "billId": scope})
            break


def _stale_paid_totals(assessment: Assessment) -> Iterator[Finding]:
    for account in assessment.accounts:
        platform, partner, facts = account.platform_totals, account.partner_totals, account.facts
        if (platform and PlatformTotals(*platform).paid != platform_totals(facts, None).paid) or (
            partner and PartnerTotals(*partner).paid != partner_totals(facts, None, 0).paid
        ):
            message = Message("The account's paid total is not its opening paid plus its payment results.")
            yield Finding("account_paid_stale", message, {"accountId": account.id})


def snapshots_are_current(tenant_id: int) -> Iterator[Finding]:
    """No snapshot is behind its scope, unless a task is about to refresh it."""
    pending = Task.objects.unfinished().filter(tenant_id=tenant_id, task_type=SNAPSHOT_REFRESH.name)
    asked_for = [scope for scopes in pending.values_list("task_data__scopeIds", flat=True) for scope in scopes]
    for scope in Snapshot.objects.out_of_date(tenant_id, apart_from=asked_for, limit=MAX_FINDINGS_PER_RULE):
        message = Message("The snapshot of the bill of {month} is behind the bill.", month=month_of(scope))
        yield Finding("snapshot_behind", message, {"accountId": account_of(scope), "billId": scope})


def skipped_accounts(actor: Actor) -> Iterator[AttentionItem]:
    skipped = actor.visible(ListedAccount.objects.filter(listing=Listing.SKIPPED, rerun_done=False))
    by_refresh = skipped.values("refresh_id", "partner__partner_no").order_by("refresh_id")
    for group in by_refresh.annotate(count=Count("*"), since=Min("created_at"), task=Min("task_id")):
        yield AttentionItem(
            kind="skipped_accounts",
            key=str(group["refresh_id"]),
            message=Message(
                "A refresh of the partner {partner_no} skipped {count} accounts, whose statuses may be out of date.",
                partner_no=group["partner__partner_no"],
                count=group["count"],
            ),
            next_action=Message("Mend what each reason names, then rerun the skipped accounts."),
            since=group["since"],
            subject=Subject.TASK,
            subject_id=group["task"],
            count=group["count"],
        )


def overpaid_bills(actor: Actor) -> Iterator[AttentionItem]:
    unnoted = actor.visible(Overpayment.objects.unnoted()).prefetch_related("station").order_by("id")
    for overpayment in unnoted[:MAX_ITEMS_PER_SOURCE]:
        yield AttentionItem(
            kind="overpaid_bill",
            key=f"{overpayment.id}:{overpayment.amount}",
            message=Message(
                "The station {station_no} was paid more than its bill for {month}.",
                station_no=overpayment.station.station_no,
                month=month_of(overpayment.id),
            ),
            next_action=Message("Note on the bill how the money is recovered."),
            since=overpayment.created_at,
            subject=Subject.ACCOUNT,
            subject_id=account_of(overpayment.id),
            amount=overpayment.amount,
        )
