"""Co-authors in large collaborations, whose members share most of their papers."""

import random

import pytest

from kg.core import queries
from kg.lookup import authors
from kg.lookup.reading import Reader

PEOPLE = [f"A{number}" for number in range(60)]


def write(cypher, teams):
    cypher("UNWIND $ids AS id CREATE (:Author {id: id, name: id, paperCount: 1})", ids=PEOPLE)
    cypher(
        "UNWIND $teams AS team CREATE (p:Paper) WITH p, team UNWIND team AS id "
        "MATCH (a:Author {id: id}) CREATE (a)<-[:IS]-(:Mention)-[:ON]->(p)",
        teams=teams,
    )


@pytest.mark.parametrize("seed", range(4))
def test_shared_papers_are_counted_for_any_batch(graph, cypher, seed):
    draw = random.Random(seed)
    # Some stand twice on a paper, A0 writes alone, and A1 has no paper.
    teams = [draw.choices(PEOPLE[2:], k=draw.choice([1, 3, 150])) for _ in range(4**seed)] + [["A0"]]
    write(cypher, teams)
    batch = ["A0", "A1", *draw.sample(PEOPLE[2:], 40)]
    found = authors.coauthors(Reader(graph), batch, 25)
    for id in batch:
        shared = sorted((-sum(id in team and other in team for team in teams), other) for other in PEOPLE)
        expected = [(other, -count) for count, other in shared if count and other != id][:25]
        assert [(row["id"], count) for row, count in found[id]] == expected


def test_an_author_list_is_read_once_for_the_batch(graph, cypher):
    def reads(ids):
        def hits(step):
            return step["dbHits"] + sum(map(hits, step.get("children", ())))

        with graph.session() as session:
            return hits(session.run(f"PROFILE {queries.load('lookup/coauthors')}", ids=ids, limit=3).consume().profile)

    write(cypher, [PEOPLE] * 50)
    assert reads(PEOPLE[:20]) < 3 * reads(PEOPLE[:1])
