"""What the loaders of all billing kinds share: from staged rows to a plan, its checks, and its counts."""

from collections.abc import Iterator, Mapping, Sequence
from string import Formatter
from typing import Any, ClassVar, NamedTuple

from core import audit, sql
from core.access import Actor
from core.errors import Message
from core.masking import mask_card
from core.sheets.errors import RowError
from core.sheets.layout import Layout
from core.sheets.limits import MAX_ERRORS
from partners.models import Partner
from payments.billing.models import AccountGuard, Station
from payments.imports.models import FileImport
from payments.refresh.changes import facts_changed

ROWS_PER_BATCH = 50_000
ROWS_PER_AUDIT_ENTRY = 1_000
ANALYZE_FROM_ROWS = 1_000
ANALYZE_FROM_SHARE = 0.25
CARD_FIELDS = ("payee_card", "pay_account_number")

# To someone limited to other partners, a partner looks the same as one that does not exist.
FROM_ROWS_AND_THEIR_ACCOUNTS = f"""
    FROM import_rows AS given
    LEFT JOIN {Partner._meta.db_table} AS partner
        ON partner.tenant_id = %(tenant_id)s AND partner.partner_no = given.partner_no
        AND (%(partner_ids)s::bigint[] IS NULL OR partner.id = ANY (%(partner_ids)s::bigint[]))
    LEFT JOIN {Station._meta.db_table} AS station
        ON station.tenant_id = %(tenant_id)s AND station.station_no = given.station_no
    LEFT JOIN {AccountGuard._meta.db_table} AS guard
        ON guard.station_id = station.id AND guard.partner_org_id = partner.id
"""


class Check(NamedTuple):
    """The plan's rows that meet `condition` are wrong. The parameters of `message` are columns of the plan."""

    column: str
    condition: str
    message: Message


UNKNOWN_PARTNER = Check(
    "partner_no", "partner_id IS NULL", Message("There is no partner {partner_no}. Import it first.")
)


class Counts(NamedTuple):
    created: int
    updated: int
    unchanged: int


def _estimate(table: str) -> None:
    """Statistics from a small sample: the table is only ever joined whole, and gone in a moment."""
    sql.execute("SET LOCAL default_statistics_target = 5")
    sql.analyze(table)
    sql.execute("SET LOCAL default_statistics_target TO DEFAULT")


class Loader:
    """Compares `import_rows` with what is stored. `import_plan` then holds only the rows that are new or differ."""

    kind: ClassVar[str]
    layout: ClassVar[Layout]
    compared: ClassVar[Sequence[str]]
    """The fields whose change makes a row differ. `select` gives each twice: as `field`, and as `old_field`."""
    summed: ClassVar[str | None] = None
    """The column whose sum a preview shows."""
    checks: ClassVar[Sequence[Check]] = ()
    cautions: ClassVar[Mapping[str, Message]] = {}
    """Conditions that are allowed but worth knowing, each with a sentence about {count} rows from {row} on."""

    def __init__(self, actor: Actor, columns: set[str]) -> None:
        self.actor = actor
        self.columns = columns
        partner_ids = None if actor.partner_ids is None else sql.int_array(actor.partner_ids)
        self.params = {"tenant_id": actor.tenant_id, "partner_ids": partner_ids}

    def select(self) -> str:
        """One row per staged row, with `row_no`, `is_new`, the layout's key and the compared fields."""
        raise NotImplementedError

    def write(self, record: FileImport) -> list[int]:
        """Carry out a plan that has passed its checks, and return the tasks that it queued."""
        raise NotImplementedError

    def require_rights(self) -> None:
        """Raise if the plan needs more than the right to import."""

    def given_or_kept(self, column: str, stored: str) -> str:
        """A blank cell clears the field, but a file without the column leaves it alone."""
        return f"given.{column}" if column in self.columns else stored

    def plan(self, row_count: int) -> Counts:
        sql.execute("SET LOCAL work_mem = '128MB'")
        _estimate("import_rows")
        new, old = ", ".join(self.compared), ", ".join(f"old_{field}" for field in self.compared)
        sql.execute(
            f"""
            CREATE TEMPORARY TABLE import_plan AS
            SELECT * FROM ({self.select()}) AS compared WHERE is_new OR ({new}) IS DISTINCT FROM ({old})
            """,
            self.params,
        )
        _estimate("import_plan")
        [(created, differing)] = sql.rows("SELECT count(*) FILTER (WHERE is_new), count(*) FROM import_plan")
        self.counts = Counts(created, differing - created, row_count - differing)
        return self.counts

    def errors(self) -> list[RowError]:
        return [error for check in self.checks for error in self.failing(check)]

    def failing(self, check: Check, source: str = "import_plan") -> Iterator[RowError]:
        names = [name for _, name, _, _ in Formatter().parse(check.message.template) if name]
        for row_no, *values in sql.rows(
            f"SELECT {', '.join(['row_no', *names])} FROM {source} WHERE {check.condition} ORDER BY row_no LIMIT %s",
            [MAX_ERRORS],
        ):
            yield RowError(
                row_no, check.column, Message(check.message.template, **dict(zip(names, values, strict=True)))
            )

    def warnings(self) -> Iterator[Message]:
        for condition, message in self.cautions.items():
            [(count, first_row)] = sql.rows(f"SELECT count(*), min(row_no) FROM import_plan WHERE {condition}")
            if count:
                yield Message(message.template, count=count, row=first_row)

    def audit_updates(self, record: FileImport) -> None:
        """What each replaced value was and became. New rows speak for themselves."""
        if not self.counts.updated:
            return
        fields = ", ".join(f"old_{field}::text, {field}::text" for field in self.compared)
        key = f"concat_ws('/', {', '.join(self.layout.key)})"
        for rows in sql.batches(f"SELECT {key}, {fields} FROM import_plan WHERE NOT is_new", size=ROWS_PER_AUDIT_ENTRY):
            before: dict[str, Any] = {}
            after: dict[str, Any] = {}
            for name, *values in rows:
                for field, old, new in zip(self.compared, values[::2], values[1::2], strict=True):
                    if old != new:
                        shown = map(mask_card, (old, new)) if field in CARD_FIELDS else (old, new)
                        before[f"{name} {field}"], after[f"{name} {field}"] = shown
            audit.record("import.replace", actor=self.actor, target=record, before=before, after=after)

    def lock_accounts(self) -> None:
        """The guards of the accounts that change."""
        AccountGuard.objects.lock_selected("SELECT account_id FROM import_plan")

    def refresh(self, record: FileImport, from_month: str) -> list[int]:
        changes = f"""
            SELECT account_id, min({from_month}) FROM import_plan
            GROUP BY partner_id, account_id ORDER BY partner_id, account_id
        """
        return [
            task_id
            for rows in sql.batches(changes, size=ROWS_PER_BATCH)
            for task_id in facts_changed(dict(rows), cause=f"IMPORT:{record.id}", actor=self.actor)
        ]

    def analyze(self, *tables: str) -> None:
        """Statistics stay good while a table grows by a small share, as it does with one more month."""
        created = self.counts.created
        if created >= ANALYZE_FROM_ROWS and created >= ANALYZE_FROM_SHARE * min(map(sql.rows_last_counted, tables)):
            sql.analyze(*tables)
