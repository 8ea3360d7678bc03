"""Keeping a fit between runs, as a folder of plain arrays. A run reads only the pages of them that it needs."""

import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np

from kg.models.scorer.fitting import Fitted


def save(fitted: Fitted, folder: Path) -> None:
    draft = folder.parent / f"draft-{secrets.token_hex(4)}"
    try:
        draft.mkdir(parents=True)
        for name, array in _arrays(fitted, ""):
            np.save(draft / f"{name}npy", array, allow_pickle=False)
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    except OSError:
        # The cache only saves time, so a full disk is no reason to give up the result.
        shutil.rmtree(folder, ignore_errors=True)
    for left in folder.parent.glob("draft-*"):
        shutil.rmtree(left, ignore_errors=True)


def load(folder: Path) -> Fitted | None:
    """The last fit, unless it is missing or damaged."""
    try:
        return _restored(Fitted, folder, "")
    except (OSError, ValueError, EOFError):
        return None


def _parts(kind: Any) -> dict[str, Any]:
    """The fields of a named tuple or a dataclass. Arrays and numbers have none."""
    return get_type_hints(kind) if hasattr(kind, "_fields") or hasattr(kind, "__dataclass_fields__") else {}


def _arrays(value: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    if not (parts := _parts(type(value))):
        yield prefix, value
    for name in parts:
        yield from _arrays(getattr(value, name), f"{prefix}{name}.")


def _restored(kind: Any, folder: Path, prefix: str) -> Any:
    if parts := _parts(kind):
        return kind(**{name: _restored(part, folder, f"{prefix}{name}.") for name, part in parts.items()})
    # Copy-on-write, since a read-only array would need kernels compiled for it.
    array = np.asarray(np.load(folder / f"{prefix}npy", mmap_mode="c"))
    return int(array) if kind is int else array
