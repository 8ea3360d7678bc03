// Those that a source gives only as a ROR id. Another paper may have given a name already.
UNWIND $rows AS row
MERGE (i:Institution {key: row.key})
ON CREATE SET i = row
