from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from asynctasks.jobs.schedules import install_schedules
from core.installation import ensure_installation


class Command(migrate.Command):
    help = "Bring the database up to date, and create the default tenant and any schedule that is missing."

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            ensure_installation()
            install_schedules()
