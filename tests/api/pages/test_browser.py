"""A curator's work, in Chromium."""

import csv
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from kg.curation import review
from kg.jobs import corrections, resolving
from kg.lookup import staff
from kg.lookup.reading import Reader
from kg.lookup.recommendations import recommend


def asked(page):
    query = parse_qs(urlsplit(page.url).query)
    return query["a"][0], query["b"][0]


def press(page, key):
    page.wait_for_load_state()
    with page.expect_navigation():
        page.keyboard.press(key)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def papers(page):
    return page.locator("#papers .papers > li:visible")


def test_finding_as_one_types_and_coming_back(page, url, author, audit):
    page.goto(url)
    audit(page)
    page.keyboard.type("mueller j")
    expect(page.locator("#said")).to_have_text("1 result")
    page.keyboard.press("ArrowDown")
    press(page, "Enter")
    assert page.url == f"{url}person?id={author('ice-1#2')}"
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("mueller j")
    expect(page.locator("#results .people li")).to_have_count(1)

    page.goto(f"{url}history")
    page.keyboard.press("/")
    page.keyboard.type("glacier")
    page.locator("#quick .papers a").first.wait_for()
    page.get_by_role("searchbox").fill("nordvik")
    page.locator("#quick .institutions a", has_text="Nordvik").wait_for()
    audit(page, phone=True)
    page.locator("#quick .institutions a").first.click()
    expect(page.locator(".works")).to_contain_text("Ingrid Halvorsen")
    audit(page, phone=True)


def test_a_persons_page_leads_to_their_papers_and_groups(page, url, author, audit, resolved):
    page.goto(f"{url}person?id={author('ice-1#1')}")
    audit(page)
    expect(page.locator(".tiles div").first).to_have_text("Papers10")
    expect(papers(page)).to_have_count(10)
    assert (
        papers(page).last.get_by_role("link", name="DOI").get_attribute("href") == "https://doi.org/10.5555/ice.2012.1"
    )
    expect(page.locator("section", has_text="Institutions over time")).to_contain_text("2012–2023")
    page.get_by_text("Papers to read").click()
    page.get_by_text("Probable students").scroll_into_view_if_needed()
    best = recommend(Reader(resolved), ["ice-1#1"], "papers", 5)["ice-1#1"][1][0]
    expect(page.locator("details", has_text="Papers to read").locator("li").first).to_contain_text(best.reasons[0])
    page.get_by_label("Filter").fill("ibanez SNOW")
    page.reload()
    expect(papers(page)).to_have_count(1)
    papers(page).get_by_role("link").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Snow accumulation")
    audit(page, phone=True)
    page.go_back()
    page.locator("#about a[href^=group]").first.click()
    expect(page.locator(".works")).to_contain_text("Ingrid Halvorsen")
    audit(page)


def test_splitting_moving_merging_and_undoing(page, url, author, audit, resolved):
    ingrid = author("ice-1#1")
    page.goto(f"{url}person?id={ingrid}")
    page.get_by_label("Filter").fill("calving")
    page.get_by_label("Select all shown").check()
    page.keyboard.press("x")
    page.locator("#split").get_by_label("Note").fill("Another Halvorsen")
    press(page, "Enter")
    expect(page.locator("#notice")).to_contain_text("Split off 2 papers")
    other = author("ice-7#3")
    assert author("ice-11#2") == other != ingrid and corrections.history(resolved)[-1].note == "Another Halvorsen"

    page.get_by_label("Debris cover slows").check()
    button(page, "Move to…").click()
    page.get_by_role("radio", name="2 papers").check()
    audit(page, phone=True)
    button(page, "Move").click()
    expect(papers(page)).to_have_count(7)
    audit(page, phone=True)
    assert author("ice-2#2") == other

    button(page, "Merge…").click()
    page.locator("#merge").get_by_role("link", name="Ingrid Halvorsen").click()
    expect(page.locator(".reasons")).to_contain_text("Another Halvorsen")
    press(page, "y")
    expect(page.get_by_role("heading", level=1)).to_have_text("An earlier correction says otherwise")
    audit(page)
    assert author("ice-2#2") == other
    button(page, "Overrule it").click()
    expect(papers(page)).to_have_count(10)

    page.get_by_role("main").get_by_role("link", name="History").click()
    expect(page.locator(".history strong")).to_have_text(["Merged", "Moved 1 paper", "Split off 2 papers"])
    page.get_by_role("button", name="Undo correction").first.click()
    expect(page.locator(".history .undone")).to_contain_text("Merged")
    audit(page, phone=True)
    assert author("ice-2#2") == other != author("ice-1#1")


def test_renaming_and_confirming_under_ones_own_name(page, url, author, resolved):
    page.get_by_label("Sign my corrections as").fill("Åsa; ek@library.example")
    button(page, "Save").click()
    page.goto(f"{url}person?id={author('ice-1#2')}")
    button(page, "Rename…").click()
    page.get_by_label("Name to show").fill("Jo <b>Berg</b>")
    page.get_by_label("Hide former names").check()
    button(page, "Rename").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Jo <b>Berg</b>")
    button(page, "Confirm…").click()
    button(page, "Confirm").click()
    expect(page.locator(".ids")).to_contain_text("Confirmed")
    assert "ller" not in page.locator("main").text_content()
    assert [(c.kind, c.who) for c in corrections.history(resolved)[-2:]] == [
        ("rename", "Åsa; ek@library.example"),
        ("confirm", "Åsa; ek@library.example"),
    ]


