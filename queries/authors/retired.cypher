MATCH (old:RetiredAuthor)
RETURN old.id, old.mentions, head([(old)-[:BECAME]->(a) | a.id])
