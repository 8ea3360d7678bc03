"""Fitting: everything that `auto` learns from the whole corpus before it looks at any block."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kg import adversarial, topics
from kg.core.arrays import Bools, Ints
from kg.core.parallel import both
from kg.core.progress import Progress, silent
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.models.evidence import profiles

# A corpus that has grown to this many times the fitted one is fitted again.
GROWTH = 1.5
_FILE = "auto-1.npz"
_MENTIONS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Frozen:
    """The two models' arrays, into which later papers are folded."""

    vectors: adversarial.Fitted
    groups: Groups


def fit(
    corpus: Corpus,
    blocks: Blocks,
    chosen: Bools,
    earlier: Frozen | None = None,
    *,
    seed: int = 0,
    device: str = "auto",
    workers: int | None = None,
    progress: Progress = silent,
) -> tuple[profiles.Profiles, Frozen]:
    """The profiles of the mentions in the chosen blocks."""
    progress("Folding in new papers" if earlier else "Fitting vectors and research groups", 0, None)
    known = profiles.acquaintance(corpus)

    def of_vectors() -> tuple[adversarial.Fitted, dict[str, Ints]]:
        fitted = earlier.vectors if earlier else adversarial.fit(corpus, blocks, seed=seed, device=device)
        return fitted, _vectors(fitted, corpus, (chosen & (blocks.members.lengths > 1))[blocks.block])

    def of_groups() -> tuple[Groups, profiles.Direct]:
        if earlier:
            groups = topics.fold_in(earlier.groups, corpus, blocks, known.sure, seed=seed)
        else:
            groups = topics.fit(corpus, blocks, known.sure, seed=seed)
        return groups, profiles.direct(corpus, blocks, known, groups.samples)

    (fitted, vectors), (groups, direct) = both(of_vectors, of_groups, workers)
    return profiles.Profiles(direct, vectors), Frozen(fitted, groups)


def _vectors(fitted: adversarial.Fitted, corpus: Corpus, needed: Bools) -> dict[str, Ints]:
    mentions = np.flatnonzero(needed)
    size = fitted.term_vectors.shape[1]
    vectors: dict[str, Ints] = {
        kind: np.zeros((corpus.mentions, size), np.int8) for kind in adversarial.Vectors._fields
    }
    for at in range(0, len(mentions), _MENTIONS_AT_ONCE):
        some = mentions[at : at + _MENTIONS_AT_ONCE]
        for kind, rows in adversarial.fold_in(fitted, corpus, some)._asdict().items():
            vectors[kind][some] = np.rint(rows * profiles.VECTOR_STEPS)
    return vectors


def save(frozen: Frozen, cache: Path) -> None:
    arrays = {f"{model}.{name}": array for model, part in vars(frozen).items() for name, array in vars(part).items()}
    draft = cache / f"draft-{_FILE}"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        np.savez(draft, **arrays)
        draft.replace(cache / _FILE)
    except OSError:
        # The cache only saves time, so a full disk is no reason to give up the result.
        draft.unlink(missing_ok=True)


def cached(cache: Path, papers: int) -> Frozen | None:
    """The last fit, unless it is missing, damaged or outgrown."""
    try:
        with np.load(cache / _FILE) as stored:
            vectors, groups = (
                {key.partition(".")[2]: stored[key] for key in stored if key.startswith(model)}
                for model in ("vectors", "groups")
            )
        frozen = Frozen(adversarial.Fitted(**vectors), Groups(**groups))
    except (OSError, ValueError, TypeError, EOFError, zipfile.BadZipFile):
        return None
    return frozen if papers <= GROWTH * len(frozen.groups.samples) else None
