"""From nothing to people, through `byline serve --open`."""

import json
import sys

import pytest
from playwright.sync_api import expect

from api.pages import uploads
from kg.jobs import status

SCOPUS = """Authors,Author(s) ID,Title,Year,Source title,Cited by,EID
Roe A.; Poe C.,57200000001; 57200000002,Melt ponds on young sea ice,2019,Polar Letters,4,2-s2.0-1
Roe A.,57200000001,Brine channels in old sea ice,2020,Polar Letters,9,2-s2.0-2
"""
GONE = ("notes.txt", "_more_.jsonl", "staff.csv", "q.csv")
DROP = """([area, files]) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.querySelector(area).dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def drop(page, area, files):
    with page.expect_navigation():
        page.evaluate(DROP, [area, files])


def finished(page):
    expect(page.get_by_role("button", name="Stop")).to_have_count(0)
    page.wait_for_load_state()
    return page.locator(".job").first


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for a browser is a shell script")
def test_files_are_dropped_followed_relabelled_and_removed(graph, spawn, open_tab, audit, until, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    service = spawn("serve", "--open", "--port", 0, BROWSER=browser)
    printed = [service.stdout.readline() for _ in range(2)][1].split()[-1]
    until(lambda: opened.exists() and opened.read_text().endswith("\n"))
    assert printed != opened.read_text().strip()
    page = open_tab(opened.read_text().strip())
    expect(page.get_by_role("heading", level=1)).to_have_text("Welcome to Byline")

    drop(page, "h1", {"notes.txt": "Not an export\n"})
    expect(finished(page)).to_contain_text("notes.txt, whole file: is in no format")
    damaged = json.dumps({"id": "j1", "title": "Frost flowers", "authors": ["Dee Moe"]}) + "\n{broken\n"
    drop(page, ".drop", {"scopus.csv": SCOPUS, "<more>.jsonl": damaged})
    audit(page, phone=True)
    page.close()
    until(lambda: status.totals(graph).authors == 3)

    page = open_tab(f"{printed}&back=files")
    expect(finished(page)).to_contain_text("3 new records")
    expect(page.locator(".job").first).to_contain_text("Skipped _more_.jsonl, line 2")
    assert "uploads" not in page.locator("main").inner_text()
    audit(page)

    drop(page, "[action=add-staff]", {"staff.csv": "Staff ID,Name,Department,Scopus ID\nE1,Ann Roe,Ice,57200000001\n"})
    expect(finished(page)).to_contain_text("1 of 1 listed person")
    page.get_by_role("link", name="Downloads").click()
    page.get_by_label("Whose papers").select_option(label="Ice")
    with page.expect_download() as download:
        page.get_by_role("button", name="relabelled as CSV").click()
    assert download.value.path().read_text("utf-8").count("Polar Letters") == 2

    page.get_by_role("link", name="Files").click()
    drop(page, "[action=add-answers]", {"q.csv": "answer,first,second\nsame,j1#1,2-s2.0-1#2\nsame,j1#1,nothing#1\n"})
    expect(finished(page)).to_contain_text("1 correction made. Skipped line 3: There is no paper nothing")
    page.get_by_role("button", name="Remove _more_.jsonl").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Remove", exact=True).click()
    expect(finished(page)).to_contain_text("Removed 1 record and 1 paper")
    assert status.totals(graph).papers == 2
    assert {path.name for path in uploads.folder(graph).glob("*/*")} & {"scopus.csv", *GONE} == {"scopus.csv"}

    with graph.lease("test"):  # so that the job cannot end by itself
        page.get_by_role("button", name="Resolve everything again").click()
        page.get_by_role("button", name="Resolve", exact=True).click()
        page.get_by_role("button", name="Stop").click()
        expect(page.locator(".job").first).to_contain_text("Stopped")
