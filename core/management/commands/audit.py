from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.api.administration import AuditEntrySerializer, AuditQuerySerializer
from core.audit import search_audit_log
from core.commands import Result, RoofpayCommand, positive_integer
from core.errors import InvalidInput

FILTERS = {
    "by": "the actor's name",
    "action": "an action, or its start, such as order.",
    "target": "such as order:12",
    "since": "such as 2026-08-01T00:00",
    "until": "such as 2026-09-01T00:00",
}


class Command(RoofpayCommand):
    help = "Search the audit log, newest first."

    def add_arguments(self, parser: CommandParser) -> None:
        for name, hint in FILTERS.items():
            parser.add_argument(f"--{name}", help=hint)
        parser.add_argument("--limit", type=positive_integer, default=50)

    def run(self, actor: Actor, **options: Any) -> Result:
        query = AuditQuerySerializer(data={name: options[name] for name in FILTERS if options[name] is not None})
        if not query.is_valid():
            name, causes = next(iter(query.errors.items()))
            raise InvalidInput("{cause}", cause=f"--{name}: {causes[0]}")
        entries = search_audit_log(actor, **query.validated_data)[: options["limit"]]
        return {"entries": AuditEntrySerializer(entries, many=True).data}
