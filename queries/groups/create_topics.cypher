UNWIND $rows AS row
MERGE (t:Topic {id: row[0]})
ON CREATE SET t.name = row[1], t.words = row[2]
