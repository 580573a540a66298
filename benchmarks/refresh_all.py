"""A bulk refresh of accounts of 24 months, in which every row changes."""

from benchmarks.refreshing.contenders import refresh_benchmark

BENCHMARK = refresh_benchmark(every_month=True, orm_sample=500)
