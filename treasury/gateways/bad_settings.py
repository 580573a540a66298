"""Says what is wrong with a gateway's settings in our own sentences: msgspec's cannot be translated."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from core.errors import InvalidInput, Message

_WITHIN = re.compile(r" - at (?:`key` in )?`\$\.(\w+)")
_MISSING = re.compile(r"missing required field `(\w+)`")
_UNKNOWN = re.compile(r"unknown field `(.*)`", re.S)
_FORMS = {
    "clientId": Message("It takes up to 64 letters, digits, dots, dashes and underscores."),
    "columns": Message("It takes up to 40 columns, each with a header of up to 60 characters and a field."),
    "folder": Message("It takes a whole path, which starts with /."),
}


class BadSetting(InvalidInput):
    def __init__(self, cause: Message, *, field: str) -> None:
        super().__init__("The setting {field}: {cause}", code="invalid_gateway_settings", field=field, cause=cause)

    def details(self) -> dict[str, Any]:
        return {"errors": [{"field": self.message.params["field"], "message": self.message.params["cause"]}]}


def explain(error: msgspec.ValidationError, schema: Mapping[str, Any]) -> BadSetting:
    """`schema` is the JSON Schema of the settings. msgspec names the field only in its text."""
    if (found := _WITHIN.search(str(error))) and (described := schema["properties"].get(found[1])):
        referred = schema["$defs"].get(described.get("$ref", "").rpartition("/")[2], {})
        return BadSetting(_FORMS.get(found[1]) or _what_it_takes(referred | described), field=found[1])
    if found := _MISSING.search(str(error)):
        return BadSetting(Message("It is required."), field=found[1])
    if found := _UNKNOWN.search(str(error)):
        return BadSetting(Message("This kind of gateway has no such setting."), field=found[1][:64])
    return BadSetting(_what_it_takes(schema), field="settings")


def _what_it_takes(described: Mapping[str, Any]) -> Message:
    match described:
        case {"enum": choices}:
            return Message("It takes one of {choices}.", choices=", ".join(choices))
        case {"minLength": least, "maxLength": most}:
            return Message("It takes {least} to {most} characters.", least=least, most=most)
        case {"minimum": least, "maximum": most}:
            return Message("It takes a number from {least} to {most}.", least=least, most=most)
        case {"exclusiveMinimum": least, "maximum": most}:
            return Message("It takes a number above {least}, and at most {most}.", least=least, most=most)
    return Message("The value is of the wrong type.")
