"""`/metrics` for Prometheus. Every figure is read from stored rows, so any web process gives the same answer."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Count, Sum
from django.http import HttpResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.registry import Collector
from rest_framework.request import Request

from asynctasks.attention import attention_list
from asynctasks.models import Task, TaskAttempt
from asynctasks.states import Outcome, TaskStatus
from core import clock
from core.access import Actor, Permission
from core.api.views import ApiViewSet
from treasury.models import Batch, Break, GatewayRequest
from treasury.rules.states import DetailStatus, HandleStatus

OPEN_STATES = (DetailStatus.WAIT_PUSH, DetailStatus.SENDING, DetailStatus.WAIT_QUERY)


class MetricsView(ApiViewSet):
    """Shows the tenant of the token, which needs only the viewer role."""

    required = {"list": Permission.VIEW}
    all_partners_only = True
    schema = None

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # a scraper does not ask for JSON

    def list(self, request: Request) -> HttpResponse:
        return HttpResponse(generate_latest(_StoredFigures(self.actor)), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _StoredFigures(Collector):
    def __init__(self, actor: Actor) -> None:
        self.actor = actor

    def collect(self) -> Iterator[Metric]:
        yield from self._tasks()
        yield from self._payments()
        yield self._gateway_latency()
        items = Counter(item.kind for item in attention_list(self.actor))
        yield _gauge("attention_items", "Entries on the attention list.", items.items(), ["kind"])

    def _tasks(self) -> Iterator[Metric]:
        tasks = self.actor.visible(Task.objects.unfinished())
        counts = tasks.values_list("task_type", "task_status").annotate(Count("id"))
        named = [(task_type, TaskStatus(status).name, count) for task_type, status, count in counts]
        yield _gauge("tasks_unfinished", "Tasks that are pending, running or failed.", named, ["type", "status"])

        backlog = Task.objects.backlog(self.actor.tenant_id)
        sizes = [(task_type, count) for task_type, count, _ in backlog]
        ages = [(task_type, seconds) for task_type, _, seconds in backlog]
        yield _gauge("task_backlog", "Tasks that are due and wait for a worker.", sizes, ["type"])
        yield _gauge("task_backlog_age_seconds", "How long the oldest of them has been due.", ages, ["type"])

        takeovers = TaskAttempt.objects.filter(
            outcome=Outcome.LEASE_EXPIRED,
            ended_at__gt=clock.now() - timedelta(hours=1),
            task__tenant_id=self.actor.tenant_id,
        )
        yield _gauge("task_takeovers_last_hour", "Attempts whose lease expired.", [(takeovers.count(),)])

    def _payments(self) -> Iterator[Metric]:
        totals = self.actor.visible(Batch.objects.exclude(handle_status=HandleStatus.FINISHED)).totals()
        count, amount = totals[DetailStatus.SUSPENDED]
        yield _gauge("suspended_details", "Payments whose outcome is unknown.", [(count,)])
        yield _gauge("suspended_amount", "Their amount.", [(amount,)])
        amounts = [(state.name, totals[state][1]) for state in OPEN_STATES]
        yield _gauge("open_amount", "The amount that is unsent or on its way.", amounts, ["state"])

        breaks = Break.objects.unresolved().filter(tenant_id=self.actor.tenant_id)
        found = breaks.aggregate(count=Count("id"), total=Sum("amount", default=0))
        yield _gauge("open_breaks", "Unresolved differences from the bank's word.", [(found["count"],)])
        yield _gauge("open_break_amount", "Their amount.", [(found["total"],)])

    def _gateway_latency(self) -> Metric:
        latency = SummaryMetricFamily(
            "roofpay_gateway_request_seconds", "Calls to a bank.", labels=["gateway", "operation", "outcome"]
        )
        for row in GatewayRequest.objects.latency(self.actor.tenant_id):
            latency.add_metric([row["kind"], row["operation"], row["outcome"]], row["count"], row["total_seconds"])
        return latency


def _gauge(name: str, meaning: str, samples: Iterable[Sequence[Any]], labels: Sequence[str] = ()) -> Metric:
    """A sample is its label values, and then its number."""
    gauge = GaugeMetricFamily(f"roofpay_{name}", meaning, labels=labels)
    for *label_values, number in samples:
        gauge.add_metric(label_values, float(number))
    return gauge
