import pytest
from rest_framework.test import APIClient

from asynctasks.draining import run_due_tasks
from asynctasks.states import Trigger
from core.access import Actor, Role
from core.models import Person, Tenant
from core.people import create_person
from core.tokens import issue_token
from sandbox.databases import throwaway_database
from tests.support.clock import Clock
from tests.support.database import empty_database

pytest_plugins = ["tests.support.partner", "tests.support.bank", "tests.support.gateways"]

PASSWORD = "a long test password"


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    with django_db_blocker.unblock(), throwaway_database():
        yield


@pytest.fixture
def db(django_db_setup):
    """Real commits, on a database that holds only the default tenant."""
    empty_database()


@pytest.fixture
def transactional_db(db):
    """The name by which `live_server` asks for the database."""


@pytest.fixture
def clock(db):
    controlled = Clock()
    yield controlled
    controlled.reset()


@pytest.fixture
def tenant(db):
    return Tenant.objects.get()


@pytest.fixture
def actor(tenant):
    """Someone with every right."""
    return Actor(tenant.id, "tester")


@pytest.fixture
def person(actor):
    """person("li", "reviewer") is a stored person, as an actor."""

    def make(username, *roles, partner_ids=None, tenant_id=actor.tenant_id):
        admin = Actor.system(tenant_id)
        return create_person(
            username, list(map(Role, roles)), PASSWORD, actor=admin, partner_ids=partner_ids
        ).as_actor()

    return make


@pytest.fixture
def api(actor):
    """api("operator") is a JSON client with a service's token; api(person(...)) is one with that person's."""

    def client_for(*who, partner_ids=None, tenant_id=actor.tenant_id):
        owner = Person.objects.get(id=who[0].user_id) if who and isinstance(who[0], Actor) else None
        roles = list(map(Role, owner.roles if owner else who or ["admin"]))
        admin = Actor.system(owner.tenant_id if owner else tenant_id)
        _, secret = issue_token("-".join(roles), roles, actor=admin, partner_ids=partner_ids, person=owner)
        client = APIClient(headers={"Authorization": f"Bearer {secret}"})
        client.default_format = "json"
        return client

    return client_for


@pytest.fixture
def drain(db):
    """drain() runs due tasks here, through the real runner, until none is left; drain(X, Y) only those types.

    A handler's unexpected exception fails the test, unless `failures=True` says that one is expected.
    """

    def run_all(*task_types, failures=False):
        tally = run_due_tasks(task_types or None, Trigger.SCHEDULE, max_tasks=100_000)
        if tally.last_error and not failures:
            raise tally.last_error
        return tally

    return run_all
