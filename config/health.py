"""Probes for load balancers and orchestrators."""

from collections.abc import Callable
from functools import cache

import kombu
import structlog
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponseBase, JsonResponse

log = structlog.get_logger(__name__)

Respond = Callable[[HttpRequest], HttpResponseBase]
BROKER_TIMEOUT_SECONDS = 1


def answer_probes(respond: Respond) -> Respond:
    """The outermost middleware: a probe comes over plain HTTP, under a host name that nobody configured."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path == "/healthz":
            return JsonResponse({"status": "ok"})
        if request.path == "/readyz":
            return _readiness()
        return respond(request)

    return middleware


def _readiness() -> JsonResponse:
    """Without the broker work only starts later, so its loss is reported and takes no server out of service."""
    database, broker = _database_state(), _broker_state()
    status = "unavailable" if database != "ok" else "ok" if broker == "ok" else "degraded"
    return JsonResponse(
        {"status": status, "database": database, "broker": broker}, status=200 if database == "ok" else 503
    )


@cache
def _migrations() -> frozenset[tuple[str, str]]:
    return frozenset(MigrationLoader(None).graph.leaf_nodes())


def _database_state() -> str:
    try:
        applied = MigrationRecorder(connection).applied_migrations()
    except DatabaseError as error:
        log.warning("The database did not answer the probe.", cause=str(error))
        return "unreachable"
    return "ok" if _migrations() <= applied.keys() else "not migrated"


def _broker_state() -> str:
    timeouts = {"socket_timeout": BROKER_TIMEOUT_SECONDS, "socket_connect_timeout": BROKER_TIMEOUT_SECONDS}
    try:
        with kombu.Connection(settings.CELERY_BROKER_URL, transport_options=timeouts) as broker:
            broker.ensure_connection(max_retries=0)
    except kombu.exceptions.OperationalError as error:
        log.warning("The broker did not answer the probe.", cause=str(error))
        return "unreachable"
    return "ok"
