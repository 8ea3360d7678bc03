import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parent.parent


def test_the_wheel_carries_every_file_of_the_packages(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    files = (path for package in ("api", "byline", "cli", "kg", "queries") for path in (ROOT / package).rglob("*"))
    wanted = {
        path.relative_to(ROOT).as_posix() for path in files if path.is_file() and path.parent.name != "__pycache__"
    }
    wanted = {name for name in wanted if not Path(name).name.startswith(".")}
    assert {"byline/py.typed", "kg/server/jars.lock", "queries/graph/create.cypher"} < wanted
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
