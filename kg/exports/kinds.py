"""The kinds of export."""

from enum import StrEnum

# A paper with more authors gives no links in the network. VOSviewer has the same default.
MAX_AUTHORS = 25


class Kind(StrEnum):
    ASSIGNMENT = "assignment"
    AUTHORS = "authors"
    NETWORK = "network"
