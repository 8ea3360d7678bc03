import gzip
import io
import json
import zipfile

import pytest

from kg.core.errors import BylineError
from kg.sources.ror import read_register
from kg.text.institutions.register import Location, Organisation

ID, PARENT = "https://ror.org/0aaaaaa01", "https://ror.org/0bbbbbb02"
NEWER = {
    "id": ID,
    "names": [
        {"value": "UE", "lang": None, "types": ["acronym"]},
        {"value": "Universität Eastmere", "lang": "de", "types": ["label"]},
        {"value": "University of Eastmere", "lang": "en", "types": ["ror_display", "label"]},
        {"value": "Eastmere College", "lang": "en", "types": ["alias"]},
    ],
    "locations": [
        {"geonames_id": 1, "geonames_details": {"name": "Bonn", "country_code": "DE", "lat": 50.7, "lng": 7}}
    ],
    "status": "active",
    "types": ["education"],
    "relationships": [{"id": PARENT, "label": "A League", "type": "parent"}],
}
OLDER = {
    "id": ID,
    "name": "University of Eastmere",
    "labels": [{"label": "Universität Eastmere", "iso639": "de"}],
    "aliases": ["Eastmere College"],
    "acronyms": ["UE"],
    "addresses": [{"city": "Bonn", "lat": 50.7, "lng": 7}],
    "country": {"country_code": "DE", "country_name": "Germany"},
    "status": "active",
    "types": ["Education"],
    "relationships": [{"id": PARENT, "label": "A League", "type": "Parent"}],
}
WANTED = Organisation(
    ID,
    "University of Eastmere",
    labels=("Universität Eastmere",),
    aliases=("Eastmere College",),
    acronyms=("UE",),
    locations=(Location("Bonn", "DE", 50.7, 7.0),),
    types=("education",),
    parents=(PARENT,),
)


def dump(*records):
    return json.dumps(records, indent=2).encode()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        dump(NEWER),
        dump(OLDER),
        b"\xef\xbb\xbf" + dump(NEWER),
        gzip.compress(dump(NEWER), mtime=0),
        zipped({"v2.0-ror-data.csv": "id", "__MACOSX/._v2.0-ror-data.json": "", "v2.0-ror-data.json": dump(NEWER)}),
        zipped({"v1.50.json": dump(OLDER | {"name": "Not this"}), "v1.50_schema_v2.json": dump(NEWER)}),
    ],
    ids=["schema 2", "schema 1", "marked", "gzip", "zip", "zip of both"],
)
def test_every_form_of_the_dump(saved, content):
    assert read_register(saved(content)) == [WANTED]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"id,name\n1,2", "is not JSON"),
        (b"", "is not JSON"),
        (b"[]", "no list of organisations"),
        (b'{"items": []}', "no list of organisations"),
        (dump({"id": "W1", "title": "A paper"}), "record 1 has no ROR id"),
        (dump(NEWER, 7), "record 2 has no ROR id"),
        (dump(NEWER, NEWER)[:-200], "cut short"),
        (gzip.compress(dump(NEWER), mtime=0)[:-30], "cut short"),
        (zipped({"a.json": dump(NEWER)})[:-30], "cut short"),
        (zipped({"a.csv": "id"}), "no .json file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_whole_dump_is_refused(saved, content, words):
    with pytest.raises(BylineError, match=words):
        read_register(saved(content))
