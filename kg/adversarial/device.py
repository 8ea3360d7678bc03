"""Where torch runs. It is imported only when there is something to train or a device to check."""

import logging
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from kg.core.errors import BylineError

if TYPE_CHECKING:
    import torch

# torch hides this while it loads, in a way that numba undoes when it compiles on another thread.
warnings.filterwarnings("ignore", "Warning only once for all operators", UserWarning)
# A dozen lines on a GPU that it has no kernels for. `_fault` says it in one.
warnings.filterwarnings("ignore", r"(?s).*(compute|CUDA) capabilit", UserWarning, r"torch\.cuda")

log = logging.getLogger(__name__)

MOST_PAPERS = 20_000
# Enough for a paper with the most entities of every usual kind, all of them shared.
_BYTES_A_PAPER = 100_000


def check(name: str) -> None:
    """Refuse a device that this machine does not have, or that this torch cannot use."""
    if name in ("auto", "cpu"):
        return
    if not (match := re.fullmatch(r"cuda(?::(0|[1-9][0-9]{0,2}))?", name)):
        raise BylineError(
            f"{name!r} is not a device. The devices are auto, cpu, cuda and cuda:NUMBER.", "unknown_device"
        )
    import torch

    if int(match[1] or 0) >= (count := torch.cuda.device_count()):
        found = f"{count}, numbered from 0" if count else "none"
        raise BylineError(f"There is no device {name}: of CUDA GPUs, torch finds {found}.", "unusable_device")
    if fault := _fault(name):
        raise BylineError(f"This torch cannot use the GPU {name}: {fault}.", "unusable_device")


def _fault(name: str) -> str:
    """Why a GPU cannot compute, or nothing. torch calls one available even if it was built with no kernels for it."""
    import torch

    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # for repeatable sums; cuBLAS reads it at first use
    try:
        square = torch.ones(2, 2, device=name)
        (square @ square).sum().item()
    except (RuntimeError, AssertionError) as error:  # the second is from a build without CUDA
        return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
    return ""


@cache
def _best() -> str:
    import torch

    if not torch.cuda.is_available():
        return "cpu"
    if fault := _fault("cuda"):
        log.warning(f"Using the CPU, because this torch cannot use the GPU: {fault}.")
        return "cpu"
    return "cuda"


@contextmanager
def using(name: str) -> Iterator["torch.device"]:
    """The device, with torch set to add up in one order, so that a seed gives one result."""
    import torch

    check(name)
    device = torch.device(_best() if name == "auto" else name)
    with ExitStack() as restore:
        restore.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(1)
        if device.type == "cuda":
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
