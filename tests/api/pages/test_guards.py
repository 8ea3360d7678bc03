"""Who may see and do what, and what the pages keep to themselves."""

import io
import re
from html import unescape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from starlette.datastructures import UploadFile

from api.pages import downloads, routes, uploads
from kg.curation import review
from kg.curation.entries import Signature
from kg.exports.kinds import Kind
from kg.jobs import corrections, staff

ODD = "odd/1?a=b&c#d"
QUICK = settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def found(visitor, text, kind):
    return re.findall(rf'href="{kind}\?id=([^"]+)"', visitor.get("find", params={"q": text}).text)


def test_a_stranger_may_look_and_no_more(stranger, keys, author, resolved):
    assert "Sign in to correct" in stranger.get(f"person?id={author('ice-1#1')}").text
    assert keys.form not in stranger.get("review").text
    assert {stranger.get(name).status_code for name in routes.FOR_CURATORS} == {401}
    assert {stranger.post(name, data={"form": keys.form}).status_code for name in routes.ACTIONS} == {401}
    assert stranger.get("", params={"token": "guess"}).status_code == 401


def test_the_link_leaves_no_secret_in_the_address_or_the_cookie(stranger, keys):
    once = keys.for_one_use()
    response = stranger.get("", params={"token": once, "back": "//other.example"}, follow_redirects=False)
    cookie = response.headers["set-cookie"]
    assert response.headers["location"] == "./" and "HttpOnly" in cookie and "SameSite=lax" in cookie
    assert not any(secret in cookie for secret in (once, keys.printed, keys.form, "let-me-in"))
    assert stranger.post("graphql", json={"query": "mutation { undo { warnings } }"}).status_code == 401
    stranger.cookies.clear()
    assert stranger.get("", params={"token": once}).status_code == 401


@pytest.mark.parametrize(
    ("headers", "fields"),
    [
        ({"Origin": "http://other.example"}, {}),
        ({"Origin": "http://127.0.0.1:1"}, {}),
        ({"Origin": "null"}, {}),
        ({"Sec-Fetch-Site": "same-site"}, {}),
        ({"Host": "other.example"}, {}),
        ({}, {"form": "guess"}),
    ],
)
def test_another_sites_form_changes_nothing(curator, author, resolved, headers, fields):
    before = corrections.history(resolved)
    form = curator.fields(f"person?id={author('ice-1#1')}") | {"kind": "confirm"}
    assert curator.post("correct", data=form | fields, headers=headers).status_code == 403
    assert corrections.history(resolved) == before
    assert "Confirmed." in curator.post("correct", data=form).text


def test_another_site_may_link_to_a_page_but_not_load_it(curator):
    linked = curator.get("history", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert linked.status_code == 200 and "frame-ancestors 'none'" in linked.headers["content-security-policy"]
    assert (
        curator.get("history", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}).status_code == 403
    )
    assert curator.get("download?file=authors.csv").status_code == 404


def test_a_change_to_either_side_of_a_question_or_to_the_target_of_a_move_refuses_it(curator, author, resolved):
    compared = curator.fields(f"compare?a={author('ice-1#1')}&b={author('nlp-1#1')}") | {"kind": "merge"}
    picker = curator.get("candidates?purpose=move&q=Priya Raman").text
    move = curator.fields(f"person?id={author('ice-1#1')}") | {"kind": "move", "mention": "ice-1#1"}
    move["to"] = re.search(r'name="to" value="([^"]+)"', picker)[1]
    corrections.split(resolved, ["nlp-2#2"])
    before = corrections.history(resolved)
    assert [curator.post("correct", data=form).status_code for form in (compared, move)] == [409, 409]
    assert curator.post("correct", data=compared | {"seen": []}).status_code == 400
    assert corrections.history(resolved) == before


def test_a_tie_is_refused_if_the_listed_person_has_got_an_author_meanwhile(curator, author, resolved, listed):
    form = curator.fields("matches") | {"kind": "tie"}
    staff.tie(resolved, "E2", "ice-1#1")
    assert curator.post("correct", data=form).status_code == 409
    assert author("ice-1#1") != form["b"][0] and corrections.history(resolved)[-1].kind == "tie"


def test_a_busy_graph_offers_to_try_again(curator, author, resolved, monkeypatch):
    monkeypatch.setattr("api.pages.correcting.WAIT_SECONDS", 0.01)
    form = curator.fields(f"person?id={author('ice-1#1')}") | {"kind": "confirm"}
    with resolved.lease("resolve"):
        refused = curator.post("correct", data=form)
    assert refused.status_code == 409 and "<button>Try again" in refused.text


def test_anything_is_found_by_any_of_its_ids(stranger, author, resolved, listed):
    zoe = author(f"{ODD}#1")
    ids = [zoe.upper(), f"{ODD}#1", "https://orcid.org/0000-0002-1825-0097", "57200000001", "scopus:57200000001"]
    for text in (*ids, "https://www.scopus.com/authid/detail.uri?authorId=57200000001", "QUIST, Zoe", "E1"):
        assert found(stranger, text, "person") == [zoe], text
    for text in ("ice-5", "https://doi.org/10.5555/ICE.2015.5", "accumul snow"):
        assert found(stranger, text, "paper") == ["ice-5"], text
    for kind, text in (("institution", "nordvik"), ("group", "glacier")):
        id = found(stranger, text, kind)[0]
        assert found(stranger, id, kind) == [id]
    retired = author("ice-1#3")
    corrections.merge(resolved, ["ice-1#1", retired])
    assert found(stranger, retired, "person") == [author("ice-1#1")]
    assert f"{retired} is retired" in stranger.get(f"person?id={retired}").text


