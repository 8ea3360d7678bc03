"""The methods that ask about doubtful cases, and that make, list, undo and carry corrections.

An author is named by its id or by one of its mentions, and a mention as PAPER#POSITION. `who` is by default
BYLINE_CURATOR or the login. With `overrule`, earlier corrections give way where they disagree.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from byline import frames
from byline.advice import warn
from byline.frames import File, Input
from byline.session import Session

if TYPE_CHECKING:
    from pandas import DataFrame

    from kg.jobs.recording import Applied, Outcome

_HISTORY = ("number", "when", "who", "kind", "summary", "name", "hide", "note", "waiting", "undone_by", "undone_when")
_RECORD = ("record", "title", "year", "venue", "doi", "authors")


class Curating(Session):
    def merge(self, *authors: str, who: str = "", note: str = "", overrule: bool = False) -> Outcome:
        """Make two or more authors one."""
        return self._correct("merge", [authors], who, note, overrule)

    def split(self, *mentions: str, who: str = "", note: str = "", overrule: bool = False) -> Outcome:
        """Take mentions out of their author, as a person of their own."""
        return self._correct("split", [mentions], who, note, overrule)

    def move(
        self, mentions: str | Iterable[str], author: str, *, who: str = "", note: str = "", overrule: bool = False
    ) -> Outcome:
        """Give one mention, or several, to another author."""
        listed = [mentions] if isinstance(mentions, str) else list(mentions)
        return self._correct("move", [listed, author], who, note, overrule)

    def same(self, first: str, second: str, *, who: str = "", note: str = "", overrule: bool = False) -> Outcome:
        """Record that two mentions are one person. Unlike a merge, it does not vouch for the rest of their authors."""
        return self._correct("same", [first, second], who, note, overrule)

    def different(self, first: str, second: str, *, who: str = "", note: str = "", overrule: bool = False) -> Outcome:
        """Record that two authors or mentions are different people."""
        return self._correct("different", [first, second], who, note, overrule)

    def confirm(self, author: str, *, who: str = "", note: str = "") -> Outcome:
        """Record that an author is right as it stands."""
        return self._correct("confirm", [author], who, note)

    def rename(
        self,
        author: str,
        name: str,
        *,
        hide_former: bool = False,
        show_former: bool = False,
        who: str = "",
        note: str = "",
    ) -> Outcome:
        """Set the name under which an author is shown. Hidden names on the papers stay so until `show_former`."""
        return self._correct("rename", [author, name, hide_former], who, note, show=show_former)

    def join(self, *papers: str, who: str = "", note: str = "", overrule: bool = False) -> Outcome:
        """Make two or more papers one. Each is an id, SOURCE:ID or a DOI. Then `resolve` updates their authors."""
        return self._correct("join", [papers], who, note, overrule)

    def part(
        self, record: str, other: str | None = None, *, who: str = "", note: str = "", overrule: bool = False
    ) -> Outcome:
        """Record that a record is not the paper of `other`, or without one, of its paper's other records."""
        return self._correct("part", [record, other], who, note, overrule)

    def undo(self, number: int | None = None, *, who: str = "") -> Outcome:
        """Take a correction back, by default the latest."""
        return self._correct("undo", [None if number is None else int(number)], who)

    def history(self) -> DataFrame:
        """Every correction, oldest first. `waiting` marks those whose papers are not in the graph."""
        from kg.lookup.history import history

        with self._job() as (store, _):
            return frames.frame(_HISTORY, ([getattr(entry, column) for column in _HISTORY] for entry in history(store)))

    def export_corrections(self, file: File) -> int:
        """Write the standing corrections for `apply`, and return their number."""
        from kg.jobs import transfer

        with self._job() as (store, _):
            return transfer.export(store, frames.path_of(file))

    def apply(self, file: File) -> Applied:
        """Make another workspace's corrections here."""
        from kg.curation.transfer import parse
        from kg.jobs import transfer

        with self._job() as (store, progress):
            result = transfer.apply(store, parse(frames.path_of(file)), progress)
        warn(*(f"Skipped {refusal}." for refusal in result.refused))
        return result

    def review(self, limit: int = 20, *, author: str | None = None) -> DataFrame:
        """The doubtful decisions, or one author's, the weightiest first. Fill in `answer`, and pass it to `answer`."""
        from kg.curation.review import questions
        from kg.exports.questions import COLUMNS, row_of

        with self._job() as (store, _):
            return frames.frame(COLUMNS, map(row_of, questions(store, limit, author)))

    def answer(self, answers: Input, *, who: str = "") -> Applied:
        """Record the rows of a frame or a file of questions whose `answer` is `same` or `different`."""
        from kg.curation.answers import parse
        from kg.jobs import transfer

        with self._job() as (store, progress), frames.as_file(answers) as path:
            result = transfer.answer(store, parse(path), curator(who), progress)
        warn(*(f"Skipped {refusal}." for refusal in result.refused))
        return result

    def duplicates(self, limit: int | None = None) -> DataFrame:
        """The pairs of papers that may be one, the likeliest first. `join` and `part` take their records."""
        from kg.lookup.duplicates import doubtful_pairs

        with self._job() as (store, _):
            pairs = doubtful_pairs(store, limit)
        sides = [(side, field) for field in _RECORD for side in ("first", "second")]
        rows = (
            (p.together, "; ".join(p.differences), *(asdict(p)[side][field] for side, field in sides)) for p in pairs
        )
        return frames.frame(("together", "differences", *(f"{s}_{f}".removesuffix("_record") for s, f in sides)), rows)

    def _correct(
        self, action: str, arguments: list[Any], who: str, note: str = "", overrule: bool = False, **options: bool
    ) -> Outcome:
        from kg.jobs import corrections

        signature = corrections.Signature(curator(who), note, overrule)
        with self._job() as (store, _):
            return getattr(corrections, action)(store, *arguments, signature, **options)


def curator(who: str) -> str:
    return who or os.environ.get("BYLINE_CURATOR", "")
