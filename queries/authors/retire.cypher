// Also points ids that were retired earlier at their new successor.
UNWIND $rows AS row
CALL (row) { MATCH (a:Author {id: row[0]}) DETACH DELETE a }
MERGE (old:RetiredAuthor {id: row[0]})
SET old.mentions = row[1]
WITH old, row
CALL (old) { MATCH (old)-[became:BECAME]->() DELETE became }
MATCH (successor:Author {id: row[2]})
CREATE (old)-[:BECAME]->(successor)
