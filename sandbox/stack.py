"""A throwaway installation with real processes and default settings, for the demo, drills, benchmarks and tests."""

import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from core.access import Actor, Role
from core.api.serializers import camel_case
from core.models import Tenant
from core.models.tenants import DEFAULT_TENANT
from core.tokens import issue_token, revoke_token
from partners.models import Partner
from payments.billing.models import ProjectCompany
from sandbox.bank.control import BankControl
from sandbox.client import Client
from sandbox.databases import pointed_at, throwaway_database
from sandbox.partner.server import endpoint_settings
from sandbox.processes import Process
from sandbox.servers.home import Home
from sandbox.services import Services, listen
from sandbox.simulators import Simulators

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
    simulators: Simulators
    actor: Actor  # has every right, for calling use cases in this process
    maker: Client
    reviewer: Client
    treasurer: Client
    second_treasurer: Client
    admin: Client
    # The stack's own PostgreSQL and Valkey, if it asked for them: `servers.postgres.stop()`, `.start()`.
    servers: Home | None = None

    @property
    def bank(self) -> BankControl:
        return self.simulators.bank

    def connect_sandbox(self, kind: str = "TJB_PAYMENT", **gateway_limits: int) -> None:
        """Point every paying account at the sandbox bank, as it behaves now, and every partner at the sandbox one."""
        gateway = {"kind": kind, "settings": self.bank.gateway_settings(), **gateway_limits}
        for account in set(ProjectCompany.objects.values_list("pay_account_number", flat=True)):
            self.admin.post("gateways", {"payAccountNumber": account, **gateway})
        for partner_id in Partner.objects.values_list("id", flat=True):
            endpoint = endpoint_settings(self.simulators.partner_folder, self.simulators.ports["partner"])
            fields = {camel_case(name): given for name, given in endpoint.items()}
            self.admin.put(f"partners/{partner_id}/endpoint", fields)

    def peak_rss_mb(self) -> dict[str, int]:
        """By process of the product; a worker's figure is that of its largest child."""
        own = {name: process for name, process in self.processes.items() if name not in self.simulators.processes}
        return {name: process.peak_rss_mb() for name, process in own.items()}


@contextmanager
def throwaway_stack(
    *,
    environment: Mapping[str, str] | None = None,
    only: Collection[str] | None = None,
    doubled: Collection[str] = (),
    private_servers: bool = False,
    keep_template: bool = True,
) -> Iterator[Stack]:
    """Inside the block this process's ORM points at the stack's database. Nothing is left afterwards.

    `environment` overrides settings in the stack's processes, and `only` names those to start. Each worker or
    scheduler that `doubled` names runs a second time, as `<name>-2`.
    """
    with ExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="roofpay-")))
        simulators = Simulators(folder, logs=folder)
        held.enter_context(simulators.running(only))
        servers = Home(folder / "servers") if private_servers else None
        if servers:
            held.enter_context(servers.servers())
            held.enter_context(pointed_at(*servers.addresses().values()))
        held.enter_context(throwaway_database(keep_template=keep_template and not servers))
        # Made-up payments must not reach the real installation's Kafka topic or alert webhook.
        isolated = {"KAFKA_BROKERS": "", "ALERT_WEBHOOK_URL": "", "TMPDIR": str(folder), **(environment or {})}
        services = Services(held.enter_context(listen()), folder, isolated, doubled)
        held.enter_context(services.running(only))
        for process in services.processes.values():
            held.callback(process.kill)  # their work is about to be thrown away, so a safe point is not waited for
        yield held.enter_context(signed_in(services, simulators, folder, servers))


@contextmanager
def signed_in(services: Services, simulators: Simulators, folder: Path, servers: Home | None = None) -> Iterator[Stack]:
    """Running processes as a stack, with tokens that last for the block."""
    simulators.wait_until_listening()
    actor = default_actor()
    with ExitStack() as held:
        clients = {}
        for name, role in SERVICE_ROLES.items():
            token, secret = issue_token(f"sandbox-{name}", [role], actor=actor)
            held.callback(revoke_token, token, actor=actor)
            clients[name] = Client(services.address, secret, name)
            held.callback(clients[name].http.close)
        processes = services.processes | simulators.processes
        yield Stack(services.address, folder, processes, simulators, actor, servers=servers, **clients)


def default_actor() -> Actor:
    return Actor.system(Tenant.objects.get(code=DEFAULT_TENANT).id)
