"""What a new part of the schema can rely on. A schema of the test's own has the kinds of type that Byline's lacks."""

from enum import Enum
from typing import Annotated

import pytest
import strawberry

from api import limits
from api.errors import Refusal
from api.execution import Schema
from api.validation import Invalid, validate


@strawberry.enum
class Order(Enum):
    MOST_CITED = "citations"
    NEWEST = "year"


@strawberry.input
class Years:
    from_year: int
    to_year: int = 2030


@strawberry.type
class Book:
    page_count: int


@strawberry.type
class Shelf:
    @strawberry.field
    def books(self, first: int | None = 20) -> list[Book]:
        return [Book(page_count=at) for at in range(first)]


@strawberry.type
class Query:
    reader: strawberry.Private[object]

    @strawberry.field
    def echo(self, sort_by: Order, within_years: Years) -> str:
        return f"{sort_by.value} {within_years.from_year} {within_years.to_year}"

    @strawberry.field
    def order(self) -> Order:
        return Order.NEWEST

    @strawberry.field
    def things(self, first: int | None = 20) -> list[Annotated[Book | Shelf, strawberry.union("Thing")]]:
        return [Book(page_count=7), Shelf()][:first]

    @strawberry.field
    def broken(self) -> int | None:
        self.reader.graph.append("tried")
        raise KeyError("a bug")

    @strawberry.field
    def too_large(self) -> int | None:
        return 2**40


SCHEMA = Schema(Query)


def answer(query, graph=None, **variables):
    return SCHEMA.answer(graph, validate(SCHEMA, query, variables, None), False)


def test_enums_input_types_and_arguments_of_two_words():
    written = answer("{ order echo(sortBy: MOST_CITED, withinYears: {fromYear: 1999}) }")
    assert written == {"data": {"order": "NEWEST", "echo": "citations 1999 2030"}}
    query = "query($by: Order!, $years: Years!) { echo(sortBy: $by, withinYears: $years) }"
    assert answer(query, by="NEWEST", years={"fromYear": 1, "toYear": 2}) == {"data": {"echo": "year 1 2"}}
    with pytest.raises(Invalid):
        answer(query, by="OLDEST", years={"fromYear": 1})


def test_unions_are_served_and_their_cost_is_estimated(monkeypatch):
    query = """query($n: Int) { things(first: 2) {
        ... on Book { pageCount } ... on Shelf { books(first: $n) { pageCount } } } }"""
    assert answer(query, n=1) == {"data": {"things": [{"pageCount": 7}, {"books": [{"pageCount": 0}]}]}}
    monkeypatch.setattr(limits, "COST", 100)
    with pytest.raises(Refusal, match="about 205 values"):
        answer(query, n=100)


def test_a_query_stops_at_its_first_failure():
    tries = []
    with pytest.raises(KeyError):
        answer("{ a: broken b: broken c: broken }", tries)
    assert tries == ["tried"]


def test_a_value_that_does_not_fit_its_type_is_the_servers_failure():
    with pytest.raises(Exception, match="32-bit"):
        answer("{ tooLarge }")
