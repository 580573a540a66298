"""Sentences for people, and the errors that carry them.

A sentence is an English template with named parameters, so that it can be stored now and translated when it is shown.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import reduce
from typing import Any, ClassVar

from core.masking import mask_cards_in, storable


class Message:
    def __init__(self, template: str, /, **params: object) -> None:
        self.template = template
        self.params = {name: _safe_parameter(name, value) for name, value in params.items()}

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.stored() == other.stored()

    def __hash__(self) -> int:
        return hash(str(self))

    def render(self, translate: Callable[[str], str]) -> str:
        params = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }
        return translate(self.template).format(**params)

    def stored(self) -> dict[str, Any]:
        params = {name: value.stored() if isinstance(value, Message) else value for name, value in self.params.items()}
        return {"template": self.template, "params": params}

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Message":
        params = {
            name: cls.from_stored(value) if isinstance(value, dict) else value
            for name, value in stored["params"].items()
        }
        return cls(stored["template"], **params)


def code_word(code: Enum) -> Message:
    """A code as a parameter: its name in English, and a word in Chinese. `translations.py` lists the enums."""
    return Message(code.name)


def counted(counts: Iterable[tuple[Enum, int]]) -> Message:
    """Such as "3 PAY_FAIL, 1 CLOSED"."""
    parts = [Message("{count} {code}", count=count, code=code_word(code)) for code, count in counts if count]
    if not parts:
        return Message("none")
    return reduce(lambda first, second: Message("{first}, {second}", first=first, second=second), parts)


def _safe_parameter(name: str, value: object) -> Message | int | str:
    if isinstance(value, Message) or type(value) is int:
        return value
    text = storable(str(value))
    # Business numbers such as station_no may look like cards, and people need them whole.
    return text if name.endswith("_no") else mask_cards_in(text)


class RoofpayError(Exception):
    """Something a person can understand and act on. `code` is stable; the sentence is not."""

    default_code: ClassVar[str] = "failed"
    http_status: ClassVar[int] = 422
    exit_status: ClassVar[int] = 1

    def __init__(self, template: str | Message, /, *, code: str | None = None, **params: object) -> None:
        self.message = template if isinstance(template, Message) else Message(template, **params)
        self.code = code or self.default_code
        super().__init__(self.message)

    def details(self) -> dict[str, Any]:
        """Further members of the error's JSON document, such as a list of bad rows."""
        return {}


class InvalidInput(RoofpayError):
    default_code = "invalid_input"
    http_status = 400
    exit_status = 2


class Forbidden(RoofpayError):
    default_code = "forbidden"
    http_status = 403


class NotFound(RoofpayError):
    default_code = "not_found"
    http_status = 404
    exit_status = 2


class Conflict(RoofpayError):
    default_code = "conflict"
    http_status = 409


class NotConfigured(RoofpayError):
    default_code = "not_configured"
    http_status = 409
