"""A throwaway installation with real processes and default settings, for the demo, drills, benchmarks and tests."""

import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from core.access import Actor, Role
from core.models import Tenant
from core.models.tenants import DEFAULT_TENANT
from core.tokens import issue_token, revoke_token
from sandbox.client import Client
from sandbox.databases import pointed_at, throwaway_database
from sandbox.processes import Process
from sandbox.servers.home import Home
from sandbox.services import Services, listen

SERVICE_ROLES = {
    "maker": Role.OPERATOR,
    "reviewer": Role.REVIEWER,
    "treasurer": Role.TREASURER,
    "second_treasurer": Role.TREASURER,
    "admin": Role.ADMIN,
}


@dataclass(frozen=True)
class Stack:
    address: str
    folder: Path
    processes: Mapping[str, Process]
    actor: Actor  # has every right, for calling use cases in this process
    maker: Client
    reviewer: Client
    treasurer: Client
    second_treasurer: Client
    admin: Client
    # The stack's own PostgreSQL and Valkey, if it asked for them: `servers.postgres.stop()`, `.start()`.
    servers: Home | None = None

    def peak_rss_mb(self) -> dict[str, int]:
        """By process of the product; a worker's figure is that of its largest child."""
        peaks = {name: process.peak_rss_mb() for name, process in self.processes.items()}
        return {name: peak for name, peak in peaks.items() if name not in ("bank", "partner")}


@contextmanager
def throwaway_stack(
    *,
    environment: Mapping[str, str] | None = None,
    only: Collection[str] | None = None,
    private_servers: bool = False,
    keep_template: bool = True,
) -> Iterator[Stack]:
    """Inside the block this process's ORM points at the stack's database. Nothing is left afterwards.

    `environment` overrides settings in the stack's processes, and `only` names those to start.
    """
    with ExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="roofpay-")))
        servers = Home(folder / "servers") if private_servers else None
        if servers:
            held.enter_context(servers.servers())
            held.enter_context(pointed_at(*servers.addresses().values()))
        held.enter_context(throwaway_database(keep_template=keep_template and not servers))
        # Made-up payments must not reach the real installation's Kafka topic or alert webhook.
        isolated = {"KAFKA_BROKERS": "", "ALERT_WEBHOOK_URL": "", **(environment or {})}
        services = Services(held.enter_context(listen()), folder, isolated)
        held.enter_context(services.running(only))
        for process in services.processes.values():
            held.callback(process.kill)  # their work is about to be thrown away, so a safe point is not waited for
        yield held.enter_context(signed_in(services, folder, servers))


@contextmanager
def signed_in(services: Services, folder: Path, servers: Home | None = None) -> Iterator[Stack]:
    """Running services as a stack, with tokens that last for the block."""
    actor = Actor.system(Tenant.objects.get(code=DEFAULT_TENANT).id)
    with ExitStack() as held:
        clients = {}
        for name, role in SERVICE_ROLES.items():
            token, secret = issue_token(f"sandbox-{name}", [role], actor=actor)
            held.callback(revoke_token, token, actor=actor)
            clients[name] = Client(services.address, secret, name)
            held.callback(clients[name].http.close)
        yield Stack(services.address, folder, services.processes, actor, servers=servers, **clients)
