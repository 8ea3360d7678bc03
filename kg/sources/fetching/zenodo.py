"""Fetching the newest dump of the ROR register from Zenodo."""

import hashlib
import re
import tempfile
from pathlib import Path

import requests

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.sources.fetching.service import Clock, Service, body

_TRIES = 3
_PLAIN_NAME = re.compile(r"\w[\w.-]{0,150}\.zip")


def fetch_register(folder: Path, progress: Progress = silent, clock: Clock | None = None) -> Path:
    """The path in `folder` of the newest dump, for `read_register`. One that is already there is not fetched again.

    The file gets its name only after its MD5 sum is checked. Raises `BylineError` with the code `unreachable`,
    `bad_answer`, `bad_address`, `damaged_download` or `unwritable`.
    """
    with Service("Zenodo", "BYLINE_ZENODO_URL", "https://zenodo.org", clock, per_second=1) as service:
        name, url, md5 = _newest(service)
        try:
            if (folder / name).is_file() and _md5(folder / name) == md5:
                return folder / name
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch:
                draft = Path(scratch) / name
                for _ in range(_TRIES):
                    if _download(service, url, draft, progress) and _md5(draft) == md5:
                        return draft.replace(folder / name)
        except OSError as error:
            cause = (error.strerror or "it failed").lower()
            raise BylineError(f"{folder / name} cannot be written: {cause}.", "unwritable") from error
    raise BylineError(f"{name} came cut off or altered {_TRIES} times: its MD5 sum is wrong.", "damaged_download")


def _newest(service: Service) -> tuple[str, str, str]:
    """The dump's file name, address and MD5 sum."""
    response = service.get(f"{service.base}/api/records/", {"communities": "ror-data", "sort": "mostrecent"})
    if response.status_code != 200:
        raise service.unexpected(service.said(response))
    match body(response):
        case {"hits": {"hits": [{"files": list(files)}, *_]}}:
            for file in files:
                match file:
                    case {"key": str(name), "links": {"self": str(url)}, "checksum": str(checksum)}:
                        if _PLAIN_NAME.fullmatch(name):
                            return name, url, checksum.removeprefix("md5:").lower()
    raise service.unexpected("it lists no zip file of the register with an MD5 sum")


def _download(service: Service, url: str, draft: Path, progress: Progress) -> bool:
    """Whether the connection lasted."""
    with service.get(url, stream=True) as response, draft.open("wb") as file:
        if response.status_code != 200:
            raise service.unexpected(f"status {response.status_code} for the dump")
        length = response.headers.get("Content-Length", "")
        try:
            for chunk in response.iter_content(1 << 20):
                file.write(chunk)
                progress("Fetching the ROR register", file.tell(), int(length) if length.isdecimal() else None)
        except requests.RequestException:
            return False
    return True


def _md5(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
