from typing import Any

from asynctasks.kafka import consume
from asynctasks.management.until_stopped import run_until_stopped
from core.commands import PlainCommand


class Command(PlainCommand):
    help = "Wake the pushes that Kafka messages name, until stopped."

    def result(self, **options: Any) -> None:
        run_until_stopped(consume)
