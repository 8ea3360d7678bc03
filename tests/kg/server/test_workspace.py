import shutil
import subprocess

import pytest

from kg.core.errors import BylineError
from kg.server.workspace import locate
from kg.store.connection import connect


def test_the_argument_outranks_the_variable_which_outranks_the_default(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert locate().home == tmp_path / "byline-data"
    monkeypatch.setenv("BYLINE_HOME", "named")
    assert locate().home == tmp_path / "named"
    assert locate(tmp_path / "given").home == tmp_path / "given"


def test_reading_creates_no_workspace(tmp_path):
    with pytest.raises(BylineError, match="no workspace"), connect(create=False, home=tmp_path / "absent"):
        pass
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.parametrize("home", ["byline-data", "."])
def test_git_ignores_a_workspace_and_nothing_beside_it(tmp_path, home):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    (tmp_path / "papers.csv").touch()
    workspace = locate(tmp_path / home)
    workspace.make_folders()
    workspace.make_password()
    assert subprocess.check_output(["git", "status", "--short"], cwd=tmp_path, text=True) == "?? papers.csv\n"


@pytest.mark.parametrize("folder", ["neo4j", "cache"])
def test_a_folder_with_other_files_is_left_alone(tmp_path, folder):
    (tmp_path / folder / "data").mkdir(parents=True)
    with pytest.raises(BylineError, match="not Byline's"), connect(home=tmp_path):
        pass
    assert set(tmp_path.rglob("*")) == {tmp_path / folder, tmp_path / folder / "data"}


def test_a_file_is_no_workspace(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BylineError, match="BYLINE_HOME"), connect(home=tmp_path / "file"):
        pass
