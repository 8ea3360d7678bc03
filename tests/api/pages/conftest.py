"""The demo's corpus with a few awkward papers, its pages in a thread of this process, and tabs that hear errors."""

import gzip
import json
import re
import threading
from contextlib import closing
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect

from api import access, app, listening
from api.pages.signing_in import Keys
from kg.curation import references
from kg.curation.staff_list import ListedPerson
from kg.jobs import corrections, importing, resolving, staff
from kg.sources import demo, reading

AXE = gzip.decompress(Path(__file__).with_name("axe.min.js.gz").read_bytes()).decode()
MARKUP = "<img src=x onerror=alert(1)>{{ 7*7 }}\"'"
TWICE = {"title": "Melt ponds on young sea ice", "venue": "Polar Letters", "authors": ["Ann Roe", "Carl Poe"]}
ODD = {
    "id": "odd/1?a=b&c#d",
    "title": f"Études of {MARKUP} ice",
    "venue": MARKUP,
    "year": 2020,
    "cited_by": 12,
    "abstract": f"Write to zoe@nordvik.example. {MARKUP}",
    "keywords": [MARKUP],
    "authors": [
        {
            "name": "Zoë Quist",
            "orcid": "0000-0002-1825-0097",
            "ids": {"scopus": "57200000001"},
            "affiliations": [MARKUP],
        }
    ],
}
# Papers that say too little to settle who wrote them.
THIN = [
    {"id": f"thin-{at}", "title": title, "year": 2019, "authors": [name]}
    for at, (title, name) in enumerate(
        [
            ("Meltwater and glaciers: a reply", "W. Wang"),
            ("Notes on translation", "Wei Wang"),
            ("A letter on soil", "A. Soto"),
            ("Editorial on ablation", "David Cohen"),
            ("Book review", "D. Cohen"),
        ]
    )
]


@pytest.fixture(scope="module")
def resolved(empty, tmp_path_factory):
    file = tmp_path_factory.mktemp("pages") / "more.jsonl"
    papers = [*(TWICE | {"id": f"p{year}", "year": year} for year in (2019, 2020)), ODD, *THIN]
    file.write_text("\n".join(map(json.dumps, papers)))
    graph = empty()
    importing.add(graph, reading.read([Path(demo.PAPERS), file]))
    resolving.run(graph, workers=1)
    return graph


@pytest.fixture
def author(resolved):
    """The id of a mention's author. Afterwards, the test's corrections are undone."""
    yield lambda mention: references.find(resolved, mention).author
    for entry in reversed(corrections.history(resolved)):
        if not entry.undone_by:
            corrections.undo(resolved, entry.number)


@pytest.fixture
def listed(resolved, author):
    """A staff list in which an ORCID ties one person, one has only a name, and one has no papers."""
    columns = ("Department", "Login")
    people = [
        ListedPerson(
            "E1",
            ("Quist, Zoë",),
            ("0000-0002-1825-0097",),
            departments=("Ice",),
            columns=columns,
            cells=("Ice", "zquist"),
        ),
        ListedPerson("E2", ("Ana Soto",), departments=("Soil",), columns=columns, cells=("Soil", "")),
        ListedPerson("E3", ("Nobody Known",), departments=("Soil",), columns=columns, cells=("Soil", "")),
    ]
    staff.set_staff(resolved, people)
    yield
    staff.set_staff(resolved, [])


@pytest.fixture(scope="module")
def keys():
    return Keys(access.Token("let-me-in"))


@pytest.fixture(scope="module")
def url(resolved, keys, until):
    service = app.create(resolved, access.Token("let-me-in"), ["papers.example"], keys)
    server = uvicorn.Server(uvicorn.Config(service, log_level="warning", lifespan="off", ws="none"))
    with listening.bind("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        until(lambda: server.started)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server.should_exit = True
        thread.join()


class Visitor(httpx.Client):
    def fields(self, address):
        """The hidden fields of a page's last form that makes a correction."""
        form = self.get(address).text.rpartition('action="correct"')[2].partition("</form>")[0]
        found = {}
        for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form):
            found.setdefault(name, []).append(unescape(value))
        return found


@pytest.fixture
def stranger(url):
    with Visitor(base_url=url, trust_env=False, follow_redirects=True, timeout=300) as client:
        yield client


@pytest.fixture
def curator(url, keys):
    with Visitor(base_url=url, trust_env=False, follow_redirects=True, timeout=300) as client:
        client.get("", params={"token": keys.printed})
        yield client


@pytest.fixture
def open_tab(chromium):
    """Opens a link. The test fails on an error in the console, a script's dialog, or a request to another host."""
    expect.set_options(timeout=120_000)
    faults = []

    def hear(message):
        # A browser logs each answer with a status of 400 or more, also a page that explains a refusal.
        if message.type == "error" and not re.search("status of 4(00|01|09)", message.text):
            faults.append(message.text)

    with closing(chromium.new_context()) as context:
        context.set_default_timeout(120_000)

        def run(link):
            page = context.new_page()
            page.on("console", hear)
            page.on("pageerror", faults.append)
            page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
            page.on(
                "request", lambda sent: urlsplit(sent.url).netloc == urlsplit(link).netloc or faults.append(sent.url)
            )
            page.goto(link)
            return page

        yield run
    assert faults == []


@pytest.fixture
def page(open_tab, url, keys):
    return open_tab(f"{url}?token={keys.printed}&back=account")


@pytest.fixture(scope="session")
def audit():
    """Holds a page to axe's rules and to the window's width. A phone has the dark palette."""

    def run(page, phone=False):
        page.emulate_media(color_scheme="dark" if phone else "light")
        page.set_viewport_size({"width": 360, "height": 740} if phone else {"width": 1280, "height": 720})
        page.locator("[hx-trigger=load]").first.wait_for(state="detached")
        page.evaluate(f"() => {{ if (!window.axe) {{ {AXE} }} }}")
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    return run
