"""Reads a job's parameters. Whatever is mistyped is refused: it never turns into a full scan."""

import json
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from core.errors import InvalidInput, Message


class JobParameters(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    task_code: str | UnsetType | None = UNSET
    task_codes: list[str | None] | UnsetType | None = UNSET
    business_key: str | UnsetType | None = UNSET
    business_keys: list[str | None] | UnsetType | None = UNSET
    max_task_count: int | None = None
    max_activation_count: Annotated[int, msgspec.Meta(ge=1, le=100)] = 5

    @property
    def selected_codes(self) -> list[str]:
        return _merged(self.task_code, self.task_codes)

    @property
    def selected_keys(self) -> list[str]:
        return _merged(self.business_key, self.business_keys)

    @property
    def names_tasks(self) -> bool:
        return any(
            given is not UNSET for given in (self.task_code, self.task_codes, self.business_key, self.business_keys)
        )

    def task_limit(self, default: int, most: int) -> int:
        return min(self.max_task_count, most) if self.max_task_count and self.max_task_count > 0 else default


Parameters = TypeVar("Parameters", bound=JobParameters)


def _merged(one: str | UnsetType | None, several: list[str | None] | UnsetType | None) -> list[str]:
    stripped = (text.strip() for text in [one, *(several or [])] if text)
    return list(dict.fromkeys(filter(None, stripped)))


def _refused(cause: object) -> InvalidInput:
    return InvalidInput("The job's parameters were refused: {cause}", code="invalid_parameters", cause=cause)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(document := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return document


def _as_object(given: object) -> dict[str, Any]:
    try:
        document = json.loads(given, object_pairs_hook=_without_repeats) if isinstance(given, str) else given
    except (ValueError, RecursionError) as error:
        raise _refused(Message("broken JSON: {cause}", cause=error)) from None
    if not isinstance(document, dict):
        raise _refused(Message("they must be a JSON object"))
    return document


def read_parameters(
    given: object,
    kind: type[Parameters],
    *,
    task_codes: list[str] | None = None,
    business_keys: list[str] | None = None,
) -> Parameters:
    """`given` is an object or its JSON text, bare or inside {"data": ...}. The two lists are merged in."""
    document = {} if given in (None, "") else _as_object(given)
    if set(document) == {"data"}:
        document = _as_object(document["data"])
    try:
        parameters = msgspec.convert(document, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _refused(error) from None
    if task_codes:
        parameters = msgspec.structs.replace(parameters, task_codes=[*(parameters.task_codes or []), *task_codes])
    if business_keys:
        merged = [*(parameters.business_keys or []), *business_keys]
        parameters = msgspec.structs.replace(parameters, business_keys=merged)
    selectors = parameters.selected_codes + parameters.selected_keys
    if parameters.names_tasks and not selectors:
        raise _refused(Message("every task code and business key is blank"))
    if not all(selector.isprintable() for selector in selectors):
        raise _refused(Message("a task code or business key has a control character"))
    return parameters
