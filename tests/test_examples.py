"""The manual's examples, run on the demo's papers."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import typer

from cli.main import app
from kg.sources import demo

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "kg" / "sources" / "samples"
PAGES = {page.name: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
# These wait for a person, stop the server or need other machines or labelled sets. Tests of their own run them.
ONLY_PARSED = {"serve", "browse", "db", "train", "--ask", "--orcid", "--source-ids", "--scheduler", "--method"}
STAFF = "id,name,department,affiliation\n1,Ingrid Halvorsen,Physics,University of Nordvik\n2,Wei Wang,Biology,\n"


def blocks(text, *languages):
    return [code for language, code in re.findall(r"```(\w*)\n(.*?)```", text, re.S) if language in languages]


def commands(text):
    """Those in code blocks, and those that begin a table's row."""
    found = re.findall(r"```\w*\n(.*?)```|^\| `(byline [^`]*)`", text, re.S | re.M)
    lines = (line for parts in found for line in "".join(parts).splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("byline ")]


@pytest.fixture
def resolved(byline, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(demo.LABELS, "labels.csv")
    shutil.copy(SAMPLES / "wos.txt", "savedrecs.txt")
    Path("scopus.csv").write_text("".join((SAMPLES / "scopus.csv").read_text("utf-8").splitlines(True)[:2]), "utf-8")
    assert byline("run", demo.PAPERS, "scopus.csv").code == 0


@pytest.mark.parametrize("page", sorted(name for name, text in PAGES.items() if commands(text)))
def test_commands(resolved, byline, cypher, page):
    author, other = cypher("MATCH (a:Author) RETURN a.id AS id ORDER BY a.paperCount DESC LIMIT 2")
    ids = {"ID": author["id"], "OTHER_ID": other["id"], "STAFF_ID": "2"}
    Path("staff.csv").write_text(STAFF)
    assert byline("staff", "staff.csv").code == 0
    for words in commands(PAGES[page]):
        if ONLY_PARSED.isdisjoint(words):
            code, _, stderr = byline(*(ids.get(word, word) for word in words))
            assert code == 0, (words, stderr)
        else:
            command = typer.main.get_command(app)
            while hasattr(command, "commands"):
                command, words = command.commands[words[0]], words[1:]
            command.make_context("byline", words)


def test_cypher(resolved, byline, cypher):
    assert byline("import", "savedrecs.txt").code == 0
    found = [code for text in PAGES.values() for code in blocks(text, "cypher")]
    assert found and [code for code in found if not cypher(code)] == []


def test_the_record(byline, tmp_path):
    [record] = blocks(PAGES["formats.md"], "json")
    (tmp_path / "one.jsonl").write_text(record, "utf-8")
    assert json.loads(byline("import", tmp_path / "one.jsonl", "--json").stdout)["mentions"] == 3


def test_python(resolved, graph, cypher):
    if not graph.workspace:
        pytest.skip("the example is for the local server")
    [code] = blocks(PAGES["operations.md"], "python")
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | path, text=True)
    assert f"={cypher('MATCH (a:Author) RETURN count(a) AS n')[0]['n']}>" in printed


def test_graphql(resolved, spawn):
    url = spawn("serve", "--port", 0, BYLINE_TOKEN="a-token-for-this-test").stdout.readline().split()[-1]
    bodies = re.findall(r"-d '(.*)'", PAGES["graphql.md"])
    headers = {"Authorization": "Bearer a-token-for-this-test"}
    answers = [httpx.post(url, json=json.loads(body), headers=headers, trust_env=False).json() for body in bodies]
    assert [list(answer) for answer in answers] == [["data"], ["data"]]
    assert answers[0]["data"]["authors"]["nodes"] and answers[1]["data"]["split"]["authors"]