def test_each_question_shows_the_sides_that_the_queue_counted(stranger, resolved):
    questions = review.questions(resolved, 1000)
    assert {each.together for each in questions} == {True, False}
    for each in questions[:12]:
        text = stranger.get("review", params={"a": each.first.id, "b": each.second.id}).text
        assert tuple(side.count('href="paper?id=') for side in text.split(' side">\n')[1:]) == each.sizes


def test_a_likely_other_half_stands_out_from_either_side(stranger, resolved, monkeypatch):
    monkeypatch.setattr("api.pages.person._LIKELY", 0)
    question = max((q for q in review.questions(resolved, 1000) if not q.together), key=lambda q: q.probability)
    one, other = question.first.author, question.second.author
    assert f"person?id={other}" in stranger.get(f"doubts?id={one}").text
    assert f"person?id={one}" in stranger.get(f"doubts?id={other}").text


def test_curators_notes_and_e_mail_addresses_are_not_for_strangers(stranger, curator, author, resolved):
    corrections.different(resolved, "ice-1#1", "ice-1#2", Signature("Ana Curator", "She rang"))
    address = f"compare?a={author('ice-1#1')}&b={author('ice-1#2')}"
    assert "She rang" in curator.get(address).text
    assert re.findall("She rang|Ana Curator|A curator decided", stranger.get(address).text) == ["A curator decided"]
    assert "Write to [e-mail]." in stranger.get("paper", params={"id": ODD}).text


def test_a_hidden_name_is_on_no_page(curator, author, resolved, listed):
    corrections.different(resolved, "soil-3#1", f"{ODD}#1")
    corrections.rename(resolved, f"{ODD}#1", "Zoë Quist-Berg")
    corrections.rename(resolved, f"{ODD}#1", "Sam Vale", hide=True)
    corrections.rename(resolved, "p2019#1", "Kim Dale", hide=True)
    id = author(f"{ODD}#1")
    pages = [f"{name}?id={id}" for name in ("person", "doubts")] + ["history", "find?q=etudes", "find?q=Vale"]
    pages += ["staff", "listed?id=E1"]
    texts = [curator.get(address).text for address in pages] + [curator.get("paper", params={"id": ODD}).text]
    assert not any(re.search("(?i)Quist|57200000001", text) for text in texts) and "Sam Vale" in texts[-1]
    assert "Mwangi" not in curator.get(f"history?person={id}").text
    assert found(curator, "Quist", "person") == found(curator, "57200000001", "person") == []
    assert not re.search("Ann Roe|Kim Dale", curator.get("duplicates").text.partition("<h1>")[2])
    compared = curator.get(f"compare?a={author('p2019#1')}&b={author('ice-1#1')}").text
    assert "No reasons are given" in compared and "On both sides" not in compared


def test_every_offer_downloads(curator, keys, listed):
    offered = re.findall(r'name="file" value="([^"]+)"', curator.get("downloads").text)
    assert {name.partition(".")[0] for name in offered} == downloads.OFFERS.keys() - {"relabelled"} > set(Kind)
    for name in offered:
        response = curator.post("download", data={"form": keys.form, "file": name})
        assert response.headers.get("content-disposition") == f'attachment; filename="{name}"', response.text
        assert b"Halvorsen" in response.content or not name.startswith(("report", "authors.csv", "papers.bib"))
    refused = curator.post("download", data={"form": keys.form, "file": "papers.csv", "from": 2020, "until": 2010})
    assert refused.status_code == 400 and "run backwards" in refused.text
    assert curator.post("download", data={"form": keys.form, "file": "../authors.csv"}).status_code == 400


@QUICK
@given(
    st.text(max_size=30) | st.sampled_from(['"><script>', "a\\", "#", "*", "0" * 400, "ice-1#9", "\0", "²"]), st.data()
)
def test_no_value_in_an_address_fails_a_page_or_becomes_markup(curator, text, data):
    name = data.draw(st.sampled_from(sorted([*routes.FOR_ANYONE, *routes.FOR_CURATORS])))
    fields = ("q", "id", "a", "b", "kind", "limit", "person", "before", "seen", "back", "job", "purpose")
    response = curator.get(name, params=dict.fromkeys(fields, text))
    assert response.status_code in (200, 204, 400, 404) and "<script>" not in response.text
    assert "Traceback" not in unescape(response.text)


@QUICK
@given(
    st.lists(
        st.text(max_size=300) | st.sampled_from(["..", "../../a.csv", "C:\\a.csv", "NUL.csv", ".a"]),
        min_size=1,
        max_size=3,
    )
)
def test_uploads_of_any_name_are_all_kept_in_their_own_folder(resolved, names):
    files = [UploadFile(io.BytesIO(bytes([at])), filename=name) for at, name in enumerate(names)]
    folder = uploads.keep(resolved, files)
    assert folder.parent == uploads.folder(resolved)
    assert sorted(path.read_bytes()[0] for path in folder.iterdir()) == list(range(len(names)))
