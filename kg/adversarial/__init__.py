"""The adversarial model of Wang et al. (AAAI 2020). docs/adversarial.md says where it departs from the paper."""

from kg.adversarial.embeddings import Fitted, Vectors, fit, fold_in
from kg.adversarial.resolving import resolve

__all__ = ["Fitted", "Vectors", "fit", "fold_in", "resolve"]
