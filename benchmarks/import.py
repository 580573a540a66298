"""`import bills` of a CSV file into an empty table. The other large kinds, a repeat and xlsx are reported beside it.

The queued refresh is not part of it: `refresh-all` measures that.
"""

import csv
from pathlib import Path

from benchmarks.file_runs import billing_files, run
from benchmarks.harness import Benchmark, Measurement
from core.sheets.saving import save
from core.sheets.styles import Heading
from core.sheets.xlsx import write_xlsx
from payments.imports.layouts import PARTNER_BILLS


def _as_workbook(path: Path) -> Path:
    headings = [Heading(column.name, column.type.style) for column in PARTNER_BILLS.columns]
    with path.open(encoding="utf-8", newline="") as file:
        rows = ([row[heading.title] or None for heading in headings] for row in csv.DictReader(file))
        save(path.with_suffix(".xlsx"), write_xlsx(headings, rows))
    return path.with_suffix(".xlsx")


def product(size: int) -> Measurement:
    with billing_files(size) as folder:
        runs = {kind: run("import", kind, folder / f"{kind}.csv") for kind in ("accounts", "partner-accounts", "bills")}
        runs["bills again"] = run("import", "bills", folder / "bills.csv")
        workbook = run("import", "partner-bills", _as_workbook(folder / "partner-bills.csv"))
    return runs["bills"].measurement(
        rates={name: each.rate for name, each in {**runs, "partner-bills from xlsx": workbook}.items()},
        csvPeakRssMb=max(each.peak_rss_mb for each in runs.values()),
        xlsxPeakRssMb=workbook.peak_rss_mb,
    )


BENCHMARK = Benchmark(1_000_000, "rows", product, {})
