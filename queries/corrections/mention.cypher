MATCH (m:Mention {id: $id})
RETURN m.collective AS collective, head([(m)-[:IS]->(a) | a.id]) AS author
