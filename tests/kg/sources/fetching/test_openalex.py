import json
import traceback

import pytest
from filelock import FileLock

from kg.core.errors import BylineError
from kg.sources.fetching import Search, count_works, fetch_works
from tests.services import Services, orcid, ror, work

EASTMERE = Search(institutions=["I1"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "works.jsonl"


@pytest.fixture
def fetch(services, path):
    return lambda search=EASTMERE, **options: fetch_works(search, path, clock=services.clock, **options)


def numbers(path):
    return sorted(int(json.loads(line)["id"].rpartition("W")[2]) for line in path.read_text("utf-8").splitlines())


def refusal(call, *arguments):
    with pytest.raises(BylineError) as raised:
        call(*arguments)
    return raised.value


def at_request(services, number, action):
    services.before = lambda request: action() if len(services.requests) == number else None


@pytest.mark.parametrize("count", [0, 1, 200, 1234])
def test_every_page_is_fetched_within_the_rate(services, fetch, path, count):
    services.works = [work(n, citations=n % 7) for n in range(count)]
    assert count_works(EASTMERE, services.clock) == count
    told = []
    fetched = fetch(progress=lambda _, done, total: told.append((done, total)))
    assert numbers(path) == list(range(count))
    assert (fetched.works, fetched.missing, fetched.resumed, services.too_fast) == (count, 0, 0, 0)
    assert services.credits == 1000 - 2 - count // 100
    assert told[0] == (min(count, 100), count) and told[-1] == (count, count)


@pytest.mark.parametrize(
    ("search", "wanted"),
    [
        (Search(institutions=[ror(1)]), [1, 2, 4]),
        (Search(institutions=[ror(1)[-9:]], units=False), [1, 4]),
        (Search(institutions=["https://openalex.org/i1", ror(3)], units=False), [1, 3, 4]),
        (Search(authors=["A3"]), [3]),
        (Search(authors=[f"A{n}" for n in range(2, 260)]), [2, 3]),
        (Search(orcids=[f"https://orcid.org/{orcid(2)}"], institutions=["I1"]), [2]),
        (Search(institutions=["I1"], from_year=2019, to_year=2021), [2]),
        (Search(filter="type:article,publication_year:!2020", from_year=2019), [4]),
        (Search(dois=["https://doi.org/10.5555/W1", "doi:10.5555/w3", " "]), [1, 3]),
    ],
)
def test_each_kind_of_search(services, fetch, path, search, wanted):
    services.works = [
        work(1, year=2018),
        work(2, institution=2, parent=1, authors=2),
        work(3, institution=3, authors=3),
        work(4, year=2022),
    ]
    assert count_works(search, services.clock) == len(wanted)
    assert fetch(search).missing == 0
    assert numbers(path) == wanted


def test_a_work_that_two_filters_give_is_written_once(services, fetch, path):
    services.works = [work(1, authors=130)]
    fetched = fetch(Search(authors=[f"A{n}" for n in range(1, 131)]))
    assert (numbers(path), fetched.missing) == ([1], 0)


def test_long_and_odd_dois(services, fetch, path):
    odd = ["10.5555/a,b", "10.5555/a|b", "10.5555/a+b#c?d", "10.5555/(sici)1<2::a>3;2-&"]
    dois = [*odd, *(f"10.5555/{'long' * 12}{n}" for n in range(230))]
    services.works = [work(n, doi=doi) for n, doi in enumerate(dois)] + [work(999, doi="10.5555/old,one", year=1990)]
    search = Search(dois=[*dois, "10.5555/none", "10.5555/no,ne", "10.5555/old,one"], from_year=2000)
    assert count_works(search, services.clock) == len(dois)
    assert fetch(search).unknown_dois == ("10.5555/no,ne", "10.5555/none", "10.5555/old,one")
    assert numbers(path) == list(range(len(dois)))


def test_the_file_imports_with_whole_author_lists(services, fetch, path, load):
    services.works = [
        work(1, authors=150, citations=4),
        work(2, authors=99),
        work(3, authors=120),
        work(4, authors=101),
    ]
    services.merged = {"W3": "W1"}
    services.before = lambda request: (404, {}, {}) if request.path == "/works/W4" else None
    assert fetch().cut == 1
    records, _ = load(path)
    assert [(len(one.authors), one.truncated) for one in records] == [
        (150, False),
        (99, False),
        (150, False),
        (100, True),
    ]
    assert (records[0].source, records[0].cited_by, records[0].authors[0].rors) == ("openalex", 4, (ror(1),))
    assert "not_selected" not in path.read_text("utf-8")


def test_an_order_that_changes_gives_no_repeats_and_is_reported(services, fetch, path):
    services.works = [work(n, citations=500 - n) for n in range(250)]

    def recount():
        services.works[0]["cited_by_count"], services.works[249]["cited_by_count"] = 0, 9999

    at_request(services, 2, recount)
    assert fetch().missing == 1
    assert numbers(path) == list(range(249))


def test_a_rate_limit_is_waited_out(services, fetch):
    services.works = [work(1)]
    limited = {"error": "Rate limit exceeded", "message": "Rate limit exceeded: 10 requests per second."}
    at_request(services, 1, lambda: (429, limited, {"Retry-After": "17"}))
    assert (fetch().works, services.time) == (1, 17)


def test_a_spent_budget_stops_at_once_and_the_next_day_goes_on(services, fetch, path):
    services.works, services.credits = [work(n) for n in range(450)], 2
    error = refusal(fetch)
    assert (error.code, error.details) == ("budget_spent", {"fetched": 200, "has_key": False, "seconds": 7200})
    assert len(services.requests) == 3 and not path.exists()
    services.credits = 3
    assert fetch().resumed == 200
    assert numbers(path) == list(range(450))
    assert [file.name for file in path.parent.iterdir() if file.suffix != ".lock"] == [path.name]


def test_a_paid_filter_is_not_tried_again(services, fetch, path):
    assert refusal(fetch, Search(filter="from_updated_date:2024-01-01")).code == "plan_required"
    assert len(services.requests) == 1 and not list(path.parent.glob("*.part"))


@pytest.mark.parametrize("damage", ["half a page", "stale cursor", "lost works", "lost position"])
def test_a_killed_download_goes_on(services, fetch, path, damage):
    services.works = [work(n) for n in range(350)]

    def kill(stage, done, total):
        if done == 200:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(progress=kill)
    [part], [position] = path.parent.glob(".*.part"), path.parent.glob(".*.position")
    if damage == "half a page":
        part.write_bytes(part.read_bytes() + b'{"id": "https://openalex.org/W99"}\n{"id": "ht')
    elif damage == "stale cursor":
        position.write_text(json.dumps(json.loads(position.read_text()) | {"cursor": "stale"}))
    else:
        (part if damage == "lost works" else position).write_bytes(b"")
    fetched = fetch()
    assert (fetched.resumed, fetched.missing) == (0 if damage.startswith("lost") else 200, 0)
    assert numbers(path) == list(range(350))


def test_another_search_neither_takes_nor_loses_an_unfinished_one(services, fetch, path):
    services.works, services.credits = [work(n, year=2020 + (n == 7)) for n in range(150)], 1
    refusal(fetch)
    services.credits = 9
    fetch(Search(filter="publication_year:2021"))
    assert numbers(path) == [7]
    assert fetch().resumed == 100


@pytest.mark.parametrize("status", [0, 503])
def test_failures_are_tried_again_after_growing_waits(services, fetch, status):
    services.works = [work(1)]
    services.before = lambda request: (status, b"", {}) if len(services.requests) <= 3 else None
    assert (fetch().works, services.time) == (1, 1 + 2 + 4)
    services.before = lambda request: (status, b"", {})
    assert refusal(fetch).code == "unreachable"


@pytest.mark.parametrize("body", [b"<html>Sign in to the guest network</html>", {"meta": {"count": 1}, "results": [1]}])
def test_an_answer_that_is_not_the_services(services, fetch, body):
    services.before = lambda request: (200, body, {})
    assert refusal(fetch).code == "bad_answer"


def test_the_key_goes_only_in_a_header_to_the_service(services, fetch, path, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", f" {services.key}\n")
    (netrc := path.parent / "netrc").write_text("default login someone password other")
    monkeypatch.setenv("NETRC", str(netrc))
    services.works, services.credits = [work(n, authors=1 + 100 * (n == 0)) for n in range(150)], 1
    with Services() as elsewhere:
        elsewhere.before = lambda request: (200, services.works[0], {})
        services.before = lambda request: (
            (301, {}, {"Location": elsewhere.url}) if request.path == "/works/W0" else None
        )
        assert refusal(fetch).details["has_key"]
    assert {request.headers["Authorization"] for request in services.requests} == {f"Bearer {services.key}"}
    assert elsewhere.requests and services.key not in repr(
        [elsewhere.requests, [one.target for one in services.requests]]
    )
    assert not any(services.key in file.name + file.read_text("utf-8") for file in path.parent.iterdir())


@pytest.mark.parametrize("key", ["wrong-secret", "wrong-secret\nmore", "wrong-secret…"])
def test_a_bad_key_is_named_and_not_shown(fetch, monkeypatch, key):
    monkeypatch.setenv("OPENALEX_API_KEY", key)
    error = refusal(fetch)
    assert error.code == "bad_key" and "wrong-secret" not in "".join(traceback.format_exception(error))


def test_the_services_own_words_are_shown_without_the_key(services, fetch, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", services.key)
    assert "colour is not a valid field" in str(refusal(fetch, Search(filter="colour:red")))
    services.before = lambda request: (400, {"message": f"No\x1b[2J {request.headers['Authorization']}"}, {})
    assert str(refusal(fetch)) == "OpenAlex refuses the search: No [2J Bearer …."


def test_a_proxy_is_used(services, fetch, monkeypatch):
    with Services() as proxy:
        proxy.works = [work(1)]
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert fetch().works == 1
    assert proxy.requests[0].target.startswith(f"{services.url}/works") and not services.requests


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (Search(), "Nothing says"),
        (Search(from_year=2020), "Nothing says"),
        (Search(institutions=["University of Eastmere"]), "'University of Eastmere' is not a ROR id"),
        (Search(institutions=[ror(1)], authors=["I1"]), "'I1' is not an OpenAlex author id"),
        (Search(orcids=["1234"]), "not an ORCID"),
        (Search(dois=["nothing"]), "not a DOI"),
        (Search(dois=["10.5555/a,b"], authors=["A1"]), "DOIs and years alone"),
        (Search(authors=["A1"], from_year=2022, to_year=2020), "after the last"),
        (Search(authors=["A1"], to_year=20), "four digits"),
        (Search(filter="type:" + "x" * 4000), "longer than"),
    ],
)
def test_a_bad_search_is_refused_before_anything_is_asked(services, fetch, search, words):
    assert words in str(refusal(fetch, search))
    assert not services.requests


def test_other_refusals(services, fetch, path, monkeypatch):
    assert refusal(fetch, Search(institutions=[ror(9)])).code == "unknown_institution"
    with FileLock(path.with_name(f".{path.name}.lock")):
        assert refusal(fetch).code == "already_fetching"
    path.write_text("")
    assert refusal(fetch_works, EASTMERE, path / "inside.jsonl").code == "unwritable"
    assert refusal(fetch_works, EASTMERE, path.parent).code == "unwritable"
    monkeypatch.setenv("BYLINE_OPENALEX_URL", services.url.removeprefix("http://"))
    assert refusal(fetch).code == "bad_address"
