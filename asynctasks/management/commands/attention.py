from typing import Any

from asynctasks.api.serializers import AttentionItemSerializer
from asynctasks.attention import attention_list
from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand


class Command(RoofpayCommand):
    help = "List what needs a person now, with the next action for each."

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        return {"items": AttentionItemSerializer(attention_list(actor), many=True).data}

    def describe(self, result: Result) -> str:
        lines = (
            f"{item['since'][:16].replace('T', ' ')}  {item['subject'].lower()} {item['subjectId'] or ''}  "
            f"{item['amount'] or ''}\n    {item['message']}\n    -> {item['nextAction']}"
            for item in result["items"]
        )
        return "\n".join(lines) or "Nothing needs attention."
