import os
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from core.access import Actor, Permission
from core.commands import Result, RoofpayCommand
from core.errors import InvalidInput, NotFound
from core.money import format_fen
from core.sheets.saving import save
from treasury import bank_files
from treasury.api.bank_files import BankFileSerializer
from treasury.models import Batch


class Command(RoofpayCommand):
    help = "List the batches that go to web banking by hand, or download one. A download counts as sending."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--download", metavar="BATCH_NO")
        parser.add_argument("--folder", type=Path, default=Path(), help="where the file goes (default: here)")
        parser.add_argument("--again", metavar="REASON", help="download a second time, for this reason")

    def run(self, actor: Actor, **options: Any) -> Result:
        actor.require(Permission.VIEW)
        if options["download"] is None:
            batches = bank_files.batches_sent_by_hand(actor).select_related("order").order_by("id")
            return {"batches": BankFileSerializer(batches, many=True).data}
        folder, batch_no = options["folder"], options["download"].strip().upper()
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise InvalidInput("{path} is not a folder that can be written to.", path=folder)
        batch = actor.visible(Batch.objects.filter(batch_no=batch_no)).first()
        if batch is None:
            raise NotFound("There is no batch {batch_no}.", code="batch_missing", batch_no=batch_no)
        if options["again"] is None:
            file = bank_files.download_batch(batch.id, actor=actor)
        else:
            file = bank_files.download_batch_again(batch.id, reason=options["again"], actor=actor)
        path = folder / f"{file.name}.{file.format}"
        save(path, [file.content])
        return {"file": str(path), "count": file.count, "amount": format_fen(file.total_fen)}
