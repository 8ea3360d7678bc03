"""The discriminator: whether two papers are by one person (equations 3 to 5)."""

from collections.abc import Sequence

import torch
from torch.nn.functional import logsigmoid

from kg.adversarial.adam import Adam
from kg.adversarial.layers import represent
from kg.core.arrays import Floats

# Equation 4 takes a bare dot product. Here the vectors have length 1, so that they can be clustered by angle.
SHARPNESS = 8.0
EVEN_ODDS = 0.4


def logits(first: torch.Tensor, second: torch.Tensor) -> torch.Tensor:
    """Equation 4 before its sigmoid."""
    return SHARPNESS * ((first * second).sum(-1) - EVEN_ODDS)


def value(
    anchors: torch.Tensor, positives: torch.Tensor, negatives: torch.Tensor, believed: torch.Tensor | bool = True
) -> torch.Tensor:
    """What equation 5 is the gradient of.

    Anchors and positives are (pairs, k), and negatives (draws, pairs, k). Only the `believed` negatives count.
    """
    return logsigmoid(logits(anchors, positives)).mean() + (logsigmoid(-logits(anchors, negatives)) * believed).mean()


class Discriminator:
    def __init__(self, layers: Sequence[Floats], rate: float, device: torch.device) -> None:
        self.device = device
        self.layers = [torch.tensor(layer, device=device, requires_grad=True) for layer in layers]
        self.optimiser = Adam(self.layers, rate)

    def __call__(self, features: Floats) -> torch.Tensor:
        return represent(torch.as_tensor(features, device=self.device), self.layers, torch.tanh)

    def arrays(self) -> list[Floats]:
        return [layer.detach().cpu().numpy() for layer in self.layers]
