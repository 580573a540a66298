"""Beginning and ending the hold that follows a restore."""

from core.models import Installation
from tests.support.statements import treasurer
from tests.support.treasury import run_tasks
from treasury.restore import hold


def fail_over():
    """As a promoted standby finds the row: written under another timeline."""
    Installation.objects.update(database_identity="another")


def release(clock, **options):
    hold.propose_release(actor=treasurer("li"), reason="Compared with the bank", **options)
    hold.confirm_release(actor=treasurer("wang"), reason="Agreed", never_uploaded=options.get("never_uploaded", ()))
    clock.advance(minutes=11)
    run_tasks()
