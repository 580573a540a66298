"""Every scheduled job. `migrate` creates a schedule for each; the aliases are the names known from XXL-Job."""

from asynctasks.jobs.definition import Job

JOBS: list[Job] = []
