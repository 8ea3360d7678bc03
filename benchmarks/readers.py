"""Times each reader beside writing its records to an empty graph. No reader should take longer than the writes.

python -m benchmarks.readers [FILE...]
"""

import sys
import time
from pathlib import Path

from benchmarks.harness import best_seconds, ratio_row, scratch_workspace, shared
from kg.jobs import importing, removal
from kg.sources.reading import read
from kg.sources.records import Record
from kg.store.connection import Graph, connect


def samples() -> list[Path]:
    exports = [path for path in sorted(shared("data", "exports").glob("*/*")) if path.suffix != ".dtd"]
    return [*exports, shared("data", "dblp", "papers.jsonl.gz")]


def compare(graph: Graph, path: Path) -> None:
    items = [(file, item) for file, item in read([path]) if isinstance(item, Record)]
    if not items:
        print(f"{path.name}: no record has authors, so nothing is written")
        return
    # The first import warms the server, which would otherwise flatter the reader.
    for _ in range(2):
        start = time.perf_counter()
        importing.add(graph, items)
        writing = time.perf_counter() - start
        removal.remove(graph, [str(path)])
    ratio_row(f"{path.parent.name}/{path.name}"[:44], best_seconds(lambda: read_afresh(path), 3), writing, at_most=1)


def read_afresh(path: Path) -> None:
    """Without the names and affiliations that an earlier reading left in the caches."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith(("kg.sources.", "kg.text.names.")) else ():
            if hasattr(value, "cache_clear") and value.cache_parameters()["maxsize"]:
                value.cache_clear()
    for _ in read([path]):
        pass


def main() -> None:
    paths = [Path(name) for name in sys.argv[1:]] or samples()
    with scratch_workspace(), connect() as graph:
        for path in paths:
            compare(graph, path)


if __name__ == "__main__":
    main()
