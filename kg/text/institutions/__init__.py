"""Institutions: which ones an affiliation names, which spellings are one institution, and their ROR ids.

`identify` does everything for a corpus in memory. A graph that grows takes the same steps one by one:

1. `find` gives the `Named` institutions of each new affiliation, with the register's index if there is one.
2. `sightings` adds what each paper's source says of them: ROR ids and standard names.
3. `tally` makes a `Spelling` of all the sightings of one key. Only keys that gained or lost one need it again.
4. `join` gives each key its `Institution`. File each spelling under its `blocks`, and `neighbourhood` finds the few
   that `join` needs again after a change.
5. `with_given` adds to a mention's institutions those that only its source's ROR ids name.

The register is read by `kg.sources.ror.read_register`, and stored as `pack`'s chunks.
`kg.text.institutions.indexing.cached_index` gives its index from those. That module loads numba, and this one does not.
"""

from kg.text.institutions.forms import blocks, neighbourhood
from kg.text.institutions.identifying import (
    Institution,
    find,
    identify,
    join,
    registered,
    search_words,
    sought_words,
    with_given,
)
from kg.text.institutions.parsing import Named, institutions_in
from kg.text.institutions.register import Organisation, fingerprint, pack, ror_id, unpack
from kg.text.institutions.spellings import Paper, Sighting, Spelling, sightings, tally
from kg.text.institutions.terms import affiliation_words

__all__ = [
    "Institution",
    "Named",
    "Organisation",
    "Paper",
    "Sighting",
    "Spelling",
    "affiliation_words",
    "blocks",
    "find",
    "fingerprint",
    "identify",
    "institutions_in",
    "join",
    "neighbourhood",
    "pack",
    "registered",
    "ror_id",
    "search_words",
    "sightings",
    "sought_words",
    "tally",
    "unpack",
    "with_given",
]
