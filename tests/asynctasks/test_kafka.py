"""The real Kafka protocol, against librdkafka's mock cluster on loopback."""

import json
import socket
from contextlib import closing

import confluent_kafka
import pytest
from django.db import transaction
from kafka.errors import KafkaError

from asynctasks import kafka, outbox
from asynctasks.models import OutboxRecord, RejectedMessage
from core.errors import InvalidInput
from sandbox.waiting import wait_until
from tests.support.commands import run_command

TOPIC = "orders"
received = []


def receive(value):
    if not value.startswith(b"{"):
        raise InvalidInput("The message is not JSON.")
    received.append(json.loads(value)["order"])


RECEIVERS = {TOPIC: receive}


@pytest.fixture
def cluster(db, settings):
    owner = confluent_kafka.Producer({"test.mock.num.brokers": 1, "log_level": 0})
    (broker,) = owner.list_topics(TOPIC, timeout=10).brokers.values()
    settings.KAFKA_BROKERS = [f"{broker.host}:{broker.port}"]
    settings.KAFKA_OPTIONS = {"api_version": [2, 3]}
    settings.KAFKA_RECEIVERS = f"{__name__}.RECEIVERS"
    received.clear()
    yield owner
    del owner


def unsent():
    return OutboxRecord.objects.filter(sent_at=None).count()


def test_a_record_waits_while_kafka_is_down_and_a_broken_or_repeated_message_stops_nothing(cluster, settings):
    with transaction.atomic():
        outbox.publish(TOPIC, "key", {"order": 0})
        transaction.set_rollback(True)
    outbox.publish(TOPIC, "key", {"order": 1})

    brokers, options = settings.KAFKA_BROKERS, settings.KAFKA_OPTIONS
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        settings.KAFKA_BROKERS = [f"127.0.0.1:{nobody.getsockname()[1]}"]
        settings.KAFKA_OPTIONS = {**options, "max_block_ms": 200, "bootstrap_timeout_ms": 200}
        with pytest.raises(KafkaError), closing(kafka.open_producer()) as producer:
            kafka.relay_round(producer)
    assert unsent() == 1

    settings.KAFKA_BROKERS, settings.KAFKA_OPTIONS = brokers, options
    with closing(kafka.open_producer()) as producer:
        assert (kafka.relay_round(producer), unsent()) == (1, 0)
        producer.send(TOPIC, b"card 6222021234567890123\0\xff", b"key").get(10)
        OutboxRecord.objects.update(sent_at=None)  # as after a crash between the acknowledgement and the mark
        outbox.publish(TOPIC, "key", {"order": 2})
        assert kafka.relay_round(producer) == 2

    with closing(kafka.open_consumer()) as consumer:
        wait_until(lambda: kafka.consume_round(consumer) >= 0 and 2 in received, "the last message")
        assert sum(consumer.committed(partition) or 0 for partition in consumer.assignment()) == 4
    assert received == [1, 1, 2]
    assert "card ****0123" in RejectedMessage.objects.get().excerpt


def test_an_offset_is_committed_only_after_its_message_was_acted_on(cluster, monkeypatch):
    cluster.produce(TOPIC, b'{"order": 1}')
    cluster.flush(10)
    monkeypatch.setitem(RECEIVERS, TOPIC, lambda value: 1 / 0)
    with closing(kafka.open_consumer()) as consumer:
        with pytest.raises(ZeroDivisionError):
            wait_until(lambda: kafka.consume_round(consumer), "the message")
        assert not any(map(consumer.committed, consumer.assignment()))


@pytest.mark.parametrize("command", ["outbox_relay", "kafka_consumer"])
def test_without_brokers_the_commands_refuse(db, command, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert run_command(command)[1]["code"] == "not_configured"
