"""Runs one sibling of a bulk refresh: walks its accounts in groups, then retries those that failed."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Final

import structlog
from django.db import connection

from asynctasks.run import Run
from asynctasks.types import PermanentFailure
from core import audit, sql
from core.errors import Message, RoofpayError
from payments.billing.models import AccountGuard
from payments.refresh.accounts import store
from payments.refresh.assessment import Assessment, assess
from payments.refresh.history import initialise_history
from payments.refresh.leases import Lease, leased
from payments.refresh.models import ListedAccount, Listing, Refresh
from payments.refresh.models.account_facts import StoredAccount, read_accounts
from payments.refresh.submit import MAX_GROUP_SIZE
from payments.refresh.tasks import Shard, business_key, task_code
from payments.rules.scopes import account_of
from payments.rules.strategies import BulkType, Strategy, final_result

MAX_TRIES: Final = 3
MAX_SCOPES_PER_ACCOUNT: Final = 1200

log = structlog.get_logger(__name__)


class AccountTooLarge(RoofpayError):
    """Trying again cannot help."""


def run_bulk_refresh(run: Run[Shard]) -> None:
    refresh = Refresh.objects.filter(id=run.payload.refresh_id, tenant_id=run.actor.tenant_id).first()
    if not refresh or run.business_key != business_key(refresh, run.payload) or run.code != task_code(run.business_key):
        raise PermanentFailure(Message("The task's code, key and parameters do not belong together."))
    with leased(run, refresh) as lease:
        if refresh.bulk_type == BulkType.HISTORY_BILL_STATUS_INITIALIZE:
            lease.finish(initialise_history(lease))
        else:
            lease.finish(_Walk(lease).to_the_end())


class _Walk:
    def __init__(self, lease: Lease) -> None:
        self.lease, self.run, self.refresh = lease, lease.run, lease.refresh
        self.selection = lease.refresh.selection()
        self.total = lease.refresh.parts.get(task_id=lease.run.task_id).account_count
        self.listed = lease.refresh.listed.filter(task_id=lease.run.task_id)

    def to_the_end(self) -> dict[str, Any]:
        size = self.refresh.commit_group_size
        while page := self._next_page(MAX_GROUP_SIZE // size * size):
            for start in range(0, len(page), size):
                self._refresh_or_halve(page[start : start + size])
        retrying = self.listed.filter(listing=Listing.RETRYING).order_by("tries", "id")
        while waiting := list(retrying.values_list("account_id", "tries")[:MAX_GROUP_SIZE]):
            for account_id, tries in waiting:
                self._refresh_or_halve([account_id], tries)
        return {"finalResult": final_result(self.run.counters.get("skipped", 0)), "refreshId": self.refresh.id}

    def _next_page(self, limit: int) -> Sequence[int]:
        shard = self.run.payload
        after_id = self.run.cursor or shard.after_id
        if shard.account_ids is not None:
            return shard.account_ids[bisect_right(shard.account_ids, after_id) :][:limit]
        page = AccountGuard.objects.page(self.refresh.partner_id, after_id=after_id, limit=limit)
        return page if shard.last_id is None else page[: bisect_right(page, shard.last_id)]

    def _refresh_or_halve(self, group: Sequence[int], tries: int = 0) -> None:
        session = connection.connection
        try:
            self._refresh(group, tries)
        except Exception as error:
            # A busy lock or a lost session says nothing about these accounts.
            if sql.is_contention(error) or connection.connection is not session:
                raise
            failure = error
        else:
            return
        if len(group) == 1:
            self._record_failure(group[0], tries + 1, failure)
        else:
            self._refresh_or_halve(group[: len(group) // 2])
            self._refresh_or_halve(group[len(group) // 2 :])

    def _refresh(self, group: Sequence[int], tries: int) -> None:
        """One commit. Locks the task, the partner's guard, the account guards, then the rows that change."""
        with self.lease.step() as step:
            AccountGuard.objects.lock(group)
            accounts = read_accounts(group)
            months = {account.id: account.named.month or self.refresh.current_month for account in accounts}
            assessment = self._assess(accounts, months)
            cutoffs = {account.id: account.facts.cutoff(months[account.id]) for account in accounts}
            stored = store(assessment, cutoffs, origin=self.refresh.snapshot_origin)
            if changed := stored.changed_accounts():
                after = {"accountIds": changed, "scopesChanged": len(stored.changed_scopes)}
                audit.record("refresh.accounts", actor=self.run.actor, target=self.refresh, after=after)
            if tries:
                self.listed.filter(account_id=group[0]).delete()
            without_cutoff = self._list_without_cutoff(accounts)
            self._close_earlier_skips(group)
            scopes = {"scopesSeen": len(assessment.concluded), "scopesChanged": len(stored.changed_scopes)}
            counters = self._counted(succeeded=len(group), withoutCutoff=without_cutoff, **scopes)
            step.save(cursor=self._cursor_after(group), counters=counters)

    def _assess(self, accounts: Sequence[StoredAccount], months: Mapping[int, int]) -> Assessment:
        windows = [
            self.selection.window(
                account.id, account.facts, current_month=months[account.id], old_cutoff=account.cutoff
            )
            for account in accounts
        ]
        assessment = assess(accounts, windows, bill_deductions=self.selection.bill_deductions)
        sizes = [len(account.facts.rents.months) for account in accounts]
        scopes_by_account = Counter(map(account_of, assessment.concluded))
        if max(*sizes, *scopes_by_account.values(), 0) > MAX_SCOPES_PER_ACCOUNT:
            raise AccountTooLarge("The account has more than {most} months of bills.", most=MAX_SCOPES_PER_ACCOUNT)
        if contradiction := assessment.contradiction():
            raise RoofpayError(contradiction)
        exact = self.selection.strategy is Strategy.EXACT_FACT_CHANGE
        if exact and len(scopes_by_account) < len(accounts):
            raise RoofpayError("None of the difference rows that were named belongs to this account.")
        return assessment

    def _record_failure(self, account_id: int, tries: int, error: Exception) -> None:
        if isinstance(error, RoofpayError):
            reason = error.message
        else:
            log.error("An account failed to refresh.", account=account_id, exc_info=error)
            reason = Message(
                "Unexpected error: {cause}", cause=f"{type(error).__name__}: {error}".partition("\n")[0][:300]
            )
        skipped = tries >= MAX_TRIES or isinstance(error, AccountTooLarge)
        with self.lease.step() as step:
            self.listed.filter(account_id=account_id).delete()
            self._entry(account_id, Listing.SKIPPED if skipped else Listing.RETRYING, tries, reason).save()
            if skipped:
                self._close_earlier_skips([account_id])
            step.save(cursor=self._cursor_after([account_id]), counters=self._counted(skipped=int(skipped)))

    def _list_without_cutoff(self, accounts: Sequence[StoredAccount]) -> int:
        if unknown := [each.id for each in accounts if each.facts.cycle is None and each.platform_totals]:
            reason = Message("The partner's cycle table has no entry for this account's filing mode and share rule.")
            ListedAccount.objects.bulk_create(self._entry(each, Listing.NO_CUTOFF, 0, reason) for each in unknown)
        return len(unknown)

    def _entry(self, account_id: int, listing: Listing, tries: int, reason: Message) -> ListedAccount:
        return ListedAccount(
            tenant_id=self.refresh.tenant_id,
            refresh=self.refresh,
            task_id=self.run.task_id,
            partner_id=self.refresh.partner_id,
            account_id=account_id,
            listing=listing,
            tries=tries,
            reason=reason.stored(),
        )

    def _close_earlier_skips(self, account_ids: Sequence[int]) -> None:
        if self.refresh.rerun_of_id:
            earlier = ListedAccount.objects.filter(refresh_id=self.refresh.rerun_of_id, account_id__in=account_ids)
            earlier.update(rerun_done=True)

    def _cursor_after(self, group: Sequence[int]) -> int:
        return max(self.run.cursor or 0, group[-1])

    def _counted(self, **added: int) -> dict[str, int]:
        counters = Counter(self.run.counters)
        counters.update(added)
        done = counters["succeeded"] + counters["skipped"]
        total = max(self.total, done)
        return {**counters, "done": done, "total": total, "remaining": total - done}
