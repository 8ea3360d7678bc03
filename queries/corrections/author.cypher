// One row for an id that was ever given out. Its `id` is null if nothing is left of the author.
MATCH (a:Author {id: $id})
RETURN CASE WHEN EXISTS { (a)<-[:IS]-() } THEN a.id END AS id, [] AS former
UNION
MATCH (old:RetiredAuthor {id: $id})
RETURN head([(old)-[:BECAME]->(a) WHERE EXISTS { (a)<-[:IS]-() } | a.id]) AS id, old.mentions AS former
