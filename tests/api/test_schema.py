import graphql
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from api import addresses
from api.schema import SDL, schema

CONTRACT = """
type Query {
  author(id: ID!): Author
  authors(name: String, orcid: String, first: Int = 20, after: String): AuthorConnection!
  paper(id: ID, doi: String): Paper
}
type Author { id: ID!  name: String!  variants: [String!]!  orcids: [String!]!  paperCount: Int!
              papers(first: Int = 20, after: String): PaperConnection!  coauthors(first: Int = 20): [Coauthor!]! }
type Coauthor { author: Author!  sharedPapers: Int! }
type Paper { id: ID!  title: String  year: Int  doi: String  mentions: [Mention!]! }
type Mention { id: ID!  position: Int!  name: String!  confidence: Float  author: Author }
"""


def signatures(sdl):
    def signature(field):
        defaults = [(a.name.value, a.type, a.default_value) for a in getattr(field, "arguments", None) or ()]
        shown = [(name, graphql.print_ast(kind), value and graphql.print_ast(value)) for name, kind, value in defaults]
        return graphql.print_ast(field.type), shown

    kinds = graphql.parse(sdl).definitions
    return {(kind.name.value, field.name.value): signature(field) for kind in kinds for field in kind.fields}


def test_the_committed_schema_is_current():
    assert SDL.read_text(encoding="utf-8").strip() == schema.as_str(), "run: python -m api.schema"


def test_the_promised_fields_keep_their_signatures():
    promised, served = signatures(CONTRACT), signatures(schema.as_str())
    assert {key: served.get(key) for key in promised} == promised


def test_everything_is_described():
    for kind in graphql.parse(schema.as_str()).definitions:
        fields = getattr(kind, "fields", None) or getattr(kind, "values", None) or ()
        arguments = [argument for field in fields for argument in getattr(field, "arguments", None) or ()]
        assert [part.name.value for part in (kind, *fields, *arguments) if not part.description] == []


@pytest.mark.parametrize(
    "address",
    [
        "ana.soto+x@mail.uni-x.example.org",
        "{ana, wei}@example.org",
        "jörg@müller.example",
        "ana [at] example [dot] org",
        "ana(AT)example.org",
        "ana @ example.org",
    ],
)
def test_addresses_are_masked(address):
    assert addresses.encode({"a": [f"Write to {address}. Thanks"]}) == b'{"a":["Write to [e-mail]. Thanks"]}'


@pytest.mark.parametrize("title", ["Team@SemEval-2020 Task 4", "pass@1.5 is enough", "Work @ home", "P@10. A study"])
def test_other_at_signs_stay(title):
    assert addresses.encode(title).decode() == f'"{title}"'


@settings(derandomize=True, deadline=None)
@given(st.text(), st.emails(), st.text())
def test_no_address_survives(before, address, after):
    address = "a" + address.partition("@")[0].strip('"') + "z@example.org"
    assert b"z@example.org" not in addresses.encode(f"{before} {address} {after}")
