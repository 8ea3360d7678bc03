"""Authors as the graph holds them, and the resolver's decisions behind them."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from msgspec import Struct

from kg.authors.naming import Shown


class Decision(Struct, gc=False):
    """What the resolver and the staff list say about a mention, before any correction."""

    mention: str
    paper: str
    name: str  # as written
    cluster: Hashable  # equal for the mentions that the resolver takes for one person
    confidence: float
    join: bytes | None = None  # the link toward the root of the cluster's tree, and any that joined two trees later
    rivals: bytes | None = None
    staff: str | None = None  # the local id of the listed person that this mention is tied to
    stale: bool = False  # its cluster has lost a mention since, and waits for the resolver
    # It stands for its stored cluster, which was not decided again. Its links are added to the stored ones.
    pinned: bool = False


class Assignment(Struct, frozen=True, gc=False):
    """An IS relationship. `proposed` and `scored` keep the resolver's cluster and confidence where those differ."""

    author: str
    confidence: float
    join: bytes | None = None
    rivals: bytes | None = None
    proposed: str | None = None
    scored: float | None = None
    staff: str | None = None


class AuthorNode(Struct, frozen=True, gc=False):
    """An Author node. `doubt` bounds the gain of any question about it, so that review can start with the highest."""

    name: str
    paper_count: int
    doubt: float | None = None
    local_id: str | None = None
    preferred_name: str | None = None
    hide_variants: bool | None = None
    stale: bool | None = None

    @property
    def shown(self) -> Shown:
        return Shown(self.name, bool(self.hide_variants))


class RetiredAuthor(Struct, frozen=True, gc=False):
    mentions: list[str]  # those that the author last had
    successor: str | None


@dataclass
class StoredAuthors:
    """Some authors, each with all its mentions and with the retired ids that lead to it."""

    authors: dict[str, AuthorNode] = field(default_factory=dict)
    members: dict[str, list[str]] = field(default_factory=dict)
    lost: dict[str, list[str]] = field(default_factory=dict)  # removed since the last resolve
    retired: dict[str, RetiredAuthor] = field(default_factory=dict)
    assignments: dict[str, Assignment] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)

    def add(self, author: str, node: AuthorNode, members: list[list]) -> None:
        self.authors[author] = node
        self.members[author] = sorted(member[0] for member in members)
        for mention, paper, name, confidence, join, rivals, proposed, scored, staff in members:
            self.assignments[mention] = Assignment(author, confidence, join, rivals, proposed, scored, staff)
            own = confidence if scored is None else scored
            self.decisions[mention] = Decision(
                mention, paper, name, proposed or author, own, join, rivals, staff, bool(node.stale)
            )
