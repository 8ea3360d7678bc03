"""Reading a data dump of the ROR register: the zip, or the JSON in it, in either schema."""

import codecs
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import ijson

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.sources import files
from kg.sources.values import Json, fields, objects, text, texts
from kg.text.institutions.register import Location, Organisation, ror_id

_STAGE = "Reading the ROR register"


def read_register(path: Path, progress: Progress = silent) -> list[Organisation]:
    """Every record of a `.zip`, `.json` or `.json.gz` dump. The file is streamed, and only what linking needs is kept.

    A file that is no dump, or is cut short, raises `BylineError`: half a register would link wrongly.
    """
    if files.existing(path).is_dir():
        raise BylineError(
            f"{path} is a folder. Name the ROR dump itself: its .zip, or the .json in it.", "bad_register"
        )
    organisations = []
    try:
        with _opened(path) as file:
            file.seek(len(codecs.BOM_UTF8) if file.read(3) == codecs.BOM_UTF8 else 0)
            for number, entry in enumerate(ijson.items(file, "item", use_float=True), 1):
                organisation = _organisation(fields(entry) if isinstance(entry, dict) else {})
                if not organisation.id or not organisation.name:
                    raise _no_dump(path, f"record {number} has no ROR id or no name")
                organisations.append(organisation)
                if number % 5000 == 0:
                    progress(_STAGE, number, None)
    except ijson.JSONError as error:
        if not organisations:
            raise _no_dump(path, "it is not JSON") from error
        raise BylineError(f"{path} {files.damage(error)}.", "bad_register") from error
    except (files.Unreadable, *files.DAMAGE) as error:
        raise BylineError(f"{path} {files.damage(error)}.", "bad_register") from error
    if not organisations:
        raise _no_dump(path, "it holds no list of organisations")
    progress(_STAGE, len(organisations), len(organisations))
    return organisations


def _no_dump(path: Path, cause: str) -> BylineError:
    return BylineError(f"{path} is not a ROR dump: {cause}. Use the dump's .zip, or the .json in it.", "bad_register")


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    if files.first_bytes(path, 2) != b"PK":
        with files.open_bytes(path) as file:
            yield file
        return
    with zipfile.ZipFile(path) as archive:
        members = [name for name in archive.namelist() if name.endswith(".json") and not name.startswith("__MACOSX")]
        if not members:
            raise _no_dump(path, "it has no .json file in it")
        # Some releases hold both schemas.
        with archive.open(max(members, key=lambda name: name.endswith("_schema_v2.json"))) as file:
            yield file


def _organisation(entry: Json) -> Organisation:
    name, labels, aliases, acronyms = _names(entry) if "names" in entry else _older_names(entry)
    relationships = [
        (text(one.get("type")).lower(), ror_id(text(one.get("id")))) for one in objects(entry.get("relationships"))
    ]

    def related(kind: str) -> tuple[str, ...]:
        return tuple(sorted({id for found, id in relationships if found == kind and id}))

    return Organisation(
        id=ror_id(text(entry.get("id"))),
        name=name,
        labels=tuple(label for label in labels if label != name),
        aliases=aliases,
        acronyms=acronyms,
        locations=_locations(entry) if "names" in entry else _older_locations(entry),
        types=tuple(sorted(kind.lower() for kind in texts(entry.get("types")))),
        status=text(entry.get("status")).lower() or "active",
        parents=related("parent"),
        related=related("related"),
        successors=related("successor"),
    )


_Names = tuple[str, tuple[str, ...], tuple[str, ...], tuple[str, ...]]


def _names(entry: Json) -> _Names:
    names = [(text(name.get("value")), texts(name.get("types"))) for name in objects(entry.get("names"))]

    def of(kind: str) -> tuple[str, ...]:
        return tuple(value for value, kinds in names if kind in kinds and value)

    return next(iter(of("ror_display") + of("label")), ""), of("label"), of("alias"), of("acronym")


def _older_names(entry: Json) -> _Names:
    labels = tuple(text(label.get("label")) for label in objects(entry.get("labels")))
    return text(entry.get("name")), labels, texts(entry.get("aliases")), texts(entry.get("acronyms"))


def _locations(entry: Json) -> tuple[Location, ...]:
    places = (fields(location.get("geonames_details")) for location in objects(entry.get("locations")))
    return tuple(_location(place.get("name"), place.get("country_code"), place) for place in places)


def _older_locations(entry: Json) -> tuple[Location, ...]:
    country = fields(entry.get("country")).get("country_code")
    return tuple(_location(place.get("city"), country, place) for place in objects(entry.get("addresses")) or [{}])


def _location(city: Any, country: Any, place: Json) -> Location:
    latitude, longitude = (
        float(value) if isinstance(value, int | float) else None for value in (place.get("lat"), place.get("lng"))
    )
    return Location(text(city), text(country).upper(), latitude, longitude)
