UNWIND $rows AS row
MERGE (i:Institution {key: row.key})
SET i = row
