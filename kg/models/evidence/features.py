"""The numbers that describe a pair of clusters to the scorer. What cannot be known is NaN, never zero."""

from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, kernel, ragged
from kg.models.evidence.channels import CHANNELS, Channel
from kg.models.evidence.clusters import Clusters
from kg.models.evidence.names import UNRELATED, agreement
from kg.models.evidence.neighbourhood import Neighbourhood
from kg.models.evidence.profiles import NAME_FACTS


class Feature(NamedTuple):
    name: str
    kind: str  # one of `kg.corpus.reasons.KINDS`
    direction: int  # 1 if more of it can only speak for one person, -1 if only against, else 0


# The cosine; the weight shared; the share of one side's weight that the other has too; the weight that few others have.
MEASURES = ("cosine", "shared", "covered", "exclusive")
_KIND_OF_CHANNEL = (
    3 * ["coauthors"] + ["network"] + 3 * ["affiliation"] + 2 * ["venue"] + 3 * ["text"] + ["references", "group"]
)
_SCORED = list(Channel)[: Channel.SOURCE_ID]
_SCORED_CHANNELS = len(_SCORED)
_VECTORS = {
    "text_meaning": "text",
    "venue_meaning": "venue",
    "content": "text",
    "relation": "network",
    "discriminator": "network",
}
_FACT_DIRECTIONS = {
    "chance": -1,
    "family": -1,
    "given": -1,
    "expected": -1,
    "spellings": -1,
    "twins": -1,
    "scatter": -1,
    "crowding": -1,
}
# How much each side has in these channels tells how much it means that they share little.
_WEIGHED = (Channel.COAUTHOR, Channel.CIRCLE, Channel.AFFILIATION, Channel.TEXT)

FEATURES = (
    *(Feature(f"{c.name.lower()}_{measure}", _KIND_OF_CHANNEL[c], 1) for c in _SCORED for measure in MEASURES),
    *(Feature(name, kind, 1) for name, kind in _VECTORS.items()),
    *(Feature(f"{name}_mean", kind, 1) for name, kind in _VECTORS.items()),
    Feature("family_relation", "name", 1),
    Feature("given_relation", "name", 1),
    Feature("middle_relation", "name", 1),
    Feature("name_cost", "name", -1),
    Feature("mean_name_cost", "name", -1),
    Feature("same_names", "name", 0),
    Feature("conflicting_names", "name", -1),
    Feature("conflicting_full_names", "name", -1),
    Feature("rarer_chance", "name", -1),
    *(Feature(f"name_{fact}", "name", _FACT_DIRECTIONS.get(fact, 0)) for fact in NAME_FACTS),
    Feature("year_distance", "years", -1),
    Feature("year_overlap", "years", 1),
    Feature("year_span", "years", 0),
    *(Feature(f"{side}_{c.name.lower()}_mass", _KIND_OF_CHANNEL[c], 0) for c in _WEIGHED for side in ("less", "more")),
    Feature("less_focus", "text", 0),
    Feature("more_focus", "text", 0),
    Feature("smaller_team", "coauthors", 0),
    Feature("larger_team", "coauthors", 0),
    Feature("smaller_size", "name", 0),
    Feature("larger_size", "name", 0),
)
ROW = {feature.name: row for row, feature in enumerate(FEATURES)}


