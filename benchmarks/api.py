"""The GraphQL service and the quick commands: `python -m benchmarks.api [--home WORKSPACE | --papers FILE]`.

With `--home` it uses a workspace that is already resolved. It then adds corrections to that one's history, undoes them,
and runs `resolve --full` on it.
"""

import argparse
import http.client
import json
import os
import random
import secrets
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from gql import Client, gql
from gql.transport.httpx import HTTPXTransport

from benchmarks.harness import BYLINE, best_seconds, byline, ratio_row, scratch_workspace, shared
from kg.store.connection import connect
from kg.store.graph import Graph
from kg.text import names

CLIENTS = 32

PAGE = """query($id: ID!) { author(id: $id) {
  id name paperCount
  papers(first: 20) { edges { node { id title year doi mentions { id position name confidence author { id name } } } } }
  coauthors(first: 20) { sharedPapers author { id name } }
} }"""
PAGE_BY_HAND = """
MATCH (a:Author {id: $id})
RETURN a {.id, .name, .paperCount,
  papers: COLLECT {
    MATCH (a)<-[:IS]-()-[:ON]->(p)
    WITH DISTINCT p ORDER BY coalesce(p.year, 0) DESC, p.id LIMIT 20
    RETURN p {.id, .title, .year, .doi, mentions: COLLECT {
      MATCH (p)<-[:ON]-(m) OPTIONAL MATCH (m)-[link:IS]->(b)
      RETURN m {.id, .position, .name, confidence: link.confidence, author: b {.id, .name}} ORDER BY m.position
    }}
  }} AS author,
  COLLECT {
    MATCH (a)<-[:IS]-()-[:ON]->(p)<-[:ON]-()-[:IS]->(b) WHERE b <> a
    WITH b, count(DISTINCT p) AS shared ORDER BY shared DESC, b.id LIMIT 20
    RETURN {sharedPapers: shared, author: b {.id, .name}}
  } AS coauthors"""
SEARCH = "query($name: String) { authors(name: $name) { edges { node { id name paperCount } } } }"
SEARCH_BY_HAND = """
CALL db.index.fulltext.queryNodes('name_search', $words) YIELD node
MATCH (node)<-[:NAMED]-()-[:IS]->(a)
WITH DISTINCT a ORDER BY a.paperCount DESC, a.id LIMIT 20
RETURN a.id AS id, a.name AS name, a.paperCount AS paperCount"""
WATCH = """query($id: ID!) { author(id: $id) {
  id papers(first: 20) { nodes { mentions { id collective author { id } } } }
} }"""
PAGING = """query($name: String, $after: String) { authors(name: $name, first: 3, after: $after) {
  totalCount edges { node { id } } pageInfo { hasNextPage endCursor }
} }"""


class Caller:
    """One client, on one connection."""

    def __init__(self, url: str) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)

    def __call__(self, query: str, **variables: object) -> Any:
        body = json.dumps({"query": query, "variables": variables}).encode()
        self.connection.request("POST", "/graphql", body, {"Content-Type": "application/json"})
        answer = json.load(self.connection.getresponse())
        if "errors" in answer:
            raise OSError(answer["errors"][0]["message"])
        return answer["data"]


def cypher(graph: Graph, text: str, **params: object) -> list[Any]:
    with graph.session("READ") as session:
        return list(session.run(text, params))


