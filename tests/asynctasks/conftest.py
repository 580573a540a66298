import pytest

from tests.support.tasks import Script


@pytest.fixture(autouse=True)
def script(settings, monkeypatch):
    """`@script` makes a function the handler of the scripted task types."""
    settings.TASK_HANDLERS = "tests.support.tasks.HANDLERS"
    return lambda handler: monkeypatch.setattr(Script, "handler", staticmethod(handler))
