"""The base of every business command: who acts, how the result is printed, and the exit status."""

import json
import sys
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, NoReturn

import structlog
from django.core.management.base import BaseCommand, CommandParser
from django.core.serializers.json import DjangoJSONEncoder
from django.db import OperationalError
from django.utils import translation
from tqdm import tqdm

from core.access import Actor
from core.errors import InvalidInput, NotFound, RoofpayError
from core.logs import correlation_id
from core.models import Tenant
from core.models.tenants import DEFAULT_TENANT
from core.people import find_person

Result = Mapping[str, Any]


def positive_integer(text: str) -> int:
    """An argparse type."""
    if not 0 < (number := int(text)) < 2**63:
        raise ValueError(text)
    return number


def day(text: str) -> date:
    """An argparse type. Its name is the word in argparse's message."""
    return date.fromisoformat(text)


class _ResultEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        try:
            return super().default(o)
        except TypeError:
            return str(o)


class PlainCommand(BaseCommand):
    """A command that acts for nobody, and may need no database. Implement `result`."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        self.add_common_arguments(parser)
        return parser

    def add_common_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON document")

    def result(self, **options: Any) -> Result | None:
        """Do the work. None means that the command wrote its own output."""
        raise NotImplementedError

    def exit_status(self, result: Result) -> int:
        """Override where a printed result can still mean failure."""
        return 0

    def describe(self, result: Result) -> str:
        """The result as a person reads it."""
        return "\n".join(_lines(result))

    def say(self, text: str) -> None:
        """Tell a person what is going on, and leave standard output to the result."""
        self.stderr.write(text, style_func=str)

    def progress_bar(self, description: str, total: int | None = None, unit: str = " rows") -> "tqdm[NoReturn]":
        """Shown on a terminal only."""
        return tqdm(desc=description, total=total, unit=unit, disable=None, leave=False)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with translation.override("en"), structlog.contextvars.bound_contextvars(correlation_id=correlation_id()):
                result = self.result(**options)
        except RoofpayError as error:
            self._fail(error, options["json"])
        except OperationalError as error:
            self._fail(RoofpayError("The database did not answer: {cause}", cause=str(error).strip()), options["json"])
        if result is None:
            return
        self.stdout.write(_as_json(result) if options["json"] else self.describe(result))
        if status := self.exit_status(result):
            sys.exit(status)

    def _fail(self, error: RoofpayError, as_json: bool) -> NoReturn:
        if as_json:
            self.stdout.write(_as_json({"code": error.code, "error": str(error), **error.details()}))
        self.stderr.write("\n".join([f"Error: {error}", *_lines(error.details())]))
        sys.exit(error.exit_status)


class RoofpayCommand(PlainCommand):
    """A command that acts in a tenant. Implement `run`."""

    def add_common_arguments(self, parser: CommandParser) -> None:
        super().add_common_arguments(parser)
        parser.add_argument("--tenant", metavar="CODE", help="the tenant to act in (default: the default tenant)")
        parser.add_argument("--as", dest="login", metavar="LOGIN", help="act as this person, with their rights")

    def run(self, actor: Actor, **options: Any) -> Result | None:
        raise NotImplementedError

    def result(self, **options: Any) -> Result | None:
        return self.run(_console_actor(options["tenant"], options["login"]), **options)


def _console_actor(tenant_code: str | None, login: str | None) -> Actor:
    if login is not None:
        person = find_person(login)
        if tenant_code not in (None, person.tenant.code):
            raise InvalidInput("{username} does not belong to the tenant {tenant}.", username=login, tenant=tenant_code)
        return person.as_actor()
    tenant = Tenant.objects.filter(code=tenant_code or DEFAULT_TENANT).first()
    if tenant is None:
        raise NotFound("There is no tenant {tenant}.", code="tenant_missing", tenant=tenant_code or DEFAULT_TENANT)
    return Actor(tenant.id, "console")


def _as_json(result: Result) -> str:
    return json.dumps(result, cls=_ResultEncoder, ensure_ascii=False)


def _lines(document: Result, indent: str = "") -> Iterator[str]:
    for name, value in document.items():
        if isinstance(value, Mapping) and value:
            yield f"{indent}{name}:"
            yield from _lines(value, indent + "  ")
        elif isinstance(value, list) and value and isinstance(value[0], Mapping):
            yield f"{indent}{name}:"
            for item in value:
                shown = (f"{key}={inner}" for key, inner in item.items() if inner not in (None, "", [], {}))
                yield f"{indent}  - {'  '.join(shown)}"
        elif isinstance(value, list | Mapping):
            yield f"{indent}{name}: {', '.join(map(str, value)) or 'none'}"
        elif value is not None:
            yield f"{indent}{name}: {value}"
