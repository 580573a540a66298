from datetime import UTC, datetime

import pytest

from tests.support.imports import load_a_month


@pytest.fixture
def august(actor, clock):
    """A month of rent, imported in August 2026."""
    clock.set(datetime(2026, 8, 10, tzinfo=UTC))
    return load_a_month(actor)
