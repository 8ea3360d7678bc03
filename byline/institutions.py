"""The methods that find institutions, and that fetch works and the ROR register."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING

from byline import frames
from byline.advice import warn, worded
from byline.frames import File
from byline.session import Session
from kg.sources.limits import MAX_WORKS

if TYPE_CHECKING:
    from pandas import DataFrame

    from kg.jobs.fetching import Works
    from kg.jobs.register import Loaded

# One value, or any number of them, such as a frame's column.
Values = str | Iterable[str]


class Institutions(Session):
    def institutions(self, name: str = "", *, limit: int | None = None) -> DataFrame:
        """All institutions, or those with an id or with these words in a name, those with most papers first."""
        from kg.lookup import institutions
        from kg.lookup.reading import consistently

        with self._job() as (store, _):
            found, _total = consistently(store, lambda reader: institutions.matches(reader, name, limit))
        return frames.frame_of(institutions.COLUMNS, found)

    def load_ror(self, file: File) -> Loaded:
        """Load a dump of the ROR register, and link institutions to it, now and in later imports."""
        from kg.jobs import register
        from kg.sources.ror import read_register

        with self._job() as (store, progress):
            return register.load(store, read_register(frames.path_of(file), progress), progress)

    def fetch_ror(self) -> Loaded:
        """As `load_ror`, with the newest dump from Zenodo."""
        from kg.jobs import fetching, register

        with self._job() as (store, progress):
            return register.load(store, fetching.register(progress), progress)

    def fetch_openalex(
        self,
        *,
        institutions: Values = (),
        units: bool = True,
        authors: Values = (),
        orcids: Values = (),
        dois: Values | PathLike[str] = (),
        filter: str = "",
        from_year: int | None = None,
        to_year: int | None = None,
        out: File | None = None,
        max_works: int = MAX_WORKS,
        dry_run: bool = False,
    ) -> Works:
        """Download the works that meet all that is given, keep them in the file `out`, and import them.

        `dois` may be the `Path` of a list. With `dry_run` the works are only counted. A call that was cut short goes
        on where it stopped.
        """
        from kg.jobs import fetching, importing
        from kg.sources.fetching import Search, count_works, read_dois

        with self._job() as (store, progress):
            listed = read_dois(frames.path_of(dois)) if isinstance(dois, PathLike) else _listed(dois)
            search = Search(
                _listed(institutions), units, _listed(authors), _listed(orcids), listed, filter, from_year, to_year
            )
            if dry_run:
                return fetching.Works(count_works(search))
            works = fetching.works(search, None if out is None else frames.path_of(out), max_works, progress)
            assert works.fetched
            imported = importing.add(store, importing.opened([works.fetched.path]), progress)
        warn(*fetching.gaps(works.fetched), *worded([*imported.notices, *imported.problems]))
        return replace(works, imported=imported)


def _listed(values: Values) -> list[str]:
    """Without a frame's missing values."""
    from pandas import notna

    return [values] if isinstance(values, str) else [str(value) for value in values if notna(value)]
