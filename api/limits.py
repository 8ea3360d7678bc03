"""How much one request may ask for."""

from dataclasses import dataclass

from graphql import DocumentNode, ExecutableDefinitionNode, FieldNode, FragmentDefinitionNode, SelectionSetNode
from graphql import FragmentSpreadNode as Spread

from api.errors import Refusal

BODY_BYTES = 100_000
TOKENS = 5_000
FIELDS = 500
ALIASES = 30
DEPTH = 15
PAGE_SIZE = 100
USUAL_PAGE_SIZE = 20
COST = 100_000  # values in an answer
SECONDS = 10.0
WAIT_SECONDS = 2  # for a writer to finish

# What a list with no page size, such as a paper's mentions, is expected to hold.
USUAL_LENGTH = 5
# A field that takes many queries of its own costs as much as so many values.
HEAVY = {
    "explain": 10_000,
    "reviewQueue": 20_000,
    "duplicates": 50_000,
    "history": 5_000,
    "recommendations": 2_000,
    "staff": 10_000,
}
HEAVY |= dict.fromkeys(
    ("totalFigures", "leadingAuthors", "leadingInstitutions", "leadingDepartments", "export", "report"), 20_000
)


@dataclass
class _Tally:
    fragments: dict[str, FragmentDefinitionNode]
    fields: int = 0
    aliases: int = 0


def check_size(document: DocumentNode) -> None:
    """Count with fragments written out. This comes before validation, whose time grows faster than these counts."""
    fragments = {each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)}
    written = [each for each in document.definitions if isinstance(each, ExecutableDefinitionNode)]
    for kind in (False, True):
        # Fragments are counted on their own too, since one that nothing uses is validated all the same.
        tally = _Tally(fragments)
        for definition in written:
            if isinstance(definition, FragmentDefinitionNode) == kind:
                _count(definition.selection_set, tally, 1, ())


def page_size(first: int | None) -> int:
    """Null stands for the default."""
    return USUAL_PAGE_SIZE if first is None else first


def too_large(message: str) -> Refusal:
    return Refusal("LIMIT", message)


def _count(selections: SelectionSetNode, tally: _Tally, depth: int | None, within: tuple[str, ...]) -> None:
    """`depth` is None inside introspection, which nests deeply and reads nothing."""
    if depth and depth > DEPTH:
        raise too_large(f"The query is too deep: it may have {DEPTH} levels. Split it in two.")
    for node in selections.selections:
        tally.fields += 1
        tally.aliases += isinstance(node, FieldNode) and node.alias is not None
        if tally.fields > FIELDS:
            raise too_large(f"The query has too many fields: it may have {FIELDS}, with fragments written out.")
        if tally.aliases > ALIASES:
            raise too_large(f"The query has too many aliases: it may have {ALIASES}. Split it in two.")
        if isinstance(node, Spread):
            name = node.name.value
            if name in tally.fragments and name not in within:  # validation reports the others
                _count(tally.fragments[name].selection_set, tally, depth, (*within, name))
        elif below := getattr(node, "selection_set", None):
            if isinstance(node, FieldNode):
                _count(below, tally, depth + 1 if depth and not node.name.value.startswith("__") else None, within)
            else:
                _count(below, tally, depth, within)
