from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor
from core.commands import Result, RoofpayCommand
from core.errors import NotFound
from core.models import Token
from core.tokens import revoke_token


class Command(RoofpayCommand):
    help = "Revoke every bearer token of that name."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--reason", default="", help="why, for the audit log")

    def run(self, actor: Actor, **options: Any) -> Result:
        tokens = list(actor.visible(Token.objects.filter(name=options["name"]), partner_field=None))
        if not tokens:
            raise NotFound("There is no token {name}.", code="token_missing", name=options["name"])
        for token in tokens:
            revoke_token(token, actor=actor, reason=options["reason"])
        return {"revoked": [token.id for token in tokens]}
