"""Byline works out which author mentions on papers are the same person.

`resolve` takes papers and gives the assignment. `open` gives a `Graph`, which does everything that the command can.
"""

from byline.advice import BylineWarning
from byline.functions import demo, open, resolve, restore, train
from byline.graph import Graph
from byline.looking import Author
from byline.serving import Service
from kg.core.errors import BylineError
from kg.core.version import VERSION as __version__

__all__ = [
    "Author",
    "BylineError",
    "BylineWarning",
    "Graph",
    "Service",
    "__version__",
    "demo",
    "open",
    "resolve",
    "restore",
    "train",
]
