"""Keeping uploaded files. Records name the file that they came from, and a relabelled copy needs the original."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from starlette.datastructures import UploadFile

from kg.core.errors import BylineError
from kg.store.graph import Graph

_LONGEST_NAME = 200  # bytes
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"|?*]')
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def folder(graph: Graph) -> Path:
    return ((graph.workspace.home if graph.workspace else graph.cache) / "uploads").resolve()


def keep(graph: Graph, files: Sequence[UploadFile], purpose: str = "papers") -> Path:
    """A folder with just these files. The same files for the same purpose get the same folder."""
    root, digest, new = folder(graph), hashlib.sha256(purpose.encode()), None
    try:
        root.mkdir(mode=0o700, exist_ok=True)
        new = Path(tempfile.mkdtemp(dir=root))
        for file in sorted(files, key=name_of):
            path, copies = new / name_of(file), 1
            while path.exists():
                path = new / f"({(copies := copies + 1)}) {name_of(file)}"
            with path.open("w+b") as kept:
                shutil.copyfileobj(file.file, kept)
                kept.seek(0)
                digest.update(path.name.encode() + hashlib.file_digest(kept, "sha256").digest())
        target = root / digest.hexdigest()[:16]
        target.mkdir(exist_ok=True)
        for path in new.iterdir():
            if not (target / path.name).exists():
                path.replace(target / path.name)
        return target
    except OSError as error:
        cause = error.strerror
    finally:
        if new:
            shutil.rmtree(new, ignore_errors=True)
    raise BylineError(f"The files cannot be kept in the workspace: {cause}.")


def name_of(file: UploadFile) -> str:
    """The file's own name, made safe on every system, and not that of a hidden file."""
    name = _UNSAFE.sub("_", re.split(r"[/\\]", file.filename or "")[-1])
    name = name.encode(errors="replace")[-_LONGEST_NAME:].decode(errors="ignore").strip(". ") or "file"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def without_folders(text: str, root: Path) -> str:
    """A message with each uploaded file under its own name."""
    return re.sub(rf"{re.escape(str(root))}[/\\]\w+([/\\])?", lambda found: "" if found[1] else "these files", text)
