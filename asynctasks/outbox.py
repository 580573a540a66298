from collections.abc import Mapping
from typing import Any

from asynctasks.models import OutboxRecord


def publish(topic: str, key: str, message: Mapping[str, Any]) -> None:
    """Record a Kafka message in the caller's transaction. The relay sends it, at least once, after the commit."""
    OutboxRecord.objects.create(topic=topic, key=key, message=message)
