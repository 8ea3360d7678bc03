UNWIND $rows AS row
MATCH (child:Institution {key: row[0]}), (parent:Institution {key: row[1]})
MERGE (child)-[:PART_OF]->(parent)
