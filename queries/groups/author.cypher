// The living author that an id leads to.
MATCH (a:Author {id: $id}) RETURN a.id AS id
UNION
MATCH (:RetiredAuthor {id: $id})-[:BECAME]->(a) RETURN a.id AS id
