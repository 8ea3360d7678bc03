"""The ROR register as Byline keeps it, and its compact form for storing."""

import hashlib
import zlib
from collections.abc import Iterable, Sequence

import msgspec

from kg.core.errors import BylineError
from kg.text.identifiers import rors_in

_CHUNK = 2000


class Location(msgspec.Struct, frozen=True, array_like=True, gc=False):
    city: str
    country: str  # ISO 3166-1 alpha-2
    latitude: float | None = None
    longitude: float | None = None


class Organisation(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One record of the register. Ids are written `https://ror.org/0…`.

    `pack` stores the fields by position, so a new one goes last and has a default.
    """

    id: str
    name: str
    # Its other official names, which are mostly translations.
    labels: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    acronyms: tuple[str, ...] = ()
    locations: tuple[Location, ...] = ()
    types: tuple[str, ...] = ()
    status: str = "active"
    parents: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    successors: tuple[str, ...] = ()

    @property
    def country(self) -> str:
        return self.locations[0].country if self.locations else ""


def ror_id(text: str) -> str:
    """A ROR id as `https://ror.org/0…`, from the bare id or a link, or nothing."""
    return next(iter(rors_in(text)), "")


def pack(organisations: Iterable[Organisation]) -> list[bytes]:
    """The register as compressed chunks of about 150 kB. The order of the records does not change them."""
    ordered = sorted({one.id: one for one in organisations}.values(), key=lambda one: one.id)
    return [zlib.compress(msgspec.json.encode(ordered[at : at + _CHUNK])) for at in range(0, len(ordered), _CHUNK)]


def unpack(chunks: Iterable[bytes]) -> list[Organisation]:
    """The records of `pack`'s chunks."""
    decoder = msgspec.json.Decoder(list[Organisation])
    try:
        return [one for chunk in chunks for one in decoder.decode(zlib.decompress(chunk))]
    except (zlib.error, msgspec.DecodeError) as error:
        raise BylineError("The stored ROR register is damaged.", "register_damaged") from error


def fingerprint(chunks: Sequence[bytes]) -> str:
    """A short name for these chunks, which differs for any other register."""
    return hashlib.sha256(b"".join(chunks)).hexdigest()[:16]
