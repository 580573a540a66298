"""The monthly refresh of accounts of 24 months, in which one month changes."""

from benchmarks.refreshing.contenders import refresh_benchmark

BENCHMARK = refresh_benchmark(every_month=False, orm_sample=2000)
