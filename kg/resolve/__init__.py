"""Resolution: from a corpus to its authors, by any of the methods."""

from kg.resolve.methods import METHODS, resolve

__all__ = ["METHODS", "resolve"]
