from collections.abc import Collection
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Now

from core import records, sql
from core.clock import DbNow
from core.errors import Message
from core.tables import CreatedAtField, EncryptedTextField, TenantModel, choices, codes, one_of
from treasury.gateways.base import GatewayKind
from treasury.models.batches import Batch
from treasury.rules.breaker import FAILING_REQUESTS

GATEWAYS = "fi_resident_income_payment_gateway"
REQUESTS = "fi_resident_income_payment_gateway_request"
FAILURES_REMEMBERED = timedelta(hours=1)


class GatewayConfigManager(models.Manager["GatewayConfig"]):
    def for_account(self, tenant_id: int, pay_account_number: str) -> "GatewayConfig | None":
        active = "WHERE tenant_id = %s AND pay_account_number = %s AND active"
        return records.first(GatewayConfig, active, [tenant_id, pay_account_number])

    def in_use(self, tenant_id: int) -> "models.QuerySet[GatewayConfig]":
        """The active ones, and retired ones whose bank still owes a result for a batch."""
        owed = Batch.objects.unfinished().filter(tenant_id=tenant_id).exclude(first_push_time=None)
        return self.filter(Q(active=True) | Q(id__in=owed.values("gateway_id")), tenant_id=tenant_id).order_by("id")

    def forgive_failures(self, tenant_id: int, pay_account_numbers: Collection[str], now: datetime) -> None:
        self.filter(tenant_id=tenant_id, pay_account_number__in=pay_account_numbers).update(resumed_time=now)

    def lock(self, gateway_id: int) -> None:
        """Serialises the admission of requests. Taken after the account guards, before other tasks."""
        sql.execute(f"SELECT FROM {GATEWAYS} WHERE id = %s FOR NO KEY UPDATE", [gateway_id], prepare=True)


class GatewayConfig(TenantModel):
    pay_account_number = models.CharField(max_length=64, db_comment="The paying account that it serves.")
    kind = models.CharField(max_length=20, choices=choices(GatewayKind), db_comment=f"{codes(GatewayKind)}.")
    settings = EncryptedTextField(db_comment="The settings of its kind as JSON, keys included; encrypted.")
    active = models.BooleanField(
        default=True, db_comment="False once replaced. It then serves only the batches that it has already sent."
    )
    max_in_flight = models.PositiveSmallIntegerField(
        default=4, db_comment="Requests that may be under way at once. With 1, an order's batches go in order."
    )
    max_per_second = models.PositiveSmallIntegerField(default=50, db_comment="Requests that may start in a second.")
    breaker_percent = models.PositiveSmallIntegerField(
        default=20, db_comment="An order pauses when more than this share of recent outcomes is failed or unknown."
    )
    breaker_minimum = models.PositiveIntegerField(
        default=20, db_comment="Fewer failed or unknown outcomes than this never pause an order."
    )
    resumed_time = models.DateTimeField(
        null=True, db_comment="When a person last resumed sending; earlier failures trip no breaker. Null if never."
    )
    created_at = CreatedAtField()

    objects = GatewayConfigManager()

    class Meta:
        db_table = GATEWAYS
        db_table_comment = "How a paying account reaches its bank, and how hard it may be driven."
        constraints = [
            one_of("gateway_kind", "kind", GatewayKind),
            models.UniqueConstraint(
                name="gateway_one_per_account", fields=["tenant", "pay_account_number"], condition=Q(active=True)
            ),
            models.CheckConstraint(
                name="gateway_limits",
                condition=Q(max_in_flight__gte=1, max_per_second__gte=1, breaker_minimum__gte=1)
                & Q(breaker_percent__lte=100),
            ),
        ]

    def decoded_settings(self) -> dict[str, Any]:
        return msgspec.json.decode(self.settings, type=dict[str, Any])


class Operation(StrEnum):
    PUSH = "PUSH"
    RESEND = "RESEND"
    QUERY = "QUERY"
    BALANCE = "BALANCE"
    REVERSE = "REVERSE"
    STATEMENT = "STATEMENT"


class RequestOutcome(StrEnum):
    ANSWERED = "ANSWERED"
    NOT_TAKEN = "NOT_TAKEN"
    UNKNOWN = "UNKNOWN"


_HAS_ROOM = f"""(
    SELECT count(*) FROM {REQUESTS} WHERE gateway_id = %(gateway)s AND outcome IS NULL AND deadline > roofpay_now()
) < %(in_flight)s"""
# A bank's rate limit runs on the wall clock, whatever the business clock says.
_WITHIN_RATE = f"""(
    SELECT count(*) FROM {REQUESTS}
    WHERE gateway_id = %(gateway)s AND wall_time > statement_timestamp() - interval '1 second'
) < %(per_second)s"""


class AdmittedRequest(NamedTuple):
    id: int
    gateway: GatewayConfig
    operation: Operation
    batch_id: int | None


