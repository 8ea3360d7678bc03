"""From a method's arrays to the decisions that the graph keeps."""

import numpy as np
from scipy.sparse.csgraph import breadth_first_order, connected_components

from kg.authors.links import PROBABILITY_STEPS, WEIGHT_STEPS
from kg.authors.stored import Decision
from kg.core.arrays import Bools, Ints, Sparse, renumbered
from kg.corpus.network import Corpus
from kg.corpus.resolution import Links, Resolution


def affected(resolution: Resolution, wanted: Bools, before: Ints) -> Bools:
    """(decided,) whether a mention's new cluster overlaps a wanted mention, directly or by way of stored clusters."""
    new, old = renumbered(resolution.author), before[resolution.mentions]
    count = int(new.max(initial=-1)) + 1
    _, component = connected_components(
        _graph(new[old >= 0], count + old[old >= 0], count + int(old.max(initial=-1)) + 1), directed=False
    )
    return np.isin(component[new], component[new[wanted[resolution.mentions]]])


def decisions_of(corpus: Corpus, resolution: Resolution, kept: Bools) -> dict[str, Decision]:
    """The decisions about those of `resolution.mentions` that are `kept`, which must be whole clusters."""
    mentions = resolution.mentions[kept]
    cluster = np.full(corpus.mentions, -1, np.int64)
    cluster[mentions] = renumbered(resolution.author[kept])
    id_bytes = np.frombuffer(bytes.fromhex("".join(corpus.mention_ids)), ">u8")
    joins, rivals = _joins(resolution.joins, cluster, id_bytes), _rivals(resolution.rivals, cluster, id_bytes)
    ids, papers, names = corpus.mention_ids, corpus.paper_ids, corpus.written_names
    confidence = np.round(np.clip(resolution.confidence[kept].astype(float), 0, 1), 3)
    columns = mentions, corpus.paper[mentions], corpus.written[mentions], cluster[mentions], confidence
    return {
        ids[at]: Decision(ids[at], papers[paper], names[name], key, sure, joins.get(at), rivals.get(at))
        for at, paper, name, key, sure in zip(*(column.tolist() for column in columns), strict=True)
    }


def _joins(links: Links, cluster: Ints, id_bytes: Ints) -> dict[int, bytes]:
    """A tree has one link fewer than mentions, so each mention but its root can keep the link to its parent."""
    inside = np.flatnonzero((cluster[links.first] >= 0) & (cluster[links.first] == cluster[links.second]))
    first, second, top = links.first[inside], links.second[inside], len(cluster)
    _, tree = connected_components(_graph(first, second, top), directed=False)
    by_id = np.argsort(id_bytes)
    roots = by_id[np.unique(tree[by_id], return_index=True)[1]]
    forest = _graph(np.append(first, np.full(len(roots), top)), np.append(second, roots), top + 1)
    _, parent = breadth_first_order(forest, top, directed=False)
    upward = parent[first] == second
    in_tree = upward | (parent[second] == first)
    child = np.where(upward, first, second)[in_tree]
    return dict(zip(child.tolist(), _packed(links, inside[in_tree], id_bytes[parent[child]]), strict=True))


def _rivals(links: Links, cluster: Ints, id_bytes: Ints) -> dict[int, bytes]:
    """A pair of clusters keeps its likeliest link once, on a side that is being written."""
    on_first = cluster[links.first] >= 0
    holder, other = np.where(on_first, links.first, links.second), np.where(on_first, links.second, links.first)
    rows = np.flatnonzero((cluster[holder] >= 0) & (cluster[holder] != cluster[other]))
    rows = rows[np.lexsort((id_bytes[other[rows]], id_bytes[holder[rows]], -links.probability[rows]))]
    near, far = cluster[holder[rows]], cluster[other[rows]]
    far = np.where(far >= 0, far, len(cluster) + other[rows])
    pair = np.minimum(near, far) * 2 * len(cluster) + np.maximum(near, far)
    rows = rows[np.sort(np.unique(pair, return_index=True)[1])]
    found: dict[int, bytes] = {}
    for mention, packed in zip(holder[rows].tolist(), _packed(links, rows, id_bytes[other[rows]]), strict=True):
        found[mention] = found.get(mention, b"") + packed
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
