import os
import socket
from contextlib import closing
from types import SimpleNamespace

from kombu.asynchronous import Hub
from kombu.utils import eventio

from asynctasks import pool


def test_a_closed_broker_socket_that_a_forked_process_still_holds_is_not_taken_for_the_next_one(monkeypatch):
    monkeypatch.setattr(eventio, "epoll", eventio.epoll)
    pool.watch_sockets_without_epoll()
    (old, old_broker), (new, new_broker) = socket.socketpair(), socket.socketpair()
    with old, old_broker, new, new_broker, old.dup(), closing(Hub()) as hub:
        hub.add_reader(old.fileno(), print)
        old_broker.close()
        os.dup2(new.fileno(), old.fileno())
        hub.add_reader(old.fileno(), print)
        assert hub.poller.poll(0) == []


def test_a_live_process_that_was_taken_for_dead_is_watched_again_after_reconnecting():
    processes = object.__new__(pool.Processes)
    with socket.socket() as sentinel, closing(Hub()) as hub:
        process = SimpleNamespace(_popen=SimpleNamespace(sentinel=sentinel.fileno()))
        processes._track_child_process(process, hub)
        processes._untrack_child_process(process, hub)
        processes._track_child_process(process, hub)
        assert len(hub.readers) == 1
