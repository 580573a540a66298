import os
import shutil

import pytest
from django.db import connections
from playwright.sync_api import sync_playwright

from sandbox.pages import OUTPUT, build_pages_if_stale
from tests.support.browser import Visitor

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def chromium(django_db_setup, tmp_path_factory):
    """Playwright keeps an event loop running in this thread, so it must not outlive the tests that need it."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on PATH.")
    build_pages_if_stale(tmp_path_factory.mktemp("node"))
    connections.close_all()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=program, args=QUIET)
        connections.close_all()


@pytest.fixture
def address(request, settings, db):
    """A server with no workers behind it: tasks run when the test calls `drain()`."""
    settings.WHITENOISE_ROOT = OUTPUT
    return request.getfixturevalue("live_server").url


@pytest.fixture
def visit(chromium, address):
    """visit("li", "/orders") is that person, logged in, in English. A console error fails the test."""
    visitors = []

    def log_in(username, path="/", *, language="en"):
        context = chromium.new_context(viewport={"width": 1280, "height": 900}, timezone_id="America/Chicago")
        if language:
            context.add_cookies([{"name": "django_language", "value": language, "url": address}])
        visitors.append(visitor := Visitor(context.new_page(), address))
        visitor.open(path)
        if username:
            visitor.log_in(username)
        return visitor

    yield log_in
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.console_errors] == []
