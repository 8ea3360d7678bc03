"""The kinds of export, and the options that only some of them have."""

from enum import StrEnum

# A paper with more authors gives no links in the network. VOSviewer has the same default.
MAX_AUTHORS = 25


class Kind(StrEnum):
    ASSIGNMENT = "assignment"
    AUTHORS = "authors"
    DEPARTMENTS = "departments"
    INSTITUTIONS = "institutions"
    AFFILIATIONS = "affiliations"
    PAPERS = "papers"
    PROFILES = "profiles"
    NETWORK = "network"


class Level(StrEnum):
    """Whose figures a table has. `total` is one row for all who are selected."""

    AUTHORS = "authors"
    DEPARTMENTS = "departments"
    INSTITUTIONS = "institutions"
    TOTAL = "total"


class By(StrEnum):
    """What figures can be broken down by."""

    YEAR = "year"
    TYPE = "type"
