"""The shipped counts of given and family names."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).with_name("counts.json.gz")


@dataclass(frozen=True)
class NameCounts:
    """Among distinct names, how many have each family name and each first given name.

    Counting names, and not mentions, keeps a prolific author from making their own name common.
    """

    family: dict[str, int]
    given: dict[str, int]
    total: int


@cache
def world() -> NameCounts:
    return NameCounts(**json.loads(gzip.decompress(SHIPPED.read_bytes())))
