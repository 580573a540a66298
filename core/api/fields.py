from datetime import datetime
from decimal import Decimal
from enum import Enum
from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from core.errors import InvalidInput, Message
from core.masking import mask_card
from core.months import parse_month

MAX_ID = 2**63 - 1


def translated(message: Message) -> str:
    return message.render(gettext)


class AmountField(serializers.DecimalField):
    """A decimal string such as "1234.50"."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_digits": 18, "decimal_places": 2, **options})


class FenField(AmountField):
    """Shows whole fen as an amount."""

    def to_representation(self, value: Any) -> Any:
        return super().to_representation(Decimal(value).scaleb(-2))


class IdField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"min_value": 1, "max_value": MAX_ID, **options})


@extend_schema_field({"type": "string", "pattern": "^[0-9]{4}-?[0-9]{2}$", "example": "202607"})
class MonthField(serializers.Field[int, Any, str, Any]):
    def __init__(self, *, min_value: int | None = None, max_value: int | None = None, **options: Any) -> None:
        super().__init__(**options)

    def to_representation(self, value: int) -> str:
        return str(value)

    def to_internal_value(self, data: Any) -> int:
        try:
            return parse_month(data)
        except InvalidInput as error:
            raise serializers.ValidationError(translated(error.message)) from None


class MomentField(serializers.DateTimeField):
    """A time that a caller gives. A year far from ours is a typing error."""

    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        if not 2000 <= moment.year < 2200:
            raise serializers.ValidationError(translated(Message("The year must be from 2000 to 2199.")))
        return moment


class EnumField(serializers.ChoiceField):
    """Shows a stored code by its name, and reads a name into the member."""

    def __init__(self, members: type[Enum], **options: Any) -> None:
        self.members = members
        super().__init__(choices=[member.name for member in members], **options)

    def to_representation(self, value: Any) -> Any:
        return None if value in ("", None) else self.members(value).name

    def to_internal_value(self, data: Any) -> Any:
        name = super().to_internal_value(data)
        return self.members[name] if name else None


class CardField(serializers.CharField):
    """Masked, unless the request asked for `showCards=true`, which the view checks and audits."""

    def to_representation(self, value: str) -> str:
        return value if self.context.get("show_cards") else mask_card(value)


class MessageField(serializers.CharField):
    """A `Message`, or its stored form, in the request's language."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"read_only": True, **options})

    def to_representation(self, value: Any) -> str:
        return translated(value if isinstance(value, Message) else Message.from_stored(value))
