import csv
import io

import pytest

from core.models import AuditEntry, Tenant
from partners.models import Partner
from payments.exports.definition import all_exports
from payments.imports.importing import LOADERS
from tests.support.commands import run_command
from tests.support.imports import CARD, exported, load

pytestmark = pytest.mark.usefixtures("august")


def downloaded(client, address):
    answer = client.get(f"/api/v1/exports/{address}&format=csv")
    assert answer.streaming, answer.content
    return list(csv.DictReader(io.StringIO(answer.getvalue().decode("utf-8-sig"))))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_what_was_exported_imports_as_unchanged(actor, tmp_path, suffix):
    load(actor, "offline-payments", "P1,007,202605,40,000123")
    for kind in LOADERS:
        file = tmp_path / f"{kind}.{suffix}"
        count = run_command("export", kind, "--output", file)[1]["rows"]
        status, printed = run_command("import", kind, file)
        assert (status, printed["unchanged"], printed["warnings"]) == (0, count, []), printed
        assert count > 0


def test_cards_are_masked_unless_asked_for_with_the_right_and_then_audited(api):
    assert downloaded(api("treasurer"), "accounts?")[0]["payee_card"] == "****0123"
    assert api("operator").get("/api/v1/exports/accounts?showCards=true").status_code == 403
    assert not AuditEntry.objects.filter(action="cards.export").exists()
    assert downloaded(api("treasurer"), "accounts?showCards=true")[0]["payee_card"] == f'="{CARD}"'
    assert AuditEntry.objects.get(action="cards.export").target == "export:accounts"


def test_the_command_masks_cards_for_a_person_without_the_right(person):
    person("li", "operator")
    assert [row["payee_card"] for row in exported("accounts", "--as", "li")] == ["****0123", "****5432"]


def test_an_export_keeps_to_the_tenant_and_the_partners_of_who_asks(api):
    limited = api("viewer", partner_ids=[Partner.objects.get(partner_no="P2").id])
    stranger = api("admin", tenant_id=Tenant.objects.create(code="other", name="Other").id)
    assert {export.name for export in all_exports() if downloaded(limited, f"{export.name}?")} == {
        "partners",
        "companies",
    }
    assert not any(downloaded(stranger, f"{export.name}?") for export in all_exports())
    assert limited.get("/api/v1/exports/bills?partnerNo=P1").status_code == 404


def test_an_export_is_narrowed_as_asked_or_refused():
    assert len(exported("bills", "--partner", "P1", "--month", "2026-07")) == 2
    assert exported("statuses", "--partner", "P2") == []
    for mistake in (
        ["--partner", "P9"],
        ["--month", "202607"],
        ["--output", "totals.pdf"],
        ["--output", "/no/such.csv"],
    ):
        assert run_command("export", "totals", *mistake)[0] == 2
