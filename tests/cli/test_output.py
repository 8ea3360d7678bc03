import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli import output

TRICKY = "[bold]Ana[/] :smile: \x1b[2J\x9b\u202e"
SHOWN = "[bold]Ana[/] :smile: \ufffd[2J\ufffd\ufffd"


@pytest.mark.parametrize(
    ("show", "stream"),
    [
        (output.plain, "out"),
        (output.note, "err"),
        (output.complain, "err"),
        (lambda text: output.table(["Name"], [[text]]), "out"),
    ],
)
def test_text_stays_text(capsys, show, stream):
    show(TRICKY)
    assert SHOWN in getattr(capsys.readouterr(), stream)


def test_a_complaint_is_one_line(capsys):
    output.complain("First\n  second")
    assert capsys.readouterr() == ("", "Error: First second\n")


def test_a_table_in_a_pipe_has_one_whole_line_for_each_row(capsys):
    output.table(["Id", "Title", "Share"], [["a", "word\n" * 60 + "end", 0.5], ["b", None, 12]])
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines == [["Id", "Title", "Share"], ["a", *["word"] * 60, "end", "0.50"], ["b", "12"]]


def test_a_narrow_terminal_wraps_words_and_keeps_ids_whole(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    ids = ["a" * 30, "b" * 30]
    output.table(["Id", "Title", "Other"], [[ids[0], "one two three four five six", ids[1]]])
    assert {*ids, "one", "six"} <= set(capsys.readouterr().out.split())


def test_any_name_survives_a_narrow_code_page():
    script = "from cli.output import plain; plain('\\u738b')"
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).decode().strip() == "王"


def test_json_keeps_every_value(capsys):
    @dataclass
    class Row:
        text: str
        path: Path
        values: object

    output.show_json([Row(TRICKY, Path("a"), np.arange(2))])
    printed = capsys.readouterr().out
    assert json.loads(printed) == [{"text": TRICKY, "path": "a", "values": [0, 1]}]
    assert output.harmless(printed) == printed


@settings(derandomize=True, max_examples=50)
@given(st.text())
def test_harmless_text_keeps_what_is_printable(text):
    assert all(a == b or not a.isprintable() for a, b in zip(text, output.harmless(text), strict=True))


@pytest.mark.parametrize("terminal", [False, True])
def test_progress_goes_to_stderr(capsys, monkeypatch, terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    with output.progress() as report:
        for stage in ("Reading", "Reading", "Writing [red]"):
            report(stage, 1, 2)
    out, err = capsys.readouterr()
    assert not out
    assert "Writing [red]" in err if terminal else err == "Reading...\nWriting [red]...\n"
