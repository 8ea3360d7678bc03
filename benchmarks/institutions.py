"""Measures institutions with and without the ROR register: accuracy, speed, and size at the whole register's.

python -m benchmarks.institutions [accuracy] [speed]

The labelled affiliations are halved by a hash of their text. Rules are tuned, and the ranker here is trained, on one
half, and accuracy is measured on the other.
"""

import gzip
import json
import random
import re
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from hashlib import sha256
from multiprocessing import get_context
from pathlib import Path

import psutil

from benchmarks.harness import best_seconds, ratio_row, shared
from kg.sources.reading import read
from kg.sources.records import Record
from kg.sources.ror import read_register
from kg.text.institutions import Paper, find, identify, join, pack, sightings, tally
from kg.text.institutions.indexing import build_index, cached_index
from kg.text.institutions.linking import link, rank
from kg.text.institutions.names import is_proper
from kg.text.institutions.places import is_place
from kg.training.institutions.ranker import Example, read_examples, train

REGISTER = ("data", "institutions", "ror-partial.json.gz")
WHOLE_REGISTER = 120_000
STRINGS_A_SECOND = 5000


def halves() -> tuple[list[Example], list[Example]]:
    both: tuple[list[Example], list[Example]] = [], []
    for example in read_examples(shared("data", "institutions", "affiliations.csv")):
        both[sha256(example.affiliation.encode()).digest()[0] % 2].append(example)
    return both


def b_cubed(found: Sequence[Hashable], right: Sequence[Hashable]) -> str:
    pairs = list(zip(found, right, strict=True))
    ours, theirs, both = Counter(found), Counter(right), Counter(pairs)
    precision = sum(both[pair] / ours[pair[0]] for pair in pairs) / len(pairs)
    recall = sum(both[pair] / theirs[pair[1]] for pair in pairs) / len(pairs)
    return f"B-cubed precision {precision:.1%}, recall {recall:.1%}"


def papers_of(texts: Sequence[str]) -> list[Paper]:
    return [Paper([([text], [])]) for text in texts]


def accuracy() -> None:
    tuning, testing = halves()
    texts = [example.affiliation for example in testing]
    for title, examples in (("test half", testing), ("both halves, one of them tuned on", tuning + testing)):
        found = identify(papers_of([example.affiliation for example in examples]))
        single = [example for example in examples if len(example.rors) == 1]
        right = [example.rors for example in single]
        print(f"No register, {title}: {len(single):,} affiliations with one id")
        print("  by the first institution:", b_cubed([found[text][:1] or text for text, _ in single], right))
        print("  by all its institutions: ", b_cubed([found[text] or text for text, _ in single], right))

    index = build_index(read_register(shared(*REGISTER)))
    ranker = train(tuning, index)
    named = dict(zip(texts, link(texts, index, ranker=ranker), strict=True))
    joined = join(tally(seen for paper in papers_of(texts) for seen in sightings(paper, named)), index)
    linked = [{joined[one.key].ror for one in named[text]} - {""} for text in texts]
    known = [{ror for ror in example.rors if ror in index} for example in testing]
    hits = sum(len(ours & theirs) for ours, theirs in zip(linked, known, strict=True))
    ranked = zip(rank(texts, index, ranker), known, strict=True)
    first = [bool(candidates) and candidates[0].ror in rors for candidates, rors in ranked if rors]
    print(f"With {len(index):,} records, test half: {len(texts):,} affiliations, {sum(map(len, known)):,} known ids")
    print(f"  precision {hits / sum(map(len, linked)):.1%}, recall {hits / sum(map(len, known)):.1%}")
    print(f"  a right id is ranked first for {sum(first) / len(first):.1%}")


def enlarged_dump(path: Path) -> None:
    """A dump of the whole register's size. Copies keep their places and common words, and so are rivals."""
    records = json.loads(gzip.decompress(shared(*REGISTER).read_bytes()))
    for number in range(WHOLE_REGISTER - len(records)):
        record, ending = records[number], "xz"[number % 2]

        def renamed(word: re.Match[str], ending: str = ending) -> str:
            return word[0] + ending * (is_proper(word[0].lower()) and not is_place(word[0].lower()))

        names = [name | {"value": re.sub(r"\b\w{3,8}\b", renamed, name["value"])} for name in record["names"]]
        records.append(record | {"id": f"https://ror.org/0z{number:07}", "names": names})
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("ror-data.json", json.dumps(records, indent=2))


def step(title: str, work: Callable[[], object], baseline: float) -> object:
    start, cpu = time.perf_counter(), time.process_time()
    result = work()
    ratio_row(title, time.perf_counter() - start, baseline)
    print(f"{'':<44} {time.process_time() - cpu:9.3f} s of CPU, {psutil.Process().memory_info().rss / 1e6:.0f} MB held")
    return result


def loading(dump: Path) -> None:
    """Beside unpacking the dump."""
    with zipfile.ZipFile(dump) as archive:
        baseline = best_seconds(archive.testzip, 1)
    chunks = step("Read and pack the dump", lambda: pack(read_register(dump)), baseline)
    print(f"{len(chunks)} chunks, {sum(map(len, chunks)) / 1e6:.0f} MB")
    step("Build and save the index", lambda: cached_index(dump.parent, "whole", lambda: chunks), baseline)


def linking(folder: Path, texts: list[str], with_register: bool) -> None:
    """Beside the time that the target allows."""
    allowed, index = len(texts) / STRINGS_A_SECOND, None
    if with_register:
        index = step("Load the index", lambda: cached_index(folder, "whole", list), allowed)
    find(["Univ Oslo, Oslo, Norway"], index)
    found = step(f"{'Link' if index else 'Parse'} {len(texts):,} affiliations", lambda: find(texts, index), allowed)
    seen = (one for paper in papers_of(texts) for one in sightings(paper, found))
    step("Join their spellings", lambda: join(tally(seen), index), allowed)


def speed() -> None:
    searches = [
        shared("data", "searches", *name)
        for name in (("scopus-drugs", "papers.csv.gz"), ("wos-africa", "papers.txt.gz"))
    ]
    records = (item for _, item in read(searches) if isinstance(item, Record))
    texts = sorted({text for record in records for author in record.authors for text in author.affiliations})
    random.Random(0).shuffle(texts)
    with tempfile.TemporaryDirectory() as name:
        folder, dump = Path(name), Path(name, "ror.zip")
        # Each in a new process, with nothing remembered.
        for work, *arguments in (
            (enlarged_dump, dump),
            (loading, dump),
            (linking, folder, texts, False),
            (linking, folder, texts, True),
        ):
            with get_context("spawn").Pool(1) as pool:
                pool.apply(work, arguments)


def main() -> None:
    for name in sys.argv[1:] or ("accuracy", "speed"):
        {"accuracy": accuracy, "speed": speed}[name]()


if __name__ == "__main__":
    main()
