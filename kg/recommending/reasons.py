"""Why something is recommended: facts about the papers that a reader can check."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kg.recommending.index import Index
from kg.recommending.kinds import What
from kg.recommending.lineage import early_papers
from kg.recommending.publications import Floats, Ints, row
from kg.recommending.signals import Surroundings, greatest
from kg.text.plurals import counted

NAMES_SHOWN, WORDS_SHOWN = 3, 4
# Below this cosine, shared words are chance.
ALIKE = 0.08


class Reason(NamedTuple):
    """Each `{}` in the text stands for a name. Those are read when it is shown, so it follows renames and hiding."""

    text: str
    authors: tuple[int, ...] = ()
    institution: int | None = None
    words: tuple[str, ...] = ()


def reasons(around: Surroundings, what: What, number: int) -> list[Reason]:
    """For one recommended author or paper. There may be none."""
    if what is What.PAPERS:
        return list(_for_paper(around, number))
    if what is What.PAST_MENTORS:
        return list(_for_lineage(around.index, around.author, number))
    if what is What.STUDENTS:
        return list(_for_lineage(around.index, number, around.author))
    found = list(_for_person(around, number))
    if found and what is What.MENTORS:
        index = around.index
        career = f"{counted(index.paper_counts[number], 'paper')} since {index.began[number]}"
        found.append(Reason(f"Has {career}, and has brought on {counted(index.brought_on[number], 'newcomer')}"))
    return found


def _for_person(around: Surroundings, other: int) -> Iterator[Reason]:
    index, found = around.index, around.index.publications
    papers = row(index.papers_of, other)
    theirs = index.recency[papers] @ found.teams[papers]
    if (shared := theirs * around.coauthors).any():
        yield _naming(f"Shares {counted(np.count_nonzero(shared), 'co-author')}: ", shared)
    elif (further := theirs * around.second * (np.arange(len(theirs)) != other)).any():
        between = int(further.argmax())
        between_papers = row(index.papers_of, between)
        coauthor = int((index.recency[between_papers] @ found.teams[between_papers] * around.coauthors).argmax())
        yield Reason("Has written with {}, who has written with the co-author {}", (between, coauthor))
    yield from _subjects(around, "Also writes about {}", papers)
    if around.colleagues[other] > 0:
        paper, author, place = found.affiliations
        mine, others = (
            np.bincount(place[author == one], index.recency[paper[author == one]], len(found.institutions))
            for one in (around.author, other)
        )
        yield Reason("Has also been at {}", institution=int((mine * others).argmax()))
    if cited := np.count_nonzero(around.cited[papers]):
        yield Reason(f"Wrote {counted(cited, 'paper')} that {{}} cites", (around.author,))
    if citing := np.count_nonzero(around.citing[papers]):
        yield Reason(f"Cites {{}} in {counted(citing, 'paper')}", (around.author,))


def _for_paper(around: Surroundings, paper: int) -> Iterator[Reason]:
    index, found = around.index, around.index.publications
    yield from _subjects(around, "Is about {}", np.array([paper]))
    if (writers := found.teams[[paper]].toarray()[0] * around.coauthors).any():
        yield _naming(f"Is by {counted(np.count_nonzero(writers), 'co-author')}: ", writers)
    citing = row(index.cited_in, paper)
    if (citers := index.recency[citing] @ found.teams[citing] * around.coauthors).any():
        yield _naming(f"Is cited by {counted(np.count_nonzero(citers), 'co-author')}: ", citers)
    if near := np.count_nonzero(around.nearest[citing]):
        yield Reason(f"Is cited by {counted(near, 'paper')} close to the subjects of {{}}", (around.author,))
    if around.citing[paper] > 0:
        yield Reason("Cites {}", (around.author,))
    elif common := np.count_nonzero(around.cited[row(found.cites, paper)]):
        yield Reason(f"Shares {counted(common, 'reference')} with the papers of {{}}", (around.author,))
    if index.citations[paper] >= 10:
        yield Reason(f"Has {counted(index.citations[paper], 'citation')}")


def _for_lineage(index: Index, student: int, mentor: int) -> Iterator[Reason]:
    found, early, theirs = index.publications, early_papers(index, student), row(index.papers_of, mentor)
    both: Ints = np.intersect1d(early, theirs)
    years = " to ".join(map(str, np.unique([found.year[both].min(), found.year[both].max()])))
    share = f"{len(both):,} of the first {len(early):,} papers" if len(early) > 1 else "the first paper"
    yield Reason(f"{{}} is on {share} of {{}} ({years})", (mentor, student))
    if signed := np.count_nonzero((found.first[both] == student) & (found.last[both] == mentor)):
        yield Reason(f"{{}} is first author and {{}} last on {counted(signed, 'paper')}", (student, mentor))
    if (lead := index.began[student] - index.began[mentor]) > 0:
        yield Reason(f"{{}} began to publish {counted(lead, 'year')} earlier", (mentor,))


def _subjects(around: Surroundings, text: str, papers: Ints) -> Iterator[Reason]:
    index = around.index
    if index.profile(papers, index.recency[papers]) @ around.profile >= ALIKE:
        shared = _stressed(index, papers) * _stressed(index, around.papers) * index.rarity**3
        if words := tuple(index.publications.texts.shown[stem] for stem in greatest(shared, WORDS_SHOWN)):
            yield Reason(text, words=words)


def _stressed(index: Index, papers: Ints) -> Floats:
    """(stems,) words that a title has or an abstract repeats. The others are seldom a paper's subject."""
    counts = index.publications.texts.counts[papers]
    counts.data = counts.data - 1
    return index.recency[papers] @ counts


def _naming(start: str, weights: Floats) -> Reason:
    named = greatest(weights, NAMES_SHOWN).tolist()
    more = " and others" if np.count_nonzero(weights) > len(named) else ""
    return Reason(start + ", ".join(["{}"] * len(named)) + more, tuple(named))
