from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.commands import Result, RoofpayCommand
from core.people import create_person, generate_password
from partners.management.grants import add_grant_arguments, partner_limit


class Command(RoofpayCommand):
    help = "Create a login, and print its generated password once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="LOGIN")
        parser.add_argument("--name", default="", help="what pages show")
        add_grant_arguments(parser)

    def run(self, actor: Actor, **options: Any) -> Result:
        password = generate_password()
        person = create_person(
            options["username"],
            options["roles"],
            password,
            actor=actor,
            display_name=options["name"],
            partner_ids=partner_limit(actor, options),
        )
        return {"id": person.id, "username": person.username, "password": password}
