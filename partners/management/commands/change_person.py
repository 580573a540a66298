from argparse import BooleanOptionalAction
from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.api.administration import PersonSerializer
from core.commands import Result, RoofpayCommand
from core.people import change_person, find_person, generate_password
from partners.management.grants import add_grant_arguments, partner_limit


class Command(RoofpayCommand):
    help = "Change a person's roles or partners, end their login, or give them a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="LOGIN")
        add_grant_arguments(parser, required=False)
        parser.add_argument("--all-partners", action="store_true", help="lift the limit to some partners")
        parser.add_argument("--active", action=BooleanOptionalAction)
        parser.add_argument("--new-password", action="store_true", help="generate one, and print it once")
        parser.add_argument("--reason", default="", help="why, for the audit log")

    def run(self, actor: Actor, **options: Any) -> Result:
        password = generate_password() if options["new_password"] else None
        given = {"roles": options["roles"], "is_active": options["active"], "password": password}
        changes = {field: value for field, value in given.items() if value is not None}
        if options["partner"] or options["all_partners"]:
            changes["partner_ids"] = partner_limit(actor, options)
        person = change_person(find_person(options["username"]).id, changes, actor=actor, reason=options["reason"])
        return {**PersonSerializer(person).data, "password": password}
