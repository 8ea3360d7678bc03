"""Files as they really arrive: compressed, saved again, cut short, oversized or in the wrong place."""

import csv
import gzip
import json
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kg.core.errors import BylineError
from kg.sources.formats import FORMATS
from kg.sources.reading import read

SAMPLES = sorted(path for path in (Path(__file__).parent / "samples").iterdir() if path.is_file())
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
quick = settings(
    derandomize=True, deadline=None, max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
GOOD = '{"title": "Tides", "authors": ["Ann Roe"]}\n'


@each_sample
def test_other_ways_of_saving_change_nothing(sample, saved, load):
    text = sample.read_text(encoding="utf-8")
    forms = [gzip.compress(text.encode()), text.replace("\n", "\r\n"), text.replace("\n", "\r"), f"\n\n{text}\n\n"]
    if "ISO-8859-1" not in text:
        forms += [text.encode("utf-8-sig"), text.encode("utf-16")]
    records, _ = load(sample)
    assert records
    for form in (*forms, text.rstrip()):
        assert load(saved(form))[0] == records


@each_sample
@quick
@given(data=st.data())
def test_damage_never_crashes_and_leaves_storable_records(sample, saved, data):
    content = sample.read_bytes()
    start = data.draw(st.integers(0, len(content)))
    end = data.draw(st.integers(start, start + 30) | st.just(len(content)))
    junk = data.draw(st.binary(max_size=3) | st.text('{}[]()<>",;\\\n\t@&$0', max_size=3).map(str.encode))
    with suppress(BylineError):
        for _, item in read([saved(content[:start] + junk + content[end:])]):
            assert b"\\u00" not in msgspec.json.encode(item).replace(b"\\\\", b"")


@pytest.mark.parametrize(
    "name", ["openalex.json", "crossref.json", "csl.json", "aminer/pubs.json", "s2and/sea_papers.json"]
)
def test_any_json_value_in_any_field_gives_a_record_or_a_problem(name, samples, saved, load):
    def changed(value):
        yield from (None, 7.5, "text", [[]], {"key": True})
        if isinstance(value, dict):
            yield from (value | {key: other} for key in value for other in changed(value[key]))
        elif isinstance(value, list) and value:
            yield from ([other, *value[1:]] for other in changed(value[0]))

    (record, *_), _ = load(samples / name)
    for document in changed(json.loads((samples / name).read_bytes())):
        assert any(load(saved(json.dumps(document)), format=record.source))


@pytest.mark.parametrize("format", FORMATS)
def test_the_wrong_format_is_a_problem(format, saved, load):
    records, problems = load(saved("Just some notes.\n"), format=format)
    assert problems and not records


def test_bad_lines_are_reported_and_good_ones_still_come(saved, load):
    lines = [
        b'{"title": "Cut',
        GOOD.replace("Roe", "Röe").encode(),
        b'{"title": "Caf\xe9", "authors": ["A"]}',
        b'{"authors": ["A"]}',
        b"[3]",
    ]
    records, problems = load(saved(b"\n".join(line.strip() for line in lines) + b"\n" + GOOD.encode()))
    assert len(records) == 2
    assert [(problem.place, problem.cause[:17]) for problem in problems] == [
        ("line 1", "is not valid JSON"),
        ("line 3", "is not UTF-8 text"),
        ("line 4", "has neither a tit"),
        ("line 5", "has '3' where an "),
    ]


@pytest.mark.parametrize("name", ["wos.txt", "library.ris", "pubmed.xml", "openalex.json", "scopus.csv", "wos.bib"])
def test_a_record_that_is_cut_short_is_reported(name, samples, saved, load):
    content = (samples / name).read_bytes()
    records, problems = load(saved(content[: content.index(b"ller")]))
    assert (records, len(problems)) == ([], 1)


def test_a_gzip_file_that_is_cut_short_gives_what_it_has(saved, load):
    content = gzip.compress("".join(GOOD.replace("Tides", f"Tides {n} {'x' * 2000}") for n in range(5000)).encode())
    records, (problem,) = load(saved(content[:-200]))
    assert len(records) > 4000
    assert "cut short" in problem.cause


def test_records_with_no_authors_are_one_notice(saved, load):
    records, (notice,) = load(saved(GOOD + '{"title": "Editorial", "authors": ["[Anonymous]"]}\n' * 4))
    assert (len(records), notice.is_error, notice.code, notice.count) == (1, False, "no_authors", 4)
    assert str(notice).endswith("each of 4 records (line 2; line 3; line 4; …): has no authors")


def test_nan_as_python_writes_it(saved, load):
    papers = [{"title": f"Tides {number}", "authors": ["Ann Roe"], "year": float("nan")} for number in range(20_000)]
    records, problems = load(saved(json.dumps(papers)))
    assert (len(records), records[-1].year, problems) == (20_000, None, [])


@pytest.mark.parametrize("name", ["library.ris", "medline.nbib", "ovid.txt", "scopus.txt", "wos.bib", "endnote.enw"])
def test_text_that_passed_through_a_word_processor(name, samples, saved, load):
    text = (samples / name).read_text(encoding="utf-8")
    changed = text.replace(", ", ",\xa0").replace(") ", ")\xa0").replace("  - ", "  – ")
    assert load(saved(changed)) == load(samples / name)


@pytest.mark.parametrize("form", ["1234", "1234.0", "1,234", "1.234", "1 234", "1\u202f234", "１２３４"])
def test_numbers_as_spreadsheets_show_them(form, saved, load):
    (paper,), _ = load(saved(f"title;authors;volume;pages;cited by;pmid\nTides;Ann Roe{f';{form}' * 4}\n"))
    assert (paper.volume, paper.pages, paper.cited_by, paper.ids) == ("1234", "1234", 1234, {"pmid": "1234"})


def test_a_guessed_encoding_is_told(saved, load):
    (paper,), (notice,) = load(saved("title,authors\nTides,Jörg Müller\n".encode("cp1252")))
    assert (paper.authors[0].name, notice.is_error, notice.code) == ("Jörg Müller", False, "encoding_guessed")


def test_folders_are_read_in_order_and_once(tmp_path, saved):
    (tmp_path / "more").mkdir()
    for name in ("more/b", "a", ".hidden"):
        saved(GOOD, name)
    saved("Notes.", "notes.txt")
    saved("paper,position,person\np1,1,x\n", "labels.csv")
    found = [(path.name, type(item).__name__) for path, item in read([tmp_path, tmp_path / "a"])]
    assert found == [("a", "Record"), ("b", "Record"), ("notes.txt", "Problem")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("Notes.", "no format that Byline reads"),
        ("title,who\nTides,Ann Roe\n", "none of authors"),
        ("<html><body>Please log in</body></html>", "web page"),
        (b"PK\x03\x04 and so on", "archive"),
        (b"%PDF-1.7", "not a text file"),
    ],
)
def test_a_named_file_without_papers_stops_everything_at_once(content, message, saved):
    with pytest.raises(BylineError, match=message):
        read([saved(GOOD, "good"), saved(content)])


