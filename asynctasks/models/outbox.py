from django.db import models

from core.tables import CreatedAtField


class OutboxRecord(models.Model):
    id = models.BigAutoField(primary_key=True, db_comment="Primary key; records are sent in this order.")
    topic = models.CharField(max_length=200, db_comment="The Kafka topic.")
    key = models.CharField(max_length=200, db_comment="The message's key.")
    message = models.JSONField(db_comment="The message's value.")
    created_at = CreatedAtField()
    sent_at = models.DateTimeField(null=True, db_comment="When the broker acknowledged it; null until then.")

    class Meta:
        db_table = "sys_outbox"
        db_table_comment = "A Kafka message, written in the transaction that it announces."
        indexes = [models.Index(name="outbox_unsent", fields=["id"], condition=models.Q(sent_at=None))]


class RejectedMessage(models.Model):
    id = models.BigAutoField(primary_key=True, db_comment="Primary key.")
    topic = models.CharField(max_length=200, db_comment="The Kafka topic.")
    partition = models.IntegerField(db_comment="The topic's partition.")
    offset = models.BigIntegerField(db_comment="The message's offset in that partition.")
    excerpt = models.TextField(db_comment="The start of the message, masked.")
    cause = models.JSONField(db_comment="Why it could not be used.")
    created_at = CreatedAtField()

    class Meta:
        db_table = "sys_rejected_message"
        db_table_comment = "A Kafka message that the consumer passed over."
        constraints = [models.UniqueConstraint(name="rejected_message_once", fields=["topic", "partition", "offset"])]
