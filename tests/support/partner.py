"""The sandbox partner in a thread of the test, behind real HTTP."""

import shutil

import pytest

from core.access import Actor
from partners.endpoints import EndpointSettings, configure_endpoint
from sandbox.partner.server import SandboxPartner
from sandbox.partner.store import credentials_in


@pytest.fixture(scope="session")
def partner_keys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("partner-keys")
    credentials_in(folder)
    return folder


@pytest.fixture
def partner_server(tmp_path, partner_keys):
    with SandboxPartner(shutil.copytree(partner_keys, tmp_path / "partner")).in_thread() as server:
        yield server


def connect(partner, server, **changes):
    settings = EndpointSettings(**server.settings | changes)
    return configure_endpoint(partner.id, settings, actor=Actor.system(partner.tenant_id))
