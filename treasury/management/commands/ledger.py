from typing import Any

from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand
from treasury.api.ledger import LedgerBalanceSerializer
from treasury.models import LedgerEntry


class Command(RoofpayCommand):
    help = "Show each company's ledger balances. A debit is positive and a credit negative."

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        balances = actor.visible(LedgerEntry.objects.all()).company_balances()
        return {"balances": LedgerBalanceSerializer(balances, many=True).data}
