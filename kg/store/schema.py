"""The graph's constraints, indexes and format version."""

import re

from kg.core import queries
from kg.core.errors import BylineError
from kg.store.graph import Graph

FORMAT = 2


def ensure(graph: Graph, create: bool) -> bool:
    """Check that the database holds a graph that this version can read, and say whether it needs migrating.

    With `create`, make what it lacks.
    """
    found = graph.read("graph/identify")
    if found:
        check_format(found[0]["format"])
    elif create:
        _refuse_other_use(graph)
    else:
        raise BylineError("The database holds no papers yet.", "no_papers")
    rules = queries.names("schema")
    outdated = bool(found) and (found[0]["format"] < FORMAT or found[0]["migratingFrom"] is not None)
    if (create or outdated) and not (found and set(rules) <= set(found[0]["schema"] or ())):
        graph.atomically(lambda tx: [tx.run(rule) for rule in rules])
        graph.read("graph/await_indexes")
        graph.write("graph/create", format=FORMAT, schema=rules)
    return outdated


def check_format(found: object) -> None:
    if not isinstance(found, int):
        raise _in_other_use(["Byline"])
    if found > FORMAT:
        raise BylineError(
            f"The graph has format {found}, and this Byline reads format {FORMAT}. Upgrade Byline.", "newer_format"
        )


def labels() -> list[str]:
    """The labels that Byline uses. Each has a constraint or an index."""
    rules = "\n".join(map(queries.load, queries.names("schema")))
    return sorted(set(re.findall(r"FOR \(\w*:(\w+)\)", rules)))


def _refuse_other_use(graph: Graph) -> None:
    used = [row["label"] for row in graph.read("graph/labels_in_use", labels=labels())]
    if used and not graph.read("graph/identify"):  # another command may have just made the graph
        raise _in_other_use(used)


def _in_other_use(used: list[str]) -> BylineError:
    return BylineError(
        f"The database already has {', '.join(used)} nodes that Byline did not make. "
        "Point NEO4J_URI or NEO4J_DATABASE at an empty database.",
        "foreign_database",
    )
