// A row is a paper and [[a paper that it cites, the indexes of the references that mean that one]].
UNWIND $rows AS row
MATCH (p:Paper {id: row[0]})
CALL (p) { MATCH (p)-[old:CITES]->() DELETE old }
UNWIND row[1] AS citation
MATCH (cited:Paper {id: citation[0]})
CREATE (p)-[:CITES {references: citation[1]}]->(cited)
