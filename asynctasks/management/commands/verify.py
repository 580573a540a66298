from typing import Any

from asynctasks.verify import verify
from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand


class Command(RoofpayCommand):
    help = "Check that money, statuses and tasks agree. Lists findings and repairs nothing."

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        actor.require_all_partners()
        return {"findings": [finding.as_json() for finding in verify(actor.tenant_id)]}

    def exit_status(self, result: Result) -> int:
        return 1 if result["findings"] else 0
