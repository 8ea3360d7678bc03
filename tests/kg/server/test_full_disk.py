"""A disk that really fills up: a small file system in memory, which takes Linux and the right to mount."""

import shutil
import subprocess

import pytest

from kg.core.errors import BylineError
from kg.server import control, state
from kg.server.workspace import locate
from kg.store.connection import connect


@pytest.fixture
def disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a tmpfs cannot be mounted here")
    yield tmp_path
    control.stop(locate(tmp_path / "graph"))
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def fill(disk):
    with pytest.raises(OSError, match="No space"), (disk / "filler").open("wb", buffering=0) as file:
        while True:
            file.write(bytes(2**20))


def test_nothing_waits_for_a_server_that_cannot_write_and_nothing_is_lost(disk, monkeypatch):
    # To sit out either would pass the test's own time limit.
    monkeypatch.setattr(control, "_STOP_SECONDS", 3600)
    monkeypatch.setattr(control, "_START_SECONDS", 3600)
    workspace = locate(disk / "graph")
    with connect(home=workspace.home) as graph:
        before, server = graph.read("graph/identify"), state.running(workspace)
        fill(disk)
        with pytest.raises(BylineError) as writing:
            graph.write("papers/begin")
        assert graph.read("graph/identify") == before
    assert control.stop(workspace) and not server.process()
    with pytest.raises(BylineError) as starting:
        control.start(workspace)

    (disk / "filler").unlink()
    comes_up, launched = control._comes_up, []
    with monkeypatch.context() as patch, pytest.raises(BylineError) as midway:
        patch.setattr(control, "_comes_up", lambda *given: (launched.append(given[1]), fill(disk), comes_up(*given))[2])
        control.start(workspace)
    assert not launched[0].process()
    assert [error.value.code for error in (writing, starting, midway)] == ["disk_full"] * 3

    (disk / "filler").unlink()
    with connect(home=workspace.home, create=False) as graph:
        assert graph.read("graph/identify") == before