def test_labels_alone_are_refused(saved):
    with pytest.raises(BylineError, match="holds labels"):
        read([saved("paper,position,person\np1,1,x\n")])


def test_one_odd_line_does_not_decide_the_format(saved, load):
    records, problems = load(saved(GOOD.replace("authors", "author") + GOOD * 2))
    assert ([record.source for record in records], len(problems)) == (["jsonl"] * 2, 1)


@pytest.mark.parametrize("fault", [b"</Wrong>", b" & ", b"\x01"])
def test_broken_xml_gives_the_whole_records_before_it_and_no_part_of_one(fault, samples, saved, load):
    records, (problem,) = load(saved((samples / "pubmed.xml").read_bytes().replace(b"Carl", b"Carl" + fault)))
    assert ([record.id for record in records], problem.place) == (["17"], "line 20")


def test_options(saved, load, tmp_path):
    assert load(saved(GOOD), source="Our library")[0][0].source == "Our library"
    with pytest.raises(BylineError, match="Choose from aminer, arxiv"):
        read([saved(GOOD)], format="word")
    with pytest.raises(BylineError, match="does not exist"):
        read([tmp_path / "absent"])


def test_xml_never_opens_another_file(saved, load):
    outside = saved('<!ENTITY inner "Secret">', "outside.dtd").as_uri()
    secret = saved("Secret", "secret.txt").as_uri()
    for doctype in (
        f'SYSTEM "{outside}"',
        f'[<!ENTITY inner SYSTEM "{secret}">]',
        f'[<!ENTITY % p SYSTEM "{outside}"> %p;]',
    ):
        body = '<dblp><article key="a"><author>Ann Roe</author><title>Tides &inner;</title></article></dblp>'
        records, problems = load(saved(f"<!DOCTYPE dblp {doctype}>{body}"))
        assert problems
        assert "Secret" not in repr((records, problems))


def test_xml_entities_cannot_grow_without_bound(saved, load):
    entities = '<!ENTITY e0 "tide">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    body = '<dblp><article key="a"><author>Ann Roe</author><title>&e9;</title></article></dblp>'
    records, (problem,) = load(saved(f"<!DOCTYPE dblp [{entities}]>{body}"))
    assert not records
    assert "amplification" in problem.cause


def test_five_thousand_authors_each_get_their_own_details(saved, load):
    words = ["".join("bcdfghklmn"[int(digit)] + "a" for digit in f"{n:04}") for n in range(5000)]
    people = [f"{word.title()}, Ann" for word in words]
    row = {
        "AF": "; ".join(people),
        "TI": "Tides",
        "C1": "; ".join(f"[{name}] Lab {n}" for n, name in enumerate(people)),
        "EM": "; ".join(f"a.{word}@bay.example" for word in words[:0:-1]),
        "OI": "; ".join(f"{name} B./0000-0000-0001-{n:04}" for n, name in enumerate(people)),
    }
    (paper,), _ = load(saved("\t".join(row) + "\n" + "\t".join(row.values())))
    assert [(a.affiliations, a.email, a.orcid[-4:]) for a in paper.authors[1:]] == [
        ((f"Lab {n}",), f"a.{words[n]}@bay.example", f"{n:04}") for n in range(1, 5000)
    ]


def test_every_real_export_gives_its_count(shared, load):
    folder = shared / "data" / "exports"
    with (folder / "sources.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if int(row["records"])]
    # The first count is of lines, two of which hold eleven people. The second leaves out two that look like names.
    more = {"ris_endnote_wos_addresses/final.ris": 9, "endnote_tagged/scholar.enw": 2}
    for row in rows:
        records, problems = load(folder / row["file"])
        left_out = sum(problem.count for problem in problems if problem.code == "no_authors")
        assert len(records) + left_out == int(row["records"]), row
        assert not any(problem.is_error for problem in problems), row
        mentions = sum(not author.collective for record in records for author in record.authors)
        assert not row["mentions"] or mentions == int(row["mentions"]) + more.get(row["file"], 0), row
