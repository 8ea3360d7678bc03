"""From a method's arrays to the decisions that the graph keeps."""

from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import breadth_first_order, connected_components

from kg.authors.links import PROBABILITY_STEPS, WEIGHT_STEPS
from kg.authors.stored import Decision
from kg.core.arrays import Bools, Ints, Sparse, renumbered
from kg.corpus.network import Corpus
from kg.corpus.resolution import Links, Resolution

_WORTH_ASKING = 0.1


def decisions_of(corpus: Corpus, resolution: Resolution, pinned: Bools | None = None) -> list[Decision]:
    """A decision for each mention of a resolution. `pinned` marks the corpus's mentions that stand for stored clusters.

    Stored clusters that neither gained a mention nor came close to it are left out.
    """
    mentions, ids = resolution.mentions, corpus.mention_ids[resolution.mentions].tolist()
    held = np.zeros(len(mentions), bool) if pinned is None else pinned[mentions]
    cluster, id_bytes = renumbered(resolution.author), np.frombuffer(bytes.fromhex("".join(ids)), ">u8")

    def local(links: Links) -> Links:
        return replace(
            links, first=np.searchsorted(mentions, links.first), second=np.searchsorted(mentions, links.second)
        )

    joins = _joins(local(resolution.joins), cluster, id_bytes, held)
    rivals = _rivals(local(resolution.rivals), cluster, id_bytes, held)
    kept = np.flatnonzero(np.isin(cluster, cluster[[*np.flatnonzero(~held), *rivals]]) if held.any() else ~held)
    # The least mention id is a key that no cluster of another resolution has.
    key = np.full(len(mentions), np.iinfo(np.uint64).max, np.uint64)
    np.minimum.at(key, cluster, id_bytes.astype(np.uint64))
    papers, names = corpus.paper_ids, corpus.written_names
    confidence = np.round(np.clip(resolution.confidence.astype(float), 0, 1), 3)
    columns = corpus.paper[mentions], corpus.written[mentions], key[cluster], confidence, held
    return [
        Decision(ids[at], papers[paper], names[name], own, sure, joins.get(at), rivals.get(at), None, False, stands)
        for at, paper, name, own, sure, stands in zip(
            kept.tolist(), *(each[kept].tolist() for each in columns), strict=True
        )
    ]


def _joins(links: Links, cluster: Ints, id_bytes: Ints, pinned: Bools) -> dict[int, bytes]:
    """A tree has one link fewer than mentions, so each mention but its root can keep the link to its parent."""
    inside = np.flatnonzero(cluster[links.first] == cluster[links.second])
    first, second, top = links.first[inside], links.second[inside], len(cluster)
    _, tree = connected_components(_graph(first, second, top), directed=False)
    order = np.lexsort((id_bytes, ~pinned))
    roots = order[np.unique(tree[order], return_index=True)[1]]
    forest = _graph(np.append(first, np.full(len(roots), top)), np.append(second, roots), top + 1)
    _, parent = breadth_first_order(forest, top, directed=False)
    upward = parent[first] == second
    in_tree = upward | (parent[second] == first)
    child = np.where(upward, first, second)[in_tree]
    return dict(zip(child.tolist(), _packed(links, inside[in_tree], id_bytes[parent[child]]), strict=True))


def _rivals(links: Links, cluster: Ints, id_bytes: Ints, pinned: Bools) -> dict[int, bytes]:
    """Each of two clusters keeps their likeliest link. A stored cluster keeps only one that is worth a question."""
    holder, other = np.concatenate([links.first, links.second]), np.concatenate([links.second, links.first])
    probability = np.tile(links.probability, 2)
    is_news = ~pinned[holder] | (~pinned[other] & (probability >= _WORTH_ASKING))
    rows = np.flatnonzero((cluster[holder] != cluster[other]) & is_news)
    rows = rows[np.lexsort((id_bytes[other[rows]], id_bytes[holder[rows]], -probability[rows]))]
    pair = cluster[holder[rows]].astype(np.int64) << 32 | cluster[other[rows]]
    rows = rows[np.sort(np.unique(pair, return_index=True)[1])]
    found: dict[int, bytes] = {}
    packed = _packed(links, rows % max(len(links.first), 1), id_bytes[other[rows]])
    for mention, link in zip(holder[rows].tolist(), packed, strict=True):
        found[mention] = found.get(mention, b"") + link
    return found


def _packed(links: Links, rows: Ints, others: Ints) -> list[bytes]:
    """In the layout of `kg.authors.links`."""
    kinds = links.weights.shape[1]
    layout = [("other", ">u8"), ("probability", "<u2"), ("rule", "u1"), ("count", "u1"), ("weights", "i1", (kinds,))]
    table = np.empty(len(rows), layout)
    table["other"], table["rule"], table["count"] = others, links.rule[rows], kinds
    table["probability"] = np.rint(np.clip(links.probability[rows], 0, 1) * PROBABILITY_STEPS)
    table["weights"] = np.clip(np.rint(links.weights[rows] * WEIGHT_STEPS), -127, 127)
    return table.view(f"V{table.itemsize}").tolist()


def _graph(first: Ints, second: Ints, size: int) -> Sparse:
    return Sparse((np.ones(len(first), bool), (first, second)), shape=(size, size))
