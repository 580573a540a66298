"""`./dev translations` brings the Chinese catalogue in step with the source, and lists what is left to translate."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent
CATALOGUE = ROOT / "config" / "locale" / "zh_Hans" / "LC_MESSAGES" / "django.po"
PACKAGES = ("asynctasks", "config", "core", "partners", "payments", "treasury")
# What only a terminal shows stays in English.
TERMINAL_ONLY = ("/management/", "/commands.py", "/terminal.py", "config/console.py", "treasury/restore/archives.py")
# These, and the classes derived from them, take a template as their first argument.
TEMPLATE_TAKERS = {"Message", "RoofpayError", "BadCell", "because", "gettext", "Action"}
# The enums whose members go into sentences through `core.errors.code_word`.
CODE_WORD_ENUMS = {
    "BreakKind",
    "Decision",
    "DetailStatus",
    "HandleStatus",
    "ImportStatus",
    "LeftOutReason",
    "OrderStatus",
    "PaymentCycle",
    "Permission",
    "Resolution",
}


def first_arguments() -> Iterator[tuple[str, ast.expr]]:
    """What each call that takes a template is given, with its file. A `Message` made elsewhere counts there."""
    takers = _with_subclasses(TEMPLATE_TAKERS)
    for path, node in _source():
        if not isinstance(node, ast.ClassDef) or node.name not in takers:
            calls = [node] if isinstance(node, ast.Call) and _name(node.func) in takers else []
        else:
            calls = [each for each in ast.walk(node) if isinstance(each, ast.Call) and _name(each.func) == "__init__"]
        yield from ((path, call.args[0]) for call in calls if call.args)


def templates() -> Iterator[tuple[str, str]]:
    for path, argument in first_arguments():
        if isinstance(argument, ast.Constant) and argument.value and not any(part in path for part in TERMINAL_ONLY):
            yield path, argument.value
    for path, node in _source():
        if isinstance(node, ast.ClassDef) and node.name in CODE_WORD_ENUMS:
            yield from ((path, member.targets[0].id) for member in node.body if isinstance(member, ast.Assign))


def updated_catalogue() -> Catalog:
    with CATALOGUE.open("rb") as file:
        catalogue = read_po(file)
    translated = {entry.id: entry.string for entry in catalogue if entry.id}
    for template in translated:
        del catalogue[template]
    for path, template in templates():
        catalogue.add(template, translated.get(template, ""), locations=[(path, None)])
    return catalogue


@cache
def _source() -> list[tuple[str, ast.Call | ast.ClassDef]]:
    paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    return [
        (path.relative_to(ROOT).as_posix(), node)
        for path in paths
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call | ast.ClassDef)
    ]


def _with_subclasses(names: set[str]) -> set[str]:
    classes = [node for _, node in _source() if isinstance(node, ast.ClassDef)]
    derived = {each.name for each in classes if names & {_name(base) for base in each.bases}}
    return names if derived <= names else _with_subclasses(names | derived)


def _name(node: ast.expr) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def main() -> None:
    catalogue = updated_catalogue()
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=None, sort_by_file=True)
    if missing := [str(entry.id) for entry in catalogue if entry.id and not entry.string]:
        sys.exit("\n".join([f"Translate these in {CATALOGUE.relative_to(ROOT)}:", *missing]))


if __name__ == "__main__":
    main()
