"""Starting the processes that outlive a command: the server, its watchdog and the builder of the class archive."""

import os
import subprocess
import sys
import threading
from pathlib import Path

from kg.server.workspace import user_cache


def detach(command: list[str], folder: Path, output: Path = Path(os.devnull)) -> int:
    """Start a process in `folder` that outlives this one, its terminal and Ctrl-C. Returns its id."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    # Without what is meant for another Neo4j, and with the same cache from any working directory.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("NEO4J_")}
    with output.open("ab") as file:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment | {"BYLINE_CACHE": str(user_cache())},
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            start_new_session=True,
            creationflags=flags,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie under a long-lived parent
    return process.pid
