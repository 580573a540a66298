from datetime import timedelta
from typing import Any

from django.core.management.base import CommandParser

from core import clock
from core.access import Actor
from core.commands import Result, RoofpayCommand, positive_integer
from core.people import find_person
from core.tokens import issue_token
from partners.management.grants import add_grant_arguments, partner_limit


class Command(RoofpayCommand):
    help = "Issue a bearer token, and print it once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="what the token is for")
        add_grant_arguments(parser)
        parser.add_argument("--person", metavar="LOGIN", help="act as this person, with no more than their rights")
        parser.add_argument("--days", type=positive_integer, help="expire after this many days")

    def run(self, actor: Actor, **options: Any) -> Result:
        token, secret = issue_token(
            options["name"],
            options["roles"],
            actor=actor,
            partner_ids=partner_limit(actor, options),
            person=find_person(options["person"]) if options["person"] else None,
            expires_at=clock.now() + timedelta(days=min(options["days"], 36500)) if options["days"] else None,
        )
        return {"id": token.id, "name": token.name, "token": secret}
