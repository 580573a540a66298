"""The outbox relay and the consumer. A Kafka message is only a wake-up, so each side may repeat one."""

import json
import threading
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import Any

import structlog
from django.conf import settings
from django.db import Error, connection
from django.utils.module_loading import import_string
from kafka import KafkaConsumer, KafkaProducer
from kafka.errors import KafkaError

from asynctasks.models import OutboxRecord, RejectedMessage
from core.clock import DbNow
from core.errors import InvalidInput, NotConfigured, NotFound
from core.masking import mask_cards_in

# By topic. A receiver raises InvalidInput or NotFound for a message that can never be used.
Receivers = Mapping[str, Callable[[bytes], None]]

RECORDS_PER_ROUND = 500
IDLE_SECONDS = 0.5
REST_AFTER_FAILURE_SECONDS = 5

log = structlog.get_logger(__name__)


def _client_options() -> dict[str, Any]:
    if not settings.KAFKA_BROKERS:
        raise NotConfigured("Set KAFKA_BROKERS first. Without Kafka, kicks and sweeps do the same work.")
    # JSON has no tuples, and kafka-python wants one for api_version.
    given = {name: tuple(each) if isinstance(each, list) else each for name, each in settings.KAFKA_OPTIONS.items()}
    return {"bootstrap_servers": settings.KAFKA_BROKERS, "client_id": "roofpay", **given}


def open_producer() -> KafkaProducer:
    # The outbox is the retry: a record that was not acknowledged is simply still unsent.
    return KafkaProducer(**{"acks": "all", "retries": 0, "enable_idempotence": False, **_client_options()})


def relay_round(producer: KafkaProducer) -> int:
    """Send the oldest unsent records, and mark each only after the broker has acknowledged it."""
    records = list(OutboxRecord.objects.filter(sent_at=None).order_by("id")[:RECORDS_PER_ROUND])
    sends = [producer.send(each.topic, json.dumps(each.message).encode(), each.key.encode()) for each in records]
    acknowledged = []
    try:
        for record, send in zip(records, sends, strict=True):
            send.get(timeout=producer.config["request_timeout_ms"] / 1000)
            acknowledged.append(record.id)
    finally:
        OutboxRecord.objects.filter(id__in=acknowledged).update(sent_at=DbNow())
    return len(acknowledged)


def relay(stopped: threading.Event) -> None:
    producer = open_producer()
    try:
        while not stopped.is_set():
            if not relay_round(producer):
                stopped.wait(IDLE_SECONDS)
    finally:
        producer.close(timeout=1)


def open_consumer() -> KafkaConsumer:
    options = {"group_id": "roofpay", "auto_offset_reset": "earliest", **_client_options()}
    return KafkaConsumer(*import_string(settings.KAFKA_RECEIVERS), enable_auto_commit=False, **options)


def consume_round(consumer: KafkaConsumer) -> int:
    """Act on the next messages, and commit their offsets only afterwards."""
    receivers: Receivers = import_string(settings.KAFKA_RECEIVERS)
    messages = [each for partition in consumer.poll(timeout_ms=IDLE_SECONDS * 1000).values() for each in partition]
    for message in messages:
        try:
            receivers[message.topic](message.value or b"")
        except (InvalidInput, NotFound) as error:
            log.error("Passed over a Kafka message.", topic=message.topic, offset=message.offset, cause=str(error))
            excerpt = mask_cards_in(repr((message.value or b"")[:4000]))[:1000]
            RejectedMessage.objects.get_or_create(
                topic=message.topic,
                partition=message.partition,
                offset=message.offset,
                defaults={"excerpt": excerpt, "cause": error.message.stored()},
            )
    if messages:
        consumer.commit()
    return len(messages)


def consume(stopped: threading.Event) -> None:
    with closing(open_consumer()) as consumer:
        while not stopped.is_set():
            consume_round(consumer)


def keep_running(work: Callable[[threading.Event], None], stopped: threading.Event) -> None:
    """Outlive outages of Kafka and the database. A new consumer starts again from the committed offsets."""
    while not stopped.is_set():
        try:
            work(stopped)
        except (KafkaError, Error) as error:
            log.warning("Kafka or the database failed; trying again.", error=repr(error))
            connection.close()
            stopped.wait(REST_AFTER_FAILURE_SECONDS)
