// The retired ids that lead to no author, and come back with their mentions.
MATCH (old:RetiredAuthor) WHERE NOT EXISTS { (old)-[:BECAME]->() }
RETURN old.id, old.mentions
