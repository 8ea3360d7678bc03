"""Personal names: reading them as the world writes them, and saying whether two could be one person's."""

from kg.text.names.display import best_name, shown
from kg.text.names.parsing import Name, is_collective, parse
from kg.text.names.relations import Relation, relation
from kg.text.names.spelling import fold

__all__ = ["Name", "Relation", "best_name", "fold", "is_collective", "parse", "relation", "shown"]
