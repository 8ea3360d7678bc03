"""The methods that train, on a CUDA GPU against the CPU of the same machine, without Neo4j.

python -m benchmarks.devices [SET ...] [--methods auto,adversarial] [--workers 2] [--device cuda]

Agreement is the B-cubed F1 of the GPU's authors against the CPU's. The GPU runs twice, with one seed.
"""

import argparse
import time

import numpy as np

from benchmarks.harness import shared
from kg.core.arrays import Ints
from kg.corpus.network import Corpus
from kg.models import methods
from kg.training import metrics, sets


def resolved(corpus: Corpus, method: str, device: str, workers: int | None) -> tuple[float, Ints]:
    """The seconds, and each mention's author."""
    start = time.perf_counter()
    result = methods.resolve(corpus, method=method, device=device, workers=workers)
    return time.perf_counter() - start, result.author


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", default=["arnetminer", "dblp"])
    parser.add_argument("--methods", default="auto,adversarial")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--device", default="cuda")
    options = parser.parse_args()
    chosen = options.methods.split(",")
    # Compiling kernels and starting CUDA are left out on both sides.
    small, _ = sets.load(shared("data", "qian"))
    for method in chosen:
        resolved(small, method, options.device, options.workers)

    print(f"| Set | Method | CPU seconds | GPU seconds | Ratio | Agreement | Same again |\n|---|---|{'---:|' * 5}")
    for name in options.sets:
        corpus, _ = sets.load(shared("data", name))
        for method in chosen:
            (cpu, expected), (gpu, found), (_, again) = (
                resolved(corpus, method, device, options.workers) for device in ("cpu", *[options.device] * 2)
            )
            agreement = metrics.score(expected.tolist(), found.tolist(), [0] * len(found)).b3_f1
            figures = f"{cpu:.1f} | {gpu:.1f} | {gpu / cpu:.2f} | {agreement:.2f} | {np.array_equal(found, again)}"
            print(f"| {name} | {method} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
