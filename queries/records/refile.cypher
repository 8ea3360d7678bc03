UNWIND $rows AS row
MATCH (r:Record {key: row[0]})
SET r.files = row[1]
