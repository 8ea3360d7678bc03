"""The methods that load the staff list, and that confirm or reject the authors proposed for its people."""

from __future__ import annotations

from typing import TYPE_CHECKING

from byline import frames
from byline.advice import warn
from byline.curating import curator
from byline.frames import Input
from byline.session import Session

if TYPE_CHECKING:
    from pandas import DataFrame

    from kg.jobs.recording import Applied, Outcome
    from kg.jobs.staff import StaffOutcome

_MEMBERS = ("staff_id", "name", "department", "author")


class Staffing(Session):
    def staff(self, people: Input | None, *, affiliation: str = "") -> StaffOutcome:
        """Tie authors to the people in a frame or a file, in place of any earlier list. None drops the list."""
        from kg.curation.staff_table import parse
        from kg.jobs.staff import set_staff

        with self._job() as (store, _):
            if people is None:
                return set_staff(store, [])
            with frames.as_file(people) as path:
                return set_staff(store, parse(path, affiliation))

    def staff_members(self, department: str | None = None) -> DataFrame:
        """Everyone in the staff list or in one department, with their `author` and then the list's other columns."""
        from kg.lookup.staff import members

        with self._job() as (store, _):
            people = members(store, department)
        others = [column for column in people[0].columns if column not in _MEMBERS]
        rows = ([*(getattr(each, key) for key in _MEMBERS), *map(each.columns.get, others)] for each in people)
        return frames.frame([*_MEMBERS, *others], rows)

    def staff_proposals(self, department: str | None = None) -> DataFrame:
        """Each listed person's likely authors, by `rank`. Fill in `answer`, and pass it to `answer_proposals`."""
        from kg.exports.proposals import COLUMNS, row_of
        from kg.lookup.staff import proposals

        with self._job() as (store, _):
            return frames.frame(COLUMNS, map(row_of, proposals(store, department)))

    def answer_proposals(self, answers: Input, *, who: str = "") -> Applied:
        """Record the rows of a frame or a file of proposals whose `answer` is `yes` or `no`."""
        from kg.curation.answers import parse_proposals
        from kg.jobs import staff

        with self._job() as (store, progress), frames.as_file(answers) as path:
            result = staff.answer(store, parse_proposals(path), curator(who), progress)
        warn(*(f"Skipped {refusal}." for refusal in result.refused))
        return result

    def tie(self, staff_id: str, author: str, *, who: str = "", note: str = "", overrule: bool = False) -> Outcome:
        """Record that an author is a listed person. If the person has an author already, the two become one."""
        from kg.curation.entries import Signature
        from kg.jobs.staff import tie

        with self._job() as (store, _):
            return tie(store, str(staff_id), author, Signature(curator(who), note, overrule))

    def untie(self, staff_id: str, author: str, *, who: str = "", note: str = "", overrule: bool = False) -> Outcome:
        """Record that an author is not a listed person."""
        from kg.curation.entries import Signature
        from kg.jobs.staff import untie

        with self._job() as (store, _):
            return untie(store, str(staff_id), author, Signature(curator(who), note, overrule))
