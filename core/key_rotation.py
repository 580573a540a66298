"""Encrypts every stored secret again with the first of ENCRYPTION_KEYS, so that the others can be dropped."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import models, transaction

from core import audit
from core.access import Actor
from core.models import Tenant
from core.tables import EncryptedField


def rotate_keys() -> dict[str, int]:
    """Safe to repeat, and to run while the system works: each row is locked while it is rewritten."""
    rewritten = {}
    for model, names in _encrypted_columns():
        rows = model._base_manager
        keys = list(rows.order_by("pk").values_list("pk", flat=True))
        for key in keys:
            with transaction.atomic():
                if clear := rows.select_for_update(no_key=True).filter(pk=key).values(*names).first():
                    rows.filter(pk=key).update(**clear)
        rewritten[model._meta.db_table] = len(keys)
    for tenant in Tenant.objects.all():
        audit.record("keys.rotate", actor=Actor(tenant.id, "console"), target=tenant)
    return rewritten


def _encrypted_columns() -> Iterator[tuple[type[Any], list[str]]]:
    model: type[models.Model]
    for model in apps.get_models():
        if names := [field.name for field in model._meta.fields if isinstance(field, EncryptedField)]:
            yield model, names
