"""Finding rows that share a key, in twelve bytes a row."""

from array import array
from collections.abc import Hashable, Iterable, Iterator

_BUCKETS = 256


class KeyRegister:
    """Keeps a 64-bit hash of each key, since a set of two million keys would take more memory than a process may use.

    Equal keys are always found. Two different ones are taken for equal in one of ten million files of the largest size.
    """

    def __init__(self) -> None:
        self._buckets = [(array("q"), array("I")) for _ in range(_BUCKETS)]

    def add(self, keys: Iterable[Hashable], first_row: int) -> None:
        """The keys of rows that follow each other."""
        buckets = self._buckets
        for row, digest in enumerate(map(hash, keys), first_row):
            digests, rows = buckets[digest % _BUCKETS]
            digests.append(digest)
            rows.append(row)

    def repeats(self) -> Iterator[tuple[int, int]]:
        """Each row that repeats a key, with the row that had it first."""
        for digests, rows in self._buckets:
            if len(set(digests)) < len(digests):
                first_rows: dict[int, int] = {}
                for digest, row in zip(digests, rows, strict=True):
                    if (first := first_rows.setdefault(digest, row)) != row:
                        yield row, first
