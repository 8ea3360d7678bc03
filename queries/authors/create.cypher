// New authors of mentions that had none: nearly all of a first run, so it does nothing else.
UNWIND $rows AS row
CREATE (a:Author {id: row[0], name: row[1], paperCount: row[2], doubt: row[3]})
WITH a, row[4] AS members
UNWIND members AS member
MATCH (m:Mention {id: member[0]})
CREATE (m)-[:IS {confidence: member[1], join: member[2], rivals: member[3]}]->(a)