class GatewayRequestManager(models.Manager["GatewayRequest"]):
    def has_room(self, gateway: GatewayConfig) -> bool:
        return sql.value(f"SELECT {_HAS_ROOM}", _limits_of(gateway), prepare=True)

    def admit(
        self, gateway: GatewayConfig, operation: Operation, batch_id: int | None, *, seconds: float
    ) -> AdmittedRequest | None:
        """Take a place for that long, or None if the gateway is at a limit. The caller holds the gateway's lock."""
        request = {"tenant": gateway.tenant_id, "batch": batch_id, "operation": operation.value, "seconds": seconds}
        request_id = sql.value(
            f"""
            INSERT INTO {REQUESTS} (tenant_id, gateway_id, batch_id, operation, deadline)
            SELECT %(tenant)s, %(gateway)s, %(batch)s::bigint, %(operation)s,
                   roofpay_now() + %(seconds)s::float * interval '1 second'
            WHERE {_HAS_ROOM} AND {_WITHIN_RATE} RETURNING id
            """,
            {**_limits_of(gateway), **request},
            prepare=True,
        )
        return None if request_id is None else AdmittedRequest(request_id, gateway, operation, batch_id)

    def close(self, request_id: int, outcome: RequestOutcome, seconds: float, error: Message | None) -> None:
        sql.execute(
            f"UPDATE {REQUESTS} SET outcome = %s, seconds = %s, error = %s::jsonb WHERE id = %s",
            [outcome.value, seconds, sql.json(error and error.stored()), request_id],
            prepare=True,
        )

    def latest_pushes_unanswered(self, gateway: GatewayConfig, now: datetime) -> list[bool]:
        since = max(filter(None, [now - FAILURES_REMEMBERED, gateway.resumed_time]))
        # A push that a dead worker left behind has no duration, and says nothing of the gateway.
        return sql.column(
            f"""SELECT outcome = '{RequestOutcome.UNKNOWN}' FROM {REQUESTS}
                WHERE gateway_id = %s AND operation = '{Operation.PUSH}' AND start_time > %s AND seconds IS NOT NULL
                ORDER BY wall_time DESC LIMIT {FAILING_REQUESTS}""",
            [gateway.id, since],
            prepare=True,
        )

    def abandon(self, batch_id: int, operations: list[Operation]) -> None:
        """Close the requests of a worker that never came back with their answers."""
        sql.execute(
            f"""UPDATE {REQUESTS} SET outcome = '{RequestOutcome.UNKNOWN}'
                WHERE batch_id = %s AND operation = ANY(%s::text[]) AND outcome IS NULL""",
            [batch_id, [operation.value for operation in operations]],
            prepare=True,
        )

    def latency(self, tenant_id: int) -> list[dict[str, Any]]:
        """Count and total seconds of all timed requests, by the gateway's kind, operation and outcome."""
        ended = self.filter(tenant_id=tenant_id).exclude(seconds=None)
        timed = ended.values("operation", "outcome", kind=F("gateway__kind"))
        return [dict(row) for row in timed.annotate(count=models.Count("id"), total_seconds=models.Sum("seconds"))]


def _limits_of(gateway: GatewayConfig) -> dict[str, int]:
    return {"gateway": gateway.id, "in_flight": gateway.max_in_flight, "per_second": gateway.max_per_second}


class GatewayRequest(TenantModel):
    gateway = models.ForeignKey(
        GatewayConfig, models.PROTECT, related_name="+", db_index=False, db_comment="The gateway that was called."
    )
    batch = models.ForeignKey(
        "treasury.Batch", models.PROTECT, null=True, related_name="requests", db_comment="Null if about no batch."
    )
    operation = models.CharField(max_length=10, choices=choices(Operation), db_comment=f"{codes(Operation)}.")
    start_time = models.DateTimeField(db_default=DbNow(), db_comment="When it was admitted.")
    wall_time = models.DateTimeField(
        db_default=Now(), db_comment="The same on the server's own clock, for the rate limit."
    )
    deadline = models.DateTimeField(db_comment="When it stops counting as in flight, even with no outcome.")
    outcome = models.CharField(
        max_length=10,
        null=True,
        choices=choices(RequestOutcome),
        db_comment=f"{codes(RequestOutcome)}; null while in flight.",
    )
    seconds = models.FloatField(null=True, db_comment="How long the call took; null if its end was not seen.")
    error = models.JSONField(null=True, db_comment="Why there was no answer, as a stored message; else null.")

    objects = GatewayRequestManager()

    class Meta:
        db_table = REQUESTS
        db_table_comment = "One call to a bank. The limits per gateway, the breaker and the latency metric read it."
        indexes = [
            models.Index(name="gateway_request_recent", fields=["gateway", "wall_time"]),
            models.Index(name="gateway_request_in_flight", fields=["gateway"], condition=Q(outcome=None)),
        ]
        constraints = [one_of("gateway_request_operation", "operation", Operation)]
