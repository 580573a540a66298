"""Writes requests for work into the task table."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import models

from core import sql


class TaskRow(NamedTuple):
    task_code: str
    business_key: str
    task_data: str
    order_id: int | None
    partner_org_id: int | None
    due_at: datetime | None


class Origin(NamedTuple):
    """What the tasks of one request have in common; each field is a column."""

    tenant_id: int
    task_type: str
    task_data_version: int
    max_retry_count: int
    prepared: bool
    actor: str
    actor_user_id: int | None
    actor_token_id: int | None
    source: str
    correlation_id: str


_ROW_TYPES = dict(zip(TaskRow._fields, ["text", "text", "text", "bigint", "bigint", "timestamptz"], strict=True))

# A running task keeps going and runs again afterwards; any other is due now, with a fresh budget of failures.
_ASK_AGAIN = """
    UPDATE SET request_generation = t.request_generation + 1,
        task_status = CASE WHEN t.task_status = 1 THEN 1 ELSE 0 END, finished_at = NULL, retry_count = 0,
        cursor = CASE WHEN t.task_status <> 2 THEN t.cursor END,
        next_execute_time = CASE WHEN t.task_status = 0 THEN least(t.next_execute_time, excluded.next_execute_time)
                                 ELSE excluded.next_execute_time END
    WHERE t.task_type = excluded.task_type AND t.task_data = excluded.task_data
"""


class TaskIntake(models.Manager[Any]):
    def add(self, origin: Origin, task_rows: Sequence[TaskRow], *, ask_again: bool) -> dict[str, int]:
        """The ids, by code, of the tasks that were added or asked for again."""
        source, params = sql.unnest(_ROW_TYPES, task_rows)
        written = sql.rows(
            f"""
            INSERT INTO fi_async_task AS t ({", ".join(Origin._fields)},
                task_code, business_key, task_data, order_id, partner_org_id, next_execute_time)
            SELECT {", ".join(["%s"] * len(origin))},
                task_code, business_key, task_data::jsonb, order_id, partner_org_id, coalesce(due_at, roofpay_now())
            FROM {source}
            ON CONFLICT (task_code, tenant_id) DO {_ASK_AGAIN if ask_again else "NOTHING"}
            RETURNING task_code, id
            """,
            [*origin, *params],
            prepare=True,
        )
        return dict(written)

    def same_as(self, origin: Origin, task_rows: Sequence[TaskRow]) -> dict[str, int]:
        """The ids, by code, of the stored tasks that have these very parameters."""
        source, params = sql.unnest(_ROW_TYPES, task_rows)
        found = sql.rows(
            f"""
            SELECT t.task_code, t.id FROM {source} JOIN fi_async_task t ON t.task_code = v.task_code
            WHERE t.tenant_id = %s AND t.task_type = %s AND t.task_data = v.task_data::jsonb
            """,
            [*params, origin.tenant_id, origin.task_type],
        )
        return dict(found)

    def retire_cancelled(self, tenant_id: int, task_codes: Sequence[str]) -> None:
        """Free the codes of cancelled tasks, so that new ones can replace them. Locks the others, in order."""
        sql.execute(
            """
            WITH named AS MATERIALIZED (
                SELECT id, task_status, cancel_reason FROM fi_async_task
                WHERE tenant_id = %s AND task_code = ANY((SELECT %s::text[])::text[])
                ORDER BY task_code FOR NO KEY UPDATE
            )
            UPDATE fi_async_task t SET task_code = task_code || '#' || t.id
            FROM named WHERE t.id = named.id AND (named.task_status = 4 OR named.cancel_reason IS NOT NULL)
            """,
            [tenant_id, list(task_codes)],
            prepare=True,
        )
