from typing import Any

from asynctasks.kafka import relay
from asynctasks.management.until_stopped import run_until_stopped
from core.commands import PlainCommand


class Command(PlainCommand):
    help = "Send the outbox to Kafka, until stopped."

    def result(self, **options: Any) -> None:
        run_until_stopped(relay)
