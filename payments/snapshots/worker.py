from typing import Final

from asynctasks.run import Run
from payments.snapshots.models import Snapshot, SnapshotProgress
from payments.snapshots.requests import SnapshotRequest

PAGE_SIZE: Final = 500


def refresh_snapshots(run: Run[SnapshotRequest]) -> None:
    """Bring existing snapshots up to their scopes. Each page locks the task, then its snapshots; no account guard."""
    scopes, generation = run.payload.scope_ids, run.claim.running_generation
    done = SnapshotProgress.objects.scopes_done(run.task_id, generation)
    while not run.ending:
        with run.step() as step:
            page = scopes[done : done + PAGE_SIZE]
            Snapshot.objects.show(Snapshot.objects.existing(page))
            done += len(page)
            SnapshotProgress.objects.advance(run.task_id, run.actor.tenant_id, generation, done)
            step.save(counters={"done": done, "total": len(scopes)})
            if done == len(scopes):
                step.finish()
