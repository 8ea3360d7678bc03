import pytest

from kg.core.errors import BylineError
from kg.sources.fetching import fetch_register
from tests.services import DUMP


@pytest.fixture(autouse=True)
def _dump(services):
    services.dump = b"PK" + bytes(range(256)) * 9000


def downloads(services):
    return sum(request.path.startswith("/files/") for request in services.requests)


def test_the_newest_dump_is_fetched_once_and_without_openalexs_key(services, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "a-secret")
    told = []
    path = fetch_register(tmp_path / "ror", lambda _, *amounts: told.append(amounts), services.clock)
    assert (path.name, path.read_bytes(), told[-1]) == (DUMP, services.dump, (len(services.dump),) * 2)
    assert fetch_register(tmp_path / "ror", clock=services.clock) == path and downloads(services) == 1
    path.write_bytes(b"damaged")
    assert fetch_register(tmp_path / "ror", clock=services.clock).read_bytes() == services.dump
    assert "a-secret" not in repr(services.requests)


@pytest.mark.parametrize("bad", [(200, b"altered", {}), (200, b"PK", {"Content-Length": 999})])
def test_a_damaged_download_is_tried_again_and_never_kept(services, tmp_path, bad):
    services.before = lambda request: bad if request.path.startswith("/files/") else None
    with pytest.raises(BylineError, match="MD5"):
        fetch_register(tmp_path, clock=services.clock)
    assert not list(tmp_path.iterdir())
    services.before = lambda request: bad if request.path.startswith("/files/") and downloads(services) == 4 else None
    assert fetch_register(tmp_path, clock=services.clock).read_bytes() == services.dump


@pytest.mark.parametrize("name", [None, "../outside.zip", "notes.txt"])
def test_a_list_with_no_usable_dump(services, tmp_path, name):
    hits = [{"files": [{"key": name, "checksum": "md5:0", "links": {"self": services.url}}]}] if name else []
    services.before = lambda request: (200, {"hits": {"hits": hits}}, {})
    with pytest.raises(BylineError, match="lists no zip"):
        fetch_register(tmp_path, clock=services.clock)
