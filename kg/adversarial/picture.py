"""The paper's figure 5: one name's papers in each of the four spaces, laid out by t-SNE."""

import warnings
from collections.abc import Mapping, Sequence
from io import BytesIO

import numpy as np

from kg.adversarial import device as devices
from kg.adversarial import resolving
from kg.adversarial.model import similarities
from kg.core.arrays import Floats, Ints, Ragged, starts_of
from kg.core.progress import Progress, silent
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus

# Okabe and Ito's colours, which colour-blind readers can tell apart, each with a shape of its own.
_STYLES = list(
    zip(
        ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#222222", "#0072b2", "#e69f00", "#009e73"],
        "osD^vPX*<>",
        strict=True,
    )
)


def layouts(
    corpus: Corpus, blocks: Blocks, mentions: Ints, seed: int, device: str, progress: Progress = silent
) -> dict[str, Floats]:
    """(mentions, 2) for each space, after training on a network of these mentions, of which there are at least two."""
    context = resolving.context_of(corpus, blocks, seed, progress)
    progress(resolving.TRAINING, 0, None)
    taken = np.bincount(blocks.block[mentions], minlength=len(blocks)) > 0
    others = blocks.members.take(resolving.companions(blocks, taken, len(mentions)))
    batch = Ragged(starts_of([len(mentions), *others.lengths]), np.append(mentions, others.values))
    inputs = resolving.inputs_of(context, batch)
    with devices.using(device) as place:
        model = resolving.trained(context, inputs, place)
    progress("Laying out the papers", 0, None)
    spaces = similarities(inputs, model, slice(0, len(mentions)))
    return {space: laid_out(cosines, seed) for space, cosines in spaces.items()}


def laid_out(cosines: Floats, seed: int) -> Floats:
    from sklearn.manifold import TSNE

    distances = np.sqrt(np.maximum(2 - 2 * cosines, 0))
    np.fill_diagonal(distances, 0)
    perplexity = min(30, max(1, len(cosines) // 4))
    return TSNE(perplexity=perplexity, metric="precomputed", init="random", random_state=seed).fit_transform(distances)


def drawn(title: str, spaces: Mapping[str, Floats], person: Ints, labels: Sequence[str], format: str) -> bytes:
    """The picture as a file's content. People are numbered by falling size, and only the first few get a colour."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(14, 4.7), layout="constrained")
    figure.suptitle(title, fontsize=14, parse_math=False)
    size = float(np.clip(3000 / len(person), 8, 45))
    for axes, (space, points) in zip(figure.subplots(1, len(spaces)), spaces.items(), strict=True):
        for number, (label, (colour, marker)) in enumerate(zip(labels, _STYLES, strict=False)):
            axes.scatter(*points[person == number].T, size, colour, marker=marker, label=label, alpha=0.8, lw=0)
        if (rest := len(labels) - len(_STYLES)) > 0:
            label = f"{rest:,} more"
            axes.scatter(*points[person >= len(_STYLES)].T, size, "#bbbbbb", label=label, lw=0, zorder=0)
        axes.set(title=space.capitalize(), xticks=[], yticks=[], box_aspect=1)
        axes.margins(0.08)
        axes.spines[:].set_color("#cccccc")
    legend = figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    file = BytesIO()
    with warnings.catch_warnings():
        # Authors' ids in the legend still tell them apart where the font lacks their script.
        warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently does not support")
        figure.savefig(file, format=format, dpi=130)
    return file.getvalue()
