"""From pages of tables to a corpus. Each page becomes numbers at once, so the texts are never all held."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from kg.core.arrays import Ints, Ragged, coded, ragged, stacked, starts_of
from kg.core.digests import digests
from kg.corpus.network import Corpus, Tables
from kg.text.institutions import affiliation_words
from kg.text.names import Name, parse
from kg.text.words import Tokeniser

_STRINGS = np.dtypes.StringDType()


def build(pages: Tables | Iterable[Tables]) -> Corpus:
    """The corpus of one set of tables, or of several that have no paper in common."""
    builder = _Builder()
    for tables in chain([Tables()], [pages] if isinstance(pages, Tables) else pages):
        builder.add(tables)
    return builder.corpus()


class _Vocabulary(dict[str, int]):
    """Numbers texts as they come. The empty text is -1."""

    def __init__(self) -> None:
        super().__init__({"": -1})

    def __missing__(self, text: str) -> int:
        self[text] = number = len(self) - 1
        return number

    def numbers(self, texts: Iterable[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, texts), np.int32)

    def rows(self, rows: Sequence[Sequence[str]]) -> Ragged:
        return Ragged(starts_of(np.fromiter(map(len, rows), np.int32)), self.numbers(chain.from_iterable(rows)))

    def texts(self) -> list[str]:
        return list(self)[1:]


class _Builder:
    def __init__(self) -> None:
        self.paper_ids: list[str] = []
        self.columns: defaultdict[str, list[Any]] = defaultdict(list)  # for each, an array or a `Ragged` a page
        self.vocabularies: defaultdict[str, _Vocabulary] = defaultdict(_Vocabulary)
        self.tokeniser = Tokeniser()

    def add(self, tables: Tables) -> None:
        known = self.vocabularies
        numbers = {paper_id: number for number, paper_id in enumerate(tables.paper_ids)}
        paper = np.fromiter(map(numbers.__getitem__, tables.mention_papers), np.int32)
        page = {
            "work": digests(tables.sort_keys),
            "year": np.array(tables.years, np.int32),
            "venue": known["venues"].numbers(tables.venues),
            "paper_fields": known["fields"].rows(tables.fields),
            "title_words": self.tokeniser.rows(tables.titles),
            "abstract_words": self.tokeniser.rows(tables.abstracts),
            "reference_counts": np.fromiter(map(len, tables.references), np.int32),
            "references": digests(list(chain.from_iterable(tables.references))),
            "mention_ids": np.array(tables.mention_ids, _STRINGS),
            "mention_keys": digests(tables.mention_ids),
            "paper": paper + np.int32(len(self.paper_ids)),
            "position": np.array(tables.positions, np.int32),
            "written": known["written_names"].numbers(tables.names),
            "affiliations": self._affiliation_words(tables.affiliations),
            "mention_institutions": known["institutions"].rows(tables.institutions),
            "orcid": known["orcids"].numbers(tables.orcids),
            "email": known["emails"].numbers(map(str.lower, tables.emails)),
            "mention_source_ids": known["source_ids"].rows(tables.source_ids),
        }
        for name, column in page.items():
            self.columns[name].append(column)
        self.paper_ids += tables.paper_ids

    def _affiliation_words(self, rows: list[Sequence[str]]) -> Ragged:
        texts = _Vocabulary()
        of_mention = texts.rows(rows)
        of_mention = of_mention.where(of_mention.values >= 0)
        words = self.vocabularies["affiliation_words"].rows(list(map(affiliation_words, texts.texts())))
        found = words.take(of_mention.values)
        return Ragged(found.starts[of_mention.starts], found.values)

    def corpus(self) -> Corpus:
        def whole(name: str) -> Any:
            pages = self.columns.pop(name)
            return stacked(pages) if isinstance(pages[0], Ragged) else np.concatenate(pages)

        texts = {name: vocabulary.texts() for name, vocabulary in self.vocabularies.items()}
        texts["words"], shown = list(self.tokeniser.stems), self.tokeniser.shown()
        self.vocabularies.clear()
        name_of, names = coded(_parsed(texts["written_names"]))
        texts["names"] = [f"{' '.join(n.given)},{' '.join(n.family)},{n.suffix},{n.native}" for n in names]
        keys, order, number = {}, {}, {}
        for name, vocabulary in texts.items():
            found = digests(vocabulary)
            order[name] = np.argsort(found)
            keys[name], texts[name] = found[order[name]], [vocabulary[at] for at in order[name].tolist()]
            number[name] = np.append(np.argsort(order[name]), -1).astype(np.int32)
        del texts["names"]

        work, references = whole("work"), whole("references")
        keys["works"], work_number = np.unique(np.concatenate([work, references]), return_inverse=True)
        papers = np.argsort(work, kind="stable")
        paper, position = np.argsort(papers).astype(np.int32)[whole("paper")], whole("position")
        mentions = np.lexsort((position, paper))
        written = whole("written")[mentions]

        def words(name: str) -> Ragged:
            for page in self.columns[name]:
                page.values[:] = number["words"][page.values]
            return whole(name).take(papers)

        def sets(rows: Ragged, vocabulary: str, taken: Ints) -> Ragged:
            return _rising(Ragged(rows.starts, number[vocabulary][rows.values]).take(taken))

        cited = Ragged(starts_of(whole("reference_counts")), work_number[len(work) :].astype(np.int32))
        return Corpus(
            paper_ids=[self.paper_ids[at] for at in papers.tolist()],
            work=work_number[papers].astype(np.int32),
            year=whole("year")[papers],
            venue=number["venues"][whole("venue")[papers]],
            paper_fields=sets(whole("paper_fields"), "fields", papers),
            title_words=words("title_words"),
            abstract_words=words("abstract_words"),
            paper_references=_rising(cited.take(papers)),
            paper_mentions=Ragged(
                starts_of(np.bincount(paper, minlength=len(papers))), np.arange(len(paper), dtype=np.int32)
            ),
            mention_ids=whole("mention_ids")[mentions],
            mention_keys=whole("mention_keys")[mentions],
            paper=paper[mentions],
            position=position[mentions],
            written=number["written_names"][written],
            name=number["names"][name_of[written]],
            mention_institutions=sets(whole("mention_institutions"), "institutions", mentions),
            mention_affiliation_words=sets(whole("affiliations"), "affiliation_words", mentions),
            orcid=number["orcids"][whole("orcid")[mentions]],
            email=number["emails"][whole("email")[mentions]],
            mention_source_ids=sets(whole("mention_source_ids"), "source_ids", mentions),
            shown_words=[shown[at] for at in order["words"].tolist()],
            names=[names[at] for at in order["names"].tolist()],
            keys=keys,
            **texts,
        )


def _parsed(written: list[str]) -> Iterator[Name]:
    """Equal parts of names are one object, which halves their memory."""
    parts: dict[tuple[str, ...], tuple[str, ...]] = {}
    for given, family, suffix, native in map(parse, written):
        yield Name(parts.setdefault(given, given), parts.setdefault(family, family), suffix, native)


def _rising(rows: Ragged) -> Ragged:
    """Each row's distinct values in order, without -1."""
    rows = rows.where(rows.values >= 0)
    return ragged(rows.counts(rows.values.max(initial=0) + 1))
