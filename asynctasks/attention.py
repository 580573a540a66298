"""What needs a person now. The list is read from stored rows each time, so an item goes when its cause does."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from itertools import islice

from django.conf import settings
from django.utils.module_loading import import_string

from core.access import Actor
from core.errors import Message

MAX_ITEMS_PER_SOURCE = 100


class Subject(StrEnum):
    """What an item is about, and so which page deals with it."""

    ACCOUNT = "ACCOUNT"
    BREAK = "BREAK"
    EXPLANATION = "EXPLANATION"
    GATEWAY = "GATEWAY"
    IMPORT = "IMPORT"
    INSTALLATION = "INSTALLATION"
    ORDER = "ORDER"
    REVERSAL = "REVERSAL"
    SETTLEMENT = "SETTLEMENT"
    STATEMENT = "STATEMENT"
    TASK = "TASK"


@dataclass(frozen=True, kw_only=True)
class AttentionItem:
    kind: str  # stable, such as "unknown_payments"
    key: str  # tells items of one kind apart, and stays the same while the cause lasts
    message: Message
    next_action: Message
    since: datetime
    subject: Subject
    subject_id: int | None = None
    count: int = 1
    amount: Decimal | None = None
    alert_after: timedelta | None = timedelta()  # None for routine work, such as an approval


Source = Callable[[Actor], Iterable[AttentionItem]]


def attention_list(actor: Actor) -> list[AttentionItem]:
    """Oldest first. Each source shows only what the actor may see."""
    sources: list[Source] = import_string(settings.ATTENTION_SOURCES)
    items = [item for source in sources for item in islice(source(actor), MAX_ITEMS_PER_SOURCE)]
    return sorted(items, key=lambda item: item.since)