@contextmanager
def serving() -> Iterator[str]:
    environment = os.environ | {"BYLINE_TOKEN": secrets.token_hex()}
    with subprocess.Popen(
        [*BYLINE, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True, env=environment
    ) as child:
        try:
            assert child.stdout
            yield child.stdout.readline().split()[-1]
        finally:
            child.terminate()


def compare(work: str, served: Callable[[Any], object], by_hand: Callable[[Any], object], cases: Sequence[Any]) -> None:
    """The medians of both, taken in turn after a round that warms both up. They are printed per thousand requests."""
    for _ in range(2):
        times = [
            (best_seconds(lambda case=case: served(case), 1), best_seconds(lambda case=case: by_hand(case), 1))  # type: ignore[misc]
            for case in cases
        ]
    ours, baseline = (1000 * statistics.median(column) for column in zip(*times, strict=True))
    ratio_row(f"{work}, 1,000 times", ours, baseline, 6)


def latency(graph: Graph, url: str, authors: list[str], common: list[str], requests: int) -> None:
    call, draw = Caller(url), random.Random(0)
    for id in authors[:20]:
        page, [(author, coauthors)] = call(PAGE, id=id)["author"], cypher(graph, PAGE_BY_HAND, id=id)
        if page | {"papers": [edge["node"] for edge in page["papers"]["edges"]]} != author | {"coauthors": coauthors}:
            sys.exit(f"The service and the hand-written query give different pages for {id}.")
    pages = draw.choices(authors, k=requests)
    compare("Author page", lambda id: call(PAGE, id=id), lambda id: cypher(graph, PAGE_BY_HAND, id=id), pages)
    drawn = [call("query($id: ID!) { author(id: $id) { name } }", id=id)["author"]["name"] for id in pages]
    for work, texts in (("Search, those authors' names", drawn), ("Search, common names", common)):
        compare(
            work,
            lambda case: call(SEARCH, name=case[0]),
            lambda case: cypher(graph, SEARCH_BY_HAND, words=case[1]),
            [(text, " AND ".join(names.fold(text).split())) for text in draw.choices(texts, k=requests)],
        )


def paging(graph: Graph, url: str, name: str) -> bool:
    query, found, info = gql(PAGING), [], {"hasNextPage": True, "endCursor": None}
    with Client(transport=HTTPXTransport(url), fetch_schema_from_transport=True) as session:
        while info["hasNextPage"]:
            query.variable_values = {"name": name, "after": info["endCursor"]}
            page = session.execute(query)["authors"]
            found += [edge["node"]["id"] for edge in page["edges"]]
            info = page["pageInfo"]
    bearers = {id for [id] in cypher(graph, "MATCH (:Mention {name: $name})-[:IS]->(a) RETURN a.id", name=name)}
    missed, repeated = len(bearers - set(found)), len(found) - len(set(found))
    print(f"gql paged through {len(found)} of {page['totalCount']} matches for {name}, ", end="")
    print(f"{len(bearers)} of them with that very name: {missed} missed, {repeated} repeated")
    return not missed and not repeated and len(found) == page["totalCount"]


def load(url: str, authors: list[str], common: list[str], seconds: float) -> bool:
    """Clients read for `seconds`, and until a resolve has ended. Each has a new seed, so that authors do change."""
    end, resolves = time.monotonic() + seconds, 0
    resolving = True

    def client(seed: int) -> Counter[str]:
        call, draw, counts = Caller(url), random.Random(seed), Counter[str]()
        while resolving:
            try:
                found = call(SEARCH, name=draw.choice(common))["authors"]["edges"]
                for id in (draw.choice(authors), draw.choice(found)["node"]["id"]):
                    counts.update(_faults(call(WATCH, id=id)["author"]))
                counts["requests"] += 3
            except (OSError, http.client.HTTPException) as error:
                counts[f"error: {error}"] += 1
                call = Caller(url)
        return counts

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(client, seed) for seed in range(CLIENTS)]
        try:
            moved = 0
            while time.monotonic() < end:
                resolves += 1
                moved += json.loads(byline("resolve", "--full", "--seed", resolves, "--json").stdout)["changes"][
                    "moved"
                ]
        finally:
            resolving = False
    faults = sum((each.result() for each in clients), Counter[str]())
    print(f"{CLIENTS} clients made {faults.pop('requests', 0):,} requests in {time.monotonic() - end + seconds:.0f} s,")
    print(f"  during {resolves} full resolves that moved {moved:,} mentions. Faults: {dict(faults) or 'none'}")
    byline("resolve", "--full")
    return not faults


def _faults(author: Any) -> Iterator[str]:
    if not author:
        yield "an id that leads nowhere"
        return
    for mentions in (paper["mentions"] for paper in author["papers"]["nodes"]):
        if any(not (mention["author"] or mention["collective"]) for mention in mentions):
            yield "a mention with no author"
        if len({mention["id"] for mention in mentions}) < len(mentions):
            yield "a mention with two authors"
        if all(mention["author"] != {"id": author["id"]} for mention in mentions):
            yield "a paper on the page of an author who is not on it"


def start_up(author: str, other: str, name: str, repeats: int) -> None:
    def seconds(*command: str) -> float:
        return best_seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats)

    baseline = seconds(sys.executable, "-c", "import neo4j")
    commands = [("--help",), ("authors", name), ("show", author), ("explain", author, other), ("confirm", author)]
    for command in [*commands, ("undo",)]:
        ratio_row(f"byline {command[0]}, to `import neo4j`", seconds(*BYLINE, *command), baseline, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="a resolved workspace")
    parser.add_argument("--papers", type=Path, help="papers to import and resolve first; by default acl's")
    parser.add_argument("--seconds", type=float, default=60, help="how long the clients read; 0 leaves them out")
    parser.add_argument("--requests", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each command; 0 leaves them out")
    options = parser.parse_args()
    with ExitStack() as stack:
        if options.home:
            os.environ.pop("NEO4J_URI", None)
            os.environ["BYLINE_HOME"] = str(options.home)
        else:
            papers = options.papers or shared("data", "acl", "papers.jsonl.gz")
            stack.enter_context(scratch_workspace())
            byline("run", papers)
        graph, url = stack.enter_context(connect(create=False)), stack.enter_context(serving())
        largest = cypher(
            graph, "MATCH (a:Author) RETURN a.id, a.paperCount ORDER BY a.paperCount DESC, a.id LIMIT 5000"
        )
        authors = [id for id, count in largest if count >= min(20, largest[0][1])]
        namesakes = "MATCH (a:Author) RETURN a.name, count(*) AS people ORDER BY people DESC, a.name LIMIT 100"
        common = [name for name, _ in cypher(graph, namesakes)]

        latency(graph, url, authors, common, options.requests)
        sound = paging(graph, url, common[0])
        if options.repeats:
            start_up(largest[len(authors) // 2][0], largest[-1][0], common[0], options.repeats)
        if options.seconds:
            sound &= load(url, authors, common, options.seconds)
    sys.exit(not sound)


if __name__ == "__main__":
    main()
