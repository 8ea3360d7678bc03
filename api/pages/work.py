"""Long jobs, one at a time. Each has a process of its own, so the pages stay quick and its memory is given back."""

import json
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from kg.store.graph import Graph

_CHILD = "import sys; sys.path.insert(0, sys.argv[1]); from api.pages.tasks import main; main()"
_KEPT = 20


@dataclass
class Job:
    number: int
    title: str
    task: str  # a name in `api.pages.tasks.TASKS`
    arguments: list[str]
    started: float | None = None
    ended: float | None = None
    stopped: bool = False
    progress: tuple[str, int, int | None] = ("Starting", 0, None)
    # What the task has reported: by kind, its results and perhaps an `error`; and the library's remarks.
    results: dict[str, Any] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    process: subprocess.Popen[str] | None = None

    @property
    def seconds(self) -> int:
        return round((self.ended or time.monotonic()) - self.started) if self.started else 0


class Work:
    def __init__(self, graph: Graph) -> None:
        self.jobs: list[Job] = []  # the oldest first
        self._home = str(graph.workspace.home) if graph.workspace else None
        self._waiting: SimpleQueue[Job] = SimpleQueue()
        self._lock = threading.Lock()

    @property
    def current(self) -> Job | None:
        return next((job for job in self.jobs if not job.ended), None)

    def start(self, title: str, task: str, *arguments: str) -> None:
        """Unless the same job is under way already."""
        with self._lock:
            if any((job.task, job.arguments) == (task, [*arguments]) and not job.ended for job in self.jobs):
                return
            if not self.jobs:
                threading.Thread(target=self._serve, daemon=True).start()
            job = Job(self.jobs[-1].number + 1 if self.jobs else 1, title, task, list(arguments))
            self.jobs = [each for each in self.jobs if not each.ended or each.number > job.number - _KEPT] + [job]
            self._waiting.put(job)

    def stop(self, number: int | None) -> None:
        """Every job leaves the graph whole wherever it ends."""
        with self._lock:
            for job in self.jobs:
                if job.number == number and not job.ended:
                    job.stopped = True
                    if job.process:
                        job.process.kill()
                    elif not job.started:
                        job.ended = time.monotonic()

    def _serve(self) -> None:
        while job := self._waiting.get():
            try:
                self._run(job)
            except (OSError, ValueError) as error:
                job.results["error"] = {"message": f"The job failed: {error}.", "code": "", "problems": []}
            job.ended, job.process = time.monotonic(), None

    def _run(self, job: Job) -> None:
        order = json.dumps([self._home, job.task, job.arguments])
        with self._lock:
            if job.stopped:
                return
            job.started = time.monotonic()
            job.process = process = subprocess.Popen(
                [sys.executable, "-P", "-c", _CHILD, str(Path(__file__).parents[2]), order],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                start_new_session=True,  # Ctrl+C is for the service, with which this ends
            )
        with process:
            for line in process.stdout or ():
                if line.endswith("\n"):
                    _hear(job, *json.loads(line))
            process.wait()
        if process.returncode and not job.stopped:
            cause = (
                "was killed, perhaps for lack of memory" if process.returncode < 0 else "failed, and its log says why"
            )
            raise OSError(f"its process {cause}")


def _hear(job: Job, kind: str, value: Any) -> None:
    if kind == "progress":
        job.progress = tuple(value)
    elif kind == "remark":
        job.remarks.append(value)
    else:
        job.results[kind] = value
