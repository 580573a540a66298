"""Partners and project companies. Anyone who imports may add them; changing one takes an admin."""

from decimal import Decimal

from core import sql
from core.access import Permission
from core.errors import Message
from partners.cycles import PaymentCycle
from partners.models import Partner
from payments.billing.models import ProjectCompany, SplitConfig
from payments.billing.profiles import change_cycle, change_profile, set_split_amount
from payments.imports import layouts
from payments.imports.loaders.base import Loader
from payments.imports.models import FileImport

_PARTNERS, _SPLITS, _COMPANIES = (model._meta.db_table for model in (Partner, SplitConfig, ProjectCompany))


class _PartyLoader(Loader):
    def require_rights(self) -> None:
        self.actor.require_all_partners()
        if self.counts.updated:
            self.actor.require(Permission.ADMIN)


class PartnerLoader(_PartyLoader):
    kind = "partners"
    layout = layouts.PARTNERS
    compared = ("partner_name", "payment_cycle", "split_amount")

    def select(self) -> str:
        # A blank cycle or split amount keeps the stored one.
        return f"""
            SELECT given.row_no, given.partner_no, stored.id IS NULL AS is_new, stored.id AS partner_id,
                   given.partner_name, stored.partner_name AS old_partner_name,
                   coalesce(given.payment_cycle, stored.payment_cycle, '{PaymentCycle.MONTHLY_PREVIOUS}')
                       AS payment_cycle,
                   stored.payment_cycle AS old_payment_cycle,
                   coalesce(given.split_amount * 0.01, split.split_amount) AS split_amount,
                   split.split_amount AS old_split_amount
            FROM import_rows AS given
            LEFT JOIN {_PARTNERS} AS stored ON stored.tenant_id = %(tenant_id)s AND stored.partner_no = given.partner_no
            LEFT JOIN {_SPLITS} AS split ON split.partner_org_id = stored.id
        """

    def write(self, record: FileImport) -> list[int]:
        sql.execute(
            f"""
            WITH added AS (
                INSERT INTO {_PARTNERS} (tenant_id, partner_no, partner_name, payment_cycle)
                SELECT %(tenant_id)s::bigint, partner_no, partner_name, payment_cycle
                FROM import_plan WHERE is_new ORDER BY row_no
                RETURNING tenant_id, id, partner_no
            )
            INSERT INTO {_SPLITS} (tenant_id, partner_org_id, split_amount)
            SELECT tenant_id, id, split_amount FROM added JOIN import_plan USING (partner_no) WHERE split_amount > 0
            """,
            self.params,
        )
        sql.analyze(_PARTNERS)
        changes = sql.rows(
            f"SELECT partner_id, {', '.join(self.compared)} FROM import_plan WHERE NOT is_new ORDER BY 1"
        )
        return [task_id for change in changes for task_id in self._change(*change)]

    def _change(self, partner_id: int, name: str, cycle: str, split_amount: Decimal | None) -> list[int]:
        partner = Partner.objects.get(id=partner_id)
        if name != partner.partner_name:
            change_profile(partner, {"partner_name": name}, actor=self.actor)
        set_split_amount(partner, split_amount, actor=self.actor)
        # The same cycle keeps its pay months and composite table, which a file cannot give.
        if cycle != partner.payment_cycle and (refresh := change_cycle(partner, PaymentCycle(cycle), actor=self.actor)):
            return [task.id for task in refresh.tasks()]
        return []


class CompanyLoader(_PartyLoader):
    kind = "companies"
    layout = layouts.COMPANIES
    compared = ("company_name", "pay_account_number", "pay_account_name", "pay_open_bank", "asset_manager")
    cautions = {
        "pay_account_number <> old_pay_account_number": Message(
            "{count} company(ies), from row {row} on, get another paying account, which needs its own gateway."
        )
    }

    def select(self) -> str:
        fields = ", ".join(
            f"coalesce({self.given_or_kept(field, f'stored.{field}')}, '') AS {field}, stored.{field} AS old_{field}"
            for field in self.compared
        )
        return f"""
            SELECT given.row_no, given.company_no, stored.id IS NULL AS is_new, {fields}
            FROM import_rows AS given
            LEFT JOIN {_COMPANIES} AS stored
                ON stored.tenant_id = %(tenant_id)s AND stored.company_no = given.company_no
        """

    def write(self, record: FileImport) -> list[int]:
        listed = ", ".join(self.compared)
        sql.execute(
            f"""
            INSERT INTO {_COMPANIES} (tenant_id, company_no, {listed})
            SELECT %(tenant_id)s::bigint, company_no, {listed} FROM import_plan ORDER BY row_no
            ON CONFLICT (tenant_id, company_no) DO UPDATE
            SET {", ".join(f"{field} = excluded.{field}" for field in self.compared)}
            """,
            self.params,
        )
        sql.analyze(_COMPANIES)
        return []
