"""Where torch runs. It is imported only when there is something to train or a device to check."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kg.errors import BylineError

if TYPE_CHECKING:
    import torch

_CPU_BYTES = 1 << 28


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
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield torch.device(("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name)
    finally:
        torch.set_num_threads(threads)