def describe(
    neighbourhood: Neighbourhood, clusters: Clusters, first: Ints, second: Ints, cost: Floats, spare: int = 0
) -> Floats:
    """(FEATURES + spare, pairs), with the spare rows left for the caller to fill.

    Pairs come in order. `cost` has the learned cost of each row of the neighbourhood's name relations.
    """
    table = np.empty((len(FEATURES) + spare, len(first)), np.float32)
    private = clusters.membership @ neighbourhood.private
    mass = _overlaps(
        ragged(clusters.traits),
        clusters.traits.data,
        neighbourhood.channel,
        neighbourhood.weight,
        private,
        first,
        second,
        table,
    )

    sizes = clusters.members.lengths.astype(np.float32)
    sums = [clusters.membership @ neighbourhood.vectors[name] for name in _VECTORS]
    lengths = [np.sqrt(np.einsum("ij,ij->i", each, each)) for each in sums]
    products = [_products(each, first, second) for each in sums]
    names = agreement(
        clusters.names, neighbourhood.relations, cost, neighbourhood.name_facts[:, 0].copy(), first, second
    )
    year = np.where(neighbourhood.year > 0, neighbourhood.year, np.nan)[clusters.members.values]
    earliest, latest = (extreme.reduceat(year, clusters.members.starts[:-1]) for extreme in (np.fmin, np.fmax))
    team = clusters.membership @ neighbourhood.team_size.astype(np.float32) / sizes
    of_each = *(mass[:, channel] for channel in _WEIGHED), lengths[0] / sizes, team, sizes
    rows = [
        *(product / (length[first] * length[second]) for product, length in zip(products, lengths, strict=True)),
        *(np.array(products) / (sizes[first] * sizes[second])),
        *np.where(names.best < 0, -1, neighbourhood.relations.kinds[names.best].T),
        np.where(names.best < 0, UNRELATED, cost[names.best]),
        *names[3:],
        neighbourhood.name_facts[names.rarer, 0],
        *neighbourhood.name_facts[names.commoner].T,
        np.abs((earliest + latest)[first] - (earliest + latest)[second]) / 2,
        np.minimum(latest[first], latest[second]) - np.maximum(earliest[first], earliest[second]),
        np.maximum(latest[first], latest[second]) - np.minimum(earliest[first], earliest[second]),
        *(extreme(values[first], values[second]) for values in of_each for extreme in (np.minimum, np.maximum)),
    ]
    for at, row in enumerate(rows, len(_SCORED) * len(MEASURES)):
        table[at] = row
    return table


@kernel
def _overlaps(
    rows: Ragged,
    counts: Floats,
    channel: Ints,
    weight: Floats,
    private: Floats,
    first: Ints,
    second: Ints,
    table: Floats,
) -> Floats:
    """Fill the rows of `MEASURES`, and give the weight that each cluster has in each channel."""
    mass, square = private[:, :CHANNELS].copy(), private[:, CHANNELS:].copy()
    bearers = np.zeros(len(weight), np.float32)
    for cluster in range(len(mass)):
        for at in range(rows.starts[cluster], rows.starts[cluster + 1]):
            trait = rows.values[at]
            mass[cluster, channel[trait]] += weight[trait] * counts[at]
            square[cluster, channel[trait]] += weight[trait] ** 2 * counts[at]
            bearers[trait] += 1
    held = np.zeros(len(weight), np.float32)  # the counts of the pair's first cluster
    sums = np.zeros((CHANNELS, 5), np.float32)
    for pair in range(len(first)):
        a, b = first[pair], second[pair]
        if pair == 0 or first[pair - 1] != a:
            for at in range(rows.starts[a], rows.starts[a + 1]):
                held[rows.values[at]] = counts[at]
        for at in range(rows.starts[b], rows.starts[b + 1]):
            trait = rows.values[at]
            if held[trait] > 0:
                c, w = channel[trait], weight[trait]
                sums[c, 0] += w * w * np.sqrt(held[trait] * counts[at])
                sums[c, 1] += w
                sums[c, 2] += w * held[trait]
                sums[c, 3] += w * counts[at]
                sums[c, 4] += w * w / (bearers[trait] - 1)
        for c in range(_SCORED_CHANNELS):
            unknown = np.float32(0 if mass[a, c] > 0 and mass[b, c] > 0 else np.nan)
            table[4 * c, pair] = unknown + sums[c, 0] / np.sqrt(square[a, c] * square[b, c])
            table[4 * c + 1, pair] = unknown + sums[c, 1]
            table[4 * c + 2, pair] = unknown + max(sums[c, 2] / mass[a, c], sums[c, 3] / mass[b, c])
            table[4 * c + 3, pair] = unknown + sums[c, 4]
            for measure in range(5):
                sums[c, measure] = 0
        if pair == len(first) - 1 or first[pair + 1] != a:
            for at in range(rows.starts[a], rows.starts[a + 1]):
                held[rows.values[at]] = 0
    return mass


@kernel
def _products(vectors: Floats, first: Ints, second: Ints) -> Floats:
    """Dot products. A zero vector stands for nothing known."""
    result = np.empty(len(first), np.float32)
    for pair in range(len(first)):
        product = np.dot(vectors[first[pair]], vectors[second[pair]])
        result[pair] = product if product != 0 else np.nan
    return result
