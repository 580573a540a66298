"""Runs the read-only rules that `config` lists. It reports, and repairs nothing."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from core import sql
from core.errors import Message

MAX_FINDINGS_PER_RULE = 100


@dataclass(frozen=True)
class Finding:
    rule: str  # stable, such as "lock_outlives_line"
    message: Message
    rows: Mapping[str, Any] = field(default_factory=dict)  # the rows involved, such as {"orderId": 7}

    def as_json(self) -> dict[str, Any]:
        return {"rule": self.rule, "message": str(self.message), "rows": dict(self.rows)}


Rule = Callable[[int], Iterable[Finding]]


def verify(tenant_id: int) -> list[Finding]:
    findings: list[Finding] = []
    for rule in import_string(settings.VERIFY_RULES):
        # One snapshot per rule, so that work in flight never looks like a disagreement.
        with transaction.atomic(durable=True):
            sql.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            findings += islice(rule(tenant_id), MAX_FINDINGS_PER_RULE)
    return findings
