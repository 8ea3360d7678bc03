"""Neo4j's jars, fetched once into the user's cache and checked against the sums in `jars.lock`."""

import hashlib
import logging
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from kg.core.errors import BylineError
from kg.server.workspace import user_cache

if TYPE_CHECKING:
    from requests import Session

_CONNECTIONS = 8

LOCK = Path(__file__).with_name("jars.lock")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Jar:
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def filename(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"


@cache
def locked() -> list[Jar]:
    lines = [line.split() for line in LOCK.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    jars = []
    for coordinates, size, sha256 in lines:
        group, artifact, version, classifier = f"{coordinates}:".split(":")[:4]
        jars.append(Jar(group, artifact, version, classifier, int(size), sha256))
    return jars


def folder() -> Path:
    """Where the locked jars are kept. Another lock gets another folder, so versions never mix on the class path."""
    edition = hashlib.sha256("".join(jar.sha256 for jar in locked()).encode()).hexdigest()[:8]
    return user_cache() / f"neo4j-{edition}" / "lib"


def ensure(jars: list[Jar]) -> Path:
    """The `folder`, with these jars in it. A jar gets its name there only after its sum is checked."""
    lib = folder()
    if _missing(jars, lib):
        lib.mkdir(parents=True, exist_ok=True)
        with FileLock(lib.parent / "fetching.lock"):
            if missing := _missing(jars, lib):
                _fetch_all(missing, lib)
    return lib


def _missing(jars: list[Jar], lib: Path) -> list[Jar]:
    sizes = {path.name: path.stat().st_size for path in lib.glob("*.jar")}
    return [jar for jar in jars if sizes.get(jar.filename) != jar.size]


def _fetch_all(jars: list[Jar], lib: Path) -> None:
    import requests
    from requests.adapters import HTTPAdapter, Retry

    total, done = sum(jar.size for jar in jars), 0
    log.info(f"Fetching Neo4j ({total / 1e6:.0f} MB, only this once) into {lib}")
    pool = ThreadPoolExecutor(_CONNECTIONS)
    # Most jars are small, so a new connection for each would take longer than the download.
    with requests.Session() as session:
        retries = Retry(2, backoff_factor=0.2, status_forcelist=(429, 500, 502, 503, 504))
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(pool_maxsize=_CONNECTIONS, max_retries=retries))
        try:
            largest_first = sorted(jars, key=lambda jar: -jar.size)
            for fetched in as_completed([pool.submit(_fetch, jar, lib, session) for jar in largest_first]):
                before, done = done, done + fetched.result().size
                if 10 * done // total > 10 * before // total:
                    log.info(f"  {done / 1e6:.0f} of {total / 1e6:.0f} MB")
        finally:
            pool.shutdown(cancel_futures=True)


def _fetch(jar: Jar, lib: Path, session: "Session") -> Jar:
    ready = os.environ.get("BYLINE_JARS")
    content = _read(jar, Path(ready).expanduser()) if ready else _download(jar, session)
    if hashlib.sha256(content).hexdigest() != jar.sha256:
        fix = f"Put a good copy in {ready}." if ready else "Try again: the download goes on where it stopped."
        raise BylineError(f"{jar.filename} is cut off or altered: its SHA-256 sum is wrong. {fix}", "download_failed")
    draft = lib.with_name(f"{jar.filename}.draft")
    try:
        draft.write_bytes(content)
        draft.replace(lib / jar.filename)
    finally:
        draft.unlink(missing_ok=True)
    return jar


def _read(jar: Jar, ready: Path) -> bytes:
    if not (ready / jar.filename).is_file():
        raise BylineError(
            f"{jar.filename} is not in {ready}. Set BYLINE_JARS to a folder with all of Neo4j's jars.",
            "download_failed",
        )
    return (ready / jar.filename).read_bytes()


def _download(jar: Jar, session: "Session") -> bytes:
    from jgo.constants import MAVEN_CENTRAL_URL
    from requests import HTTPError, RequestException

    repository = (os.environ.get("BYLINE_MAVEN_MIRROR") or MAVEN_CENTRAL_URL).rstrip("/")
    try:
        response = session.get(
            "/".join([repository, *jar.group.split("."), jar.artifact, jar.version, jar.filename]), timeout=30
        )
        response.raise_for_status()
    except RequestException as error:
        cause = "the repository does not offer it" if isinstance(error, HTTPError) else "the connection failed"
        raise BylineError(
            f"Could not download Neo4j's {jar.filename}: {cause}. Check the network and try again, "
            "or set BYLINE_MAVEN_MIRROR to a Maven mirror, or BYLINE_JARS to a folder with the jars.",
            "download_failed",
        ) from error
    return response.content
