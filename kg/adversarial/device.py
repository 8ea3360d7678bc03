"""Where torch runs. It is imported only when there is something to train or a device to check."""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from kg.core.errors import BylineError

if TYPE_CHECKING:
    import torch

# torch hides this while it loads, in a way that numba undoes when it compiles on another thread.
warnings.filterwarnings("ignore", "Warning only once for all operators", UserWarning)

MOST_PAPERS = 20_000
# Enough for a paper with the most entities of every usual kind, all of them shared.
_BYTES_A_PAPER = 100_000


def check(name: str) -> None:
    """Refuse a device that this machine does not have."""
    if name in ("auto", "cpu"):
        return
    if not (match := re.fullmatch(r"cuda(?::(0|[1-9][0-9]{0,2}))?", name)):
        raise BylineError(f"{name!r} is not a device. Use --device auto, cpu, cuda or cuda:NUMBER.")
    import torch

    if int(match[1] or 0) >= (count := torch.cuda.device_count()):
        found = f"{count}, numbered from 0" if count else "none"
        raise BylineError(f"There is no device {name}: of CUDA GPUs, torch finds {found}. Use --device auto or cpu.")


@contextmanager
def using(name: str) -> Iterator["torch.device"]:
    """The device, with torch set to add up in one order, so that a seed gives one result."""
    import torch

    check(name)
    device = torch.device(("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name)
    with ExitStack() as restore:
        restore.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(1)
        if device.type == "cuda":
            os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
            restore.callback(torch.use_deterministic_algorithms, torch.are_deterministic_algorithms_enabled())
            torch.use_deterministic_algorithms(True, warn_only=True)
        yield device


def capacity(device: "torch.device", workers: int) -> tuple[int, int]:
    """The papers in a batch, and how many batches fit side by side. Only the first changes the result."""
    import psutil
    import torch

    if device.type == "cuda":
        free, total = torch.cuda.mem_get_info(device)
        papers = min(MOST_PAPERS, total // (2 * _BYTES_A_PAPER))
    else:
        free, papers = psutil.virtual_memory().available, MOST_PAPERS
    return papers, max(1, min(workers, free // (papers * _BYTES_A_PAPER)))
