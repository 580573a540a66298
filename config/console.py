"""The `roofpay` command. `manage.py` and `./dev` run it too."""

import difflib
import json
import os
import secrets
import sys
import textwrap
from collections.abc import Callable
from importlib.metadata import version
from typing import NoReturn

import django
import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import ManagementUtility, call_command, get_commands, load_command_class
from django.core.management.base import CommandError
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from core.errors import InvalidInput, RoofpayError
from sandbox.interrupts import raise_on_first_signal
from sandbox.servers.home import Home
from sandbox.servers.locks import locked
from sandbox.servers.programs import SERVERS, program_folder

NEED_NO_DATABASE = {"help", "read", "template", "spectacular"}
# These work on the schema itself, or in a throwaway database.
NEED_NO_TABLES = {"demo", "drill", "makemigrations", "migrate", "showmigrations", "sqlmigrate"}

HELP = """\
Roofpay compares rent bills, takes review verdicts, tells partners and pays through the bank.

Usage: roofpay COMMAND [options]

  roofpay up --demo       pay a month of made-up rent, and serve the pages
  roofpay help COMMAND    a command's options

Commands:
{commands}

Django's own commands, such as check and shell, work too.
With no DATABASE_URL, data is kept in {home} (set ROOFPAY_HOME to choose).
Exit status: 0 done, 1 the work or a check failed, 2 bad usage or bad input."""


def main() -> None:
    run_reporting_errors(lambda: _run(sys.argv[1:]))


def run_reporting_errors(work: Callable[[], None]) -> None:
    """Turn what a user can cause or mend into one line and an exit status. Defects keep their traceback."""
    raise_on_first_signal()
    try:
        work()
        sys.stdout.flush()
    except RoofpayError as error:
        _fail(error)
    except OperationalError as error:
        _fail(RoofpayError("The database did not answer: {cause}", code="database_down", cause=str(error).strip()))
    except DatabaseError as error:
        if not isinstance(error.__cause__, psycopg.errors.UndefinedTable | psycopg.errors.UndefinedFunction):
            raise
        cause = error.__cause__.diag.message_primary
        _fail(RoofpayError("Run `roofpay migrate` first: {cause}.", code="not_migrated", cause=cause))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        sys.exit(1)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)


def load_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        raise InvalidInput("A setting is missing or wrong: {cause}", code="bad_setting", cause=error) from error


def _run(arguments: list[str]) -> None:
    name, *options = arguments or ["help"]
    if name in ("version", "--version"):
        print(f"Roofpay {version('roofpay')}")
        return
    if name in ("help", "--help", "-h"):
        name, options = (options[0], ["--help"]) if options else ("help", [])
    is_local = not os.environ.get("DATABASE_URL")
    is_offline = name in NEED_NO_DATABASE or {"--help", "-h"} & set(options) or (is_local and name == "check")
    home = Home.current()
    if is_offline:
        os.environ.update(home.addresses(), SECRET_KEY=secrets.token_urlsafe(48))  # loaded, and never used
    elif is_local:
        os.environ.update(home.environment())
        if name in ("backup", "restore"):
            os.environ["PG_BIN"] = str(program_folder(SERVERS, home.folder))
    load_django()
    if name == "help":
        print(HELP.format(commands=_command_list(), home=home.folder))
        return
    _check_usage(name, options)
    command = ManagementUtility(["roofpay", name, *options])
    if is_offline or not is_local:
        command.execute()
        return
    with home.servers():
        if name not in NEED_NO_TABLES:
            _migrate_if_behind(home)
        command.execute()


def _own_commands() -> list[str]:
    return sorted(name for name, app in get_commands().items() if app in (*settings.OWN_APPS, "sandbox"))


def _command_list() -> str:
    width = max(map(len, _own_commands()))
    summaries = {name: load_command_class(get_commands()[name], name).help.split(". ")[0] for name in _own_commands()}
    return "\n".join(
        textwrap.fill(
            summary.rstrip("."), 100, initial_indent=f"  {name:{width}}  ", subsequent_indent=" " * (width + 4)
        )
        for name, summary in summaries.items()
    )


def _check_usage(name: str, options: list[str]) -> None:
    """Refuse a mistyped command before any server is installed or started for it."""
    if name not in get_commands():
        similar = difflib.get_close_matches(name, list(get_commands()), n=1)
        hint = f"Did you mean {similar[0]}?" if similar else "`roofpay help` lists the commands."
        raise InvalidInput("There is no command {name}. {hint}", code="bad_usage", name=name, hint=hint)
    parser = load_command_class(get_commands()[name], name).create_parser("roofpay", name)
    try:
        parser.parse_args(options)
    except CommandError as error:
        parser.print_usage(sys.stderr)
        raise InvalidInput("{cause}", code="bad_usage", cause=str(error).removeprefix("Error: ")) from None


def _migrate_if_behind(home: Home) -> None:
    marker = home.folder / "migrating"  # outlives an interrupted run, whose last steps leave no other trace
    with locked(home.folder / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if marker.exists() or executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print("Preparing the local database", file=sys.stderr)
            marker.touch()
            call_command("migrate", verbosity=0, skip_checks=True)
            marker.unlink()


def _fail(error: RoofpayError) -> NoReturn:
    if "--json" in sys.argv:
        print(json.dumps({"code": error.code, "error": str(error)}, ensure_ascii=False))
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(error.exit_status)


if __name__ == "__main__":
    main()
