import hashlib
import zlib
from typing import Any

from django.db import models
from django.db.models import Q

from core.tables import CreatedAtField, TenantModel, choices, codes, one_of
from partners import outcomes
from partners.outcomes import LogStatus, LogType, Outcome

REQUEST_ID_LENGTH = 10


def request_no_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


class ExternalLogQuerySet(models.QuerySet["ExternalLog"]):
    def notices(self) -> "ExternalLogQuerySet":
        return self.filter(log_type=LogType.REVIEW_RESULT)

    def due(self) -> "ExternalLogQuerySet":
        return self.notices().filter(Q(status=LogStatus.WAIT_PROCESS) | Q(tried_again=True))

    def reserve(self, key: str, body: bytes, **fields: Any) -> "ExternalLog":
        """Write the row for a key. Its body is fixed from the first try on, and refreshed only before that."""
        # The lightest compression already shrinks a list of bills tenfold, and is quicker than the database's own.
        fields |= {"request_no": request_no_of(key), "packed_body": zlib.compress(body, 1)}
        log, is_new = self.select_for_update().get_or_create(idempotent_key=key, defaults=fields)
        if not is_new and not log.try_count:
            self.filter(id=log.id).update(**fields)
        return log


class ExternalLog(TenantModel):
    partner = models.ForeignKey(
        "partners.Partner", models.PROTECT, db_column="partner_org_id", related_name="+", db_comment="Who is told."
    )
    log_type = models.SmallIntegerField(choices=choices(LogType), db_comment=f"{codes(LogType)}.")
    idempotent_key = models.TextField(unique=True, db_comment="What the message is about; one row for each.")
    request_no = models.CharField(max_length=64, db_comment="SHA-256 of the key in hex; the same at every try.")
    payment_order_id = models.BigIntegerField(db_index=True, db_comment="The order that it tells of.")
    order_no = models.TextField(db_comment="That order's number.")
    data_version = models.IntegerField(db_comment="The version of the order.")
    submit_round = models.IntegerField(db_comment="The round of review.")
    page_no = models.IntegerField(db_comment="Which page of the notice it is, from 1.")
    page_count = models.IntegerField(db_comment="How many pages the notice has.")
    line_count = models.IntegerField(db_comment="Lines on this page.")
    packed_body = models.BinaryField(db_comment="The JSON before encryption, compressed with zlib. It holds no cards.")
    status = models.SmallIntegerField(
        choices=choices(LogStatus), default=LogStatus.WAIT_PROCESS.value, db_comment=f"{codes(LogStatus)}."
    )
    outcome = models.CharField(
        max_length=10, null=True, choices=choices(Outcome), db_comment=f"Of the last try: {codes(Outcome)}; or null."
    )
    cause = models.JSONField(null=True, db_comment="Why it was not delivered, as a stored message; else null.")
    tried_again = models.BooleanField(default=False, db_comment="Its task sends it again with no person asking.")
    try_count = models.IntegerField(default=0, db_comment="Tries begun so far.")
    asked_by = models.TextField(default="system", db_comment="Who asked for the latest sending.")
    created_at = CreatedAtField()
    completed_at = models.DateTimeField(null=True, db_comment="When the last try ended; null before any has.")

    objects = ExternalLogQuerySet.as_manager()

    class Meta:
        db_table = "fi_resident_income_payment_external_log"
        db_table_comment = "A message for a partner, or one page of it, and how its delivery stands."
        indexes = [
            models.Index(name="external_log_failed", fields=["tenant"], condition=Q(status=LogStatus.FAIL.value))
        ]
        constraints = [
            one_of("external_log_type", "log_type", LogType),
            one_of("external_log_status", "status", LogStatus),
            one_of("external_log_outcome", "outcome", Outcome),
            models.CheckConstraint(
                name="external_log_delivered_is_final",
                condition=~Q(outcome=Outcome.DELIVERED.value) | Q(status=LogStatus.SUCCESS.value, tried_again=False),
            ),
        ]

    @property
    def body(self) -> bytes:
        return zlib.decompress(self.packed_body)

    @property
    def request_id(self) -> str:
        return self.request_no[:REQUEST_ID_LENGTH]

    @property
    def shown(self) -> outcomes.Shown:
        return outcomes.shown(self.log_type, self.status, self.outcome)


class DeliveryTry(TenantModel):
    log = models.ForeignKey(
        ExternalLog, models.CASCADE, db_index=False, related_name="tries", db_comment="The message."
    )
    try_no = models.IntegerField(db_comment="Counts the message's tries from 1.")
    asked_by = models.TextField(db_comment="'system', or the person who asked for the resend.")
    started_at = CreatedAtField()
    ended_at = models.DateTimeField(null=True, db_comment="When its outcome was recorded; null while under way.")
    outcome = models.CharField(
        max_length=10, null=True, choices=choices(Outcome), db_comment=f"{codes(Outcome)}; null while under way."
    )
    cause = models.JSONField(null=True, db_comment="Why it was not delivered, as a stored message; else null.")
    http_status = models.SmallIntegerField(null=True, db_comment="The answer's HTTP status; null with no answer.")
    response = models.TextField(default="", db_comment="The start of the answer, decrypted if it could be; masked.")

    class Meta:
        db_table = "fi_resident_income_payment_external_log_try"
        db_table_comment = "One try to deliver a message, written before the request leaves."
        constraints = [
            one_of("delivery_try_outcome", "outcome", Outcome),
            models.UniqueConstraint(name="delivery_try_once", fields=["log", "try_no"]),
            models.UniqueConstraint(name="delivery_one_try_at_a_time", fields=["log"], condition=Q(outcome=None)),
        ]
