"""The generator: which papers could be by the author of a given one (equations 6, 8 and 10)."""

import numpy as np
import torch

from kg.adversarial.adam import Adam
from kg.adversarial.network import Network
from kg.adversarial.vectors import stochastic
from kg.adversarial.walks import Trees, Walks
from kg.core.arrays import Floats, Ints, Ragged

_LINKS_AT_ONCE = 1 << 16


class Generator:
    def __init__(self, network: Network, vectors: Floats, rate: float, device: torch.device) -> None:
        """Papers start at `vectors`, and entities at the mean of their papers."""
        links = network.links
        self.device, self.width = device, links.shape[1]
        self.links = Ragged(links.indptr.astype(np.int64), links.indices.astype(np.int64))
        self.paper = self.links.owners.astype(np.int64)
        self.share = links.data / np.sqrt(links.sum(axis=0))[links.indices]
        self.papers = torch.tensor(vectors, device=device, requires_grad=True)
        self.entities = torch.tensor(stochastic(links.T.tocsr()) @ vectors, device=device, requires_grad=True)
        self.optimiser = Adam([self.papers, self.entities], rate)

    def affinity(self) -> Floats:
        """g_p · g_t for every link of the network."""
        pieces = np.array_split(np.arange(len(self.paper)), len(self.paper) // _LINKS_AT_ONCE + 1)
        with torch.no_grad():
            return torch.cat([self._affinity(piece) for piece in pieces]).cpu().numpy()

    def log_probabilities(self, trees: Trees) -> torch.Tensor:
        """(edges,) the logarithm of equation 8, among a paper's neighbours in the tree."""
        edge, here, there = self._shared(trees)
        used, place = np.unique(np.append(here, there), return_inverse=True)
        first, second = self._rows(self._affinity(used), place).view(2, -1)
        terms = self._tensor(self.share[here] * self.share[there]) * (first * second - 1).clamp(max=3).exp()
        weights = terms.new_zeros(len(trees.source)).index_add(0, self._tensor(edge), terms) + 1e-30
        totals = weights.new_zeros(len(self.papers)).index_add(0, self._tensor(trees.source), weights)
        return weights.log() - self._rows(totals, trees.source).log()

    def log_paths(self, log_probabilities: torch.Tensor, walks: Walks) -> torch.Tensor:
        """(selected,) the logarithm of equation 10: the product along the path from the root."""
        lengths = np.arange(len(walks.first)) - walks.first + 1
        selected = np.repeat(np.arange(len(lengths)), lengths)
        back = np.arange(len(selected)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        steps = self._rows(log_probabilities, walks.edge[selected - back])
        return steps.new_zeros(len(lengths)).index_add(0, self._tensor(selected), steps)

    def _shared(self, trees: Trees) -> tuple[Ints, Ints, Ints]:
        """For each entity that the ends of an edge share: the edge, and the link at either end."""
        keys = self.paper * self.width + self.links.values
        own = Ragged(self.links.starts, np.arange(len(keys))).take(trees.source)
        edge = own.owners.astype(np.int64)
        wanted = trees.target[edge] * self.width + self.links.values[own.values]
        there = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        found = keys[there] == wanted
        return edge[found], own.values[found], there[found]

    def _affinity(self, links: Ints) -> torch.Tensor:
        return (self._rows(self.papers, self.paper[links]) * self._rows(self.entities, self.links.values[links])).sum(1)

    def _rows(self, tensor: torch.Tensor, rows: Ints) -> torch.Tensor:
        return tensor.index_select(0, self._tensor(rows))

    def _tensor(self, array: Floats | Ints) -> torch.Tensor:
        return torch.as_tensor(array, device=self.device)


def policy_value(log_paths: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
    """What equation 6 is the gradient of, given the discriminator's logits. The generator lowers it.

    The mean reward is subtracted, or every selected paper would be made likelier merely for having been drawn.
    """
    reward = torch.nn.functional.logsigmoid(-logits.detach())
    return (log_paths * (reward - reward.mean())).sum()
