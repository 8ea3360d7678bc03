"""Zip archives, and files that are made to grow without bound."""

import gzip
import io
import zipfile

import openpyxl
import pytest

from kg.core.errors import BylineError
from kg.sources import files, sheets
from kg.sources.reading import read

GOOD = '{"title": "Tides", "authors": ["Ann Roe"]}\n'


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def test_an_archive_reads_as_its_folder_does(samples, saved, load):
    members = {str(path.relative_to(samples)): path.read_bytes() for path in samples.rglob("*") if path.is_file()}
    path = saved(zipped(members | {"__MACOSX/._wos.txt": b"\0\5"}), "exports.zip")
    assert sorted(load(path)[0], key=repr) == sorted(load(samples)[0], key=repr)
    assert {file for file, _ in read([path, path])} == {path}


def test_members_of_every_kind(saved, load):
    book, sheet = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Title", "Authors"])
    book.active.append(["Foam", "Carl Poe"])
    book.save(sheet)
    members = {
        "a.gz": gzip.compress(GOOD.encode()),
        "b.xlsx": sheet.getvalue(),
        "c.zip": zipped({"a": GOOD}),
        "d": "Notes.",
    }
    records, problems = load(saved(zipped(members)))
    assert [record.title for record in records] == ["Tides", "Foam"]
    assert [(problem.file[-8:], problem.cause[:13]) for problem in problems] == [
        ("rt/c.zip", "is an archive"),
        ("export/d", "is in no form"),
    ]


def test_a_locked_member_is_reported(saved, load):
    content = bytearray(zipped({"a": GOOD}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    assert "locked by a password" in load(saved(bytes(content)))[1][0].cause


def test_bombs_are_refused_before_they_grow(saved, load):
    bomb = GOOD.encode() + b" " * 40_000_000
    with pytest.raises(BylineError, match="unpacks to more than 250 times"):
        read([saved(zipped({"a": bomb}))])
    with pytest.raises(BylineError, match="unpacks to more than 250 times"):
        list(sheets.rows(saved(zipped({"[Content_Types].xml": bomb})), "name"))
    records, (problem,) = load(saved(gzip.compress(bomb)))
    assert (len(records), problem.code) == (1, "too_large")


@pytest.mark.parametrize("nest", ["[" * 80_000, '[{"a":' * 20_000, "[" * 20_000 + "]" * 20_000], ids=len)
def test_deep_json_is_refused(nest, saved, load):
    with pytest.raises(BylineError, match="nested more than 500 levels"):
        read([saved(nest)])
    _, (problem,) = load(saved("[" + f"{GOOD}," * 5000 + nest))
    assert problem.code == "too_large"


def test_a_long_json_string_is_read_in_few_steps(saved, load, monkeypatch):
    """The parser starts a string again with each chunk, so the number of chunks is what costs."""
    from kg.sources import json_files

    reads, read_chunk = [], json_files._Utf8.read
    monkeypatch.setattr(json_files._Utf8, "read", lambda self, size: reads.append(size) or read_chunk(self, size))
    monkeypatch.setattr(files, "MAX_ENTRY", 20_000_000)
    with pytest.raises(BylineError, match="which is the limit"):
        read([saved('[{"note": "' + "x" * 30_000_000)])
    assert len(reads) < 30
