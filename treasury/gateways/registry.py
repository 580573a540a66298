"""Every kind of gateway, with its settings."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from django.conf import settings as installation

from treasury.gateways.bad_settings import explain
from treasury.gateways.base import Gateway, GatewayKind, GatewaySettings
from treasury.gateways.iso20022 import IsoGateway, IsoSettings
from treasury.gateways.manual_file import ManualFileGateway, ManualSettings
from treasury.gateways.signed_http import HttpSettings, PerLineGateway, WholeBatchGateway

KINDS: dict[str, tuple[type[GatewaySettings], Callable[[Any, str], Gateway]]] = {
    GatewayKind.TJB_PAYMENT: (HttpSettings, PerLineGateway),
    GatewayKind.BATCH_PAYMENT: (HttpSettings, WholeBatchGateway),
    GatewayKind.MANUAL_FILE: (ManualSettings, ManualFileGateway),
    GatewayKind.ISO20022: (IsoSettings, IsoGateway),
}


def parse_settings(kind: str, values: Mapping[str, Any]) -> GatewaySettings:
    try:
        return msgspec.convert(values, KINDS[kind][0])
    except msgspec.ValidationError as error:
        raise explain(error, settings_schema(kind)) from None


def open_gateway(kind: str, values: Mapping[str, Any]) -> Gateway:
    """Cheap: it opens no connection and no file."""
    return KINDS[kind][1](parse_settings(kind, values), installation.CURRENCY)


def public_settings(kind: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """The settings with their defaults, and without their secrets."""
    parsed = parse_settings(kind, values)
    return {name: value for name, value in msgspec.to_builtins(parsed).items() if name not in parsed.SECRETS}


def settings_schema(kind: str) -> dict[str, Any]:
    """The JSON Schema of a kind's settings."""
    settings_type = KINDS[kind][0]
    definitions = msgspec.json.schema(settings_type)["$defs"]
    schema = definitions.pop(settings_type.__name__)
    for name in settings_type.SECRETS:
        schema["properties"][name]["writeOnly"] = True
    return {**schema, "$defs": definitions}
