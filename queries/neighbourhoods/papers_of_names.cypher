MATCH (n:Name)<-[:NAMED]-()-[:ON]->(p) WHERE n.text IN $names
RETURN collect(DISTINCT p.id) AS ids
