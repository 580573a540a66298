"""The rules that `verify` runs, and the sources of the attention list."""

from asynctasks.attention import Source
from asynctasks.verify import Rule

VERIFY_RULES: list[Rule] = []

ATTENTION_SOURCES: list[Source] = []
