"""The options by which commands grant roles. They are here because they name partners by number."""

from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor, Role
from core.errors import NotFound
from partners.models import Partner


def add_grant_arguments(parser: CommandParser, *, required: bool = True) -> None:
    parser.add_argument(
        "--role", dest="roles", nargs="+", action="extend", choices=[*map(str, Role)], required=required
    )
    parser.add_argument("--partner", metavar="NO", nargs="+", action="extend", help="limit the roles to these partners")


def partner_limit(actor: Actor, options: dict[str, Any]) -> list[int] | None:
    if options["partner"] is None:
        return None
    ids = dict(actor.visible(Partner.objects.all(), partner_field="id").values_list("partner_no", "id"))
    for partner_no in options["partner"]:
        if partner_no not in ids:
            raise NotFound("There is no partner {partner_no}.", code="partner_missing", partner_no=partner_no)
    return [ids[partner_no] for partner_no in options["partner"]]
