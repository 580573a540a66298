from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command

OWN_MODELS = [model for app in settings.OWN_APPS for model in apps.get_app_config(app).get_models()]


def test_no_migration_is_missing(db):
    # makemigrations passes in silence over an app that has no migrations package.
    assert all(list(Path(__file__).parents[2].glob(f"migrations/{app}/0001_*.py")) for app in settings.OWN_APPS)
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_every_table_and_column_has_a_comment():
    tables = [model._meta.db_table for model in OWN_MODELS if not model._meta.db_table_comment]
    columns = [str(field) for model in OWN_MODELS for field in model._meta.concrete_fields if not field.db_comment]
    assert tables + columns == []


def test_foreign_keys_point_downward():
    rank = {app: place for place, app in enumerate(settings.OWN_APPS)}
    keys = [field for model in OWN_MODELS for field in model._meta.concrete_fields if field.is_relation]
    assert [str(key) for key in keys if rank[key.related_model._meta.app_label] > rank[key.model._meta.app_label]] == []
