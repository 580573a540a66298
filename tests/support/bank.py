"""The sandbox bank in a thread of the test, behind real HTTP."""

from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from sandbox.bank.control import BankControl
from sandbox.bank.server import BankServer

SECRET = "a-secret-for-tests-0123456789abcdef"


@contextmanager
def running_bank(folder, clock=lambda: datetime.now(UTC)):
    server = BankServer(folder, SECRET, clock=clock)
    with server.in_thread():
        yield BankControl(server.url, SECRET)


@pytest.fixture
def bank(tmp_path, clock):
    """A bank whose clock moves with the test's."""
    with running_bank(tmp_path / "bank", lambda: datetime.now(UTC) + clock.offset) as control:
        yield control
