from typing import Any

from django.core.management.base import CommandParser

from core.commands import PlainCommand, Result
from core.people import create_tenant


class Command(PlainCommand):
    help = "Create a tenant. Then give it an admin with create_person --tenant CODE."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("code", metavar="CODE", help="small letters, digits and dashes")
        parser.add_argument("--name", help="what pages show (default: the code)")

    def result(self, **options: Any) -> Result:
        tenant = create_tenant(options["code"], options["name"] or options["code"])
        return {"id": tenant.id, "code": tenant.code, "name": tenant.name}
