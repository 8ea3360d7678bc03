UNWIND $mentions AS id
MATCH (:Mention {id: id})-[:ON]->(p)
RETURN collect(DISTINCT p.id) AS ids
