"""How many people of a staff list are tied to the right author, or have that author proposed first.

python -m benchmarks.staff [SEARCH...] [--seeds N] [--misses]

A list has 100 labelled people of a university's Scopus search, in a personnel office's spellings. The right author is
the one with most of the person's papers. The labels play the source's ids, in the papers and in the list.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from pathlib import Path

from anyascii import anyascii
from msgspec.structs import replace

from benchmarks.harness import scratch_workspace, shared
from kg.curation.staff_table import parse
from kg.exports import assignment
from kg.jobs import importing, resolving
from kg.jobs.staff import StaffOutcome, set_staff
from kg.sources.labels import read_labels
from kg.sources.reading import read
from kg.sources.records import Record, RecordAuthor
from kg.store.connection import connect

PEOPLE, TARGET = 100, 90
TITLES = ("Dr. ", "Dr. ", "Dr.", "DR ", "Prof. ", "Prof. Dr. ", "Mr. ", "Ms. ", "Smt. ", "", "")

Place = tuple[str, int]


def spelled(author: RecordAuthor, chance: random.Random) -> str:
    """One of the ways in which an office writes a name."""
    given, family = author.given, author.family or author.name
    styles = [f"{given} {family}", f"{given} {family}", f"{family} {given}", f"{family}, {given}"]
    if min(map(len, given.replace(".", " ").split()), default=0) > 2 and len(family) > 2:
        # In South India the father's name, which papers have as the family name, is cut to its initial.
        styles.append(f"{given} {family[0]}")
    name = chance.choice(styles)
    name = chance.choice([name, name.replace(".", " ")])
    name = chance.choice([name, name.upper(), anyascii(name).upper()])
    return chance.choice(TITLES) + " ".join(name.strip(" ,").split())


def measure(search: str, seeds: int, misses: bool) -> None:
    path = shared("data", "searches", search, "papers.csv.gz")
    records = {record.id: record for _, record in read([path]) if isinstance(record, Record)}
    places: dict[str, list[Place]] = defaultdict(list)
    for label in read_labels(path.with_name("labels.csv")):
        places[str(57_000_000_000 + int(label.person, 16) % 10**9)].append((label.paper, label.position))
    ids = {place: person for person, own in places.items() for place in own}
    pools = {"3 papers or more": sorted(p for p in places if len(places[p]) > 2), "anyone": sorted(places)}

    for papers_have_ids in (False, True):
        with scratch_workspace() as home, connect() as graph:
            loaded = [_with_ids(record, ids) if papers_have_ids else record for record in records.values()]
            importing.add(graph, [(path, record) for record in loaded])
            resolving.run(graph)
            for list_has_ids in (False, True)[: 1 + papers_have_ids]:
                for pool, people in pools.items():
                    results = []
                    for chance in map(random.Random, range(seeds)):
                        listed = {}
                        for person in chance.sample(people, PEOPLE):
                            paper, position = chance.choice(places[person])
                            listed[person] = spelled(records[paper].authors[position - 1], chance)
                        outcome = set_staff(graph, parse(_written(home.parent / "staff.csv", listed, list_has_ids)))
                        authors = {(paper, at): author for _, paper, at, author in assignment.authors(graph)}
                        results.append(_scored(outcome, listed, places, authors, misses))
                    where = "papers and list" if list_has_ids else "papers" if papers_have_ids else "neither"
                    _row(f"{search}, {pool}, ids in {where}", results)


def _with_ids(record: Record, ids: dict[Place, str]) -> Record:
    own = [ids.get((record.id, position)) for position in range(1, len(record.authors) + 1)]
    authors = (replace(each, ids={"scopus": id}) if id else each for each, id in zip(record.authors, own, strict=True))
    return replace(record, authors=tuple(authors))


def _written(path: Path, listed: dict[str, str], with_ids: bool) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((f"E{person}", name, "CSE", person if with_ids else "") for person, name in listed.items())
        csv.writer(file).writerows([("Employee ID", "Employee Name", "Department", "Scopus ID"), *rows])
    return path


def _scored(
    outcome: StaffOutcome, listed: dict[str, str], places: dict[str, list[Place]], authors: dict, misses: bool
) -> Counter[str]:
    counts = Counter[str]()
    for person, name in listed.items():
        held = Counter(authors[place] for place in places[person])
        right = {author for author, papers in held.items() if papers == max(held.values())}
        proposed = [each for each in outcome.proposals if each.staff_id == f"E{person}"]
        if tied := outcome.authors.get(f"E{person}"):
            result = "tied" if tied in right else "wrong"
        else:
            ranks = [each.rank for each in proposed if each.author in right]
            result = "missed" if not ranks else "first" if ranks[0] == 1 else "later"
        counts[result] += 1
        if misses and result not in ("tied", "first"):
            shown = [f"{each.author_name} ({held[each.author]} of {each.papers})" for each in proposed]
            print(f"  {result:<6} {name} ({held.total()}): {', '.join(shown)}")
    return counts


def _row(what: str, results: list[Counter[str]]) -> None:
    right, total = [each["tied"] + each["first"] for each in results], sum(results, Counter[str]())
    means = ", ".join(f"{key} {total[key] / len(results):.1f}" for key in ("tied", "first", "later", "missed"))
    verdict = "met" if min(right) >= TARGET and not total["wrong"] else "MISSED"
    print(f"{what:<56} right {min(right)}-{max(right)} ({means}), tied wrongly {total['wrong']}: {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("searches", nargs="*", default=["scopus-amrita", "scopus-ajman"])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--misses", action="store_true", help="list the people who are not right")
    arguments = parser.parse_args()
    for search in arguments.searches:
        measure(search, arguments.seeds, arguments.misses)


if __name__ == "__main__":
    main()
