"""The one way a request leaves for a bank, a partner or a webhook: once, and bounded in time and size."""

import contextlib
import functools
import ipaddress
import socket
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import httpx

from core.errors import InvalidInput, RoofpayError


class InvalidAddress(InvalidInput):
    pass


class OutboundError(RoofpayError):
    pass


class NeverConnected(OutboundError):
    """Not a byte of the request was sent."""


class NoAnswer(OutboundError):
    """The other side may have acted on the request."""


@dataclass(frozen=True)
class Limits:
    connect_seconds: float = 10
    read_seconds: float = 30
    total_seconds: float = 45
    answer_bytes: int = 1 << 20


DEFAULT_LIMITS = Limits()


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


def check_address(address: str) -> httpx.URL:
    """Refuse an address that is not https, unless it is on this machine. Looks nothing up."""
    try:
        url = httpx.URL(address)
        host = url.host
        url.raw_host.decode().encode("idna")  # The resolver would raise on an empty or overlong label.
    except (httpx.InvalidURL, UnicodeError) as error:
        raise InvalidAddress("The address is not a valid URL.", code="invalid_address") from error
    if not host or "%" in host or not 0 <= (url.port or 0) <= 65535:
        raise InvalidAddress("The address is not a valid URL.", code="invalid_address")
    if url.userinfo:
        raise InvalidAddress("The address must not hold a user name or password.", code="invalid_address")
    if url.scheme != "https" and not (url.scheme == "http" and _is_loopback(host)):
        raise InvalidAddress("The address must be https, unless it is on this machine.", code="invalid_address")
    return url


def post(address: str, body: bytes, *, headers: Mapping[str, str], limits: Limits = DEFAULT_LIMITS) -> Reply:
    """POST a JSON body and return the answer, whatever its status. No retry, redirect, cookie or proxy."""
    url = check_address(address)
    timeout = httpx.Timeout(limits.read_seconds, connect=limits.connect_seconds, pool=limits.connect_seconds)
    with contextlib.closing(_Watchdog(limits.total_seconds)) as watchdog:
        request = httpx.Request(
            "POST",
            url,
            content=body,
            headers={"Content-Type": "application/json", "Accept-Encoding": "identity", **headers},
            extensions={"timeout": timeout.as_dict(), "trace": watchdog.trace},
        )
        try:
            with contextlib.closing(_transport().handle_request(request)) as response:
                reply = Reply(response.status_code, response.headers, _read(response, limits.answer_bytes))
        except httpx.TransportError as error:
            cause = "Timeout" if watchdog.expired else type(error).__name__
            if watchdog.request_started:
                raise NoAnswer(
                    "No answer from {host} ({cause}).", code="no_answer", host=url.host, cause=cause
                ) from error
            raise NeverConnected(
                "Could not connect to {host} ({cause}).", code="never_connected", host=url.host, cause=cause
            ) from error
    if watchdog.expired:  # An answer with no stated length looks complete when it is cut off.
        raise NoAnswer("No answer from {host} ({cause}).", code="no_answer", host=url.host, cause="Timeout")
    return reply


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@functools.cache
def _transport() -> httpx.HTTPTransport:
    # A kept connection that the server has dropped would turn "never connected" into "unknown".
    return httpx.HTTPTransport(limits=httpx.Limits(max_connections=None, max_keepalive_connections=0), retries=0)


def _read(response: httpx.Response, limit_bytes: int) -> bytes:
    body = bytearray()
    for chunk in response.iter_raw():
        body += chunk
        if len(body) > limit_bytes:
            raise NoAnswer("The answer is larger than {limit} bytes.", code="answer_too_large", limit=limit_bytes)
    return bytes(body)


class _Watchdog:
    """Cuts the connection at a deadline. httpx times each read alone, so a trickle would never time out."""

    def __init__(self, seconds: float) -> None:
        self.expired = False
        self.request_started = False
        self._socket: socket.socket | None = None
        self._timer = threading.Timer(seconds, self._expire)
        self._timer.daemon = True
        self._timer.start()

    def trace(self, event: str, info: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            # A copy, because TLS takes the original over.
            self._socket = info["return_value"].get_extra_info("socket").dup()
            if self.expired:
                self._expire()
        elif event == "http11.send_request_headers.started":
            self.request_started = True

    def close(self) -> None:
        self._timer.cancel()
        self._timer.join()
        if self._socket:
            self._socket.close()

    def _expire(self) -> None:
        self.expired = True
        if self._socket:
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
