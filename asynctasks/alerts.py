"""Announces each new item of the attention list once: a log line, a metric's row and, if configured, a webhook."""

from collections import Counter
from typing import Any

import msgspec
import structlog
from django.conf import settings
from django.db import transaction

from asynctasks.attention import AttentionItem, attention_list
from asynctasks.enqueue import enqueue
from asynctasks.jobs.definition import JobCall
from asynctasks.models import Alert, StoredFinding
from asynctasks.run import Run
from asynctasks.types import NotYet, Payload, TaskType
from asynctasks.verify import verify
from core import clock, outbound
from core.access import Actor
from core.errors import Message
from core.models import Tenant

ALERTS_PER_CALL = 100
WEBHOOK_LIMITS = outbound.Limits(total_seconds=15)
WEBHOOK_RETRY_SECONDS = 60

log = structlog.get_logger(__name__)

DELIVER_ALERTS = TaskType("ALERT_WEBHOOK", Payload)


def announce_new_items(call: JobCall) -> dict[str, int]:
    """Locks the tenant's row, so that two schedulers announce an item once."""
    actor, now = Actor.system(call.actor.tenant_id), clock.now()
    with transaction.atomic():
        tenant = Tenant.objects.select_for_update(no_key=True).get(id=actor.tenant_id)
        alarming = {
            (item.kind, item.key): item
            for item in attention_list(actor)
            if item.alert_after is not None and item.since + item.alert_after <= max(now, item.since)
        }
        alerts = Alert.objects.filter(tenant=tenant)
        known = {(kind, key): alert_id for alert_id, kind, key in alerts.values_list("id", "kind", "key")}
        alerts.filter(id__in=[alert_id for identity, alert_id in known.items() if identity not in alarming]).delete()
        new_alerts = Alert.objects.bulk_create(
            Alert(tenant=tenant, kind=item.kind, key=item.key, document=_document(item, tenant))
            for identity, item in alarming.items()
            if identity not in known
        )
        if new_alerts and settings.ALERT_WEBHOOK_URL:
            enqueue(
                DELIVER_ALERTS, Payload(), code="ALERT_WEBHOOK", business_key="ALERT_WEBHOOK", actor=actor, rearm=True
            )
    for alert in new_alerts:
        log.error("Alert: " + alert.document["message"], alert=alert.kind, key=alert.key, tenant=tenant.id)
    return {"alerts": len(alarming), "newAlerts": len(new_alerts)}


def _document(item: AttentionItem, tenant: Tenant) -> dict[str, Any]:
    return {
        "tenant": tenant.code,
        "kind": item.kind,
        "key": item.key,
        "message": str(item.message),
        "nextAction": str(item.next_action),
        "since": item.since.isoformat(),
        "subject": item.subject.value,
        "subjectId": item.subject_id,
        "count": item.count,
        "amount": None if item.amount is None else f"{item.amount:.2f}",
    }


def deliver_alerts(run: Run[Payload]) -> None:
    """At least once: a receiver that is down is tried again for as long as the alert stands."""
    undelivered = Alert.objects.filter(tenant_id=run.actor.tenant_id, delivered_at=None).order_by("id")
    while settings.ALERT_WEBHOOK_URL and (alerts := list(undelivered[:ALERTS_PER_CALL])):
        with run.remote_call(seconds=WEBHOOK_LIMITS.total_seconds):
            _post([alert.document for alert in alerts])
        with run.step(must_record=True) as step:
            undelivered.filter(id__in=[alert.id for alert in alerts]).update(delivered_at=clock.DbNow())
            step.save()


def _post(documents: list[dict[str, Any]]) -> None:
    body = msgspec.json.encode({"alerts": documents})
    try:
        reply = outbound.post(settings.ALERT_WEBHOOK_URL, body, headers={}, limits=WEBHOOK_LIMITS)
    except outbound.OutboundError:
        raise NotYet(Message("The alert webhook did not answer."), seconds=WEBHOOK_RETRY_SECONDS) from None
    if not 200 <= reply.status < 300:
        raise NotYet(
            Message("The alert webhook answered {status}.", status=reply.status), seconds=WEBHOOK_RETRY_SECONDS
        )


def store_findings(call: JobCall) -> dict[str, int]:
    """The verify job: keeps the rules that fired, for the attention list."""
    findings = verify(call.actor.tenant_id)
    counts = Counter(finding.rule for finding in findings)
    first_messages = {finding.rule: finding.message for finding in reversed(findings)}
    with transaction.atomic():
        StoredFinding.objects.filter(tenant_id=call.actor.tenant_id).exclude(rule__in=counts).delete()
        for rule, count in counts.items():
            latest = {"message": first_messages[rule].stored(), "count": count}
            StoredFinding.objects.update_or_create(tenant_id=call.actor.tenant_id, rule=rule, defaults=latest)
    return {"findings": len(findings)}
