import json
import time
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.core.management import call_command

from core.access import Actor, Role
from core.commands import PlainCommand
from core.models import Person
from core.people import create_person, generate_password
from sandbox.pages import build_pages_if_stale
from sandbox.processes import Process
from sandbox.servers.home import Home
from sandbox.services import Services, listen
from sandbox.showroom import Showroom
from sandbox.stack import default_actor
from sandbox.waiting import SandboxFailure

# A process that ends sooner than this after its start would only end again.
SHORTEST_HEALTHY_LIFE_SECONDS = 10


class Command(PlainCommand):
    help = "Run the web server, the workers and the scheduler on this machine, until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a sandbox bank and partner, and pay a month")
        parser.add_argument("--port", type=int, default=8000, help="the port on 127.0.0.1 (default: 8000; 0: any)")

    def result(self, **options: Any) -> None:
        home = Home.current()
        home.create()
        with suppress(KeyboardInterrupt), ExitStack() as held:
            listener = held.enter_context(listen(options["port"]))
            call_command("migrate", verbosity=0, skip_checks=True)
            showroom = Showroom(home, self.say) if options["demo"] else None
            self._build_pages(home)
            services = Services(listener, home.logs, {})
            if showroom:
                held.enter_context(showroom.running())
            held.enter_context(services.running())
            held.callback(self.say, "Stopping")
            report = showroom.open(services) if showroom else {"logins": _first_login(default_actor())}
            self._announce({"address": services.address, "logs": str(home.logs), **report}, options["json"])
            self._watch([*services.processes.values(), *(showroom.simulators.processes.values() if showroom else ())])

    def _build_pages(self, home: Home) -> None:
        try:
            build_pages_if_stale(home.folder)
        except SandboxFailure as failure:
            self.say(f"{failure}\nThe pages could not be built. The API and the workers do not need them.")

    def _announce(self, report: dict[str, Any], as_json: bool) -> None:
        if as_json:
            self.stdout.write(json.dumps(report, ensure_ascii=False))
        else:
            lines = [f"Roofpay is running at {report['address']}"]
            lines += [f"  login: {login['login']}  password: {login['password']}" for login in report["logins"]]
            if not report["logins"]:
                lines.append("  Log in as before. A lost password: roofpay change_person LOGIN --new-password")
            lines += [f"  API:   {report['address']}/api/v1/docs", f"  logs:  {report['logs']}", "Ctrl-C stops it."]
            self.stdout.write("\n".join(lines))
        self.stdout.flush()

    def _watch(self, processes: list[Process]) -> None:
        while True:
            time.sleep(0.5)
            for process in filter(Process.has_died, processes):
                if time.monotonic() - process.started_at < SHORTEST_HEALTHY_LIFE_SECONDS:
                    process.require_alive()
                self.say(f"The {process.name} process ended, and is started again. See {process.log}")
                process.restart()


def _first_login(actor: Actor) -> list[dict[str, str]]:
    """Only its hash is kept, so the password is shown this once."""
    if Person.objects.exists():
        return []
    password = generate_password()
    create_person("admin", [Role.ADMIN], password, actor=actor)
    return [{"login": "admin", "password": password}]
