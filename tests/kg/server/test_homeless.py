"""A user with no home folder and an install that cannot be written to, as in a container or a batch job."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import kg.core
from kg.core import folders
from kg.server.workspace import user_cache

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the variables are those of Linux")


@pytest.fixture
def homeless(tmp_path, monkeypatch):
    """The temporary folder that is the user's. A file stands where the home should be, which stops root too."""
    (tmp_path / "home").touch()
    for variable in ("BYLINE_CACHE", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    folders.temporary.cache_clear()
    yield tmp_path / f"byline-{os.getuid()}"
    folders.temporary.cache_clear()


def test_kernels_are_compiled_and_cached(homeless, tmp_path):
    install = tmp_path / "install"
    shutil.copytree(Path(kg.core.__file__).parent, install / "kg/core", ignore=shutil.ignore_patterns("__pycache__"))
    (install / "kg/__init__.py").touch()
    (install / "kg/core/__pycache__").touch()
    (install / "kg/core/twice.py").write_text("from kg.core.arrays import kernel\ntwice = kernel(lambda x: 2 * x)\n")
    code = "from kg.core.twice import twice; print(twice(21))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=install, text=True) == "42\n"
    assert list(homeless.rglob("twice*.nbi"))


def test_downloads_go_to_a_private_folder(homeless):
    assert user_cache() == homeless and homeless.stat().st_mode & 0o077 == 0


def test_a_user_whom_the_system_does_not_know_gets_a_home(homeless, monkeypatch):
    monkeypatch.delenv("HOME")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert user_cache().is_relative_to(homeless) and Path.home() == homeless


@pytest.mark.parametrize("kind", ["open to all", "a link", "a file"])
def test_a_folder_that_others_could_have_filled_is_not_used(homeless, tmp_path, kind):
    if kind == "a link":
        homeless.symlink_to(tmp_path)
    elif kind == "a file":
        homeless.touch()
    else:
        homeless.mkdir()
        homeless.chmod(0o777)
    assert user_cache() != homeless and user_cache().stat().st_mode & 0o077 == 0
