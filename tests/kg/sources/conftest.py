from pathlib import Path

import pytest

from kg.sources.reading import read
from kg.sources.records import Problem, Record


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture(scope="session")
def load():
    """Reads a path into its records and its problems."""

    def load(path, **options):
        items = [item for _, item in read([path], **options)]
        return [i for i in items if isinstance(i, Record)], [i for i in items if isinstance(i, Problem)]

    return load


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes under a name that says nothing of the format."""

    def saved(content, name="export"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved
