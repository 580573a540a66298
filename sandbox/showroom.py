"""What `up --demo` puts into an empty installation, once: a paid month, a broken run, and people to look at it with."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.access import Role
from core.clock import current_month
from core.errors import Conflict, InvalidInput
from core.installation import serial_prefix
from core.models import Person
from core.people import create_person, generate_password
from partners.models import Partner
from payments.billing.models import ProjectCompany
from sandbox import demo, scenes
from sandbox.client import Document
from sandbox.servers.home import Home, write_private
from sandbox.servers.locks import is_locked, locked
from sandbox.services import Services
from sandbox.simulators import Simulators
from sandbox.stack import Stack, signed_in

# Two, because whoever makes an order or asks for a reversal cannot approve it.
PEOPLE = {"demo-admin": ("林晓", [Role.ADMIN]), "demo-checker": ("陈立", [Role.REVIEWER, Role.TREASURER])}


def paid_month(stack: Stack, month: int, say: demo.Say) -> None:
    demo.write_demo_files(stack.folder / "files", month)
    demo.pay_month(stack, stack.folder / "files", month, say)
    outcome = demo.outcome(stack)
    say("Paid {paidAmount} of {payableAmount}. The bank booked {bankPaidAmount}.".format(**outcome))


# Each scene runs to its end once per installation, in this order. An interrupted one is run again.
SCENES: list[Callable[[Stack, int, demo.Say], None]] = [
    paid_month,
    scenes.news_from_the_bank,
    scenes.work_in_hand,
    scenes.broken_payroll,
]


class Showroom:
    def __init__(self, home: Home, say: demo.Say) -> None:
        self.say = say
        self.folder = home.folder / f"demo-{serial_prefix()}"  # one per database
        self.path = self.folder / "showroom.json"
        if not self.path.exists():
            self._begin()
        self.state = json.loads(self.path.read_text())
        self.logs = home.logs

    @contextmanager
    def running(self) -> Iterator[None]:
        """One at a time, because a second sandbox would take the gateways away from the first."""
        if is_locked(self.folder / "up.lock"):
            raise Conflict("This installation is running with --demo already.", code="already_running")
        with locked(self.folder / "up.lock"):
            self.simulators = Simulators(self.folder, self.logs)
            with self.simulators.running():
                yield

    def open(self, services: Services) -> Document:
        """Add what is missing, and return the logins."""
        with signed_in(services, self.simulators, self.folder) as stack:
            if self.simulators.have_moved:
                stack.connect_sandbox()
            for scene in SCENES:
                if scene.__name__ not in self.state["scenes"]:
                    scene(stack, self.state["month"], self.say)
                    self.state["scenes"].append(scene.__name__)
                    write_private(self.path, json.dumps(self.state))
            passwords = self.state["passwords"]
            for login, (name, roles) in PEOPLE.items():
                if not Person.objects.filter(username=login).exists():
                    create_person(login, roles, passwords[login], actor=stack.actor, display_name=name)
        return {"logins": [{"login": login, "password": password} for login, password in passwords.items()]}

    def _begin(self) -> None:
        if Partner.objects.exists() or ProjectCompany.objects.exists():
            raise InvalidInput(
                "This installation holds data of its own, and --demo would mix made-up data into it. "
                "Leave out --demo, or set ROOFPAY_HOME to a new folder and DATABASE_URL to nothing.",
                code="not_empty",
            )
        self.folder.mkdir(mode=0o700, exist_ok=True)
        passwords = {login: generate_password() for login in PEOPLE}
        write_private(self.path, json.dumps({"month": current_month(), "scenes": [], "passwords": passwords}))
