"""Making the shipped name counts and word vectors: `python -m kg.training.lexicon SET...`. No label is read.

The vectors need `transformers`. Each word goes alone through a sentence model, and the results are cut to their main
components. Resolving then needs neither that model nor its cost.
"""

import gzip
import json
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import numpy as np

from kg.core.arrays import Floats
from kg.corpus import meaning
from kg.text.names import commonness, counts, parse
from kg.text.words import tokenised
from kg.training.sets import read_records

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 64
# A word is kept if so many papers of any one set use it, or one in so many of them.
LEAST_PAPERS, LEAST_SHARE = 2, 8000
# Rarer parts of names are left out, so that the table points to nobody.
LEAST_NAMES = 3


def vocabulary(folders: list[Path], general: list[str]) -> tuple[dict[str, str], Counter[str]]:
    """A spelling for each stem, and the share of papers that use it, averaged over the sets."""
    spelling: dict[str, str] = {}
    share: Counter[str] = Counter()
    for folder in folders:
        records = read_records(folder)
        rows, stems, shown = tokenised([" ".join((r.title, r.abstract, r.venue, *r.keywords)) for r in records])
        papers = np.bincount(rows.counts(len(stems)).indices, minlength=len(stems))
        for word in np.flatnonzero(papers >= max(LEAST_PAPERS, len(records) / LEAST_SHARE)):
            spelling.setdefault(stems[word], shown[word])
            share[stems[word]] += papers[word] / len(records) / len(folders)
    _, stems, shown = tokenised(general)
    return dict(zip(stems, shown, strict=True)) | spelling, share


def make_name_counts(folders: list[Path]) -> None:
    written = {author.written for folder in folders for record in read_records(folder) for author in record.authors}
    parts = commonness.parts_of(list(set(map(parse, written))))
    here = commonness.count(parts)
    family, given = (
        {word: int(n) for word, n in sorted(zip(words, numbers, strict=True)) if n >= LEAST_NAMES and len(word) > 1}
        for words, numbers in ((parts.families, here.family), (parts.givens, here.given))
    )
    found = counts.NameCounts(family, given, here.total)
    counts.SHIPPED.write_bytes(gzip.compress(json.dumps(asdict(found)).encode(), mtime=0))


def make_meanings(folders: list[Path]) -> None:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL).eval()
    spelling, share = vocabulary(folders, sorted(w for w in tokenizer.vocab if w.isascii() and w.isalpha()))
    stems = sorted(spelling, key=lambda stem: (len(tokenizer.tokenize(spelling[stem])), stem))
    parts = []
    with torch.inference_mode():
        for at in range(0, len(stems), 512):
            batch = tokenizer([spelling[stem] for stem in stems[at : at + 512]], padding=True, return_tensors="pt")
            summed = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
            parts.append(torch.nn.functional.normalize(summed).numpy())
    shares = np.array([share[stem] for stem in stems])
    # Smooth inverse frequency: common words count for little.
    weights = 0.004 / (0.004 + shares)
    vectors = _main_components(np.concatenate(parts), shares * weights) * weights[:, None]
    np.savez_compressed(
        meaning.SHIPPED,
        stems=np.frombuffer(" ".join(stems).encode(), np.uint8),
        vectors=np.round(vectors * 63 / np.abs(vectors).max()).astype(np.int8),
    )


def _main_components(vectors: Floats, use: Floats) -> Floats:
    centred = vectors - np.average(vectors, axis=0, weights=use)
    _, directions = np.linalg.eigh((centred * use[:, None]).T @ centred)
    return centred @ directions[:, ::-1][:, :DIMENSIONS]


if __name__ == "__main__":
    for make in (make_name_counts, make_meanings):
        make([Path(argument) for argument in sys.argv[1:]])
