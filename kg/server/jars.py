"""Neo4j's jars, fetched once into the user's cache and checked against the sums in `jars.lock`."""

import hashlib
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from kg.core.errors import BylineError
from kg.server.workspace import user_cache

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
    total, done = sum(jar.size for jar in jars), 0
    log.info(f"Fetching Neo4j ({total / 1e6:.0f} MB, only this once) into {lib}")
    scratch = lib.parent / "fetching"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    pool = ThreadPoolExecutor(8)
    try:
        for fetched in as_completed([pool.submit(_fetch, jar, scratch, lib) for jar in jars]):
            before, done = done, done + fetched.result().size
            if 10 * done // total > 10 * before // total:
                log.info(f"  {done / 1e6:.0f} of {total / 1e6:.0f} MB")
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(scratch, ignore_errors=True)


def _fetch(jar: Jar, scratch: Path, lib: Path) -> Jar:
    ready = os.environ.get("BYLINE_JARS")
    draft = _copy(jar, Path(ready).expanduser(), scratch) if ready else _download(jar, scratch)
    if hashlib.sha256(draft.read_bytes()).hexdigest() != jar.sha256:
        fix = f"Put a good copy in {ready}." if ready else "Run the command again; it goes on where it stopped."
        raise BylineError(f"{jar.filename} is cut off or altered: its SHA-256 sum is wrong. {fix}")
    draft.replace(lib / jar.filename)
    return jar


def _copy(jar: Jar, ready: Path, scratch: Path) -> Path:
    if not (ready / jar.filename).is_file():
        raise BylineError(f"{jar.filename} is not in {ready}. Set BYLINE_JARS to a folder with all of Neo4j's jars.")
    return Path(shutil.copyfile(ready / jar.filename, scratch / jar.filename))


def _download(jar: Jar, scratch: Path) -> Path:
    from jgo.maven import MavenContext
    from requests import RequestException

    logging.getLogger("jgo").setLevel(logging.ERROR)  # it warns about SHA-1 sums, and ours are checked anyway
    mirror = os.environ.get("BYLINE_MAVEN_MIRROR")
    repositories = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=scratch, local_repos=[], remote_repos=repositories, timeout=30)
    try:
        component = maven.project(jar.group, jar.artifact).at_version(jar.version)
        return component.artifact(classifier=jar.classifier).resolve()
    except (RequestException, RuntimeError) as error:
        cause = "the repository does not offer it" if isinstance(error, RuntimeError) else "the connection failed"
        raise BylineError(
            f"Could not download Neo4j's {jar.filename}: {cause}. Check the network and run the command again, "
            "or set BYLINE_MAVEN_MIRROR to a Maven mirror, or BYLINE_JARS to a folder with the jars."
        ) from error
