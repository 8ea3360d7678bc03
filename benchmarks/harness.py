"""What all benchmarks share: their data, a scratch workspace, a stopwatch and the way that they print."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from kg.server import control, state
from kg.server.workspace import locate

SHARED = Path(__file__).resolve().parents[2] / "shared"
BYLINE = (sys.executable, "-c", "from cli.main import main; main()")


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int  # the command and its workers together, without Neo4j
    server_bytes: int  # the local Neo4j at its largest meanwhile
    together_bytes: int  # both, at the moment when their sum was largest
    stdout: str


def shared(*parts: str) -> Path:
    """A path under ../shared. The benchmark ends, saying why, if it is absent."""
    path = SHARED.joinpath(*parts)
    if not path.exists():
        sys.exit(f"This benchmark needs {path}, which is not part of the repository.")
    return path


def enlarged(folder: Path, copies: int) -> Path:
    """A file with `acl` several times over, each copy by other people."""
    with (papers := folder / "papers.jsonl").open("wb") as file:
        subprocess.run([sys.executable, shared("enlarge.py"), str(copies)], stdout=file, check=True)
    return papers


@contextmanager
def scratch_workspace() -> Iterator[Path]:
    """A new workspace with its server up. Inside, `connect()` and `byline` use it; afterwards it is gone."""
    from kg.store.connection import connect

    before = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="byline-") as folder:
        workspace = locate(Path(folder) / "workspace")
        os.environ.pop("NEO4J_URI", None)
        os.environ["BYLINE_HOME"] = str(workspace.home)
        try:
            with connect():
                yield workspace.home
        finally:
            control.stop(workspace)
            os.environ.clear()
            os.environ.update(before)


def timed(command: Sequence[object]) -> Timing:
    """Run a command to its end, sampling memory five times a second. The benchmark ends if the command fails."""
    peaks = (0, 0, 0)
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        while True:
            try:
                stdout, stderr = child.communicate(timeout=0.2)
                break
            except subprocess.TimeoutExpired:
                server = state.running(locate())
                server_ids = {server.pid} if server else set()
                python, java = _resident(_family(child.pid) - server_ids), _resident(server_ids)
                peaks = max(peaks[0], python), max(peaks[1], java), max(peaks[2], python + java)
    seconds = time.perf_counter() - start
    if child.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{stderr}")
    return Timing(seconds, *peaks, stdout)


def byline(*arguments: object) -> Timing:
    return timed([*BYLINE, *arguments])


def best_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The quickest of several calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def ratio_row(work: str, seconds: float, baseline: float, at_most: float | None = None) -> None:
    """Print a time as a multiple of its baseline's, and whether that meets the target."""
    ratio = seconds / baseline
    verdict = "" if at_most is None else f"  target {at_most:.3g}: {'met' if ratio <= at_most else 'MISSED'}"
    print(f"{work:<44} {seconds:9.3f} s  baseline {baseline:9.3f} s  ratio {ratio:7.3f}{verdict}", flush=True)


def _family(pid: int) -> set[int]:
    with suppress(psutil.Error):
        return {pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))}
    return set()


def _resident(pids: set[int]) -> int:
    total = 0
    for pid in pids:
        with suppress(psutil.Error):
            total += psutil.Process(pid).memory_info().rss
    return total