def test_a_page_that_is_out_of_date_says_so_and_changes_nothing(page, url, author, resolved):
    page.goto(f"{url}person?id={author('ice-1#1')}")
    corrections.merge(resolved, ["ice-1#1", "nlp-1#1"])
    before = corrections.history(resolved)
    page.evaluate("dispatchEvent(new Event('focus'))")
    page.get_by_text("This page is out of date").wait_for()
    button(page, "Confirm…").click()
    button(page, "Confirm").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("That page was out of date")
    assert corrections.history(resolved) == before
    page.get_by_role("link", name="See it as it is now").click()
    expect(papers(page)).to_have_count(19)


def test_reviewing_people_by_keyboard(page, url, author, audit, resolved):
    first, second, *rest = review.questions(resolved, 1000)
    page.goto(f"{url}review")
    assert asked(page) == (first.first.id, first.second.id)
    expect(page.locator(".left")).to_have_text(f"{len(rest) + 2} left")
    assert [side.locator(".papers > li").count() for side in page.locator(".sides > section").all()] == [*first.sizes]
    assert page.locator(".reasons li").count() > 0
    audit(page)
    press(page, "s")
    assert asked(page) == (second.first.id, second.second.id)
    audit(page, phone=True)

    page.keyboard.type("tyes, no, says who")
    page.keyboard.press("Enter")
    press(page, "n" if second.together else "y")
    expect(page.locator(".left")).to_contain_text("1 skipped")
    assert (author(second.first.id) == author(second.second.id)) != second.together
    assert corrections.history(resolved)[-1].note == "yes, no, says who"
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("This question is settled")

    press(page, "s")
    pair = asked(page)
    press(page, "y")
    press(page, "u")
    assert asked(page) == pair and corrections.history(resolved)[-1].undone_by
    expect(page.get_by_role("heading", level=1)).to_have_text("Are these one person?")


def test_reviewing_duplicate_papers(page, url, author, audit, resolved):
    page.goto(f"{url}duplicates")
    expect(page.locator(".sides mark")).to_have_text(["2019", "2020"])
    audit(page, phone=True)
    press(page, "y")
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing is left to review")
    button(page, "Resolve now").wait_for()
    audit(page)
    page.locator("#notice").get_by_role("link").click()
    page.get_by_role("button", name="Another paper").last.click()
    button(page, "Overrule it").click()
    expect(page.locator("#notice")).to_contain_text("two papers")
    assert [entry.kind for entry in corrections.history(resolved)[-2:]] == ["join", "part"]
    corrections.undo(resolved)
    corrections.undo(resolved)
    resolving.run(resolved, workers=1)


def test_confirming_staff_matches_and_choosing_one(page, url, author, audit, resolved, listed):
    page.goto(f"{url}matches")
    expect(page.get_by_role("heading", level=1)).to_have_text("Is this Ana Soto of your staff?")
    audit(page)
    _, refused = asked(page)
    press(page, "n")
    _, accepted = asked(page)
    press(page, "y")
    assert staff.tied_authors(resolved)["E2"]["id"] == accepted != refused

    page.get_by_role("link", name="Staff list").click()
    expect(page.locator(".staff > li > div:last-child .badge").first).to_have_text("Tied")
    audit(page, phone=True)
    page.get_by_label("Who", exact=True).select_option(label="With no match (1)")
    button(page, "Show").click()
    page.get_by_role("link", name="Nobody Known").click()
    button(page, "Look for their papers…").click()
    page.get_by_label("Name or id").fill("Mwangi")
    page.get_by_role("radio", name="Grace").check()
    button(page, "Tie").click()
    button(page, "Not them").wait_for()
    assert staff.tied_authors(resolved)["E3"]["id"] == author("soil-3#1")


def test_downloading_one_persons_papers(page, url, author, audit):
    page.goto(f"{url}downloads?person={author('ice-1#1')}")
    audit(page, phone=True)
    page.get_by_label("From year").fill("2019")
    with page.expect_download() as download:
        button(page, "Papers as CSV").click()
    expect(page.locator("#preparing")).to_have_text("Downloaded papers.csv.")
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert sorted(row["year"] for row in csv.DictReader(file)) == ["2019", "2021", "2023"]


def test_users_text_stays_text(page, url):
    page.goto(f"{url}find?q=etudes")
    page.locator(".papers a").click()
    assert "<img src=x onerror=alert(1)>{{ 7*7 }}" in page.get_by_role("heading", level=1).inner_text()
    page.get_by_role("link", name="Zoë Quist").click()
    expect(papers(page)).to_contain_text("<img src=x")
    assert page.locator("main img").count() == 0


def test_a_stranger_signs_in_where_they_were_going(open_tab, url, keys, audit):
    page = open_tab(f"{url}history")
    page.get_by_label("paste").fill("a guess")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("not valid")
    audit(page)
    page.get_by_label("paste").fill(f"{url}?token={keys.printed}")
    press(page, "Enter")
    assert page.url == f"{url}history" and page.evaluate("document.cookie") == ""
    page.locator(".who").click()
    button(page, "Sign out").click()
    expect(page.locator(".who")).to_have_text("Sign in")
