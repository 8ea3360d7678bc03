"""The web pages on `acl`: `python -m benchmarks.pages [--home WORKSPACE | --papers FILE]`.

With `--home` it uses a workspace that is already resolved. It then adds corrections to that one's history, and undoes
them. Each time is a median, from the request to the last byte of the page, with redirects.
"""

import argparse
import os
import re
import statistics
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from html import unescape
from pathlib import Path

import httpx

from benchmarks.harness import BYLINE, best_seconds, byline, ratio_row, scratch_workspace, shared
from kg.curation import references
from kg.jobs import corrections
from kg.lookup.bibliography import TEAM
from kg.store.connection import connect
from kg.store.graph import Graph

PAPERS = 500
QUESTIONS = 30
SIDE = 150  # the mentions of one side that reasons are worded from
AT_MOST, SECONDS = 5, 0.2
SEARCHES = ("Yang Liu", "wan", "neural machine translation", "Edinburgh")


@contextmanager
def signed_in() -> Iterator[httpx.Client]:
    with subprocess.Popen([*BYLINE, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout
            link = [child.stdout.readline() for _ in range(2)][1].split()[-1]
            hooks = {"response": [lambda response: response.is_error and response.raise_for_status()]}
            options = {"trust_env": False, "follow_redirects": True, "timeout": 600, "event_hooks": hooks}
            with httpx.Client(base_url=link.partition("?")[0], **options) as client:
                client.get(link)
                yield client
        finally:
            child.terminate()


def medians(*work: Sequence[Callable[[], object]]) -> list[float]:
    """Of each list of calls. The lists are taken in turn, after a round that warms all up."""
    for _ in range(2):
        times = [[best_seconds(call, 1) for call in calls] for calls in zip(*work, strict=True)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def against_cypher(work: str, pages: Sequence[Callable[[], object]], cypher: Sequence[Callable[[], object]]) -> None:
    seconds, baseline = medians(pages, cypher)
    ratio_row(work, seconds, baseline, AT_MOST)
    print(f"  about {SECONDS} s at most: {'met' if seconds <= SECONDS else 'MISSED'}", flush=True)


def alone(work: str, seconds: float) -> None:
    print(f"{work:<44} {seconds:9.3f} s", flush=True)


def person(graph: Graph, client: httpx.Client, undo: ExitStack) -> None:
    """The baseline reads the papers and the co-authors, and nothing else."""
    others = [row["author"] for row in graph.read("lookup/leading_authors", limit=2000)]
    id, papers = others[0]["id"], others.pop(0)["paper_count"]
    while papers < PAPERS and others:  # nobody has that many, so the smallest author that makes them up is merged in
        others.remove(other := next((row for row in others[::-1] if papers + row["paper_count"] >= PAPERS), others[0]))
        made = corrections.merge(graph, [id, other["id"]], corrections.Signature(overrule=True))
        undo.callback(corrections.undo, graph, made.correction.number)
        id, papers = made.authors[0].id, made.authors[0].paper_count

    def cypher() -> None:
        graph.read("lookup/bibliography", ids=[id], team=TEAM, keywords=False)
        graph.read("lookup/coauthors", ids=[id], limit=40)

    against_cypher(f"A person with {papers} papers", [partial(client.get, f"person?id={id}")] * 20, [cypher] * 20)
    alone("  their doubts, loaded afterwards", *medians([partial(client.get, f"doubts?id={id}")] * 5))


def review(graph: Graph, client: httpx.Client, undo: ExitStack) -> None:
    """The baseline reads both sides' papers, the resolver's links, and what the reasons name."""

    def needed(authors: list[str], mentions: list[str]) -> None:
        graph.read("lookup/bibliography", ids=authors, team=TEAM, keywords=True)
        graph.read("authors/read", ids=authors)
        graph.read("review/context", ids=mentions)

    alone("The first question, with finding a round", best_seconds(lambda: client.get("review"), 1))
    page, steps, cypher = client.get("review"), [], []
    for _ in range(QUESTIONS):
        skip = re.search(r'href="([^"]+)" aria-keyshortcuts="s"', page.text)
        if not skip or "a" not in (page := client.get(onward := unescape(skip[1]))).url.params:
            break
        steps.append(partial(client.get, onward))
        ids = list({references.find(graph, page.url.params[side]).author for side in "ab"})
        named = [id for row in graph.read("corrections/members", ids=ids) for id in row["mentions"][:SIDE]]
        cypher.append(partial(needed, ids, named))
    against_cypher("The next review question", steps, cypher)

    page, times = client.get("review"), []
    for _ in range(min(10, len(steps))):
        form: dict[str, list[str]] = {"kind": ["different"], "overrule": ["1"]}
        for name, value in re.findall(r'hidden" name="(\w+)" value="([^"]*)"', page.text.partition('id="answers"')[2]):
            form.setdefault(name, []).append(unescape(value))
        times.append(best_seconds(lambda form=form: client.post("correct", data=form), 1))  # type: ignore[misc]
        undo.callback(corrections.undo, graph, corrections.history(graph)[-1].number)
        page = client.get("review")
    alone("  with saving an answer before it", statistics.median(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="a workspace that is already resolved")
    parser.add_argument("--papers", type=Path, help="another file than acl's")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        if arguments.home:
            os.environ.update(BYLINE_HOME=str(arguments.home), NEO4J_URI="")
        else:
            stack.enter_context(scratch_workspace())
            byline("run", arguments.papers or shared("data", "acl", "papers.jsonl.gz"))
        graph, client = stack.enter_context(connect(create=False)), stack.enter_context(signed_in())
        for part in (person, review):
            with ExitStack() as undo:
                part(graph, client, undo)
        alone("The first page", *medians([partial(client.get, "find")] * 3))
        alone("Search of titles, loaded afterwards", *medians([partial(client.get, "titles?q=neural parsing")] * 5))
        for text in SEARCHES:
            alone(f"Search for {text}", *medians([partial(client.get, "results", params={"q": text})] * 5))


if __name__ == "__main__":
    main()
