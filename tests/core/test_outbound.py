import contextlib
import socket
import threading

import pytest

from core import outbound

OK = b"HTTP/1.1 200 OK\r\n"


@contextlib.contextmanager
def server(respond):
    """A loopback server for one connection. `respond(connection, done)` runs once the request is in."""
    done = threading.Event()

    def serve(listener):
        with listener.accept()[0] as connection, contextlib.suppress(OSError):
            request = b""
            while not request.endswith(b"{}"):
                request += connection.recv(4096)
            respond(connection, done)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=serve, args=[listener], daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        done.set()
        thread.join()


def post(address, **limits):
    return outbound.post(address, b"{}", headers={}, limits=outbound.Limits(**limits))


@pytest.mark.parametrize(
    "address", ["https://bank.example/a", "http://127.0.0.1:9/", "http://[::1]/", "http://localhost"]
)
def test_https_and_loopback_addresses_are_allowed(address):
    assert outbound.check_address(address).host


@pytest.mark.parametrize(
    "address",
    [
        "",
        "bank.example",
        "http://bank.example",
        "http://127.0.0.1.bank.example",
        "http://localhost@bank.example",
        "https://user:password@bank.example",
        "ftp://127.0.0.1",
        "https://",
        "https://bank example",
        "https://bank..example",
        "https://bank.example:99999",
        "https://bank.example/\n",
    ],
)
def test_any_other_address_is_refused(address):
    with pytest.raises(outbound.InvalidAddress):
        outbound.check_address(address)


def test_a_redirect_is_returned_and_not_followed():
    redirect = b"HTTP/1.1 307 Moved\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n"
    with server(lambda connection, _: connection.sendall(redirect)) as address:
        assert post(address).status == 307


def test_a_port_that_takes_no_connection_was_never_reached():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(outbound.NeverConnected):
            post(f"http://127.0.0.1:{closed.getsockname()[1]}/")


@pytest.mark.parametrize(
    "answer", [b"", OK + b"Content-Length: 9\r\n\r\nhalf", OK + b"\r\n" + b"x" * 101], ids=["none", "cut", "too large"]
)
def test_a_request_that_was_sent_has_no_answer_unless_a_whole_one_comes(answer):
    with server(lambda connection, _: connection.sendall(answer)) as address, pytest.raises(outbound.NoAnswer):
        post(address, answer_bytes=100)


@pytest.mark.parametrize("start", [OK + b"X-Slow: ", OK + b"\r\n"], ids=["headers", "body"])
def test_an_answer_that_trickles_for_ever_is_cut_off(start):
    def trickle(connection, done):
        connection.sendall(start)
        while not done.wait(0.02):
            connection.sendall(b"x")

    with server(trickle) as address, pytest.raises(outbound.NoAnswer):
        post(address, total_seconds=0.4)
