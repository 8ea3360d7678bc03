"""The scorer that `byline train` makes: the costs of names and three forests, in one file of plain arrays."""

import json
import os
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kg.core.arrays import Floats
from kg.core.errors import BylineError
from kg.models.scorer.context import CLUSTER_FEATURES
from kg.models.scorer.doubt import DOUBTS
from kg.models.scorer.forest import INNER, Forest
from kg.text.names.alignment import Edit

SHIPPED = Path(__file__).with_name("scorer.npz")
_FORESTS = ("mentions", "clusters", "confidence")
_INPUTS = [feature.name for feature in (*CLUSTER_FEATURES, *DOUBTS)] + [edit.name for edit in Edit]


@dataclass(frozen=True)
class Model:
    name_costs: Floats  # (len(Edit),) what each edit between two names takes from the log-odds of one person
    mentions: Forest  # whether two mentions are one person
    clusters: Forest  # whether two clusters are
    confidence: Forest  # whether a mention ended with the right author


def save(model: Model, path: Path) -> None:
    header = json.dumps({"inputs": _INPUTS}).encode()
    arrays = {f"{name}_{part}": array for name in _FORESTS for part, array in getattr(model, name)._asdict().items()}
    with path.open("wb") as file:
        np.savez_compressed(file, header=np.frombuffer(header, np.uint8), name_costs=model.name_costs, **arrays)


def load() -> Model:
    """The model that `BYLINE_MODEL` names, or else the shipped one."""
    path = Path(os.environ.get("BYLINE_MODEL") or SHIPPED)
    try:
        with np.load(path) as stored:
            header = json.loads(stored["header"].tobytes())
            name_costs = stored.get("name_costs")
            forests = [Forest(*(stored[f"{name}_{part}"] for part in Forest._fields)) for name in _FORESTS]
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is no model that Byline trained"
        raise BylineError(f"Cannot read the model {path}: {cause}. Correct BYLINE_MODEL, or unset it.") from error
    if header["inputs"] != _INPUTS or any(forest.test.shape[1] != INNER for forest in forests):
        raise BylineError(f"The model {path} is for another version of Byline. Train it again.")
    return Model(name_costs, *forests)
